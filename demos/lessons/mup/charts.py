from typing import Any

from bokeh.plotting import figure

from ...kit.charts import NOTE, Axis, Chart, Sources, plot, titled
from ...kit.curves import Look, baseline, curves, focus
from ...kit.glyphs import dot, pictures
from ...kit.palette import BASELINE, FOCUS, FOURTH, INK, SURFACE, THIRD
from .demo import BASE, CHANGE_RANGE, LOSS_RANGE, MIDDLE, STEPS, WIDTHS
from .drawing import STRIPS_Y, SUM_RANGE


def charts(data: Sources) -> list[Chart]:
    return [unit(data), change(data), rates(data)]


@titled("Unit", "One unit adds up its inputs, one by one")
def unit(data: Sources) -> figure:
    """Two strips give the sign of each term in a unit's sum, and of its change in one step. Below
    are their running totals. The terms have both signs, and their total wanders. The changes all
    have one sign, and their total only climbs."""
    total = Axis("Total", (SUM_RANGE[0], STRIPS_Y[0] + 2.5), ticks=(-2, 0, 2, 4), guide=0)
    chart = plot(Axis("Inputs added so far (%)", (0, 103), grid=False), total)
    pictures(chart, data["signs"], "signs", (-1.3, 1.3), x=0, y="y", dw=100, dh=0.9)
    names = ["Each weight × input: blue is +, orange is −", "Its change in one step"]
    chart.text([1, 1], [y + 1.1 for y in STRIPS_Y], names, **NOTE)
    looks = {
        "initial": Look("Total of the terms", BASELINE),
        "change": focus("Total of the changes"),
    }
    curves(chart, data["sums"], "percent", looks, data["sum_exits"], also={"Inputs": "inputs"})
    return chart


@titled("Change", "How far one step moves a unit's sum", drag=("width", ""))
def change(data: Sources) -> figure:
    """The change in a unit's sum after one step, against the width. With one learning rate for all
    widths it grows in proportion. Under μP it stays level."""
    chart = plot(
        Axis("Width", (0, 268), ticks=WIDTHS[:1] + WIDTHS[2:]), Axis("Change", CHANGE_RANGE)
    )
    looks = {"standard": Look("Standard", FOURTH, "square"), "mup": focus("μP", "circle")}
    curves(chart, data["changes"], "width", looks, data["change_exits"])
    dot(chart, data["this_change"], "width", "change", INK, legend_label="Your width")
    return chart


@titled("Rates", f"The loss after {STEPS} steps", drag=("learning_rate", ""), card=True)
def rates(data: Sources) -> figure:
    """Dev loss against the learning rate, with a curve for each width and a star at its bottom.
    The standard way, the stars move left as the width grows. Under μP they line up."""
    tried = Axis("Learning rate (log scale)", (0.0016, 0.3), True, ticks=(0.003, 0.01, 0.03, 0.1))
    chart = plot(tried, Axis("Dev loss (log scale)", LOSS_RANGE, True, ticks=(0.1, 0.3, 1, 3)))
    looks = {
        "narrow": baseline(f"Width {BASE}", "square"),
        "middle": Look(f"{MIDDLE}", THIRD, "triangle", width=1.5),
        "chosen": focus("Your width", "circle"),
    }
    curves(chart, data["sweep"], "rate", looks, data["sweep_exits"])
    dot(chart, data["this_rate"], "rate", "loss", FOCUS, size=22, fill_alpha=0.45)
    star: dict[str, Any] = {"marker": "star", "size": 18, "fill_color": SURFACE, "line_color": INK}
    chart.scatter("rate", "loss", source=data["best"], legend_label="Fitted best", **star)
    return chart
