import math
from typing import Any

from bokeh.models import CustomJSTickFormatter
from bokeh.plotting import figure
from bokeh.transform import dodge

from ....core.topics.identity_chain import FORMATS
from ...kit.charts import CENTRED, NOTE, Axis, Chart, Sources, canvas, plot, titled
from ...kit.curves import Look, curve, theory
from ...kit.glyphs import dot, hover, label_ends, mark_exits
from ...kit.palette import BASELINE, FOCUS, FOURTH, INK, RULE
from .demo import BAR_RANGE, POWER_RANGES
from .drawing import COLUMNS, REACH


def charts(data: Sources) -> list[Chart]:
    return [
        chain(data),
        Chart(
            one_pass(data, "up", "activations", "activation_exits", FOCUS),
            tab="Forward",
            title="Activations, going forward →",
            description="The size of the activation at each layer on a log axis, with the linear "
            "prediction and the zones that the number format cannot hold.",
            card=True,
        ),
        Chart(
            one_pass(data, "down", "gradients", "gradient_exits", FOURTH),
            tab="Backward",
            title="← Gradients, coming back",
            description="The size of the gradient at each layer. It is 1 at the last layer "
            "and, in a linear network, mirrors the activations.",
        ),
        one_layer(data),
        formats(data),
    ]


@titled("Chain", "The numbers at each end of the chain")
def chain(data: Sources) -> figure:
    """Two rows of discs, each with its number. In the upper row the activation moves right, and in
    the lower the gradient moves left. Each arrow says what its layer multiplies by."""
    chart = canvas((-0.5, COLUMNS - 0.5), (-0.62, 2.6))
    rows = (
        ("forward", 1.9, FOCUS, "Activation, going forward", -math.pi / 2),
        ("backward", 0.75, FOURTH, "Gradient, coming back", math.pi / 2),
    )
    # The factors stand on the outer sides, which leaves room between the rows for a pointer.
    above = {"anchor": "bottom_center", "y_offset": -7, "text_align": "center"}
    outside: dict[str, dict[str, Any]] = {
        "forward": NOTE | above | {"text_line_height": 1},
        "backward": NOTE | {"anchor": "top_center", "y_offset": 7},
    }
    for way, y, color, label, angle in rows:
        units, links = data[f"{way}_units"], data["links"]
        chart.line("column", y, source=units, color=RULE, line_width=2)
        chart.scatter(
            "middle", y, source=links, marker="triangle", angle=angle, size=9, color=color
        )
        chart.text("middle", y, way, source=links, **outside[way])
        disc: dict[str, Any] = {"source": units, "radius_dimension": "min", "color": color}
        discs = chart.circle("column", y, "radius", legend_label=label, **disc)
        chart.text("column", y - 0.44, "label", source=units, **CENTRED)
        hover(chart, discs, {"Layer": "layer", "Value": "value"}, "mouse")
    under: dict[str, Any] = NOTE | {"anchor": "center"}
    chart.hspan([0.03], line_color=RULE)
    chart.text("column", -0.15, "layer_label", source=data["forward_units"], **under)
    chart.text([(COLUMNS - 1) / 2], [-0.44], ["Layer (0 is the input)"], **under)
    return chart


@titled("One layer", "A layer multiplies the gradient by its slope")
def one_layer(data: Sources) -> figure:
    """One layer's output against its input, with a tangent. A linear layer is a straight line of
    slope w. With tanh the curve flattens, and the last layer sits where its slope is small."""
    chart = plot(Axis("Input", (-REACH, REACH), guide=0), Axis("Output", (-REACH, REACH), guide=0))
    curve(chart, data["layer_curve"], "input", "output", Look("One layer", FOCUS, width=4))
    curve(chart, data["tangent"], "input", "output", Look("Tangent", FOURTH))
    point = dot(chart, data["tangent_point"], "input", "output", FOURTH)
    below = dodge("output", -0.5)
    chart.text("input", below, "label", source=data["tangent_point"], x_offset=20, **CENTRED)
    hover(chart, point, {"Input": "input", "Output": "output", "Slope": "slope"}, "mouse")
    return chart


def one_pass(data: Sources, way: str, table: str, exits: str, color: str) -> figure:
    chart = plot(
        Axis("Layer", (0, 20), whole=True, name="layers"),
        Axis("Size (log scale)", POWER_RANGES["float16"], whole=True, guide=0, name="powers"),
    )
    # A log axis cannot reach past float64, so the axis is linear in the power of ten.
    chart.yaxis.formatter = CustomJSTickFormatter(
        code='return "10" + String(tick).replace(/./g, (c) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[c] ?? "⁻")'
    )
    limits, source = data["format_limits"], data[table]
    chart.hstrip("from_power", "to_power", source=limits, color=BASELINE, alpha=0.15, line_width=0)
    chart.text(
        f"{way}_label_layer", "label_power", text="label", source=limits, anchor="center", **NOTE
    )
    computed = Look("Computed", color, width=5, alpha=0.65)
    line = curve(chart, source, "layer", "power_of_ten", computed)
    curve(chart, source, "layer", "predicted_power", theory("Powers of w"))
    mark_exits(chart, data[exits], color)
    hover(chart, line, {"Layer": "layer", "Value": "value"})
    return chart


@titled("Formats", "The layer where wᴸ leaves each format")
def formats(data: Sources) -> figure:
    """For float16, float32 and float64, the first layer at which the power of w is too large or too
    small to hold, beside the depth of your network."""
    chart = plot(Axis("Layers (log scale)", BAR_RANGE, log=True), Axis("", [*FORMATS][::-1]))
    source = data["formats"]
    bars = chart.hbar(
        y="format",
        left=BAR_RANGE[0],
        right="bar_end",
        height=0.6,
        source=source,
        color=FOCUS,
        alpha=0.45,
        line_width=0,
    )
    label_ends(chart, source, "bar_end", "format")
    curve(chart, data["depth"], "layers", "height", Look("Your depth", INK, width=2))
    hover(chart, bars, {"Format": "format", "First layer out": "label"}, mode="mouse")
    return chart
