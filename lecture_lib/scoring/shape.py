"""Shape that no correlation shows, as of a ring: a permutation test on neighbours' distances."""

from dataclasses import dataclass

import numpy as np

from lecture_lib.methods import pairwise_distances
from lecture_lib.scoring.dimension import COPIES, SURE, unit_spread
from lecture_lib.support.arrays import Array

MOST_ROWS = 400
THIN, BENT_RATIO = 0.85, 0.8  # A square or a triangle of scores comes to a little over 0.8.


@dataclass(frozen=True)
class Closeness:
    """How far apart neighbours are, over how far they are after shuffling."""

    ratio: float
    significant: bool

    @property
    def thin(self) -> bool:
        """Do the rows fill clearly less space than their shuffled copies?"""
        return self.significant and self.ratio < THIN


def neighbor_gap(X: Array) -> float:
    """The mean distance from a row to its nearest few."""
    k = int(np.clip(len(X) // 4, 1, 5))
    return float(np.partition(pairwise_distances(X), k)[:, : k + 1].sum(axis=1).mean() / k)


def closeness(X: Array, rng: np.random.Generator) -> Closeness:
    """Compare X with copies that have each column shuffled, and so have lost their shape."""
    X = X[:MOST_ROWS]
    gap = neighbor_gap(X)
    null = np.array([neighbor_gap(rng.permuted(X, axis=0)) for _ in range(COPIES)])
    ratio = gap / null.mean() if null.any() else 1.0
    return Closeness(float(ratio), bool(gap < (1 - 1e-9) * null.mean() - SURE * null.std()))


def is_bent(Y: Array) -> bool:
    """PCA's scores are uncorrelated. Do they depend on each other all the same?"""
    near = closeness(unit_spread(Y), np.random.default_rng(0))
    return near.significant and near.ratio < BENT_RATIO
