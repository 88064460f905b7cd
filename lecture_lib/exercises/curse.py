"""Exercises for lesson 02, the curse of dimensionality."""

import math

import numpy as np
from scipy.spatial.distance import cdist
from scipy.special import gammaln

from lecture_lib.exercises.kit import Exercise, close, within
from lecture_lib.support.arrays import Array

neighbourhood = Exercise(
    answer=0.01 ** (1 / 20),
    same=within(0.011),
    also_right=[0.8],
    mistakes={
        "That is the box's volume. The question asks for its side.": 0.01,
        "That would be right for a square. This box has 20 sides to multiply.": 0.1,
        "That is the share of each range that the box leaves out.": 1 - 0.01 ** (1 / 20),
        "You gave a percentage. Give the side as a number between 0 and 1.": 100 * 0.01 ** (1 / 20),
    },
    hints=[
        "The points are spread evenly, so the box must have 1% of the cube's volume.",
        "Solve $s^{20} = 0.01$.",
    ],
    explanation="$s = 0.01^{1/20} = 0.79$. To gather one point in a hundred, the box must span "
    "four fifths of the range of every feature. There is nothing local about it.",
)


def log10_volume(D: int, radius: float) -> float:
    log_volume = D / 2 * math.log(math.pi) + D * math.log(radius) - math.lgamma(D / 2 + 1)
    return log_volume / math.log(10)


volume = Exercise(
    answer=log10_volume,
    cases=lambda: [(2, 1.0), (3, 2.0), (10, 0.5), (1000, 3.0), (5001, 0.1)],
    also_right=[lambda D, r: D * np.log10(r * np.pi**0.5) - gammaln(D / 2 + 1) / np.log(10)],
    mistakes={
        "That is the natural logarithm. Divide it by log(10).": (
            lambda D, r: log10_volume(D, r) * math.log(10)
        ),
        "lgamma gives a natural logarithm, but your other terms are in base 10.": (
            lambda D, r: D * math.log10(r * math.pi**0.5) - math.lgamma(D / 2 + 1)
        ),
        "That is the ball of radius 1. Stretching every axis by r multiplies the volume by r "
        "to the power D.": lambda D, r: log10_volume(D, 1),
        "The radius stretches all D axes, not only one.": (
            lambda D, r: log10_volume(D, 1) + math.log10(r)
        ),
        "That is the ball's share of its cube, not its volume.": lambda D, r: log10_volume(D, 0.5),
        "The gamma function's argument is D/2 + 1, not D/2.": (
            lambda D, r: log10_volume(D, r) + math.log10(D / 2)
        ),
    },
    hints=[
        "The volume is $V_D\\, r^D$. Take the logarithm on paper, so that no power is computed.",
        "`math.lgamma(z)` is $\\ln \\Gamma(z)$, and $\\log_{10} v = \\ln v / \\ln 10$.",
    ],
    explanation="Products become sums and powers become products, so no number along the way is "
    "large. Computing the volume first and its logarithm afterwards is too late.",
)


def mean_ratio(X: Array) -> float:
    distances = cdist(X, X)
    farthest = distances.max(axis=1)
    np.fill_diagonal(distances, np.inf)  # only now, or the farthest would be infinite
    return np.mean(distances.min(axis=1) / farthest)


def _ends(X: Array) -> Array:
    """Each point's distance to its nearest neighbour (row 0) and to its farthest (row 1)."""
    return np.sort(cdist(X, X), axis=0)[[1, -1]]


ratio = Exercise(
    answer=mean_ratio,
    cases=lambda: [(np.random.default_rng(D).random((25, D)),) for D in (2, 10, 200)],
    also_right=[lambda X: np.mean(np.divide(*_ends(X)))],
    mistakes={
        "The answer is 0 for every table. Print the nearest distances and the farthest: are both "
        "what you meant?": lambda X: 0.0,
        "That compares the closest pair with the farthest pair. Take one ratio for each point.": (
            lambda X: _ends(X)[0].min() / _ends(X)[1].max()
        ),
        "You averaged before dividing. Take each point's own ratio, then the mean.": (
            lambda X: np.divide(*_ends(X).mean(axis=1))
        ),
    },
    hints=[
        "Print `distances` for three points. What is the smallest entry of each row?",
        "`np.fill_diagonal(distances, np.inf)` hides a point from itself. Mind when you do it.",
    ],
    explanation="Every point is at distance 0 from itself. The same slip makes a nearest-neighbour "
    "classifier look perfect when it is tested on the rows that it has stored.",
)

worst = Exercise(
    answer="b",
    mistakes={
        "That table has the most columns, but how many numbers does it take to make one of its "
        "rows?": "a",
        "Repeating every column 100 times multiplies every distance by 10. Does that change who "
        "is near whom?": "c",
    },
    hints=[
        "Count the things that can vary independently, not the columns.",
        "Try the explorer with 2 hidden numbers at $D = 1000$, and independent ones at $D = 50$.",
    ],
    explanation='`"b"`. The photographs have one intrinsic dimension, the angle, and the copied '
    "columns have five. Only the 50 independent readings really fill 50 dimensions.",
)


def directions_needed(n: int, tolerance: float, risk: float) -> int:
    pairs = n * (n - 1) / 2
    return math.ceil(8 * math.log(2 * pairs / risk) / tolerance**2)


directions = Exercise(
    answer=directions_needed,
    cases=lambda: [(500, 0.5, 0.01), (10**6, 0.1, 0.05), (7, 0.3, 0.1)],
    same=lambda got, want, *_: close(got, want, tolerance=1e-9),
    mistakes={
        "That protects one pair. Any of the n(n − 1)/2 pairs could go wrong.": (
            lambda n, t, risk: directions_needed(2, t, risk)
        ),
        "It is pairs that have distances, and there are n(n − 1)/2 of them, not n.": (
            lambda n, t, risk: math.ceil(8 * math.log(2 * n / risk) / t**2)
        ),
        "That is safe, but not the smallest: there are n(n − 1)/2 pairs, not n².": (
            lambda n, t, risk: math.ceil(8 * math.log(2 * n**2 / risk) / t**2)
        ),
        "You counted each pair twice.": lambda n, t, risk: directions_needed(n, t, risk / 2),
        "A factor of 2 is missing inside the logarithm.": (
            lambda n, t, risk: directions_needed(n, t, 2 * risk)
        ),
        "Round up: one direction fewer does not meet the bound.": (
            lambda n, t, risk: directions_needed(n, t, risk) - 1
        ),
        "That is the bound itself. Round it up to a whole number of directions.": (
            lambda n, t, risk: 8 * math.log(n * (n - 1) / risk) / t**2
        ),
    },
    hints=[
        "The chance that at least one of several things happens is at most the sum of their "
        "chances.",
        "Solve $\\frac{n(n-1)}{2} \\cdot 2 e^{-d \\varepsilon^2 / 8} \\le \\text{risk}$ for $d$.",
    ],
    explanation="$d \\ge 8 \\ln\\big(n(n-1)/\\text{risk}\\big) / \\varepsilon^2$. This is the "
    "Johnson–Lindenstrauss lemma. The number of points enters only through its logarithm, and "
    "$D$ does not enter at all.",
)
