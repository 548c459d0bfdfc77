"""The frozen weights beside the two factors and their product, and the digits being read."""

import numpy as np

from ....core.checks import Array
from ....core.layer_stats import root_mean_square
from ...kit import Table

INPUTS, UNITS, HIGHEST_RANK, STRONGEST = 64, 32, 8, 0.6
MIDDLES = {"W, frozen": 16, "A": 48, "B": 80, "A·B": 124}
DIGITS_ACROSS = 5


def matrices(weights: Array, a: Array, b: Array) -> dict[str, Table]:
    drawn = (weights, a, b, a @ b)
    shades = (np.rint(127.5 + 127.5 * np.clip(each / STRONGEST, -1, 1)) for each in drawn)
    return {
        "matrices": {
            "name": list(MIDDLES),
            "x": list(MIDDLES.values()),
            "rows": [len(each) for each in drawn],
            "columns": [each.shape[1] for each in drawn],
            "rms": [root_mean_square(each) for each in drawn],
            "shades": [each[::-1].astype(np.uint8) for each in shades],
        }
    }


def answers(pictures: list[Array], guesses: Array, truths: Array) -> dict[str, Table]:
    row, column = np.divmod(np.arange(len(pictures)), DIGITS_ACROSS)
    place, is_right = {"x": 1.5 * column, "y": -1.7 * row}, guesses == truths
    return {
        "images": {**place, "pixels": pictures},
        "answers": {
            "x": place["x"],
            "y": place["y"] - 0.75,
            "verdict": ["right" if right else "wrong" for right in is_right],
            "label": [
                f"{guess} ✓" if guess == truth else f"{guess}, not {truth}"
                for guess, truth in zip(guesses, truths, strict=True)
            ],
        },
    }
