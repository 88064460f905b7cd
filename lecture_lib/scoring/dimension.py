"""The linear dimension: how many principal components stand above the noise?

Parallel analysis tends to count too few, as a strong component hides weak ones. Held-out
likelihood tends to count too many, as it expects equal noise in every column. The scree test
chooses between the two counts.
"""

from dataclasses import dataclass

import numpy as np

from lecture_lib.support.arrays import Array, Indices

COPIES = 20  # Of each kind.
LIKELY, SURE = 2.33, 5  # Standard deviations above the copies. The first is the 99th percentile.
CLIFF = 5  # A component with this many times the variance of the next stands clear of it.
MOST_DIMENSIONS = 10  # Of the search for a cliff, and of the trials.
ROUNDING = 1e-12  # A variance so far below the largest is zero.


@dataclass(frozen=True)
class Dimension:
    """The counts by parallel analysis, held-out likelihood and the scree test."""

    parallel: int
    likelihood: int
    d: int
    sure: bool  # Is the first component far beyond chance?
    at_cliff: bool  # Does component d stand clear of the next?
    by_spread: bool  # Is there a cliff that standardising the columns removes?

    @property
    def at_floor(self) -> bool:
        """Does the cliff fall to a level floor of noise?"""
        return self.at_cliff and self.d == self.likelihood


def linear_dimension(X: Array, most: int, rng: np.random.Generator) -> Dimension:
    """Run the three tests, which may count up to `most` components."""
    excess = parallel_analysis(X, rng)
    low, high = min(most, int(np.argmin(excess > LIKELY))), min(most, held_out_dimension(X))
    # Once some components stand out, a late cliff only shows a redundant column, such as a total.
    allowed = np.arange(max(low, 1), max(low, min(high, MOST_DIMENSIONS) if low else high) + 1)
    values = variances(X)
    steep = _cliffs(values, allowed)
    # Columns of unequal spread make cliffs too, but seldom leave a level floor of two or more.
    by_spread = steep - _cliffs(variances(unit_spread(X)), allowed)
    cliffs = {d for d in steep if d not in by_spread or d == high < X.shape[1] - 1}
    d = max(cliffs or [max(allowed, key=lambda d: values[d - 1] - values[d], default=0)])
    spread_matters = d in by_spread if cliffs else bool(by_spread)
    return Dimension(low, high, int(d), bool(excess[0] > SURE), bool(cliffs), spread_matters)


def _cliffs(values: Array, allowed: Indices) -> set[int]:
    return set(allowed[values[allowed - 1] >= CLIFF * values[allowed]])


def unit_spread(X: Array) -> Array:
    """Each column over its standard deviation, if it has one."""
    return X / np.where(np.ptp(X, axis=0) > 0, X.std(axis=0), 1)


def variances(X: Array) -> Array:
    """The eigenvalues of the covariance matrix, falling, from the smaller Gram matrix."""
    Xc = X - X.mean(axis=0)
    values = np.linalg.eigvalsh(Xc.T @ Xc if len(X) > X.shape[1] else Xc @ Xc.T)[::-1]
    return np.maximum(values, ROUNDING * values[0]) / (len(X) - 1)


def parallel_analysis(X: Array, rng: np.random.Generator) -> Array:
    """Horn's test: each component's variance, in standard deviations above that of noise.

    The noise is made from X in two ways, and the component must beat both. Shuffling each column
    keeps its values. Flipping signs at random keeps each row's size.
    """
    Xc, values = X - X.mean(axis=0), variances(X)
    shuffled = [variances(rng.permuted(Xc, axis=0)) for _ in range(COPIES)]
    flipped = [variances(np.where(rng.random(X.shape) < 0.5, Xc, -Xc)) for _ in range(COPIES)]
    noise = np.array([shuffled, flipped])
    spread = noise.std(axis=1, ddof=1) + ROUNDING * values[0]
    return ((values - noise.mean(axis=1)) / spread).min(axis=0)


def held_out_dimension(X: Array, folds: int = 5) -> int:
    """The d at which probabilistic PCA, fitted to some rows, best predicts the others."""
    n, D = X.shape
    d = np.arange(min(D, n // 2))
    cost = np.zeros(len(d))  # −2 × the log-likelihood, but for a constant.
    if n < D:  # The same rows in fewer columns.
        X = np.asarray(np.linalg.qr(X.T, mode="r")).T
    for fold in range(folds):
        held = np.arange(n) % folds == fold
        train, test = X[~held] - X[~held].mean(axis=0), X[held] - X[~held].mean(axis=0)
        values, axes = np.linalg.eigh(train.T @ train / len(train))
        zero = ROUNDING * X.var(axis=0).sum()
        fitted = np.maximum(values[::-1], zero)
        seen = np.maximum(np.mean((test @ axes[:, ::-1]) ** 2, axis=0), zero)
        # The first d axes each have a variance of their own. The other D − d share one.
        noise = fitted[::-1].cumsum()[::-1][d] / (D - d)
        cost += np.r_[0, np.cumsum(np.log(fitted) + seen / fitted)][d]
        cost += (D - d) * np.log(noise) + seen[::-1].cumsum()[::-1][d] / noise
    return int(np.argmax(cost <= cost.min() + 1e-6))
