"""Euclidean distances: fast, yet accurate wherever the points lie."""

from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.distance import cdist

from lecture_lib.support.arrays import Array, Indices, blocks, mean_row, mirrored_tiles, unbuffered
from lecture_lib.support.checks import USE_LANDMARKS, as_points
from lecture_lib.support.memory import require_memory
from lecture_lib.support.progress import running_clock


def pairwise_distances(X: ArrayLike) -> Array:
    """The n × n table of straight-line distances between the rows."""
    X = as_points(X)
    n, D = X.shape
    require_memory(n * n + n * D, f"A table of {n:,} × {n:,} distances", USE_LANDMARKS)
    with running_clock("Distances", n * n * D / 10):
        squared = Ruler(X).squared_from(slice(None))
    for tile, mirror in mirrored_tiles(squared):
        tile[:] = mirror[:] = np.sqrt(np.minimum(tile, mirror))
    return squared


class Ruler:
    """Measures squared distances to a fixed set of points."""

    def __init__(self, points: Array, keep_table: bool = False) -> None:
        n, D = points.shape
        self.points = points
        self.keeps_table = keep_table and n <= 1500 and D > 200  # Small, and costly to redo.

    @cached_property
    def _about_mean(self) -> tuple[Array, Array, Array]:
        mean = mean_row(self.points)
        norms = np.vecdot(self.points, self.points)
        if mean @ mean < 0.9 * norms.mean():  # Near enough as they are, which saves a copy.
            return self.points, 0 * mean, norms
        centered = self.points - mean
        return centered, mean, np.vecdot(centered, centered)

    @cached_property
    def table(self) -> Array | None:
        """Every squared distance, if that is kept."""
        return self._measure(slice(None), None) if self.keeps_table else None

    def squared_from(self, rows: slice | Indices, others: Array | None = None) -> Array:
        """From the chosen rows of `others`, or of the points themselves, to every point."""
        if others is None and self.table is not None:
            return self.table[rows]
        return self._measure(rows, others)

    @unbuffered()
    def _measure(self, rows: slice | Indices, others: Array | None) -> Array:
        sources = (self.points if others is None else others)[rows]
        if sources.shape[1] <= 4:
            return cdist(sources, self.points, "sqeuclidean")
        # ‖a − b‖² = ‖a‖² + ‖b‖² − 2 a·b turns the work into one matrix product...
        centered, mean, norms = self._about_mean
        moved = centered[rows] if others is None else sources - mean
        squared, own_norms = moved @ centered.T, np.vecdot(moved, moved)[:, None]
        for run in blocks(*squared.shape):
            part = squared[run]
            part *= -2
            part += norms
            part += own_norms[run]
            # ...but cancels for pairs far closer to each other than to the mean. Redo those.
            close = part < 1e-4 * own_norms[run]
            if others is None:  # A point's distance to itself needs no measuring.
                itself = np.arange(len(part)), np.arange(len(norms))[rows][run]
                part[itself] = close[itself] = 0
            i, j = np.divmod(np.flatnonzero(close), len(norms))
            for some in blocks(len(i), sources.shape[1]):
                gaps = sources[run][i[some]] - self.points[j[some]]
                part[i[some], j[some]] = np.vecdot(gaps, gaps)
        return squared
