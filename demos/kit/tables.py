"""Tables that many charts need."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ...core.checks import Array
from .frame import Table


def exits(x: ArrayLike, y: ArrayLike, low: float, high: float) -> Table:
    """Where a curve leaves the range from `low` to `high`, for `glyphs.mark_exits`."""
    xs, ys = np.asarray(x, dtype=float), np.asarray(y, dtype=float)
    side = np.where(ys < low, -1, np.where(ys <= high, 0, 1))  # not-a-number leaves by the top
    leaves = (side != 0) & (side != np.concatenate([[0], side[:-1]]))
    if side.size and side[0] and not side.all():  # it starts outside: mark where it comes in
        leaves[0], leaves[np.argmax(side != side[0]) - 1] = False, True
    upward = side[leaves] > 0
    return arrowheads(xs[leaves], np.where(upward, high, low), np.where(upward, 0, np.pi))


def curve_exits(
    x: ArrayLike, curves: Mapping[str, Any], span: tuple[float, float], most: int | None = None
) -> Table:
    """The first `most` exits of each named curve, in one table for `curves.curves`."""
    found = {name: rows(exits(x, y, *span), slice(most)) for name, y in curves.items()}
    names = [name for name, table in found.items() for _ in table["x"]]
    places = {key: np.concatenate([t[key] for t in found.values()]) for key in ("x", "y", "angle")}
    return {"curve": names, **places}


def path_exit(
    x: ArrayLike, y: ArrayLike, across: tuple[float, float], up: tuple[float, float]
) -> Table:
    """An arrowhead at the edge nearest the first point of a path that is off the chart."""
    points = np.column_stack([x, y]).astype(float)
    (low, high), size = np.transpose([across, up]), np.ptp([across, up], axis=1)
    outside = points[((points < low) | (points > high)).any(axis=1)][:1]
    edge = np.clip(outside, low, high)
    right, above = ((outside - edge) / size).T
    return arrowheads(edge[:, 0], edge[:, 1], np.arctan2(above, right) - np.pi / 2)


def arrowheads(x: ArrayLike, y: ArrayLike, angle: ArrayLike = 0.0) -> Table:
    """Arrowheads placed directly, for `glyphs.mark_exits`. At an angle of 0 they point up."""
    return dict(zip(("x", "y", "angle"), np.broadcast_arrays(x, y, angle), strict=True))


def rows(table: Table, chosen: Any) -> Table:
    """The rows of `table` that a slice or a mask picks. An index gives that row's values."""
    return {name: column[chosen] for name, column in table.items()}


def disc_radius(activations: ArrayLike, largest: float, full: float = 1.0) -> Array:
    """A disc's area follows the size of its activation, up to `full`."""
    return largest * np.sqrt(np.minimum(1, np.abs(activations) / full))


def histogram(values: ArrayLike, edges: ArrayLike) -> Table:
    """The percentage of `values` in each bin. The outer bins also take what lies beyond them."""
    borders = np.asarray(edges, dtype=float)
    inside = np.clip(np.ravel(values), borders[0], borders[-1])
    counts, _ = np.histogram(inside, borders)
    return {"left": borders[:-1], "right": borders[1:], "percent": 100 * counts / inside.size}
