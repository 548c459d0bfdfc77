import math
from dataclasses import dataclass

import numpy as np

from ....core.checks import Array
from ....core.datasets import Dataset
from ....core.layer_stats import root_mean_square
from ....core.real_data import standard_digits
from ....core.topics import maxout
from ... import kit
from ...kit import Frame, Preset, Readout, Table
from . import drawing

SIZES = (64, 32, 32, 10)
STEPS, EVERY = 300, 15
PAUSES = range(0, STEPS + 1, EVERY)
MAX_PIECES = 4
FAILED = 130.0  # where a diverged run is marked: above any real error
STALE = "Last seen before it diverged"
CLEAR_GAP = 3.0  # points of dev error


@dataclass(frozen=True)
class Arm:
    label: str
    scheme: str
    power: int  # the scheme's weights are multiplied by √k to this power
    column: int  # its place in the charts that set the runs side by side


ARMS = {
    "dense": Arm("Dense", "lecun", 0, 0),
    "sparse": Arm("Sparse", "sparse", 0, 1),
    "small_sparse": Arm("Sparse ÷ √k", "sparse", -1, 2),
    "large_dense": Arm("Dense × √k", "lecun", 1, 3),
}


@dataclass(frozen=True)
class Measurement:
    """The last two fields describe one first-layer unit, relative to its initial scale."""

    dev_error: float
    moved: float  # ‖W − W₀‖ as a percentage of ‖W₀‖, in the first layer
    weights: Array  # of the piece that was drawn largest
    sums: Array  # (piece, point of the blend)


@dataclass(frozen=True)
class Training:
    measurements: dict[int, Measurement]
    diverged_at: int | None
    final_train_error: float
    ink: Array  # the images of the blend

    def latest(self, step: int) -> Measurement:
        return self.measurements[max(done for done in self.measurements if done <= step)]

    def errors(self, steps: range) -> list[float]:
        measured = self.measurements
        return [measured[step].dev_error if step in measured else math.nan for step in steps]

    def has_failed(self, step: int) -> bool:
        return self.diverged_at is not None and self.diverged_at <= step


def error(network: maxout.Maxout, data: Dataset) -> float:
    scores = maxout.forward(network, data.inputs)[0][-1]
    return 100 * float(np.mean(scores.argmax(axis=1) != data.targets))


@kit.heavy
def run(arm: str, nonzeros: int, pieces: int, learning_rate: float, seed: int) -> Training:
    rng, batches = np.random.default_rng(seed).spawn(2)
    digits = standard_digits(rng)
    gain = math.sqrt(nonzeros) ** ARMS[arm].power
    start = maxout.initialize(SIZES, pieces, ARMS[arm].scheme, rng, gain=gain, nonzeros=nonzeros)
    networks, diverged_at = maxout.train(start, digits.train, learning_rate, PAUSES, batches)

    zero, one = (digits.dev.inputs[digits.dev.targets == digit][0] for digit in (0, 1))
    path = zero + drawing.BLEND[:, None] * (one - zero)
    winners = maxout.forward(start, path)[1][0].argmax(axis=0)
    unit = np.count_nonzero(np.diff(winners, axis=0), axis=0).argmax()  # the one with most bends
    first = start.weights[0]
    piece = np.linalg.norm(first[:, :, unit], axis=1).argmax()
    scale = root_mean_square(first)
    measurements = {
        step: Measurement(
            error(network, digits.dev),
            100 * float(np.linalg.norm(network.weights[0] - first) / np.linalg.norm(first)),
            network.weights[0][piece, :, unit] / scale,
            maxout.forward(network, path)[1][0][:, :, unit] / (scale * math.sqrt(SIZES[0])),
        )
        for step, network in networks.items()
    }
    ink = path - digits.train.inputs.min(axis=0)
    train_error = error(networks[max(networks)], digits.train)
    return Training(measurements, diverged_at, train_error, ink / ink.max())


class Demo(kit.Demo):
    nonzeros = kit.integer(
        15, (1, 32), label="Non-zero weights, k", doc="How many weights each sparse piece gets."
    )
    pieces = kit.integer(
        4, (1, MAX_PIECES), label="Pieces per unit", doc="A unit outputs its largest piece."
    )
    learning_rate = kit.learning_rate(
        0.05, (0.005, 0.5), step=0.001, log=True, doc="The size of each update."
    )
    step = kit.step(STEPS, every=EVERY, doc="Updates made so far.")
    rescaled = kit.switch(
        True,
        label="Show the rescaled copies",
        doc="Also draw the sparse network scaled down, and the dense one scaled up.",
    )
    seed = kit.seed()

    presets = (
        Preset("Martens: k = 15", nonzeros=15, pieces=4, learning_rate=0.05),
        Preset("k = 1", nonzeros=1, pieces=4, learning_rate=0.05),
        Preset("Larger steps", nonzeros=15, pieces=4, learning_rate=0.2),
    )
    readouts = {
        f"{name}_error": Readout(f"{arm.label}: error", unit="%", missing="diverged")
        for name, arm in ARMS.items()
    }

    def compute(self) -> Frame:
        rest = (self.nonzeros, self.pieces, self.learning_rate, self.seed)
        runs = {name: run(name, *rest) for name in ARMS}
        shown = {name: runs[name] for name in ARMS if self.rescaled or ARMS[name].power == 0}
        now = kit.Playhead(PAUSES, self.step)
        steps = PAUSES[: now.index + 1]
        errors = {name: arm.errors(steps) for name, arm in runs.items()}
        latest = {name: curve[-1] for name, curve in errors.items()}
        curves = {name: errors[name] if name in shown else [math.nan] * len(steps) for name in ARMS}
        sparse, ends = runs["sparse"], result(shown)
        every_sum = np.array([each.sums for each in sparse.measurements.values()])
        return Frame(
            tables={
                "images": drawing.images(sparse.ink),
                **drawing.unit(sparse.latest(now.step).sums, (every_sum.min(), every_sum.max())),
                "unit_note": {"text": [STALE] if sparse.has_failed(now.step) else []},
                "dev_error": {"step": steps, **curves},
                **divergences(shown, now.step),
                "pictures": pictures(shown, now.step),
                "result": ends,
            },
            readouts={f"{name}_error": value for name, value in latest.items()},
            message=now.explain(describe(shown, latest, now)),
            sentences={"Unit": ""},
            ranges={"final_errors": (0, max(25, 1.2 * max(*ends["train"], *ends["dev"])))},
        )


def divergences(runs: dict[str, Training], step: int) -> dict[str, Table]:
    """A line from each diverged run's last measurement to its cross, and one note for them all."""
    failed = {name: arm for name, arm in runs.items() if arm.has_failed(step)}
    failed_at = [arm.diverged_at or 0 for arm in failed.values()]
    last = [max(failed_at)] if failed else []
    return {
        "divergences": {
            "run": list(failed),
            "last_step": [max(arm.measurements) for arm in failed.values()],
            "last_error": [arm.latest(step).dev_error for arm in failed.values()],
            "failed_at": failed_at,
            "top": [FAILED] * len(failed),
        },
        "divergence_note": {
            "x": last,
            "offset": [14 if x < STEPS / 2 else -78 for x in last],
            "text": [f"{len(failed)} diverged" for _ in last],
        },
    }


def pictures(runs: dict[str, Training], step: int) -> Table:
    pairs = [(arm.latest(0), arm.latest(step)) for arm in runs.values()]
    return {
        "initialization": [ARMS[name].label for name in runs],
        "x": [ARMS[name].column * drawing.TILE for name in runs],
        "weights": [drawing.picture(now.weights) for _, now in pairs],
        "learned": [drawing.picture(now.weights - first.weights) for first, now in pairs],
        "moved": [now.moved for _, now in pairs],
        "note": [
            "diverged" if arm.has_failed(step) else f"moved {now.moved:.0f}%"
            for arm, (_, now) in zip(runs.values(), pairs, strict=True)
        ],
    }


def result(runs: dict[str, Training]) -> Table:
    failed = [arm.has_failed(STEPS) for arm in runs.values()]
    errors = {
        "train": np.where(failed, 0, [arm.final_train_error for arm in runs.values()]),
        "dev": np.where(failed, 0, [arm.latest(STEPS).dev_error for arm in runs.values()]),
    }
    return {
        "initialization": [ARMS[name].label for name in runs],
        "column": [ARMS[name].column for name in runs],
        **errors,
        **{
            f"{split}_text": np.where(failed, "", [f"{each:.1f}" for each in values]).tolist()
            for split, values in errors.items()
        },
        "failure": np.where(failed, "diverged", "").tolist(),
    }


def describe(runs: dict[str, Training], errors: dict[str, float], now: kit.Playhead) -> str:
    failed = [
        f"{ARMS[name].label} at step {arm.diverged_at}"
        for name, arm in runs.items()
        if arm.has_failed(now.step)
    ]
    if failed:
        return f"Training diverged for {', '.join(failed)}. Try a lower learning rate."
    if now.step == 0:
        return f"{now.untrained}, so every network is guessing."
    if len(runs) < len(ARMS):
        return (
            f"The sparse network gets {errors['sparse']:.1f}% of the dev images wrong, and the "
            f"dense one {errors['dense']:.1f}%."
        )
    small, large = (
        (errors["dense"], errors["small_sparse"]),
        (errors["large_dense"], errors["sparse"]),
    )
    if min(large) - max(small) >= CLEAR_GAP:
        return (
            f"Of four networks, the two with large weights get at least {min(large):.1f}% wrong, "
            f"and the two with small weights at most {max(small):.1f}%."
        )
    if min(small) - max(large) >= CLEAR_GAP:
        return f"At step {now.step}, both networks with large weights are ahead."
    return (
        f"Scale does not clearly split the four networks: their errors run from "
        f"{min(errors.values()):.1f}% to {max(errors.values()):.1f}%."
    )
