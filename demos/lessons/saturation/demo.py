import math
from dataclasses import dataclass

import numpy as np

from ....core.checks import Array
from ....core.descent import Recipe
from ....core.layer_stats import LayerStats
from ....core.topics import saturation
from ... import kit
from ...kit import Frame, Preset, Readout, Table, show
from ...kit.digits import Digits, tabulate
from . import drawing

WIDTH = 32
EDGES = np.linspace(-1, 1, 41)
GRADIENT_RANGE = (1e-5, 30)
LOSS_RANGE = (40, 0.05)  # falling from left to right, as training goes
LEARNED_LOSS = 1.5  # above this a network has hardly begun: guessing evenly scores ln 10 = 2.3


@dataclass(frozen=True)
class Arm:
    """One network: its layers before training, and its training."""

    on_the_curve: dict[str, Table]
    blend: Array
    blend_pictures: Table
    histograms: Table
    saturated: float
    gradients: Array
    training: Table


@kit.heavy
def run_gain(gain: float, depth: int, steps: int, learning_rate: float, seed: int) -> Arm:
    digits = Digits(seed)
    network = digits.initialize([WIDTH] * depth, "lecun", activation="tanh", gain=gain)
    layers = digits.measure(network)
    run = digits.train(network, Recipe(steps, learning_rate))
    return Arm(
        on_the_curve=drawing.on_the_curve(network, digits.probe),
        blend=drawing.along_the_blend(network, digits.probe),
        blend_pictures=drawing.blend_pictures(digits),
        histograms=histograms(layers),
        saturated=100 * float(np.mean([layer.saturated for layer in layers])),
        gradients=np.array([layer.weight_gradient for layer in layers]),
        training=tabulate(run, "train_loss", "train_error", "dev_error"),
    )


def histograms(layers: list[LayerStats]) -> Table:
    """One histogram a layer, standing on end, with its fullest bin as wide as the column."""
    shares = np.array([layer.histogram(EDGES) for layer in layers])
    middles = np.tile((EDGES[1:] + EDGES[:-1]) / 2, len(layers))
    return {
        "layer": np.repeat(np.arange(1, len(layers) + 1), len(EDGES) - 1),
        "activation": middles,
        "percent": 100 * shares.ravel(),
        "bar_width": 0.9 * (shares / shares.max(axis=1, keepdims=True)).ravel(),
    }


class Demo(kit.Demo):
    gain = kit.number(
        3,
        (0.2, 20),
        step=0.01,
        log=True,
        label="Gain (weight size)",
        doc="Multiplies every initial weight. At 1, their standard deviation is 1/√fan-in.",
    )
    depth = kit.integer(6, (1, 10), label="Hidden layers", doc="How many layers of 32 tanh units.")
    steps = kit.integer(
        200, (50, 1000), step=50, label="Training steps", doc="How long your network trains."
    )
    learning_rate = kit.learning_rate(
        0.05,
        (0.005, 0.5),
        step=0.001,
        log=True,
        doc="The size of each training step, the same for both networks.",
    )
    seed = kit.seed()

    presets = (
        Preset("Faint", gain=0.3),
        Preset("Steady", gain=1),
        Preset("Large", gain=3),
        Preset("Huge", gain=10),
    )
    readouts = {
        "saturated": Readout("Saturated initially", unit="%"),
        "train_loss": Readout("Train loss"),
        "dev_error": Readout("Dev error", unit="%"),
        "matched_error": Readout("Gain 1's error at that loss", unit="%", missing="no match"),
    }

    def compute(self) -> Frame:
        yours = run_gain(self.gain, self.depth, self.steps, self.learning_rate, self.seed)
        # The runs are compared at equal loss, not equal time, so gain 1 gets room to reach yours.
        plain = run_gain(1.0, self.depth, 2 * self.steps, self.learning_rate, self.seed)
        loss, error = yours.training["train_loss"][-1], yours.training["dev_error"][-1]
        matched = saturation.error_at_loss(
            plain.training["train_loss"], plain.training["dev_error"], loss
        )
        layer = np.arange(1, self.depth + 1)
        way_back = {"yours": yours.gradients[::-1]}
        return Frame(
            tables={
                **yours.on_the_curve,
                "blend": {
                    "percent": 100 * drawing.BLENDS,
                    "yours": yours.blend,
                    "gain_1": plain.blend,
                },
                "blend_pictures": yours.blend_pictures,
                "activations": yours.histograms,
                "gradients": {"layer": layer, "yours": yours.gradients, "gain_1": plain.gradients},
                "gradient_exits": kit.curve_exits(layer[::-1], way_back, GRADIENT_RANGE),
                "training": yours.training,
                "training_at_gain_1": plain.training,
                "equal_loss": {"train_loss": [loss, loss], "dev_error": [error, matched]},
            },
            readouts={
                "saturated": yours.saturated,
                "train_loss": loss,
                "dev_error": error,
                "matched_error": matched,
            },
            message=describe(self.gain, yours, plain, matched),
            sentences={
                **dict.fromkeys(("Tanh", "Layers"), f"{describe_start(yours)}."),
                "Blend": "",
            },
            ranges={
                "layers": (0.4, max(6, self.depth) + 0.6),
                "steps": (0, self.steps),
                "losses": (
                    max(LOSS_RANGE[0], yours.training["train_loss"].max()),
                    min(LOSS_RANGE[1], loss / 2),
                ),
            },
        )


def describe_start(yours: Arm) -> str:
    return f"{yours.saturated:.0f}% of activations are saturated at initialization"


def describe(gain: float, yours: Arm, plain: Arm, matched: float) -> str:
    loss, error = yours.training["train_loss"][-1], yours.training["dev_error"][-1]
    start = describe_start(yours)
    if loss > LEARNED_LOSS:
        return (
            f"{start}, and the first layer's gradient is "
            f"{show(yours.gradients[0] / plain.gradients[0], 2)} times that of gain 1. "
            f"Training gets only as far as {error:.1f}% dev error."
        )
    outcome = f"{start}. Train loss falls to {show(loss, 2)} with {error:.1f}% dev error"
    if gain == 1:
        return f"{outcome}."
    if math.isnan(matched):
        return f"{outcome}; gain 1 does not reach that loss in twice the steps."
    if abs(error - matched) <= 3:
        return f"{outcome}, within 3 points of gain 1 at that loss."
    return f"{outcome}; at the same loss, gain 1 gets {matched:.1f}% wrong."
