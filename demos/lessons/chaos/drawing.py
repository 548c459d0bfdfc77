"""A few units of each copy of the network, in a ring, with their state at one step."""

import numpy as np

from ....core.checks import Array
from ...kit import Table
from ...kit.tables import disc_radius

UNITS_SHOWN = 10
RADIUS = 0.26  # of a unit's circle, which an activation of 1 fills
RINGS = {"Original": 0.0, "Nudged": 2.8, "Difference": 5.6}  # and where each has its centre
ANGLES = np.pi / 2 - 2 * np.pi * np.arange(UNITS_SHOWN) / UNITS_SHOWN
X, Y = np.cos(ANGLES), np.sin(ANGLES)


def units(original: Array, nudged: Array) -> Table:
    """The area of a disc is its value's size, up to 1."""
    values = np.array([original, nudged, nudged - original])[:, :UNITS_SHOWN].ravel()
    return {
        "ring": [name for name in RINGS for _ in range(UNITS_SHOWN)],
        "x": np.add.outer([*RINGS.values()], X).ravel(),
        "y": np.tile(Y, len(RINGS)),
        "value": values,
        "radius": disc_radius(values, RADIUS),
    }


def wires(weights: Array) -> Table:
    """A line for each two units, as thick as the weights between them, alike in both copies."""
    one, other = np.triu_indices(UNITS_SHOWN, 1)
    size = np.sqrt(len(weights)) * (abs(weights[one, other]) + abs(weights[other, one]))
    centres = [RINGS["Original"], RINGS["Nudged"]]
    return {
        "from_x": np.add.outer(centres, X[one]).ravel(),
        "from_y": np.tile(Y[one], 2),
        "to_x": np.add.outer(centres, X[other]).ravel(),
        "to_y": np.tile(Y[other], 2),
        "thickness": np.tile(0.25 * size, 2),
    }
