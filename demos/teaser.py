"""The home page's experiment: the default network of `chain`, at a row of weight limits."""

from dataclasses import dataclass

import numpy as np

from ..core.checks import Array
from ..core.layer_stats import root_mean_square
from ..core.topics import chain
from .kit import show

LESSON = "chain"
WIDTH, DEPTH, EXAMPLES, SEED = 100, 20, 100, 0  # the lesson's own, so that its link shows the same
LIMITS = np.geomspace(0.1, 0.3, 31).round(3).tolist()  # the middle one is Xavier's
OPENING = 9  # where the signal fades across the whole picture


@dataclass(frozen=True)
class Crossing:
    """The signal's way through the network at one weight limit."""

    limit: float
    activations: Array  # of the first example, with a row for each layer
    sizes: Array  # each layer's root mean square, over all the examples
    fate: str
    verdict: str
    sentence: str


def crossings() -> list[Crossing]:
    """The layers are linear, so one pass serves every limit, and takes only milliseconds."""
    rng = np.random.default_rng(SEED)
    inputs = rng.standard_normal((EXAMPLES, WIDTH))
    layers = np.array(chain.propagate(inputs, chain.steady_limit(WIDTH), DEPTH, rng))
    sizes: Array = np.array([root_mean_square(layer) for layer in layers])
    made = []
    for limit in LIMITS:
        growth = chain.spread_factor(limit, WIDTH) ** np.arange(DEPTH + 1)
        words = describe(growth[-1] * sizes[-1])
        made.append(Crossing(limit, growth[:, None] * layers[:, 0], growth * sizes, *words))
    return made


def describe(growth: float) -> tuple[str, str, str]:
    """The fate, verdict and sentence for a signal that arrives `growth` times as large."""
    if 0.7 < growth < 1.4:
        sentence = "The signal arrives as strong as it left. You have found Xavier initialization."
        return "steady", "Just right.", sentence
    times = show(max(growth, 1 / growth), 2)
    if growth < 0.1:
        return "fades", "Too small.", f"The signal vanishes: it arrives {times} times weaker."
    if growth < 1:
        return "fades", "Nearly.", f"The signal still fades: it arrives {times} times weaker."
    if growth < 10:
        return "swells", "A little too large.", f"The signal arrives {times} times stronger."
    return "swells", "Too large.", f"The signal explodes: it arrives {times} times stronger."
