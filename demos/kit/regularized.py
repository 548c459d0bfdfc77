"""How a regularizer is shown: on a few digits with noisy labels, beside a plain run without it."""

from typing import Any

import numpy as np

from ...core.descent import Recipe
from ...core.topics.weight_decay import squared_weights
from ...core.training import Run
from .digits import tabulate
from .frame import Table
from .playhead import Playhead
from .settings import number
from .tables import curve_exits

EXAMPLES = 200
LEARNING_RATE = 0.1
EVERY = 20  # steps from one measurement to the next
CHANCE = 5  # points of dev error by which two runs must differ before a sentence credits it


def label_noise() -> float:
    doc = "The share of training digits whose label is replaced by a random one."
    return number(30, (0, 60), step=5, unit="%", label="Random labels", doc=doc)


def recipe(steps: int, **regularizer: Any) -> Recipe:
    return Recipe(steps, LEARNING_RATE, batch_size=50, **regularizer)


def measurements(run: Run) -> Table:
    sizes = np.sqrt([squared_weights(point.network) for point in run.checkpoints])
    return {**tabulate(run, "train_error", "dev_error"), "weight_size": sizes}


def beside_plain(run: Table, plain: Table) -> Table:
    """Both runs' measurements in one table."""
    return {**run, **{f"plain_{name}": plain[name] for name in plain if name != "step"}}


def error_range(both: Table) -> tuple[float, float]:
    ending = max(both[name][-1] for name in ("train_error", "dev_error", "plain_dev_error"))
    return (0, 50 if ending < 45 else 100)


def training_tables(both: Table, now: Playhead) -> dict[str, Table]:
    shown = dict(now.so_far(both))
    if np.array_equal(both["dev_error"], both["plain_dev_error"]):  # the same run needs one curve
        gaps = np.full(len(shown["step"]), np.nan)
        shown |= {name: gaps for name in shown if name.startswith("plain_")}
    exits = curve_exits(shown["step"], {"dev_error": shown["dev_error"]}, error_range(both))
    return {"training": shown, "dev_exits": exits}


def verdict(regularizer: str, dev: float, plain_dev: float) -> str:
    """What the regularizer did to the dev error, unless chance could have done as much."""
    if abs(dev - plain_dev) < CHANCE:
        return (
            f"Dev error is {dev:.1f}% with {regularizer} and {plain_dev:.1f}% without: "
            "too close to call."
        )
    verb = "cuts" if dev < plain_dev else "raises"
    return f"{regularizer.capitalize()} {verb} dev error from {plain_dev:.1f}% to {dev:.1f}%."
