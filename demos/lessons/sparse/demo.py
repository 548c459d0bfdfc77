from dataclasses import dataclass

import numpy as np

from ....core import initializers
from ....core.checks import Array
from ....core.layer_stats import root_mean_square
from ....core.topics import sparse_layer
from ....core.topics.sparse_layer import Connections
from ... import kit
from ...kit import Frame, Preset, Readout, Table, show
from . import drawing
from .drawing import shades

EXAMPLES = UNITS = 200
MAX_NONZEROS = 50
SHOWN_UNITS = 8
NONZEROS = np.arange(1, MAX_NONZEROS + 1)
PREDICTED = np.array([sparse_layer.predicted_spread(int(k)) for k in NONZEROS])
EDGES = np.linspace(-30.25, 30.25, 122)  # far wider than the chart, so no tail piles up in view
CENTRES = (EDGES[:-1] + EDGES[1:]) / 2
PERCENT_RANGE = (0.0, 25.0)
SUM_RANGE = (-12.0, 12.0)
WALKS = 4  # units whose sums are followed from input to input
WALK_POINTS = 101


@dataclass(frozen=True)
class Draw:
    """Both layers, measured for every k at once, so that moving k only looks up a row."""

    dense_spread: float
    dense_percent: Array
    dense_weights: Array  # of the units on show, one row each
    dense_shades: np.ndarray
    example: Array
    connections: Connections
    sparse_spreads: Array
    sparse_percent: Array
    rescaled_percent: Array


@kit.heavy
def draw_layers(inputs: int, seed: int) -> Draw:
    rng = np.random.default_rng(seed)
    batch = rng.standard_normal((EXAMPLES, inputs))
    dense = initializers.draw_weights("lecun", inputs, UNITS, rng)
    connections = sparse_layer.connect(inputs, UNITS, MAX_NONZEROS, rng)
    dense_sums = batch @ dense
    sums = sparse_layer.running_sums(batch, connections)
    return Draw(
        dense_spread=root_mean_square(dense_sums),
        dense_percent=percentages(dense_sums),
        dense_weights=dense[:, :SHOWN_UNITS].T.copy(),
        dense_shades=shades(dense[:, :SHOWN_UNITS].T),
        example=batch[0].copy(),
        connections=connections,
        sparse_spreads=np.array([root_mean_square(z) for z in sums]),
        sparse_percent=np.array([percentages(z) for z in sums]),
        rescaled_percent=np.array(
            [percentages(z / root) for z, root in zip(sums, PREDICTED, strict=True)]
        ),
    )


def percentages(sums: Array) -> Array:
    return kit.histogram(sums, EDGES)["percent"]


class Demo(kit.Demo):
    nonzeros = kit.integer(
        15,
        (1, MAX_NONZEROS),
        label="Non-zero weights, k",
        doc="How many of its inputs each sparse unit listens to.",
    )
    inputs = kit.integer(
        1000,
        (MAX_NONZEROS, 2000),
        step=10,
        label="Inputs, m",
        doc="How many inputs the layer has. A dense unit listens to them all.",
    )
    rescale = kit.switch(
        False,
        label="Divide sparse weights by √k",
        doc="Give both layers the same RMS, so that only the sparsity differs.",
    )
    seed = kit.seed()

    presets = (
        Preset("One weight", nonzeros=1, rescale=False),
        Preset("Fifteen", nonzeros=15, rescale=False),
        Preset("Same scale", nonzeros=15, rescale=True),
    )
    readouts = {
        "dense_spread": Readout("RMS, dense"),
        "sparse_spread": Readout("RMS, sparse"),
        "predicted_spread": Readout("Predicted RMS, sparse"),
        "nonzero_share": Readout("Share non-zero", unit="%"),
    }

    def compute(self) -> Frame:
        draw, row = draw_layers(self.inputs, self.seed), self.nonzeros - 1
        divisors = PREDICTED if self.rescale else np.ones(MAX_NONZEROS)
        percent = (draw.rescaled_percent if self.rescale else draw.sparse_percent)[row]
        spreads = {
            "nonzeros": NONZEROS,
            "sparse": draw.sparse_spreads / divisors,
            "predicted": PREDICTED / divisors,
            "dense": np.full(MAX_NONZEROS, draw.dense_spread),
        }
        sources = draw.connections.sources[: self.nonzeros].T
        weights = draw.connections.weights[: self.nonzeros].T / divisors[row]
        return Frame(
            tables={
                "dense_wires": drawing.wires(
                    drawing.DENSE_X, np.arange(self.inputs), draw.dense_weights[0], self.inputs
                ),
                "sparse_wires": drawing.wires(
                    drawing.SPARSE_X, sources[0], weights[0], self.inputs
                ),
                "captions": drawing.captions(self.inputs, self.nonzeros, 1 / divisors[row]),
                **walks(draw, sources[:WALKS], weights[:WALKS]),
                "sums": {"sum": CENTRES, "dense": draw.dense_percent, "sparse": percent},
                "sum_exits": kit.exits(CENTRES, percent, *PERCENT_RANGE),
                "spreads": spreads,
                "chosen": kit.rows(spreads, slice(row, row + 1)),
                "dense_weights": {"shades": [draw.dense_shades], "inputs": [self.inputs]},
                "sparse_weights": listed(sources[:SHOWN_UNITS], weights[:SHOWN_UNITS], self.inputs),
            },
            readouts={
                "dense_spread": draw.dense_spread,
                "sparse_spread": spreads["sparse"][row],
                "predicted_spread": spreads["predicted"][row],
                "nonzero_share": 100 * self.nonzeros / self.inputs,
            },
            message=describe(
                self.nonzeros, self.inputs, spreads["sparse"][row] / draw.dense_spread
            ),
            ranges={"inputs": (0, 1.02 * self.inputs)},
        )


def listed(sources: np.ndarray, weights: Array, inputs: int) -> Table:
    """The non-zero weights of some units, given as one row for each unit."""
    return {
        "unit": np.repeat(np.arange(1, len(sources) + 1, dtype=np.uint8), sources.shape[1]),
        "input": (sources.ravel() + 1).astype(np.uint16),
        "weight": weights.ravel().astype(np.float32),
        "shade": shades(weights.ravel()),
        # A mark fills its input's column, and more where that would be too thin to see.
        "width": np.full(sources.size, max(1, inputs // 200), dtype=np.uint8),
    }


def walks(draw: Draw, sources: np.ndarray, weights: Array) -> dict[str, Table]:
    """How a few units of each kind build up their sums on one example, input by input."""
    inputs = len(draw.example)
    stops = np.linspace(0, inputs, WALK_POINTS).astype(int)
    dense = np.pad(draw.dense_weights[:WALKS] * draw.example, ((0, 0), (1, 0))).cumsum(axis=1)
    order = sources.argsort(axis=1)
    heard, weight = np.sort(sources, axis=1), np.take_along_axis(weights, order, axis=1)
    # Each level is listed twice, from one jump to the next, which draws a staircase.
    levels = np.pad(weight * draw.example[heard], ((0, 0), (1, 0))).cumsum(axis=1).repeat(2, axis=1)
    jumps = np.pad((heard + 1.0).repeat(2, axis=1), ((0, 0), (1, 1)))
    jumps[:, -1] = inputs
    left = [kit.exits(x, y, *SUM_RANGE) for x, y in zip(jumps, levels, strict=True)]
    return {
        "dense_walks": {"input": [stops.astype(float)] * WALKS, "sum": list(dense[:, stops])},
        "sparse_walks": {"input": list(jumps), "sum": list(levels)},
        "walk_exits": {key: np.concatenate([each[key][:1] for each in left]) for key in left[0]},
        "first_walk": {"input": jumps[0], "sum": levels[0]},
    }


def describe(nonzeros: int, inputs: int, ratio: float) -> str:
    listening = f"Each sparse unit listens to {nonzeros} of the {inputs:,} inputs"
    if 0.85 <= ratio <= 1.15:
        return f"{listening}, yet its sums are about the size of a dense unit's."
    return f"{listening}, and its sums are {show(ratio, 2)} times the size of a dense unit's."
