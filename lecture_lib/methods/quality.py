"""Numbers that judge an embedding, or the data before one is made."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.distance import cdist

from lecture_lib.methods.centering import center
from lecture_lib.methods.distances import Ruler
from lecture_lib.methods.neighbors import Cloud
from lecture_lib.support.arrays import TIE, Array, Indices, blocks
from lecture_lib.support.checks import (
    as_distances,
    as_embedding,
    as_points,
    check_count,
    require_variety,
)
from lecture_lib.support.progress import progress


def trustworthiness(X: ArrayLike, Y: ArrayLike, n_neighbors: int = 10) -> float:
    """1 if every point's neighbours in the map Y are its neighbours in X; about ½ by chance."""
    X = as_points(X)
    require_variety(X)
    return _rank_score(as_embedding(Y, len(X)), X, n_neighbors)


def continuity(X: ArrayLike, Y: ArrayLike, n_neighbors: int = 10) -> float:
    """1 if every point's neighbours in X stay its neighbours in the map Y; about ½ by chance."""
    X = as_points(X)
    require_variety(X)
    return _rank_score(X, as_embedding(Y, len(X)), n_neighbors)


def _rank_score(chooser: Array, judge: Array, k: int) -> float:
    """Penalise each neighbour in `chooser` by how far past k it ranks in `judge`.

    Points that tie for the last places share them, and points that tie in `judge` share
    their ranks. So row order is irrelevant, and a collapsed map gains nothing by its ties.
    """
    n = len(chooser)
    k = check_count("n_neighbors", k, (n - 1) // 2, f"it must be under half of the {n} rows")
    rulers, penalty = (Ruler(chooser), Ruler(judge)), 0.0
    for rows in progress(blocks(n, n, max(2**18, 64 * n)), "Ranking neighbours"):
        near, far = (ruler.squared_from(rows) for ruler in rulers)
        for squared in near, far:
            _round_to_nine_digits(squared)
            np.fill_diagonal(squared[:, rows], np.inf)
        kth = np.partition(near, k - 1)[:, k - 1 : k]
        chosen, sure = near <= kth, near < kth
        for i, ranked in enumerate(np.sort(far)):
            members = chosen[i].nonzero()[0]
            judged = far[i][members]
            before, through = ranked.searchsorted(judged), ranked.searchsorted(judged, "right")
            if len(members) == k and (through - before).max() == 1:
                penalty += np.maximum(through - k, 0).sum()
            else:
                penalty += _tied_penalty(before, through, sure[i][members], k)
    return float(1 - 2 * penalty / (n * k * (2 * n - 3 * k - 1)))


def _round_to_nine_digits(values: Array) -> None:
    """Keep 30 of each number's 52 bits, so that distances equal but for rounding are equal."""
    bits = values.view(np.int64)
    bits += 2**21
    bits &= -(2**22)


def _tied_penalty(before: Indices, through: Indices, sure: np.ndarray, k: int) -> float:
    places, candidates = k - sure.sum(), (~sure).sum()
    share = np.where(sure, 1, places / candidates)
    # Candidates that tie in both spaces are chosen in the same order in both, so the one that
    # takes a place ranks ahead of the rivals that it beat.
    _, tie, rivals = np.unique(np.where(sure, -1, before), return_inverse=True, return_counts=True)
    last = through - np.where(sure, 0, np.maximum(rivals[tie] - places, 0))
    low, high = np.maximum(before - k, 0), np.maximum(last - k, 0)
    return float(share @ ((high * (high + 1) - low * (low + 1)) / (2 * (last - before))))


def intrinsic_dimension(X: ArrayLike, n_neighbors: int = 10) -> float:
    """Estimate the dimension from how quickly the distance to the j-th neighbour grows.

    In d dimensions a ball holds points in proportion to rᵈ, so log(r_k / r_j) averages 1 / d
    over the neighbours j < k. A larger k looks at a larger scale.
    """
    cloud = Cloud(X)
    k = check_count("n_neighbors", n_neighbors, np.inf, "", smallest=2)
    radii, _ = cloud.neighbors(k)
    growth = np.log(radii[:, -1:] / radii[:, :-1]).mean()
    if not growth > TIE:
        raise ValueError(
            f"Every row's {k} nearest neighbours are equally far away, so their distances say "
            "nothing about the dimension. Try a larger n_neighbors."
        )
    return float(1 / growth)


def residual_variance(distances: ArrayLike, Y: ArrayLike) -> float:
    """1 − r², where r correlates the table's distances with those in the map Y."""
    table = as_distances(distances, working_copies=0)
    return unexplained_share(table, as_embedding(Y, len(table)), np.arange(len(table)))


def unexplained_share(table: Array, Y: Array, sources: Indices) -> float:
    """Residual variance for a table that holds the distances from the rows `sources` only."""
    moments = np.zeros((3, 3))
    for rows in progress(blocks(*table.shape), "Residual variance"):
        pairs = np.stack([table[rows], cdist(Y[sources[rows]], Y), np.ones_like(table[rows])])
        pairs[:, np.arange(pairs.shape[1]), sources[rows]] = 0  # A point and itself are no pair.
        moments += np.vecdot(pairs.reshape(3, 1, -1), pairs.reshape(1, 3, -1))
    scatter = moments[:2, :2] - np.outer(moments[2, :2], moments[2, :2]) / moments[2, 2]
    varies = scatter.diagonal() > 1e-12 * moments.diagonal()[:2]
    if not varies.all():  # Equal distances correlate with nothing, but match equal ones.
        return float(varies.any() or moments[1, 1] == 0)
    return float(max(0, 1 - scatter[0, 1] / scatter[0, 0] * (scatter[0, 1] / scatter[1, 1])))


def procrustes(Y: ArrayLike, target: ArrayLike, *, scale: bool = False) -> Array:
    """Y shifted, turned, mirrored and (if `scale`) resized to lie closest to `target`."""
    Y, _ = center(as_points(Y, "Y"))
    goal, goal_mean = center(as_embedding(target, len(Y), "target"))
    if Y.shape[1] > goal.shape[1]:
        raise ValueError(
            f"Y has {Y.shape[1]} columns but target has only {goal.shape[1]}. "
            "Drop columns from Y, or add columns of zeros to target."
        )
    U, agreement, Vt = np.linalg.svd(Y.T @ goal, full_matrices=False)
    size = agreement.sum() / np.vdot(Y, Y) if scale and Y.any() else 1
    return size * Y @ U @ Vt + goal_mean
