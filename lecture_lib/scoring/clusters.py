"""Clusters: is there a line along which the rows have two peaks, with a valley between?"""

from collections.abc import Iterator

import numpy as np
from scipy.cluster.hierarchy import linkage, to_tree

from lecture_lib.methods import intrinsic_dimension
from lecture_lib.support.arrays import Array

CRITICAL_DIP = 0.72  # √n × the dip of a uniform sample passes this less than once in 1,000.
SPLITS = 3


def dip(x: Array) -> float:
    """Hartigan's dip: how far the values' distribution lies from any that has a single peak.

    It is half the excess mass: how much more of the sample two intervals can hold above a level
    of density than one interval can, at the level where that gain is greatest.
    """
    x, n = np.sort(x), len(x)
    levels = np.geomspace(0.2, 200, 60)[:, None] / np.ptp(x)
    excess = np.arange(n) / n - levels * x  # Of [xᵢ, xⱼ]: entry j − entry i + 1/n.

    def best_so_far(excess: Array) -> Array:
        return np.maximum.accumulate(excess - np.minimum.accumulate(excess, axis=1), axis=1) + 1 / n

    left, right = best_so_far(excess), best_so_far(-excess[:, ::-1])[:, ::-1]
    two = (left[:, :-1] + right[:, 1:]).max(axis=1)
    return float((two - left[:, -1]).max() / 2)


def has_valley(x: Array) -> bool:
    """Does the density fall to a third between two peaks? That of a ring seen edge on does not."""
    places = np.quantile(x, [0.05, 0.95]) @ np.linspace([1, 0], [0, 1], 50).T
    width = x.std() * len(x) ** -0.2 / 2
    density = np.exp(-0.5 * ((places[:, None] - x) / width) ** 2).sum(axis=1)
    peaks = np.minimum(np.maximum.accumulate(density), np.maximum.accumulate(density[::-1])[::-1])
    return bool((density + 2 * np.sqrt(density) < peaks / 3).any())  # Allow for sampling error.


def signs_of_two_peaks(x: Array) -> tuple[bool, bool]:
    """Whether there is a valley, and whether the dip test rejects a single peak."""
    if np.unique(x, return_counts=True)[1].max() > max(1, len(x) / 8):
        return False, False  # A few values, much repeated, are a rating or a category.
    return has_valley(x), bool(np.sqrt(len(x)) * dip(x) > CRITICAL_DIP)


def is_bimodal(x: Array) -> bool:
    """A valley, which the dip test confirms."""
    return all(signs_of_two_peaks(x))


def bimodal_columns(X: Array) -> list[int]:
    """Of the 50 widest columns, those that have clusters along them."""
    return sorted(int(j) for j in np.argsort(-X.std(axis=0))[:50] if is_bimodal(X[:, j]))


def has_clusters(Y: Array) -> bool | None:
    """Look along each axis, and along Fisher's discriminant for each top split of Ward's tree.

    None means that there is a sign of two peaks, but that chance or a bend could have made it.
    """
    signs = [signs_of_two_peaks(x) for x in [*Y.T, *_across_splits(Y)]]
    if not any(map(any, signs)):
        return False
    if is_thin(Y):
        return None if any(valley for valley, _ in signs) else False
    return any(map(all, signs)) or None


def is_thin(Y: Array) -> bool:
    """A curve or a surface has peaks wherever it is seen edge on, and they mean nothing."""
    round_map = Y / np.maximum(Y.std(axis=0), 1e-6 * Y.std())  # Or long clusters look like curves.
    d, k = Y.shape[1], int(np.clip(len(Y) // 8, 2, 15))  # The k neighbours must fit in a cluster.
    return d > 1 and intrinsic_dimension(round_map, k) < 0.8 * min(d, 3)


def _across_splits(Y: Array) -> Iterator[Array]:
    for node in to_tree(linkage(Y, "ward"), rd=True)[1][len(Y) :][-SPLITS:]:
        one, other = Y[node.left.pre_order()], Y[node.right.pre_order()]
        within = np.vstack([one - one.mean(axis=0), other - other.mean(axis=0)])
        S_W = within.T @ within
        S_W += np.eye(len(S_W)) * np.trace(S_W) / len(within)  # Or few rows would always part.
        direction = np.linalg.lstsq(S_W, one.mean(axis=0) - other.mean(axis=0))[0]
        yield np.vstack([one, other]) @ direction
