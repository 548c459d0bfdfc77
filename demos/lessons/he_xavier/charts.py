from typing import Any

from bokeh.core.properties import value
from bokeh.plotting import figure
from bokeh.transform import linear_cmap

from ...kit.charts import NOTE, Axis, Chart, Sources, canvas, plot, step_axis, titled
from ...kit.curves import Look, curve, curves, theory
from ...kit.glyphs import dot, hover, label_ends, mark_exits, pictures, sign_legend
from ...kit.palette import BASELINE, DEV, FOCUS, FOURTH, GREYS, INK, RULE, SURFACE, THIRD, TRAIN
from .demo import OUTPUT_RANGES, RULES, SPREAD_RANGES
from .drawing import DIGIT_SIZE, FIRST_X, LAST_X, RADIUS, SUM_LIMIT, UNITS_SHOWN
from .experiment import OTHER_DRAWS, STEPS

# On equal layers LeCun's curve lies on Xavier's, so it is drawn thinner to let both show.
LOOKS = {
    "he": Look(RULES["he"], FOCUS, "circle", width=3.5, size=7),
    "xavier": Look(RULES["xavier"], THIRD, "square", width=3.5, size=7),
    "lecun": Look(RULES["lecun"], BASELINE, "diamond", width=2),
    "pytorch": Look("PyTorch", FOURTH, "plus", width=2, size=7),
}


def charts(data: Sources) -> list[Chart]:
    return [network(data), units(data), forward(data), backward(data), training(data)]


@titled("Network", f"A digit, in {UNITS_SHOWN} units of each layer")
def network(data: Sources) -> figure:
    """A handwritten digit feeds columns of units, each holding a disc as large as its activation.
    ReLU leaves about half of them empty. Under too small a variance the others fade too."""
    chart = canvas((0, LAST_X + 0.7), (-2.3, UNITS_SHOWN - 0.4), square=True)
    middle, side = (UNITS_SHOWN - 1) / 2, DIGIT_SIZE
    chart.segment(side + 0.1, middle, FIRST_X, list(range(UNITS_SHOWN)), color=RULE)
    place = {"x": 0.1, "y": middle - side / 2, "dw": side, "dh": side}
    pictures(chart, data["digit"], "ink", (0, 1), GREYS, **place)
    chart.rect(0.1 + side / 2, middle, side, side, fill_color=None, line_color=RULE)
    chart.multi_line("x", "unit", source=data["wires"], color=RULE, line_alpha=0.3)
    source = data["units"]
    rims = chart.circle("x", "unit", RADIUS, source=source, fill_color=SURFACE, line_color=BASELINE)
    sign = linear_cmap("activation", [DEV, TRAIN], -1, 1)
    chart.circle("x", "unit", "radius", source=source, fill_color=sign, line_color=None)
    sign_legend(chart)
    centred: dict[str, Any] = NOTE | {"anchor": "center"}
    chart.text("x", -1, "label", source=data["layer_names"], **centred)
    across = [0.1 + side / 2, (FIRST_X + LAST_X) / 2]
    chart.text(across, [0.4, -1.85], ["Input", "Hidden layer"], **centred)
    hover(chart, rims, {"Layer": "layer", "Activation": "activation"}, "mouse")
    return chart


@titled("One layer", "Every unit of one layer, for that digit")
def units(data: Sources) -> figure:
    """The activation function, with a dot for each unit at its pre-activation. ReLU is flat at zero
    on the left, where about half the dots lie, and a straight line on the right."""
    sums = Axis("Pre-activation (the weighted sum)", (-SUM_LIMIT, SUM_LIMIT), guide=0)
    chart = plot(sums, Axis("Activation", OUTPUT_RANGES["relu"], name="outputs"))
    x, y = "pre_activation", "activation"
    curve(chart, data["function"], x, y, Look("Function", INK, width=2))
    chart.segment(x, 0, x, y, source=data["units_on"], color=TRAIN, alpha=0.4)
    for table, label, style in (
        ("units_on", "Passed on", {"color": TRAIN}),
        ("units_off", "Set to zero", {"color": SURFACE, "line_color": INK}),
    ):
        dots = dot(chart, data[table], x, y, size=10, legend_label=label, **style)
        hover(chart, dots, {"Pre-activation": x, "Activation": y}, "mouse")
    mark_exits(chart, data["unit_exits"], TRAIN)
    return chart


@titled("Forward", "Activations, going forward →", card=True)
def forward(data: Sources) -> figure:
    """The root mean square of each hidden layer's activations before training, on a log axis, under
    each rule. A level line keeps the signal. A band holds other draws under the chosen rule."""
    chart = by_layer(data, "forward", "RMS ÷ input's")
    band: dict[str, Any] = {"color": BASELINE, "alpha": 0.25, "level": "underlay"}
    label = f"{OTHER_DRAWS} other draws"
    chart.varea("layer", "lowest", "highest", source=data["forward"], legend_label=label, **band)
    return chart


@titled("Backward", "← Gradients, coming back")
def backward(data: Sources) -> figure:
    """The root mean square of the gradient at each hidden layer before training, relative to the
    last, under each rule. Read it from right to left."""
    return by_layer(data, "backward", "RMS ÷ last layer's")


def by_layer(data: Sources, way: str, title: str) -> figure:
    chart = plot(
        Axis("Hidden layer", (0.5, 10.5), whole=True, name="layers"),
        Axis(title, SPREAD_RANGES["relu"], log=True, guide=1, name="spreads"),
    )
    looks = LOOKS | {"predicted": theory("Predicted")}
    curves(chart, data[way], "layer", looks, data[f"{way}_exits"])
    return chart


@titled("Training", "Learning to read digits")
def training(data: Sources) -> figure:
    """Dev error against training step for the three rules, on the same batches, and for PyTorch's
    default when it is the chosen one."""
    chart = plot(step_axis(STEPS), Axis("Dev error (%)", (0, 100)))
    for rule, look in LOOKS.items():
        curves(chart, data[f"{rule}_training"], "step", {"dev_error": look}, mode="mouse")
        label_ends(chart, data[f"{rule}_diverged"], "step", "dev_error", value("diverged"))
    return chart
