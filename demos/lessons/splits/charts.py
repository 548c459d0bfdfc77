from typing import Any

from bokeh.plotting import figure
from bokeh.transform import factor_cmap

from ...kit.charts import CENTRED, GUIDE, Axis, Chart, Sources, canvas, plot, titled
from ...kit.curves import Look, curve, curves, theory
from ...kit.glyphs import dot, hover, in_pixels, label_ends, mark_exits, pictures
from ...kit.palette import DEV, GREYS, INK, MUTED, RULE, TEST, TRAIN
from .demo import ERROR_LIMIT, MAX_CANDIDATES, SEARCHES
from .digits import SHOWN
from .drawing import LEFT, SETS

ERRORS = Axis("Error (%)", (-5, ERROR_LIMIT), ticks=[0, 10, 20, 30])
QUARTERS = [0, 25, 50, 75, 100]
COUNTS = [1, 3, 10, 30, 100]
TRUTH = Look("True error", INK, width=1)
RING: dict[str, Any] = {"size": 15, "fill_color": None, "line_color": INK, "line_width": 2}
PIXEL = 3  # screen pixels to one of a digit's


def charts(data: Sources) -> list[Chart]:
    return [sizes(data), models(data), searches(data), shifted(data)]


@titled("Split", "Each square is a hundredth of the examples")
def sizes(data: Sources) -> figure:
    """A hundred squares dealt into the train, dev and test sets, each with its number of examples
    and its job."""
    chart = canvas((-0.5, 33.5), (-3.6, 10.4), square=True)
    color = factor_cmap("set", [TRAIN, DEV, TEST], SETS)
    chart.block(list(LEFT), [0] * 3, 10, 10, fill_color=None, line_color=RULE)
    squares = chart.rect("x", "y", 0.8, 0.8, source=data["squares"], color=color)
    names: dict[str, Any] = CENTRED | {"text_color": color}
    chart.text("middle", -1, "label", source=data["sizes"], **names)
    chart.text("middle", -2.6, "job", source=data["sizes"], **CENTRED)
    hover(chart, squares, {"Set": "set", "Examples": "examples"}, mode="mouse")
    return chart


@titled("Models", "Equal models, unequal scores", card=True)
def models(data: Sources) -> figure:
    """Dev errors of equally good models, in a band of two standard errors around their true error.
    The lowest is ringed, and joined to that model's test error."""
    chart = plot(Axis("Model", (0, 51), whole=True, name="models"), ERRORS)
    truth, winner = data["truth"], data["winner"]
    chart.varea("model", "low", "high", source=truth, color=DEV, alpha=0.1)
    curve(chart, truth, "model", "error", TRUTH)
    dots = chart.scatter(
        "model", "dev_error", source=data["models"], color=DEV, size=6, legend_label="Dev"
    )
    chart.segment("model", "dev_error", "model", "test_error", source=winner, color=MUTED)
    chart.scatter("model", "dev_error", source=data["lowest"], legend_label="Winner", **RING)
    square: dict[str, Any] = {"marker": "square", "size": 11}
    dot(chart, winner, "model", "test_error", TEST, legend_label="Test", **square)
    mark_exits(chart, data["model_exits"], DEV)
    hover(chart, dots, {"Model": "model", "Dev error (%)": "dev_error"}, mode="mouse")
    return chart


@titled("Luck", f"The winner's luck, over {SEARCHES} searches", drag=("candidates", ""))
def searches(data: Sources) -> figure:
    """The winner's mean dev error, with a band holding the middle 90% of searches. It sinks further
    below the true error as more models are tried."""
    tried = Axis("Models tried (log scale)", (1, MAX_CANDIDATES), log=True, ticks=COUNTS)
    chart = plot(tried, ERRORS)
    source = data["searches"]
    chart.vspan(x="tried", source=data["tried"], **GUIDE)
    chart.varea("tried", "p5", "p95", source=source, color=DEV, alpha=0.15)
    winner = Look("Winner on dev", DEV, width=3)
    looks = {"true_error": TRUTH, "mean": winner, "expected": theory("Theory")}
    curves(chart, source, "tried", looks)
    return chart


@titled("Shift", "A real digit reader, set by set")
def shifted(data: Sources) -> figure:
    """Sample images from the train, dev and test sets, beside one trained network's error on each.
    Any set that is slid sideways has a far higher error."""
    rows = Axis("", (-0.5, 2.5), ticks=dict(enumerate(SETS[::-1])), grid=False)
    chart = plot(Axis("Error (%)", (-60, 120), ticks=QUARTERS), rows)
    source, color = data["digits"], factor_cmap("set", [TRAIN, DEV, TEST], SETS)
    size = in_pixels(9 * len(SHOWN) * PIXEL, 8 * PIXEL, "center_right")
    pictures(chart, source, "images", (-2, 16), GREYS, x=-1, y="row", **size)
    bars = chart.hbar("row", 0.6, "error", source=source, color=color)
    label_ends(chart, source, "error", "row")
    hover(chart, bars, {"Set": "set", "Error (%)": "error"}, mode="mouse")
    return chart
