"""Taking away the means of the columns, and dividing by their spreads."""

from functools import cached_property
from itertools import count

import numpy as np
from numpy.typing import ArrayLike
from scipy.linalg.blas import dsymv

from lecture_lib.methods.lanczos import Product
from lecture_lib.support.arrays import Array, blocks, mean_row, unbuffered
from lecture_lib.support.checks import as_points, name_column
from lecture_lib.support.memory import require_memory


class Centered:
    """The matrix (X − mean) / scale, held as `rows` − `rest`.

    Near the origin `rows` is X itself, and the mean is taken out of each product instead, which
    saves a copy. Farther out that would cancel too many digits, so `rows` is a centred copy.
    """

    def __init__(self, X: ArrayLike, standardize: bool = False) -> None:
        self.rows = as_points(X)
        n, D = self.rows.shape
        self.mean = self.rest = mean_row(self.rows)
        self.scale = np.ones(D)
        squares = np.vdot(self.rows, self.rows) - n * self.mean @ self.mean
        if standardize or n * self.mean @ self.mean > 100 * squares:
            (self.rows, self.mean), self.rest = center(self.rows), np.zeros(D)
            if standardize:
                self.scale = spreads(self.rows, X)
                self.rows /= self.scale
            squares = np.vdot(self.rows, self.rows)
        self.total_variance = squares / (n - 1)

    def __matmul__(self, columns: Array) -> Array:
        product = columns.T @ self.rows.T  # Long rows are quicker to shift than short ones.
        product -= (self.rest @ columns)[:, None]
        return product.T

    @cached_property
    def gram(self) -> Array:
        """The dot products of the columns with each other or, if they are fewer, of the rows."""
        n, D = self.rows.shape
        require_memory(2 * min(n, D) ** 2, "PCA", "Use fewer rows or columns.")
        if n < D:
            return center_both_ways(self.rows @ self.rows.T)
        gram = self.rows.T @ self.rows
        gram -= np.outer(n * self.rest, self.rest)
        return gram

    def gram_product(self, patience: int) -> Product:
        """A function that multiplies by `gram`, and forms it only after many calls."""
        (n, D), calls = self.rows.shape, count()
        tall = self.rows if n >= D else self.rows.T

        def multiply(vector: Array) -> Array:
            if next(calls) >= max(patience, min(n, D) / 50):  # It costs min(n, D) / 20 calls.
                return dsymv(1, self.gram.T, vector)
            vector = vector if n >= D else vector - vector.mean()
            runs = (tall[run] for run in blocks(len(tall), len(vector), cells=2**19))
            product = np.sum([run @ vector @ run for run in runs], axis=0)  # Twice from the cache.
            return product - (n * (self.rest @ vector) * self.rest if n >= D else product.mean())

        return multiply


def center_both_ways(square: Array, factor: float = 1) -> Array:
    """Take away the means of the rows and of the columns, in place, and multiply by `factor`."""
    average = np.full(len(square), 1 / len(square))
    column_means = average @ square
    with unbuffered():
        for rows in blocks(len(square), len(square), cells=2**16):
            square[rows] -= column_means
            square[rows] -= (square[rows] @ average)[:, None]
            square[rows] *= factor
    return square


def center(X: Array) -> tuple[Array, Array]:
    """A copy of X with each column's mean taken away, and those means."""
    require_memory(X.size, "Centring X", "Use fewer rows or columns.")
    mean = mean_row(X)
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
    squares = sum(np.sum((centered[run] / span) ** 2, axis=0) for run in blocks(*centered.shape))
    return span * np.sqrt(squares / (len(centered) - 1))
