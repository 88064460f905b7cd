"""Exercises for lesson 06, multidimensional scaling."""

from functools import partial
from typing import Any

import numpy as np
from scipy.spatial.distance import pdist

import lecture_lib as ll
from lecture_lib.exercises.kit import Exercise, close, within
from lecture_lib.support.arrays import Array

three_towns = Exercise(
    answer=-20,
    same=within(0.01),
    mistakes={
        "The size is right. But A and C lie on opposite sides of the centre, so their dot product "
        "is negative. Did you leave out the minus sign in −½?": 20,
        "That is the double-centred entry before it is halved.": -40,
        "That is the double-centred entry. Now multiply it by −½.": 40,
        "That is −½ times the squared distance. Subtract the row and column means first, and add "
        "the grand mean.": -40.5,
        "You took away the row and column means, but did not add the grand mean back.": -6,
        "That is what you get without squaring the distances.": -2,
    },
    hints=[
        "The squared table has rows (0, 9, 81), (9, 0, 36) and (81, 36, 0). Find each row's mean.",
        "The means of A's and C's rows are 30 and 39, and the grand mean is 28.",
    ],
    explanation="$-\\frac12(81 - 30 - 39 + 28) = -20$. To check it, put the towns at 0, 3 and 9. "
    "Their mean is 4, so A is at $-4$ and C is at $5$, and $-4 \\times 5 = -20$.",
)


def my_mds(Delta: Array, d: int) -> Array:
    n = len(Delta)
    H = np.eye(n) - 1 / n
    values, vectors = np.linalg.eigh(-0.5 * H @ Delta**2 @ H)  # square each entry
    values, vectors = values[::-1][:d], vectors[:, ::-1][:, :d]
    return vectors * np.sqrt(np.maximum(values, 0))  # clamp, and take the root


def _tables() -> list[tuple[Array, int]]:
    """Two Euclidean tables, and one with a negative eigenvalue among those asked for."""
    rng = np.random.default_rng(6)
    euclidean = [(ll.pairwise_distances(rng.normal(size=(n, 4))), d) for n, d in [(7, 2), (9, 3)]]
    return [*euclidean, (ll.datasets.us_cities().matrix, 9)]


def _clamp(values: Array) -> Array:
    return np.maximum(values, 0)


def _slipped(Delta: Array, d: int, *, square: bool, root: bool, clamp: Any = _clamp) -> Array:
    values, vectors = np.linalg.eigh(ll.double_center(Delta**2 if square else Delta))
    values, vectors = values[::-1][:d], vectors[:, ::-1][:, :d]
    return vectors * (np.sqrt(clamp(values)) if root else clamp(values))


def _same_map(got: Array, want: Array, Delta: Array, _d: int) -> bool:
    if np.shape(got) != want.shape:
        return False
    if np.isnan(want).any():  # the map with no clamp
        return bool(np.isnan(got).any())
    # A map that has collapsed to a point is all rounding error, so the table sets the tolerance.
    return np.allclose(pdist(got), pdist(want), atol=1e-6 * Delta.max())


two_bugs = Exercise(
    answer=my_mds,
    cases=_tables,
    same=_same_map,
    also_right=[lambda Delta, d: -ll.classical_mds(Delta, d).embedding],
    mistakes={
        "Both bugs are still there. Hold each line against the five words: square, double-centre, "
        "decompose, clamp, scale.": partial(_slipped, square=False, root=False),
        "The scaling is mended, but this is what you get without squaring the distances.": (
            partial(_slipped, square=False, root=True)
        ),
        "The squaring is mended. But Y Yᵀ must give back B, so each eigenvector is scaled by the "
        "square root of its eigenvalue.": partial(_slipped, square=True, root=False),
        "Both bugs are mended, but the clamp has gone: the root of a negative eigenvalue is NaN.": (
            partial(_slipped, square=True, root=True, clamp=np.asarray)
        ),
        "Both bugs are mended, but a negative eigenvalue should become 0, not change its sign.": (
            partial(_slipped, square=True, root=True, clamp=np.abs)
        ),
        "Delta @ Delta is a matrix product. Square each entry instead, with Delta**2.": (
            lambda Delta, d: _slipped(Delta @ Delta, d, square=False, root=True)
        ),
    },
    hints=[
        "Which matrix does the derivation double-centre?",
        "If $Y = E\\Lambda$, what is $YY^\\top$? It should be $E \\Lambda E^\\top$.",
    ],
    explanation="The distances were not squared, and the eigenvalues' root was not taken. The "
    "slips cancel in their units, so the map even comes out at a believable size. Test any MDS by "
    "giving it the distances of known points and measuring the distances that come back.",
)


def _same_cities(got: Any, want: tuple[str, str]) -> bool:
    return sorted(name.strip().casefold() for name in got) == sorted(map(str.casefold, want))


misprint = Exercise(
    answer=("Athens", "Rome"),
    same=_same_cities,
    also_right=[["rome", "athens"]],
    mistakes={
        "That is a misprint, and the largest residual, but its entry is too long. Look for the "
        "residual of the other sign.": ("Cologne", "Geneva"),
        "That entry is too short, and by the largest factor. Another is out by more kilometres.": (
            "Copenhagen",
            "Hook of Holland",
        ),
        "That entry is too short as well, but another is out by more.": ("Lisbon", "Lyons"),
    },
    hints=[
        "Where the table is too short, `residuals` is negative.",
        "`i, j = np.unravel_index(residuals.argmin(), residuals.shape)`, then `roads.names[i]`.",
    ],
    explanation="Athens to Rome is listed as 817 km, yet even by air it is over 1,000 km. "
    "Lisbon to Lyons (1,178 km) and Copenhagen to Hook of Holland (269 km) are also shorter than "
    "the flight. The fourth, Cologne to Geneva (1,662 km), is three times as long as the flight. "
    "Small errors hide among the honest residuals: Milan to Munich and Lyons to Milan are also a "
    "little shorter than the flight.",
)


def stress_gradient(Delta: Array, Y: Array) -> Array:
    gaps = Y[:, None] - Y  # n × n × d: entry (i, j) is y_i − y_j
    lengths = np.linalg.norm(gaps, axis=2)
    stretch = (lengths - Delta) / (lengths + np.eye(len(Y)))  # no 0 / 0 on the diagonal
    return 2 * np.sum(stretch[:, :, None] * gaps, axis=1)


def _maps_astray() -> list[tuple[Array, Array]]:
    rng = np.random.default_rng(6)
    return [(Delta, rng.normal(size=(len(Delta), d))) for Delta, d in _tables()[:2]]


def _without_unit_vectors(Delta: Array, Y: Array) -> Array:
    misfit = ll.pairwise_distances(Y) - Delta
    return 2 * (misfit.sum(axis=1, keepdims=True) * Y - misfit @ Y)


def _close_with_nans(got: Array, want: Array, *_inputs: Any) -> bool:
    """A slip that leads to NaN is known by where the NaNs are."""
    same_gaps = np.array_equal(np.isnan(got), np.isnan(want))
    return same_gaps and close(np.nan_to_num(got), np.nan_to_num(want))


gradient = Exercise(
    answer=stress_gradient,
    cases=_maps_astray,
    same=_close_with_nans,
    mistakes={
        "That points downhill. The gradient points uphill.": (
            lambda Delta, Y: -stress_gradient(Delta, Y)
        ),
        "That is half the gradient. Differentiating a square brings down a 2.": (
            lambda Delta, Y: stress_gradient(Delta, Y) / 2
        ),
        "That is twice the gradient. The sum counts each pair once.": (
            lambda Delta, Y: stress_gradient(Delta, Y) * 2
        ),
        "Each spring pulls along a unit vector. Divide y_i − y_j by its length.": (
            _without_unit_vectors
        ),
        "Every entry is NaN. A point is at distance 0 from itself: leave out j = i before you "
        "divide.": lambda Delta, Y: Y * np.nan,
    },
    hints=[
        "The gradient of $\\lVert y_i - y_j\\rVert$ with respect to $y_i$ is the unit vector from "
        "$y_j$ to $y_i$.",
        "Row $i$ is a sum over $j \\ne i$ of twice the misfit times that unit vector.",
    ],
    explanation="By the chain rule, row $i$ is $2\\sum_{j \\ne i} (\\ell_{ij} - \\delta_{ij})"
    "(y_i - y_j)/\\ell_{ij}$. Try it: from any start, repeat "
    "`Y = Y - stress_gradient(Delta, Y) / (2 * len(Y))` and watch `ll.stress(Delta, Y)`.",
)


def to_distances(K: Array) -> Array:
    own = np.diag(K)
    return np.sqrt(np.maximum(own[:, None] + own - 2 * K, 0))


def _overlaps() -> list[tuple[Array]]:
    """Counts of the films that each pair of viewers have both seen."""
    rng = np.random.default_rng(6)
    seen = [(rng.random((n, 30)) < 0.4).astype(float) for n in (3, 5, 8)]
    return [(table @ table.T,) for table in seen]


similarities = Exercise(
    answer=to_distances,
    cases=_overlaps,
    same=_close_with_nans,
    mistakes={
        "Those are the squared distances. Take the root.": lambda K: to_distances(K) ** 2,
        "Subtracting from the largest entry leaves the diagonal above zero, unless every item is "
        "equally like itself.": lambda K: K.max() - K,
        "That form needs ones on the diagonal. Here each item has its own K[i, i].": (
            lambda K: np.sqrt(2 - 2 * K)
        ),
        "That first shrinks every viewer's row to length 1. Keep the rows as they are.": (
            lambda K: to_distances(K / np.sqrt(np.outer(np.diag(K), np.diag(K))))
        ),
        "You used K[j, j] twice. One copy of the diagonal must run down and the other across: "
        "own[:, None] + own.": lambda K: np.sqrt(2 * np.diag(K) - 2 * K),
    },
    hints=[
        "Treat `K` as $B$, and use step 1 of the derivation.",
        "With `own = np.diag(K)`, entry $(i, j)$ of `own[:, None] + own` is $K_{ii} + K_{jj}$.",
    ],
    explanation="$\\delta_{ij}^2 = K_{ii} + K_{jj} - 2K_{ij}$. For viewers, that is the number of "
    "films that just one of the two has seen.",
)
