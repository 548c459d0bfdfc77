"""A few units of every layer, with one example's real activations in them."""

import functools
import itertools

import numpy as np

from ....core.checks import Array
from ...kit import Table
from ...kit.tables import disc_radius

UNITS_SHOWN = 6
RADIUS, FULL = 0.4, 3.0  # a unit's circle, and the activation that fills it


def units(activations: Array) -> Table:
    """`activations` has a row for each layer. The area of a disc is its activation's size."""
    layer, unit = np.indices(activations.shape, dtype=np.uint8)
    values = activations.ravel()
    return {
        "layer": layer.ravel(),
        "unit": unit.ravel(),
        "activation": values,
        "radius": disc_radius(values, RADIUS, FULL),
    }


@functools.lru_cache(maxsize=64)
def wires(depth: int, shown: int) -> Table:
    """Zigzags between every two rows, which together join each unit to all of the next layer."""
    pairs = np.array(list(itertools.product(range(shown), repeat=2)), np.uint8)
    layer = np.arange(depth + 1, dtype=np.uint8)
    return {"layer": [layer] * len(pairs), "unit": list(pairs[:, layer % 2])}
