"""Real pre-activations on the curve of tanh, and what a network makes of a blend of two digits."""

import numpy as np

from ....core.checks import Array
from ....core.datasets import Dataset
from ....core.network import Network, forward
from ... import kit
from ...kit import Table
from ...kit.digits import Digits

IMAGES_SHOWN = 3
SUM_LIMIT = 8.0
BLENDS = np.linspace(0, 1, 151)
PICTURED = np.linspace(0, 1, 5)


def on_the_curve(network: Network, images: Dataset) -> dict[str, Table]:
    """The first layer's units for a few images, and how many lie beyond each end of the chart."""
    sums = forward(network, images.inputs[:IMAGES_SHOWN]).sums[0].ravel()
    sides = np.array([-1, 1])
    beyond = np.array([np.sum(side * sums > SUM_LIMIT) for side in sides])
    exits = {
        **kit.arrowheads(SUM_LIMIT * sides, sides, -np.pi / 2 * sides),
        "label_x": 0.8 * SUM_LIMIT * sides,
        "label_y": 0.72 * sides,
    }
    return {
        "units": {
            "pre_activation": sums,
            "activation": np.tanh(sums),
            "slope": 1 - np.tanh(sums) ** 2,
        },
        "unit_exits": {
            **kit.rows(exits, beyond > 0),
            "label": [f"{count} more" for count in beyond if count],
        },
    }


def blend(images: Dataset, shares: Array) -> Array:
    """From the first image to the first that shows another digit."""
    other = np.argmax(images.targets != images.targets[0])
    return images.inputs[0] + shares[:, None] * (images.inputs[other] - images.inputs[0])


def along_the_blend(network: Network, images: Dataset) -> Array:
    """The first unit of the last hidden layer, as one digit turns into the other."""
    return forward(network, blend(images, BLENDS)).activations[-2][:, 0].copy()


def blend_pictures(digits: Digits) -> Table:
    return {"percent": 100 * PICTURED, "ink": digits.pictures(blend(digits.probe, PICTURED))}
