"""Scoring many embeddings of the same points."""

import numpy as np

from lecture_lib.methods.quality import point_scores
from lecture_lib.numerics.distances import SquaredDistances
from lecture_lib.numerics.ranks import by_nearness, look_up, ranks
from lecture_lib.support.arrays import Array


class Judge:
    """Trustworthiness and continuity against a table of distances, which is ranked only once.

    Row order settles ties, so rows that may tie should come shuffled.
    """

    def __init__(self, distances: Array) -> None:
        self.n = len(distances)
        self.k = int(np.clip(self.n // 4, 1, 10))
        self._nearest = list(by_nearness(lambda rows: distances[rows] ** 2, self.n, self.k))
        self._ranks = list(ranks(lambda rows: distances[rows] ** 2, self.n))

    def point_scores(self, Y: Array) -> Array:
        """Each point's own trustworthiness, from which we can tell the error of their mean."""
        return point_scores(look_up(by_nearness(SquaredDistances(Y), self.n, self.k), self._ranks))

    def trustworthiness(self, Y: Array) -> float:
        """Are the embedding's neighbours near in the table?"""
        return float(self.point_scores(Y).mean())

    def continuity(self, Y: Array) -> float:
        """Are the table's neighbours near in the embedding?"""
        r = look_up(self._nearest, ranks(SquaredDistances(Y), self.n))
        return float(point_scores(r).mean())

    def neighbors_agree(self, x: Array) -> bool:
        """Do neighbours have nearly the same x? They do not, if x is noise or rounding."""
        near = (np.arange(self.n)[:, None] + np.vstack(self._nearest)) % self.n
        return bool(x[near].var(axis=1).mean() < x.var() / 10)

    def cuts_a_loop(self, Y: Array) -> bool:
        """Are the embedding's opposite ends neighbours? The scores hardly notice one cut."""
        order, few = np.argsort(Y[:, 0]), max(1, self.n // 50)
        for first in order[:few]:
            run, row = divmod(first, len(self._ranks[0]))
            if self._ranks[run][row, order[-few:] - first].min() < self.n / 10:
                return True
        return False
