"""Numbers that judge an embedding, or the data before one is made."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.distance import cdist

from lecture_lib.methods.centering import center
from lecture_lib.methods.neighbors import Cloud
from lecture_lib.support.arrays import TIE, Array, Indices, blocks
from lecture_lib.support.checks import (
    as_distances,
    as_embedding,
    as_points,
    check_count,
)
from lecture_lib.support.progress import progress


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
