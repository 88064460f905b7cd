"""Scoring many maps of the same points."""

import numpy as np
from scipy.spatial import KDTree

from lecture_lib.methods import pairwise_distances
from lecture_lib.support.arrays import Array, Indices


class Judge:
    """Trustworthiness and continuity against a table of distances, which is ranked only once.

    Tied distances share their best rank, so that a perfect map scores 1.
    """

    def __init__(self, distances: Array) -> None:
        self.n = len(distances)
        self.k = int(np.clip(self.n // 4, 1, 10))
        self.ranks = _ranks(distances)

    def trustworthiness(self, Y: Array) -> float:
        """Are the map's neighbours near in the table?"""
        return self._score(self.ranks, KDTree(Y).query(Y, self.k + 1)[1])

    def continuity(self, Y: Array) -> float:
        """Are the table's neighbours near in the map?"""
        nearest = np.argpartition(self.ranks, self.k)[:, : self.k + 1]
        return self._score(_ranks(pairwise_distances(Y)), nearest)

    def _score(self, ranks: Indices, chosen: Indices) -> float:
        # Each point is among its own chosen, where its rank of 0 costs nothing.
        n, k = self.n, self.k
        penalty = np.maximum(np.take_along_axis(ranks, chosen, axis=1) - k, 0).sum()
        return float(1 - 2 * penalty / (n * k * (2 * n - 3 * k - 1))) if penalty else 1.0


def _ranks(distances: Array) -> Indices:
    """How many points are strictly nearer. Rounding lets distances that should tie do so."""
    rounded = np.round(distances / distances.max(), 10)
    order = np.argsort(rounded, axis=1)
    rises = np.diff(np.take_along_axis(rounded, order, axis=1), prepend=-1) > 0
    ranks = np.empty_like(order)
    np.put_along_axis(
        ranks, order, np.maximum.accumulate(rises * np.arange(len(order)), axis=1), axis=1
    )
    return ranks
