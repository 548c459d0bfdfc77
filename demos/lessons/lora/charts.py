from typing import Any

from bokeh.plotting import figure
from bokeh.transform import factor_cmap

from ...kit.charts import CENTRED, Axis, Chart, Sources, canvas, plot, titled
from ...kit.curves import Look, curves
from ...kit.glyphs import dot, hover, pictures, sign_legend
from ...kit.palette import BASELINE, DEV, FOCUS, GREYS, INK, THIRD
from .demo import STEPS
from .drawing import INPUTS, MIDDLES

TIME = Axis("Step", (-2, STEPS + 3), whole=True)
FIRST_STEPS = 6


def charts(data: Sources) -> list[Chart]:
    return [matrices(data), digits(data), error(data), factors(data)]


@titled("Matrices", "One layer's weights, and its adapter", card=True)
def matrices(data: Sources) -> figure:
    """Four matrices as coloured pictures: the large frozen weights W, a tall thin factor A, a wide
    flat factor B, and their product, which has the shape of W and is added to it."""
    chart = canvas((-2, 142), (-INPUTS / 2 - 2, INPUTS / 2 + 10), square=True)
    source = data["matrices"]
    place: dict[str, Any] = {"x": "x", "y": 0, "dw": "columns", "dh": "rows", "anchor": "center"}
    pictures(chart, source, "shades", (0, 255), **place)
    outline: dict[str, Any] = {"fill_alpha": 0, "fill_color": BASELINE, "line_color": BASELINE}
    frames = chart.rect("x", 0, "columns", "rows", source=source, **outline)
    chart.text(list(MIDDLES.values()), [INPUTS / 2 + 5] * 4, list(MIDDLES), **CENTRED)
    larger: dict[str, Any] = {"text_font_size": "18px"}
    chart.text([58, 102], [0, 0], ["×", "="], **CENTRED | larger)
    sign_legend(chart, marker="square")
    tips = {"Matrix": "name", "Rows": "rows", "Columns": "columns", "RMS": "rms"}
    hover(chart, frames, tips, "mouse")
    return chart


@titled("Digits", "The new task: digits seen in a mirror")
def digits(data: Sources) -> figure:
    """The ten digits, mirrored, with the network's answer under each."""
    chart = canvas((-0.75, 6.75), (-2.7, 1.1), square=True)
    pictures(
        chart, data["images"], "pixels", (0, 1), GREYS, x="x", y="y", dw=1, dh=1, anchor="center"
    )
    marked: dict[str, Any] = {"text_color": factor_cmap("verdict", [INK, DEV], ["right", "wrong"])}
    chart.text("x", "y", "label", source=data["answers"], **CENTRED | marked)
    return chart


@titled("Error", "Learning the mirrored digits")
def error(data: Sources) -> figure:
    """Dev error on mirrored digits against the step. With both factors at zero it is level."""
    chart = plot(TIME, Axis("Dev error (%)", (0, 100)))
    curves(chart, data["progress"], "step", {"dev_error": Look("Dev", DEV, width=3)})
    dot(chart, data["now"], "step", "dev_error", DEV)
    return chart


@titled("Factors", f"Which matrix moves, in the first {FIRST_STEPS} steps")
def factors(data: Sources) -> figure:
    """How far each factor has moved from its initial value. The one that began at zero moves at the
    first step, and the other from the second."""
    steps = Axis("Step", (-0.3, FIRST_STEPS + 0.3), whole=True)
    chart = plot(steps, Axis("Distance moved (RMS)", (-0.045, 0.125), ticks=(0, 0.05, 0.1)))
    looks = {"a_moved": Look("A", THIRD, "square", size=8), "b_moved": Look("B", FOCUS, "circle")}
    curves(chart, data["progress"], "step", looks)
    return chart
