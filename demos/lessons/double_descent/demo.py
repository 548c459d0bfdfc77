import numpy as np

from ....core.checks import Array
from ....core.losses import percent_wrong
from ....core.topics.double_descent import random_features, smallest_fit
from ... import kit
from ...kit import Frame, Preset, Readout, Table, show
from ...kit.digits import Digits
from . import drawing
from .drawing import PLACES, SCORE_RANGE, STOPS, TARGETS

EXAMPLES, MOST = 100, 2000
COUNTS = (5, 7, 10, 14, 20, 28, 40, 55, 70, 85, 100, 115, 140, 180, 250, 400, 600, 1000, MOST)
NORM_RANGE = (0.2, 1500)


class Problem:
    """One draw of images and features. A larger model has the smaller one's, and more."""

    def __init__(self, seed: int) -> None:
        self.digits = Digits(seed, EXAMPLES)
        self.train, self.dev = self.digits.split.train, self.digits.split.dev
        self.directions = self.digits.rng.standard_normal((self.train.features, MOST)) / 8

    def scores(self, inputs: Array, weights: Array) -> Array:
        return random_features(inputs, self.directions[:, : len(weights)]) @ weights

    def fit(self, features: int, ridge: float) -> tuple[Array, dict[str, float]]:
        one_hot = np.eye(10)
        hidden = random_features(self.train.inputs, self.directions[:, :features])
        weights = smallest_fit(hidden, one_hot[self.train.targets], ridge)
        errors = {
            name: percent_wrong(self.scores(data.inputs, weights), one_hot[data.targets])
            for name, data in (("train_error", self.train), ("dev_error", self.dev))
        }
        return weights, errors | {"weight_norm": float(np.linalg.norm(weights))}


@kit.heavy
def sweep(ridge: float, seed: int) -> Table:
    problem = Problem(seed)
    found = [problem.fit(count, ridge)[1] for count in COUNTS]
    return {"features": np.array(COUNTS)} | {k: np.array([f[k] for f in found]) for k in found[0]}


@kit.heavy
def fitted(features: int, ridge: float, seed: int) -> tuple[dict[str, float], dict[str, Table]]:
    problem = Problem(seed)
    weights, measures = problem.fit(features, ridge)
    images, digit = drawing.stops(problem.train)
    scores = problem.scores(drawing.walk(images), weights)[:, digit]
    pictures = problem.digits.pictures(images)
    return measures, {
        "walk": {"place": PLACES, "score": scores},
        "walk_exits": kit.exits(PLACES, scores, *SCORE_RANGE),
        "stops": {"place": np.arange(STOPS), "target": TARGETS, "pixels": pictures},
        "question": {"text": [f"Is this the digit {digit}?"]},
    }


class Demo(kit.Demo):
    features = kit.integer(
        40,
        (COUNTS[0], MOST),
        log=True,
        label="Features",
        doc="The number of random hidden units, and so of weights for each digit.",
    )
    ridge = kit.number(
        0,
        (0, 100),
        step=0.01,
        log=True,
        label="Ridge penalty",
        doc="The strength of an L2 penalty.",
    )
    seed = kit.seed()

    presets = (
        Preset("Too few", features=10, ridge=0),
        Preset("Small", features=40, ridge=0),
        Preset("The peak", features=EXAMPLES, ridge=0),
        Preset("Far beyond", features=1000, ridge=0),
        Preset("Peak, with ridge", features=EXAMPLES, ridge=10),
    )
    readouts = {
        "dev_error": Readout("Dev error", unit="%"),
        "train_error": Readout("Train error", unit="%"),
        "weight_norm": Readout("Weights' length", digits=2),
    }

    def compute(self) -> Frame:
        measures, drawn = fitted(self.features, self.ridge, self.seed)
        curves, bare = sweep(self.ridge, self.seed), sweep(0.0, self.seed)
        bare_error = bare["dev_error"] * (1 if self.ridge else np.nan)
        now = {"features": [self.features], **{name: [value] for name, value in measures.items()}}
        so_far = kit.rows(curves, curves["features"] < self.features)
        errors = (
            f"With {self.features:,} features for {EXAMPLES} examples, the error is "
            f"{measures['train_error']:.0f}% on train and {measures['dev_error']:.1f}% on dev."
        )
        return Frame(
            tables={
                **drawn,
                "sweep": {**curves, "bare_error": bare_error},
                "so_far": {name: np.append(so_far[name], now[name]) for name in now},
                "norm_exits": kit.exits(COUNTS, curves["weight_norm"], *NORM_RANGE),
                "now": now,
            },
            readouts=measures,
            message=errors,
            sentences={
                "Weights": f"The weights have a length of {show(measures['weight_norm'], 2)}."
            },
        )
