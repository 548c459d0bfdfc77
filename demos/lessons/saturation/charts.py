import math
from typing import Any

import numpy as np
from bokeh.plotting import figure

from ....core.topics.saturation import FLAT_BEYOND
from ...kit.charts import CENTRED, Axis, Chart, Sources, plot, step_axis, titled
from ...kit.curves import TRAIN_AND_DEV, baseline, curve, curves, focus
from ...kit.glyphs import dot, hover, in_pixels, mark_exits, pictures
from ...kit.palette import FOCUS, FOURTH, GREYS, INK, SURFACE, THIRD
from .demo import EDGES, GRADIENT_RANGE, LOSS_RANGE
from .drawing import IMAGES_SHOWN, SUM_LIMIT

LAYERS = Axis("Hidden layer", (0.4, 6.6), whole=True, name="layers")
SATURATED: dict[str, Any] = {"color": THIRD, "line_width": 0, "legend_label": "Saturated"}


def charts(data: Sources) -> list[Chart]:
    return [
        tanh(data),
        activations(data),
        gradients(data),
        training(data),
        equal_loss(data),
        blend(data),
    ]


@titled("Tanh", f"The first layer's units, for {IMAGES_SHOWN} digits")
def tanh(data: Sources) -> figure:
    """The curve of tanh and its slope, with a dot for each unit at its pre-activation. A larger
    gain pushes the dots out of the steep middle and onto the flat ends, where the slope is zero."""
    sums = Axis("Pre-activation (the weighted sum)", (-SUM_LIMIT, SUM_LIMIT))
    chart = plot(sums, Axis("Activation", (-1.25, 1.25), guide=0, ticks=(-1, 0, 1)))
    flat, z = math.atanh(FLAT_BEYOND), np.linspace(-SUM_LIMIT, SUM_LIMIT, 161)
    chart.vstrip(x0=[-SUM_LIMIT, flat], x1=[-flat, SUM_LIMIT], alpha=0.15, **SATURATED)
    chart.line(z, np.tanh(z), color=INK, line_width=1.5, legend_label="tanh")
    chart.line(z, 1 - np.tanh(z) ** 2, color=FOURTH, line_width=2.5, legend_label="Its slope")
    x, y = "pre_activation", "activation"
    dots = dot(chart, data["units"], x, y, FOCUS, size=9, legend_label="Unit")
    mark_exits(chart, data["unit_exits"], FOCUS)
    chart.text("label_x", "label_y", "label", source=data["unit_exits"], **CENTRED)
    hover(chart, dots, {"Pre-activation": x, "Activation": y, "Slope": "slope"}, "mouse")
    return chart


@titled("Layers", "Each layer's activations, before training", card=True)
def activations(data: Sources) -> figure:
    """A histogram of each layer's activations, standing on end. They gather at zero when the gain
    is small, and at the flat ends of tanh when it is large."""
    chart = plot(LAYERS, Axis("Activation", (-1.08, 1.08)))
    chart.hstrip(y0=[FLAT_BEYOND, -1.08], y1=[1.08, -FLAT_BEYOND], alpha=0.3, **SATURATED)
    bars = chart.rect(
        "layer",
        "activation",
        width="bar_width",
        height=EDGES[1] - EDGES[0],
        source=data["activations"],
        color=FOCUS,
        line_width=0.5,
    )
    columns = {"Layer": "layer", "Activation": "activation", "Share (%)": "percent"}
    hover(chart, bars, columns, mode="mouse")
    return chart


@titled("Gradients", "The weights' gradients, before training")
def gradients(data: Sources) -> figure:
    """The root mean square of each layer's weight gradient, on a log axis, at your gain and at gain
    1. A large gain makes it grow towards the first layer."""
    chart = plot(LAYERS, Axis("Size (RMS, log scale)", GRADIENT_RANGE, log=True))
    looks = {"gain_1": baseline("Gain 1", "square"), "yours": focus("Your gain", "circle")}
    curves(chart, data["gradients"], "layer", looks, data["gradient_exits"])
    return chart


@titled("Training", "Training at your gain")
def training(data: Sources) -> figure:
    """Train and dev error against training step. A wide gap between them means that the network
    memorizes its training images."""
    chart = plot(step_axis(200, name="steps"), Axis("Error (%)", (0, 100)))
    curves(chart, data["training"], "step", TRAIN_AND_DEV)
    return chart


@titled("Same loss", "Same train loss, same dev error?")
def equal_loss(data: Sources) -> figure:
    """Dev error against train loss as training proceeds, at your gain and at gain 1. A vertical
    line joins the two runs where their train losses are equal."""
    losses = Axis("Train loss, falling →", LOSS_RANGE, log=True, name="losses")
    chart = plot(losses, Axis("Dev error (%)", (0, 100)))
    for table, look in (
        ("training_at_gain_1", baseline("Gain 1")),
        ("training", focus("Your gain")),
    ):
        line = curve(chart, data[table], "train_loss", "dev_error", look)
        columns = {"Step": "step", "Train loss": "train_loss", "Dev error": "dev_error"}
        hover(chart, line, columns, mode="mouse")
    pair = data["equal_loss"]
    chart.line("train_loss", "dev_error", source=pair, color=INK)
    dot(chart, pair, "train_loss", "dev_error", SURFACE, line_color=INK, size=8)
    return chart


@titled("Blend", "One unit of the last layer, before training")
def blend(data: Sources) -> figure:
    """One unit's activation as an image of one digit fades into another. At gain 1 it changes
    gently. At a large gain it swings between its extremes, although the image hardly changes."""
    across = Axis("Share of the second digit (%)", (-7, 107), ticks=range(0, 101, 25))
    chart = plot(across, Axis("Activation", (-1.9, 1.1), ticks=(-1, 0, 1)))
    looks = {"gain_1": baseline("Gain 1"), "yours": focus("Your gain")}
    curves(chart, data["blend"], "percent", looks)
    size = in_pixels(32, 32, "center")
    pictures(chart, data["blend_pictures"], "ink", (0, 1), GREYS, x="percent", y=-1.48, **size)
    return chart
