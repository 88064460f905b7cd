"""Locally linear embedding."""

from dataclasses import dataclass
from numbers import Real

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import csr_array, eye_array

from lecture_lib.methods.connectivity import require_one_closed_group
from lecture_lib.methods.neighbors import Cloud, directed_graph
from lecture_lib.methods.null_space import bottom_eigenpairs
from lecture_lib.support.arrays import Array, Indices, blocks, first_few, summary
from lecture_lib.support.checks import as_new_points
from lecture_lib.support.progress import progress


@dataclass(frozen=True, eq=False, repr=False)
class LLE:
    """A map in which each point is the same blend of its neighbours as in the data."""

    embedding: Array  # n × d, with zero mean and unit covariance.
    eigenvalues: Array  # The d smallest of (I − W)ᵀ(I − W) after the 0, rising.
    weights: csr_array  # W, n × n; each row sums to 1.
    n_neighbors: int
    reg: float
    _cloud: Cloud

    def transform(self, X: ArrayLike) -> Array:
        """Place each new row at the blend of its neighbours that rebuilds it."""
        points, placed = self._cloud.points, self.embedding[self._cloud.first_row]
        X = as_new_points(X, points.shape[1])
        distances, neighbors = self._cloud.neighbors(self.n_neighbors, X)
        weights = rebuilding_weights(self._cloud, neighbors, self.reg, X)
        weights[distances[:, 0] == 0] = np.eye(1, self.n_neighbors)  # A known row keeps its place.
        return np.einsum("ik,ikd->id", weights, placed[neighbors])

    def __repr__(self) -> str:
        shown = first_few(np.where(self.eigenvalues > 1e-24, self.eigenvalues, 0), ".2g")
        return summary("LLE", self.embedding, f"eigenvalues {shown}")


def lle(
    X: ArrayLike, n_components: int = 2, *, n_neighbors: int = 12, reg: float = 1e-3
) -> LLE:  # fmt: skip
    """Flatten the data, keeping how each point is made from its neighbours."""
    cloud = Cloud(X)  # The distinct rows.
    n, d = len(cloud), cloud.check_count("n_components", n_components)
    # 1. Find each point's neighbours.
    _, neighbors = cloud.neighbors(n_neighbors)
    require_one_closed_group(cloud, neighbors)
    # 2. Find the weights that rebuild it from them.
    weights = rebuilding_weights(cloud, neighbors, reg)
    W = directed_graph(neighbors, weights)
    # 3. Keep the weights and move the points: the bottom of (I − W)ᵀ(I − W).
    eigenvalues, vectors = bottom_eigenpairs(eye_array(n, format="csr") - W, d)
    Y = cloud.oriented(vectors * np.sqrt(n))  # Unit covariance.
    return LLE(Y, eigenvalues, by_row(cloud, neighbors, weights), n_neighbors, reg, cloud)


def lle_weights(X: ArrayLike, n_neighbors: int = 12, *, reg: float = 1e-3) -> csr_array:
    """The sparse n × n matrix W whose row i rebuilds row i of X from its neighbours."""
    cloud = Cloud(X)
    _, neighbors = cloud.neighbors(n_neighbors)
    return by_row(cloud, neighbors, rebuilding_weights(cloud, neighbors, reg))


def rebuilding_weights(
    cloud: Cloud, neighbors: Indices, reg: float, X: Array | None = None
) -> Array:  # fmt: skip
    """For each point, the weights with sum 1 that best blend its neighbours into it."""
    _check_reg(reg)
    n, k = neighbors.shape
    weights = np.empty((n, k))
    for rows in progress(blocks(n, k * k, cells=2**15), "Weights"):
        G = patch_grams(cloud, rows, neighbors[rows], X)  # G = Z Zᵀ, k × k for each.
        trace = np.trace(G, axis1=1, axis2=2)[:, None, None]
        G = G / np.where(trace > 0, trace, 1) + reg * np.eye(k)  # Regularise.
        w = np.linalg.solve(G, np.ones(k))  # G w = 1...
        weights[rows] = w / w.sum(axis=1, keepdims=True)  # ...rescaled to sum to 1.
    return weights


def patch_grams(cloud: Cloud, rows: slice, neighbors: Indices, X: Array | None) -> Array:
    """Z Zᵀ, where Z holds the steps to its neighbours from a point, or from a new row of X."""
    if X is None and (squared := cloud.ruler.table) is not None:  # By the law of cosines.
        radii = np.take_along_axis(squared[rows], neighbors, axis=1)
        between = squared[neighbors[:, :, None], neighbors[:, None]]
        return (radii[:, :, None] + radii[:, None] - between) / 2
    centers, (n, k) = (cloud.points if X is None else X)[rows], neighbors.shape
    runs = blocks(n, k * centers.shape[1])
    patches = (cloud.points[neighbors[run]] - centers[run, None] for run in runs)
    return np.concatenate([Z @ Z.mT for Z in patches])


def by_row(cloud: Cloud, neighbors: Indices, weights: Array) -> csr_array:
    """The weights of the cloud's points, as a matrix over the caller's rows."""
    rows = cloud.point_of_row
    return directed_graph(cloud.first_row[neighbors][rows], weights[rows])


def _check_reg(reg: object) -> None:
    if not isinstance(reg, Real) or not 1e-12 <= float(reg) < np.inf:
        raise ValueError(
            f"reg must be a number of at least 1e-12, not {reg!r}: without it, a patch with "
            "more neighbours than dimensions has no single best set of weights. Try 1e-3."
        )
