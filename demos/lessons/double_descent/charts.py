from typing import Any

from bokeh.plotting import figure

from ...kit.charts import CENTRED, Axis, Chart, Sources, plot, titled
from ...kit.curves import TRAIN_AND_DEV, baseline, curves, focus
from ...kit.glyphs import dot, in_pixels, mark_exits, pictures
from ...kit.palette import DEV, FOCUS, GREYS, SURFACE, TRAIN
from .demo import EXAMPLES, NORM_RANGE
from .drawing import PICTURE_Y, SCORE_RANGE, STOPS

FEATURES = Axis("Features (log scale)", (4.4, 2300), True, ticks=(10, 100, 1000), guide=EXAMPLES)
ERROR = Axis("Error (%)", (-3, 100))


def charts(data: Sources) -> list[Chart]:
    return [fit(data), whole(data), weights(data), so_far(data)]


@titled("Fit", "The fit, from one training image to the next")
def fit(data: Sources) -> figure:
    """The model's score for one digit, along a walk through six training images and the blends
    between them. A small model misses the targets. One with as many features as examples hits them
    all and swings wildly between. A far larger one hits them all and stays calm."""
    across = Axis("Image", (-0.4, STOPS - 0.6), hidden=True)
    chart = plot(across, Axis("Score", SCORE_RANGE, ticks={0: "No: 0", 1: "Yes: 1", 3: "3"}))
    curves(chart, data["walk"], "place", {"score": focus("The model")})
    mark_exits(chart, data["walk_exits"], FOCUS)
    dot(chart, data["stops"], "place", "target", TRAIN, size=12, legend_label="Training target")
    size = in_pixels(40, 40, "center")
    pictures(chart, data["stops"], "pixels", (0, 1), GREYS, x="place", y=PICTURE_Y, **size)
    backed: dict[str, Any] = CENTRED | {"background_fill_color": SURFACE}
    chart.text((STOPS - 1) / 2, 3.1, "text", source=data["question"], **backed)
    return chart


@titled("Errors", "The errors, for models of every size", drag=("features", ""), card=True)
def whole(data: Sources) -> figure:
    """Train and dev error against the number of features. Dev error falls, rises to a peak where
    there are as many features as examples, and then falls again, lower than before."""
    chart = plot(FEATURES, ERROR)
    curves(
        chart, data["sweep"], "features", TRAIN_AND_DEV | {"bare_error": baseline("Dev, no ridge")}
    )
    dot(chart, data["now"], "features", "dev_error", DEV, size=17)
    return chart


@titled("Weights", "How large the fitted weights are", drag=("features", ""))
def weights(data: Sources) -> figure:
    """The length of the fitted weights against the number of features. It peaks where the dev error
    does."""
    chart = plot(FEATURES, Axis("Size (log scale)", NORM_RANGE, True, ticks=(1, 10, 100, 1000)))
    curves(chart, data["sweep"], "features", {"weight_norm": focus("Size, as a length", "circle")})
    mark_exits(chart, data["norm_exits"], FOCUS)
    dot(chart, data["now"], "features", "weight_norm", FOCUS, size=17)
    return chart


@titled("So far", "The errors, up to this size", drag=("features", ""))
def so_far(data: Sources) -> figure:
    """Train and dev error against the number of features, as far as the chosen number."""
    chart = plot(FEATURES, ERROR)
    curves(chart, data["so_far"], "features", TRAIN_AND_DEV)
    dot(chart, data["now"], "features", "dev_error", DEV, size=17)
    return chart
