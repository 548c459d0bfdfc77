"""One digit on its way through the network, and one layer's sums on their activation function."""

import itertools

import numpy as np

from ....core.activations import ACTIVATIONS
from ....core.checks import Array
from ... import kit
from ...kit import Table
from ...kit.tables import disc_radius

UNITS_SHOWN = 8
RADIUS, FULL = 0.42, 2.0  # a unit's circle, and the activation that fills it
DIGIT_SIZE, FIRST_X, LAST_X = 4.6, 6.3, 20.3
SUM_LIMIT = 4.0


def network(sums: list[Array], activation: str) -> dict[str, Table]:
    """The first units of every layer. The area of a disc is its activation's size."""
    values = ACTIVATIONS[activation].apply(np.array([z[:UNITS_SHOWN] for z in sums]))
    layer, unit = np.indices(values.shape, dtype=np.uint8)
    x = np.linspace(FIRST_X, LAST_X, max(10, len(sums)), dtype=np.float32)[: len(sums)]
    # Zigzags between every two rows, which together join each unit to all of the next layer.
    pairs = np.array(list(itertools.product(range(UNITS_SHOWN), repeat=2)), np.uint8)
    return {
        "units": {
            "layer": layer.ravel() + 1,
            "unit": unit.ravel(),
            "x": x[layer.ravel()],
            "activation": values.ravel(),
            "radius": disc_radius(values.ravel(), RADIUS, FULL),
        },
        "wires": {"x": [x] * len(pairs), "unit": list(pairs[:, np.arange(len(x)) % 2])},
        "layer_names": {"x": x, "label": [str(number + 1) for number in range(len(x))]},
    }


def on_the_curve(sums: Array, activation: str) -> dict[str, Table]:
    apply, z = ACTIVATIONS[activation].apply, np.linspace(-SUM_LIMIT, SUM_LIMIT, 81)
    beyond = np.unique(np.sign(sums[abs(sums) > SUM_LIMIT]))
    units = {"pre_activation": sums, "activation": apply(sums)}
    return {
        "function": {"pre_activation": z, "activation": apply(z)},
        "units_on": kit.rows(units, units["activation"] != 0),
        "units_off": kit.rows(units, units["activation"] == 0),
        "unit_exits": kit.arrowheads(
            SUM_LIMIT * beyond, apply(SUM_LIMIT * beyond), -np.pi / 2 * beyond
        ),
    }
