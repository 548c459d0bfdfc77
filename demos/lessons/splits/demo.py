from dataclasses import dataclass

import numpy as np

from ....core.checks import Array
from ....core.topics import holdout
from ... import kit
from ...kit import Frame, Preset, Readout, show
from . import digits, drawing
from .drawing import SETS

# Percentages for dev and for test.
SPLITS = {"70-30": (30, 0), "60-20-20": (20, 20), "98-1-1": (1, 1)}
MAX_CANDIDATES = 200
SEARCHES = 400
ERROR_LIMIT = 30
TRIED = np.unique(np.geomspace(1, MAX_CANDIDATES, 24).round().astype(int))


@dataclass(frozen=True)
class Searches:
    """One search to look at, and for each count in TRIED the winners of many."""

    dev: Array
    test: Array
    mean: Array
    low: Array
    high: Array
    expected: Array


@kit.heavy
def searches(error: float, dev_size: int, test_size: int, seed: int) -> Searches:
    rng = np.random.default_rng(seed)
    dev = holdout.measured_errors(error, dev_size, (SEARCHES, MAX_CANDIDATES), rng)
    test = np.full(MAX_CANDIDATES, np.nan)
    if test_size:
        test = holdout.measured_errors(error, test_size, MAX_CANDIDATES, rng)
    winners = np.minimum.accumulate(dev, axis=1)[:, TRIED - 1]
    low, high = np.percentile(winners, [5, 95], axis=0)
    expected = np.array([holdout.expected_best(error, dev_size, int(count)) for count in TRIED])
    return Searches(dev[0].copy(), test, winners.mean(axis=0), low, high, expected)


class Demo(kit.Demo):
    examples = kit.integer(
        10_000,
        (100, 1_000_000),
        log=True,
        label="Examples in all",
        doc="How many labelled examples there are to split.",
    )
    split = kit.choice(
        "98-1-1",
        {name: name.replace("-", " / ") for name in SPLITS},
        label="Train / dev / test",
        doc="The percentage of the examples that goes to each set.",
    )
    candidates = kit.integer(
        50,
        (1, MAX_CANDIDATES),
        log=True,
        label="Models tried",
        doc="How many equally good models compete on the dev (validation) set.",
    )
    error = kit.number(
        10,
        (1, 20),
        step=0.5,
        unit="%",
        label="True error",
        doc="The error that every one of those models would have on endless new data.",
    )
    shift = kit.number(
        0,
        (0, 2),
        step=0.05,
        unit="px",
        label="Shift the test digits",
        doc="How many pixels to the right the test images are slid.",
    )
    shift_dev = kit.switch(
        False, label="Shift the dev digits too", doc="Draw dev from the same distribution as test."
    )
    seed = kit.seed()

    presets = (
        Preset("Small dev set", examples=10_000, split="98-1-1", shift=0, shift_dev=False),
        Preset("Big data", examples=1_000_000, split="98-1-1", shift=0, shift_dev=False),
        Preset("No test set", examples=300, split="70-30", shift=0, shift_dev=False),
        Preset("Shifted test", examples=10_000, split="98-1-1", shift=1, shift_dev=False),
    )
    readouts = {
        "standard_error": Readout("Standard error on dev", unit="points", digits=2),
        "winner_dev": Readout("Chosen model on dev", unit="%"),
        "winner_test": Readout("Chosen model on test", unit="%", missing="no test set"),
        "digits_gap": Readout("Digits: test − dev", unit="points", digits=2),
    }

    def compute(self) -> Frame:
        sizes = holdout.split_sizes(self.examples, *SPLITS[self.split])
        found = searches(self.error, sizes[1], sizes[2], self.seed)
        dev = found.dev[: self.candidates]
        winner = int(np.argmin(dev))
        test = found.test[winner]
        typical = holdout.standard_error(self.error, sizes[1])
        model = digits.classifier(self.seed)
        scores = [
            model.on_train,
            model.on(model.split.dev, self.shift * self.shift_dev),
            model.on(model.split.test, self.shift),
        ]
        models, rivals = np.arange(1, len(dev) + 1), len(dev) > 1
        beyond = np.append(models, winner + 1)[np.append(dev, test) > ERROR_LIMIT]
        search = self.describe_search(dev[winner], test, sizes[1])
        shift = self.describe_shift(scores[1].error, scores[2].error)
        return Frame(
            tables={
                **drawing.dealt(sizes),
                "models": {"model": models, "dev_error": dev},
                "model_exits": kit.arrowheads(beyond, ERROR_LIMIT),
                "lowest": {"model": [winner + 1] * rivals, "dev_error": [dev[winner]] * rivals},
                "winner": {"model": [winner + 1], "dev_error": [dev[winner]], "test_error": [test]},
                "truth": {
                    "model": [0, MAX_CANDIDATES + 1],
                    "error": [self.error] * 2,
                    "low": [self.error - 2 * typical] * 2,
                    "high": [self.error + 2 * typical] * 2,
                },
                "searches": {
                    "tried": TRIED,
                    "mean": found.mean,
                    "p5": found.low,
                    "p95": found.high,
                    "expected": found.expected,
                    "true_error": np.full(len(TRIED), self.error),
                },
                "tried": {"tried": [self.candidates]},
                "digits": {
                    "set": SETS,
                    "row": [2, 1, 0],
                    "error": [part.error for part in scores],
                    "label": [f"{part.error:.1f}%" for part in scores],
                    "images": [part.picture for part in scores],
                },
            },
            readouts={
                "standard_error": typical,
                "winner_dev": dev[winner],
                "winner_test": test,
                "digits_gap": scores[2].error - scores[1].error,
            },
            message=shift if self.shift else search,
            sentences={"Split": "", "Models": search, "Luck": "", "Shift": shift},
            ranges={"models": (0, self.candidates + 1)},
        )

    def describe_search(self, dev: float, test: float, dev_size: int) -> str:
        who = "One model" if self.candidates == 1 else f"The best of {self.candidates} equal models"
        where = f"{show(dev_size)} dev example{'s' * (dev_size > 1)}"
        check = "there is no test set to check it" if np.isnan(test) else f"test says {test:.1f}%"
        return f"{who} scores {dev:.1f}% on {where}. Its true error is {self.error:g}%; {check}."

    def describe_shift(self, dev: float, test: float) -> str:
        if not self.shift:
            verdict = "neither is shifted, so the two agree"
        elif self.shift_dev:
            verdict = "both are shifted, so dev measures what test does"
        elif test - dev > 3:
            verdict = "dev is not shifted, so it gave no warning"
        else:
            verdict = "so small a shift does little harm"
        errs = f"errs on {dev:.1f}% of its own dev set and {test:.1f}% of its test set"
        return f"The digit network {errs}: {verdict}."
