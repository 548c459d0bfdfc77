from typing import Any

from bokeh.plotting import figure
from bokeh.transform import linear_cmap

from ...kit.charts import (
    CENTRED,
    CROSS,
    THEORY,
    Axis,
    Chart,
    Sources,
    canvas,
    plot,
    step_axis,
    titled,
)
from ...kit.curves import TRAIN_AND_DEV, baseline, curves, focus, theory
from ...kit.glyphs import hover, pictures
from ...kit.palette import BASELINE, FOCUS, FOURTH, GREYS, GRID, RULE, SEQUENTIAL, THIRD
from .demo import TOTAL_EDGES
from .drawing import BAR_LENGTH, BAR_X, DIGIT_X, DIGIT_Y, PICTURE_Y, UNIT_X
from .experiments import MEMBERS, REMOVED, STEPS


def charts(data: Sources) -> list[Chart]:
    return [network(data), errors(data), reliance(data), ensemble(data), totals(data)]


@titled("Mask", "The network reads a 3, under one mask", card=True)
def network(data: Sources) -> figure:
    """A digit's 64 pixels feed 50 hidden units, which give a probability to each of ten answers.
    Dropped pixels and units are crossed out. A more active unit has a stronger colour."""
    chart = canvas((-0.2, BAR_X + BAR_LENGTH + 0.2), (-1.2, 10.1), square=True)
    pictures(chart, data["picture"], "picture", (0, 1), GREYS, x=0, y=PICTURE_Y, dw=8, dh=8)
    chart.quad(0, 8, PICTURE_Y + 8, PICTURE_Y, fill_color=None, line_color=RULE)
    kept, answer = data["kept_units"], data["answer"]
    chart.segment(8, "from_y", "x", "y", source=kept, color=FOCUS, alpha=0.2)
    chart.segment("x", "y", DIGIT_X - 0.5, "to_y", source=kept, color=FOCUS, alpha=0.2)
    shade = linear_cmap("activation", SEQUENTIAL, 0, 2.5)
    units = chart.circle("x", "y", 0.42, source=kept, fill_color=shade, line_color=FOCUS)
    hover(chart, units, {"Activation": "activation", "Passed on": "passed_on"}, "mouse")
    cross = CROSS | {"color": FOURTH, "size": 9, "legend_label": "Dropped"}
    for name in ("dropped_pixels", "dropped_units"):
        chart.scatter("x", "y", source=data[name], **cross)
    chart.scatter([], [], size=9, color=FOCUS, legend_label="Kept (bolder is more active)")
    bar: dict[str, Any] = {"y": "y", "height": 0.7, "left": BAR_X, "source": answer}
    tracks = chart.hbar(right=BAR_X + BAR_LENGTH, color=GRID, **bar)
    chart.hbar(right="bar_end", color=FOCUS, line_width=0, **bar)
    chances = {"Digit": "digit", "Probability": "probability", "With no mask": "without_mask"}
    hover(chart, tracks, chances, "mouse")
    chart.text([DIGIT_X] * 10, DIGIT_Y, list("0123456789"), **CENTRED)
    middles = [4, UNIT_X.mean(), BAR_X + BAR_LENGTH / 2 - 0.3]
    chart.text(middles, [-0.6] * 3, ["Pixels", "Hidden units", "Probability"], **CENTRED)
    return chart


@titled("Co-adaptation", "After training: remove some hidden units")
def reliance(data: Sources) -> figure:
    """The share of dev digits whose answer changes as hidden units are removed at random. A
    network trained with dropout changes fewer of its answers."""
    across = Axis("Hidden units removed, of 50", (-0.5, REMOVED[-1] + 1))
    chart = plot(across, Axis("Answers changed (%)", (0, 100)))
    looks = {
        "with_dropout": focus("Trained with dropout", "circle"),
        "no_dropout": baseline("Without", "square"),
    }
    curves(chart, data["answers_changed"], "removed", looks)
    return chart


@titled("Ensemble", "After training: average the thinned networks")
def ensemble(data: Sources) -> figure:
    """The dev error of each of 24 thinned networks, and of their average as more are added. The
    average beats its members, and comes close to the whole network with nothing dropped."""
    across = Axis("Thinned networks so far", (0.5, MEMBERS + 0.5), whole=True)
    chart = plot(across, Axis("Dev error (%)", (0, 60), name="ensemble"))
    source = data["ensemble"]
    chart.scatter("network", "alone", source=source, color=THIRD, size=7, legend_label="Each alone")
    looks = {"averaged": focus("Averaged"), "whole_network": theory("Whole network")}
    curves(chart, source, "network", looks, also={"This one alone": "alone"})
    return chart


@titled("Rescaling", "After training: one digit under 2,000 masks")
def totals(data: Sources) -> figure:
    """Histograms of the sum of the hidden activations over many masks. Divided by the keep
    probability it centres on its test-time value; otherwise it falls short."""
    chart = plot(
        Axis("Sum ÷ sum with no mask (last bar: 2 or more)", (TOTAL_EDGES[0], TOTAL_EDGES[-1])),
        Axis("Masks (%)", (0, 20), name="masks"),
    )
    shape = {"left": "left", "right": "right", "bottom": 0, "source": data["totals"]}
    bars = chart.quad(
        top="divided", color=FOCUS, alpha=0.7, line_width=0, legend_label="Divided by p", **shape
    )
    chart.quad(
        top="undivided", color=BASELINE, fill_alpha=0.15, legend_label="Not divided", **shape
    )
    chart.line([1, 1], [0, 100], legend_label="No mask", **THEORY)
    columns = {"From": "left", "To": "right", "Divided": "divided", "Not divided": "undivided"}
    hover(chart, bars, columns)
    return chart


@titled("Errors", "Errors on the digits, as training goes")
def errors(data: Sources) -> figure:
    """Train and dev error against step with dropout, and dev error without it. All are measured
    with every unit present."""
    chart = plot(step_axis(STEPS), Axis("Error (%)", (0, 50), name="error"))
    looks = TRAIN_AND_DEV | {"plain_dev_error": baseline("Dev, no dropout")}
    sizes = {"Weight size": "weight_size", "Size, no dropout": "plain_weight_size"}
    curves(chart, data["training"], "step", looks, data["dev_exits"], also=sizes)
    return chart
