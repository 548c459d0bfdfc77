from typing import Any

from bokeh.plotting import figure
from bokeh.transform import factor_cmap

from ...kit.charts import CROSS, NOTE, Axis, Chart, Sources, plot, titled
from ...kit.curves import Look, baseline, curve, curves, focus
from ...kit.glyphs import hover, mark_exits
from ...kit.palette import BASELINE, FOCUS, GRID, INK, THIRD
from .demo import COSTS, LAYERS, SPREAD_RANGE, STARTS
from .drawing import REACH

ARM_COLORS = [BASELINE, FOCUS, THIRD]
ABOVE_BAR: dict[str, Any] = NOTE | {"text_align": "center", "y_offset": -5}
LAYER = Axis("Layer", (0.5, LAYERS + 0.5), ticks=range(1, LAYERS + 1), grid=False)
LOOKS = {"as_drawn": baseline("As drawn", "square"), "now": focus("Repaired so far", "circle")}


def charts(data: Sources) -> list[Chart]:
    return [layers(data), sizes(data), search(data), errors(data), costs(data)]


@titled("Layers", "One minibatch, layer by layer", card=True, drag=("repaired", ""))
def layers(data: Sources) -> figure:
    """Some of each layer's pre-activations on one minibatch, as drawn and after the repairs so far.
    In a repaired layer about two thirds of them lie in the band from −1 to 1. An arrowhead stands
    for those beyond the chart."""
    chart = plot(LAYER, Axis("Pre-activation", (-REACH, REACH), grid=False))
    chart.quad([0], [LAYERS + 1], [1], [-1], color=GRID)
    for name, look in LOOKS.items():
        style: dict[str, Any] = {"marker": look.marker, "color": look.color, "size": 4}
        dots = chart.scatter(
            "x", "pre_activation", source=data[f"{name}_dots"], legend_label=look.label, **style
        )
        mark_exits(chart, data[f"{name}_dot_exits"], look.color)
        hover(chart, dots, {look.label: "pre_activation"}, "mouse")
    return chart


@titled("Size", "The standard deviation in each layer", drag=("repaired", ""))
def sizes(data: Sources) -> figure:
    """The standard deviation of each layer's pre-activations on one minibatch, on a log axis, as
    drawn and after the repairs so far. Repaired layers sit at 1."""
    chart = plot(LAYER, Axis("Std. dev. (log scale)", SPREAD_RANGE, log=True, guide=1))
    source = data["spread"]
    chart.segment("layer", "as_drawn", "layer", "now", source=source, color=FOCUS, alpha=0.3)
    curves(chart, source, "layer", LOOKS, data["spread_exits"])
    return chart


@titled("Search", "Search: train once for each gain")
def search(data: Sources) -> figure:
    """Dev error after training against the gain of each random trial, with the best ringed. A level
    line shows the repaired network's dev error."""
    gains = Axis("Gain tried (log scale)", (0.45, 3.3), log=True, ticks=[0.5, 0.7, 1, 1.5, 2, 3])
    chart = plot(gains, Axis("Dev error (%)", (0, 100)))
    point: dict[str, Any] = {"x": "gain", "y": "dev_error"}
    trials = chart.scatter(
        **point, source=data["trials"], color=THIRD, size=9, legend_label="Trial"
    )
    cross: dict[str, Any] = CROSS | {"color": THIRD}
    failed = chart.scatter(
        **point, source=data["diverged_trials"], legend_label="Diverged", **cross
    )
    ring: dict[str, Any] = {"fill_color": None, "line_color": INK, "size": 17, "line_width": 1.5}
    chart.scatter(**point, source=data["best_trial"], legend_label="Best", **ring)
    curve(chart, data["repaired_level"], "gain", "dev_error", Look("Repaired", FOCUS, width=2))
    hover(chart, trials, {"Gain": "gain", "Dev error": "dev_error"}, "mouse")
    hover(chart, failed, {"Gain": "gain", "Diverged at step": "steps"}, "mouse")
    return chart


@titled("Result", "Test error after equal training")
def errors(data: Sources) -> figure:
    """Test error after equal training from three initializations: as drawn, fully repaired, and the
    search's best."""
    chart = plot(Axis("", STARTS), Axis("Test error (%)", (0, 110)))
    source, colors = data["test_errors"], factor_cmap("initialization", ARM_COLORS, STARTS)
    chart.vbar("initialization", 0.6, "test_error", source=source, color=colors)
    chart.text("initialization", "test_error", "text", source=source, **ABOVE_BAR)
    return chart


@titled("Cost", "What each method costs")
def costs(data: Sources) -> figure:
    """Matrix products of minibatch size, on a log axis, for the full repair, for one training run
    and for all the search's trials."""
    chart = plot(Axis("", COSTS), Axis("Matrix products (log)", (1, 1e6), log=True))
    source, colors = data["costs"], factor_cmap("work", [FOCUS, BASELINE, THIRD], COSTS)
    chart.vbar("work", 0.6, "products", bottom=1, source=source, color=colors)
    chart.text("work", "products", "text", source=source, **ABOVE_BAR)
    return chart
