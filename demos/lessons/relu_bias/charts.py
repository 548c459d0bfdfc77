from typing import Any

from bokeh.models import Label
from bokeh.plotting import figure
from bokeh.transform import linear_cmap

from ...kit.charts import CENTRED, LABEL, Axis, Chart, Sources, plot, step_axis, titled
from ...kit.curves import Look, baseline, curves, focus
from ...kit.glyphs import dot, hover, in_pixels, mark_exits, pictures
from ...kit.palette import BASELINE, FOCUS, GREYS, GRID, INK, RULE, SEQUENTIAL, THIRD
from .demo import SPREAD_RANGE
from .drawing import LANE, PICTURE_ROW, REACH
from .experiment import IMAGES, NETWORKS, RECIPE

LAYERS = Axis("Layer", (0.4, 20.6), whole=True, name="layers")
ARMS = {"bias_zero": baseline("Bias 0", "square"), "your_bias": focus("Your bias", "circle")}
PICTURE_PIXELS = 36


def charts(data: Sources) -> list[Chart]:
    return [relu(data), units(data), silent(data), errors(data), spread(data)]


@titled("One unit", f"One ReLU unit reads {IMAGES} images", drag=("bias", ""))
def relu(data: Sources) -> figure:
    """The ReLU's output against its pre-activation: flat below zero and rising above it. Each image
    is a dot on that line, and five of them are pictured. The bias slides the dots along it."""
    across = Axis("Pre-activation: weighted sum + bias", (-1.05 * REACH, 1.05 * REACH), grid=False)
    chart = plot(across, Axis("Output", (-1.2, 6.6), ticks=[0, 2, 4], grid=False))
    shown = data["examples"]
    chart.segment("place", PICTURE_ROW, "x", "y", source=shown, color=RULE)
    size = in_pixels(PICTURE_PIXELS, PICTURE_PIXELS, "bottom_center")
    pictures(chart, shown, "image", (0, 3.7), GREYS, x="place", y=PICTURE_ROW, **size)
    chart.line([-REACH, 0, REACH], [0, 0, REACH], color=INK, line_width=1.5)
    for name, color in (("Off", BASELINE), ("On", FOCUS)):
        style: dict[str, Any] = {"marker": "marker", "angle": "angle", "legend_label": name}
        dots = dot(chart, data[f"images_{name.lower()}"], "x", "y", color, size=10, **style)
        hover(chart, dots, {"Pre-activation": "pre_activation", "Output": "output"}, "mouse")
    dot(chart, data["unit"], "bias", -0.75, THIRD, marker="diamond", size=18, legend_label="Bias")
    corner: dict[str, Any] = CENTRED | {"text_align": "right"}
    chart.text(REACH, 0, "caption", source=data["unit"], **corner)
    return chart


@titled("Network", "Every unit of a typical network", card=True)
def units(data: Sources) -> figure:
    """Each hidden unit of one network, with your bias above and bias 0 below, shaded by the share
    of images that turn it on. Dead units are hatched. Of all the draws, this one is the median by
    silent layers and dead units at bias 0."""
    chart = plot(LAYERS, Axis("", (-0.03, 2 * LANE), hidden=True))
    chart.xgrid.grid_line_color = None
    cell: dict[str, Any] = {"x": "layer", "y": "y", "width": 0.85, "height": "height"}
    shade = linear_cmap("active_percent", SEQUENTIAL[8:], 0, 100)
    live = chart.rect(**cell, source=data["live_units"], fill_color=shade, line_color=None)
    # Empty glyphs, for the legend to show the two ends of the shading.
    for name, color in (("Always on", SEQUENTIAL[-1]), ("Rarely on", SEQUENTIAL[8])):
        chart.rect([], [], 1, 1, color=color, legend_label=name)
    dead = chart.rect(**cell, source=data["dead_units"], fill_color=GRID, legend_label="Dead")
    dead.glyph.update(line_color=None, hatch_pattern="/", hatch_color=BASELINE, hatch_scale=6)
    for bottom, arm in zip((0, LANE), ARMS.values(), strict=True):
        chart.add_layout(Label(x=0.58, y=bottom + 1, y_offset=1, text=arm.label, **LABEL))
    hover(chart, live, {"Layer": "layer", "On for % of images": "active_percent"}, "mouse")
    return chart


@titled("Silent", f"Silent layers in {NETWORKS} random networks")
def silent(data: Sources) -> figure:
    """The percentage of networks in which every unit of a layer is dead, by layer. The dotted line
    also counts those that, with your bias, give every image the same output."""
    chart = plot(LAYERS, Axis("Networks (%)", (-4, 104)))
    constant = Look("Yours, silent or blind", FOCUS, width=2, dash="dotted")
    curves(chart, data["silent"], "layer", ARMS | {"your_bias_constant": constant})
    return chart


@titled("Training", "Learning to read digits, at both biases")
def errors(data: Sources) -> figure:
    """Dev error on the digits against step, from the same weights with bias 0 and with yours.
    Faint lines are single runs, and bold ones their mean. Guessing gets nine in ten wrong, and an
    arrowhead marks a run that diverged."""
    chart = plot(step_axis(RECIPE.steps), Axis("Dev error (%)", (0, 100)))
    for arm, look in ARMS.items():
        chart.multi_line("steps", arm, source=data["single_runs"], color=look.color, alpha=0.3)
    curves(chart, data["errors"], "step", ARMS)
    mark_exits(chart, data["divergences"], INK)
    return chart


@titled("Signal", "Signal size: median and middle half")
def spread(data: Sources) -> figure:
    """The root mean square of each layer's activations on a log axis: the median over all networks
    and images, with a band for the middle half."""
    chart = plot(LAYERS, Axis("RMS (log scale)", SPREAD_RANGE, log=True, ticks=[0.1, 1, 10]))
    for arm, look in zip(("zero", "yours"), ARMS.values(), strict=True):
        source = data[f"spread_{arm}"]
        chart.varea("layer", "band_low", "band_high", source=source, color=look.color, alpha=0.15)
        curves(chart, source, "layer", {"median": look}, data[f"exits_{arm}"], mode="mouse")
    return chart
