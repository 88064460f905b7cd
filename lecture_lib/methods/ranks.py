"""Trustworthiness and continuity: do a map and its data agree on who is near whom?"""

from collections.abc import Callable, Iterable, Iterator

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import ArrayLike

from lecture_lib.methods.distances import Ruler
from lecture_lib.support.arrays import Array, Indices, blocks, sort_rows
from lecture_lib.support.checks import as_embedding, as_points, check_count, require_variety
from lecture_lib.support.progress import progress

STEP_BITS = 2**22 - 1  # A distance's other bits hold nine digits, so rounding cannot part a tie.


def trustworthiness(X: ArrayLike, Y: ArrayLike, n_neighbors: int = 10) -> float:
    """1 if every point's neighbours in the map Y are its neighbours in X; about ½ by chance."""
    in_data, in_map, n = _rulers(X, Y, n_neighbors)
    return rank_score(by_nearness(in_map, n, n_neighbors), ranks(in_data, n))


def continuity(X: ArrayLike, Y: ArrayLike, n_neighbors: int = 10) -> float:
    """1 if every point's neighbours in X stay its neighbours in the map Y; about ½ by chance."""
    in_data, in_map, n = _rulers(X, Y, n_neighbors)
    return rank_score(by_nearness(in_data, n, n_neighbors), ranks(in_map, n))


def rank_score(neighbors: Iterable[Indices], their_ranks: Iterable[Indices]) -> float:
    """Penalise each of the k neighbours in one space by how far past k it ranks in the other."""
    runs = zip(their_ranks, neighbors, strict=True)
    found = np.vstack([np.take_along_axis(ranked, near[:, 1:], axis=1) for ranked, near in runs])
    n, k = found.shape
    penalty = np.maximum(found - k, 0).sum()
    return float(1 - 2 * penalty / (n * k * (2 * n - 3 * k - 1))) if penalty else 1.0


def by_nearness(squared_from: Callable[[slice], Array], n: int, k: int) -> Iterator[Indices]:
    """For runs of points: each point and then its k nearest, as steps on round the n rows."""
    for keys in _sort_keys(squared_from, n, _runs(n)):
        keys.partition(k)
        yield np.sort(keys[:, : k + 1]) & STEP_BITS


def ranks(squared_from: Callable[[slice], Array], n: int) -> Iterator[Indices]:
    """For runs of points: the rank as neighbour of the point 0, 1, 2, ... steps on."""
    for keys in _sort_keys(squared_from, n, progress(_runs(n), "Ranking neighbours")):
        keys.sort()
        ranked = np.empty_like(keys)
        np.put_along_axis(ranked, keys & STEP_BITS, np.arange(n), axis=1)
        yield ranked


def _runs(n: int) -> list[slice]:
    return blocks(n, n, max(2**17, 64 * n))


def _sort_keys(
    squared_from: Callable[[slice], Array], n: int, runs: Iterable[slice]
) -> Iterator[Indices]:
    """Integers that sort as the distances do, and end in the steps from one row on to the other.

    Of points that tie, the one fewest steps on comes first. That holds in the data and in
    the map alike, so a perfect map scores 1, and a collapsed one gains nothing by its ties.
    """
    steps = sliding_window_view(np.tile(np.arange(n), 2), n)[::-1]  # [i, j] is (j − i) mod n.
    for rows in runs:
        keys = squared_from(rows).view(np.int64)
        keys += (STEP_BITS + 1) // 2
        keys &= ~STEP_BITS
        keys += steps[rows]
        yield keys


def _rulers(X: ArrayLike, Y: ArrayLike, k: int) -> tuple[Callable, Callable, int]:
    X = as_points(X)
    require_variety(X)
    n, Y = len(X), as_embedding(Y, len(X))
    check_count("n_neighbors", k, (n - 1) // 2, f"it must be under half of the {n} rows")
    # Sorting makes the given order irrelevant; shuffling makes the sorted one irrelevant.
    order = np.random.default_rng(0).permutation(np.lexsort([sort_rows(Y)[1], sort_rows(X)[1]]))
    return Ruler(X[order]).squared_from, Ruler(Y[order]).squared_from, n
