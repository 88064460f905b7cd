"""Nearest neighbours, and the graph that joins them."""

from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import csr_array
from scipy.spatial import KDTree

from lecture_lib.methods.distances import Ruler
from lecture_lib.methods.eigen import axis_signs
from lecture_lib.support.arrays import TIE, Array, Indices, blocks, sort_rows
from lecture_lib.support.checks import as_points, check_count, require_variety
from lecture_lib.support.memory import require_memory
from lecture_lib.support.progress import progress


class Cloud:
    """The distinct rows of X, sorted, and ready to be searched.

    Copies of a row count as one point, so they cannot crowd out its real neighbours. Of
    points equally near, the one that sorts first wins, so row order decides nothing.
    """

    def __init__(self, X: ArrayLike, keep_table: bool = True) -> None:
        X = as_points(X)
        require_variety(X)
        require_memory(3 * X.size, "Searching X for neighbours", "Use fewer rows or columns.")
        self.first_row, self.point_of_row = sort_rows(X)
        self.points = X[self.first_row]
        self.ruler = Ruler(self.points, keep_table)

    def __len__(self) -> int:
        return len(self.points)

    def check_count(self, name: str, value: int) -> int:
        """A number of neighbours or components, which must be less than that of points."""
        return check_count(name, value, len(self) - 1, f"X has {len(self)} distinct rows")

    def neighbors(self, k: int, others: Array | None = None) -> tuple[Array, Indices]:
        """The k points nearest to each point (itself apart), or to each row of `others`."""
        k = self.check_count("n_neighbors", k)
        n = len(self if others is None else others)
        require_memory(12 * n * k, f"Linking {n:,} points to {k:,} each", "Use fewer neighbours.")
        wanted = k + (others is None)
        distances, indices = np.empty((n, wanted)), np.empty((n, wanted), dtype=np.intp)
        work = 16 * wanted if self._has_tree else len(self)
        for run in progress(blocks(n, work, cells=max(2**21, 128 * work)), "Neighbours"):
            rows: slice | Indices = run
            pending, count = np.arange(run.start, run.stop), wanted + 1
            while len(pending):  # Look further wherever a tie runs past the last one found.
                found, which = self._closest(rows, others, min(count, len(self)))
                if others is None:
                    found[which == pending[:, None]] = -1  # A point itself comes first.
                level, found, which = _in_order(found, which, len(self))
                distances[pending], indices[pending] = found[:, :wanted], which[:, :wanted]
                rows = pending = pending[
                    (level[:, wanted - 1] == level[:, -1]) & (count < len(self))
                ]
                count *= 2
        return distances[:, -k:], indices[:, -k:]

    def oriented(self, Y: Array) -> Array:
        """From coordinates for the points to coordinates for the rows, with settled signs."""
        return (Y * axis_signs(Y))[self.point_of_row]

    @property
    def _has_tree(self) -> bool:
        return self.points.shape[1] <= 7  # Beyond that a tree can prune too little.

    @cached_property
    def _tree(self) -> KDTree:
        return KDTree(self.points, leafsize=16, balanced_tree=False)

    def _closest(
        self, rows: slice | Indices, others: Array | None, count: int
    ) -> tuple[Array, Indices]:
        if self._has_tree:
            return self._tree.query((self.points if others is None else others)[rows], count)
        squared = self.ruler.squared_from(rows, others)
        which = np.empty((len(squared), count), dtype=np.intp)
        for run in blocks(*squared.shape):
            which[run] = np.argpartition(squared[run], count - 1)[:, :count]
        return np.sqrt(np.take_along_axis(squared, which, axis=1)), which


def _in_order(distances: Array, indices: Indices, n: int) -> tuple[Indices, Array, Indices]:
    """Sort each row by distance, then by index. Distances that tie share a level."""
    each = np.arange(len(distances))[:, None]
    if (np.diff(distances) < 0).any():
        order = np.argsort(distances)
        distances, indices = distances[each, order], indices[each, order]
    rises = np.diff(distances) > TIE * distances[:, 1:]
    level = np.cumulative_sum(rises, axis=1, dtype=np.intp, include_initial=True)
    if rises.all():
        return level, distances, indices
    order = np.argsort(level * n + indices)
    return level, distances[each, order], indices[each, order]


def as_cloud(X: ArrayLike | Cloud) -> Cloud:
    """X as a Cloud, so that the steps of one method can share the sorting and the search."""
    return X if isinstance(X, Cloud) else Cloud(X)


def nearest_neighbors(X: ArrayLike | Cloud, n_neighbors: int) -> tuple[Array, Indices]:
    """The distances to each row's k nearest rows, rising, and their row numbers; n × k each.

    Copies of a row count as one point, named by the first of them.
    """
    cloud = as_cloud(X)
    distances, indices = cloud.neighbors(n_neighbors)
    return distances[cloud.point_of_row], cloud.first_row[indices][cloud.point_of_row]


def neighbor_graph(X: ArrayLike | Cloud, n_neighbors: int) -> csr_array:
    """Sparse n × n edge lengths: two rows are joined if either is among the other's k nearest."""
    cloud = as_cloud(X)
    lengths, ends = nearest_neighbors(cloud, n_neighbors)
    n, k = ends.shape
    original = cloud.first_row[cloud.point_of_row]
    copies = np.flatnonzero(original != np.arange(n))  # Each is tied on by an edge of length 0.
    edges = np.hstack([[np.arange(n).repeat(k), ends.ravel()], [copies, original[copies]]])
    lengths = np.r_[lengths.ravel(), np.zeros(len(copies))]
    # `maximum` would drop the edges of length 0, so it is given each edge's number instead.
    numbers = csr_array((1 + np.arange(len(lengths)), tuple(edges.astype(np.int32))), (n, n))
    numbers = numbers.maximum(numbers.T)
    return csr_array((lengths[numbers.data - 1], numbers.indices, numbers.indptr), (n, n))


def directed_graph(neighbors: Indices, values: Array) -> csr_array:
    """The sparse n × n matrix with values[i, j] at row i, column neighbors[i, j]."""
    n, k = neighbors.shape
    return csr_array((values.flatten(), neighbors.flatten(), k * np.arange(n + 1)), shape=(n, n))
