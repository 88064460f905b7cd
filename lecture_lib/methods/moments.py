"""Covariance, correlation and standardising."""

import numpy as np
from numpy.typing import ArrayLike

from lecture_lib.methods.centering import center, spreads
from lecture_lib.support.arrays import Array
from lecture_lib.support.checks import as_points, check_count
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
    return np.divide(centered, spreads(centered, X), out=centered)
