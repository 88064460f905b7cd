"""Means, spreads, covariance and correlation."""

import numpy as np
from numpy.typing import ArrayLike

from lecture_lib.support.arrays import Array, blocks
from lecture_lib.support.checks import as_points, check_count, name_column
from lecture_lib.support.memory import require_memory


def covariance(X: ArrayLike, ddof: int = 1) -> Array:
    """The D × D covariance matrix of the columns, dividing by n − ddof."""
    X = as_points(X)
    n, D = X.shape
    ddof = check_count("ddof", ddof, n - 1, f"X has {n} rows", smallest=0)
    require_memory(2 * D * D, f"A {D:,} × {D:,} covariance matrix", "pca(X) needs none.")
    centered, _ = center(X)
    return centered.T @ centered / (n - ddof)


def correlation(X: ArrayLike) -> Array:
    """The D × D correlation matrix: the covariance of the standardised columns."""
    R = covariance(standardize(X))
    np.fill_diagonal(R, 1)
    return np.clip(R, -1, 1, out=R)  # Rounding may step just past ±1.


def standardize(X: ArrayLike) -> Array:
    """Each column less its mean, over its standard deviation (dividing by n − 1)."""
    centered, _ = center(as_points(X))
    return centered / spreads(centered, X)


def center(X: Array) -> tuple[Array, Array]:
    """A copy of X with each column's mean taken away, and those means."""
    require_memory(X.size, "Centring X", "Use fewer rows or columns.")
    mean = np.ones(len(X)) @ X / len(X)
    centered = X - mean
    # Where a mean dwarfs the spread its rounding shows, so go again. Measured from the
    # first row, a constant column comes out as exactly 0.
    if (again := np.flatnonzero(np.abs(centered[0]) < 1e-4 * np.abs(mean))).size:
        for run in blocks(len(again), len(X), cells=2**20):
            offsets = X[:, again[run]] - X[0, again[run]]
            rest = offsets.mean(axis=0)
            centered[:, again[run]], mean[again[run]] = offsets - rest, X[0, again[run]] + rest
    return centered, mean


def spreads(centered: Array, original: ArrayLike) -> Array:
    """The standard deviation of each centred column, for dividing by: none may be 0."""
    span = np.ptp(centered, axis=0)
    if (constant := np.flatnonzero(span == 0)).size:
        others = f" (as are {len(constant) - 1} more)" * (len(constant) > 1)
        raise ValueError(
            f"In X, {name_column(original, constant[0])} is constant{others}, so it has no "
            "spread to divide by. Drop such columns: X[:, X.max(axis=0) > X.min(axis=0)]."
        )
    return span * np.linalg.norm(centered / span, axis=0) / np.sqrt(len(centered) - 1)
