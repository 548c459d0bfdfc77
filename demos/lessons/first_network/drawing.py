"""The whole network, one of its units and a page of digits, each on a canvas of the same size."""

import numpy as np

from ....core.checks import Array
from ....core.datasets import Dataset
from ....core.losses import softmax
from ....core.network import Network, Trace
from ....core.topics import first_network
from ...kit import Table, show
from ...kit.digits import as_picture
from ...kit.tables import disc_radius
from .reader import HIDDEN_LAYERS, WIDTH

ACROSS, UP = (0.0, 20.0), (-5.0, 4.4)
PICTURE = 3.6  # the side of a large image

LAYER_X = np.linspace(6, 12.6, HIDDEN_LAYERS)
UNIT_Y, OUTPUT_Y = np.linspace(4, -3.7, WIDTH), np.linspace(3.85, -3.55, 10)
PIXEL_Y = np.repeat(np.linspace(7, -7, 8) * PICTURE / 16, 8)
OUTPUT_X, BAR_X, BAR_LENGTH = 14.8, 15.7, 2.4
# Where the wires of each layer begin, and then where the last ones end.
COLUMNS = [(0.1 + PICTURE, PIXEL_Y), *((x, UNIT_Y) for x in LAYER_X), (OUTPUT_X, OUTPUT_Y)]
RADIUS, FULL = 0.235, 2.0  # a unit's circle, and the activation that fills it
WIRES_SHOWN = 40  # in each layer

PICTURE_X = (0.1, 4.9, 9.7)  # the left edges of the pixels, the weights and their products
RELU_X, RELU_Y, RELU_SCALE, RELU_REACH = 17.3, -PICTURE / 2, 0.62, 4.0
DIGIT = 1.7  # the side of an image on the page of digits


def units(trace: Trace) -> Table:
    """The area of a unit's disc is its activation."""
    values = np.concatenate(trace.activations[1:-1], axis=None)
    return {
        "layer": np.repeat(np.arange(HIDDEN_LAYERS) + 1, WIDTH),
        "unit": np.tile(np.arange(WIDTH) + 1, HIDDEN_LAYERS),
        "activation": values,
        "x": np.repeat(LAYER_X, WIDTH),
        "y": np.tile(UNIT_Y, HIDDEN_LAYERS),
        "radius": disc_radius(values, RADIUS, FULL),
    }


def wires(network: Network, trace: Trace) -> Table:
    """The connections that carry the most, each as strong as its input times its weight."""
    found = []
    for layer, weights in enumerate(network.weights):
        products = trace.activations[layer].T * weights
        strongest = np.argsort(abs(products), axis=None)[-WIRES_SHOWN:]
        source, target = np.unravel_index(strongest, products.shape)
        (left, starts), (right, ends) = COLUMNS[layer : layer + 2]
        ends_of_wires = np.broadcast_arrays(left, starts[source], right, ends[target])
        found.append([*ends_of_wires, products[source, target]])
    from_x, from_y, to_x, to_y, product = np.concatenate(found, axis=1)
    places = {"from_x": from_x, "from_y": from_y, "to_x": to_x, "to_y": to_y}
    strength = 0.6 * np.sqrt(np.minimum(1, abs(product) / FULL))
    return {"product": product, "strength": strength, **places}


def outputs(trace: Trace) -> Table:
    [probabilities] = softmax(trace.activations[-1])
    return {
        "digit": [str(digit) for digit in range(10)],
        "probability": probabilities,
        "label": [f"{p:.0%}" if p >= 0.005 else "" for p in probabilities],
        "y": OUTPUT_Y,
        "right": BAR_X + BAR_LENGTH * probabilities,
    }


def one_unit(pixels: Array, weights: Array, bias: float) -> dict[str, Table]:
    total, activation = first_network.unit(pixels, weights, bias)
    drawn = np.clip(total, -RELU_REACH, RELU_REACH)
    return {
        "unit_pictures": {
            "x": PICTURE_X[1:],
            "values": [as_picture(weights), as_picture(pixels * weights)],
        },
        "unit_output": {
            "sum": [total],
            "activation": [activation],
            "sum_label": [f"Sum {brief(total)}"],
            "output_label": [f"Output {brief(activation)}"],
            "marker": ["circle" if drawn == total else "triangle"],  # off the end of the curve
            "x": [RELU_X + RELU_SCALE * drawn],
            "y": [RELU_Y + RELU_SCALE * max(0, drawn)],
        },
    }


def brief(value: float) -> str:
    """Short enough to fit under a drawing."""
    return show(round(value, 2), 2) if abs(value) < 1000 else "is huge"


def page(images: Dataset, guesses: Array) -> Table:
    """Rows of ten images, each above the network's answer."""
    row, column = np.divmod(np.arange(len(images)), 10)
    right = guesses == images.targets
    return {
        "digit": images.targets,
        "answer": guesses,
        "verdict": ["right" if ok else "wrong" for ok in right],
        "label": [f"{n} {'✓' if ok else '✗'}" for n, ok in zip(guesses, right, strict=True)],
        "x": 1 + 2.0 * column,
        "y": 3.4 - 3.1 * row,
        "label_y": 1.95 - 3.1 * row,
        "pixels": [as_picture(16 * image).astype(np.uint8) for image in images.inputs],
    }
