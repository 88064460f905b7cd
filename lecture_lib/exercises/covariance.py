"""Exercises for lesson 03, covariance and correlation."""

import numpy as np

from lecture_lib.exercises.kit import Exercise, within
from lecture_lib.support.arrays import Array


def _tables() -> list[tuple[Array]]:
    rng = np.random.default_rng(3)
    return [(rng.gamma(2, size=(n, D)).cumsum(axis=1),) for n, D in [(9, 2), (12, 4), (30, 3)]]


on_paper = Exercise(
    answer=-3,
    same=within(0.01),
    mistakes={
        "That is the sum of the products. Divide it by n − 1.": -6,
        "You divided by n. This exercise asks for n − 1.": -2,
        "Mind the signs: when a is above its mean, b is below.": 3,
        "You multiplied the values themselves. Subtract each feature's mean first.": 12,
    },
    hints=[
        "The means are 2 and 5.",
        "The deviations are $(-1, 0, 1)$ and $(4, -2, -2)$. Multiply them in pairs.",
    ],
    explanation="The products of the deviations are $-4$, $0$ and $-2$. Their sum is $-6$, and "
    "$n - 1 = 2$, so the covariance is $-3$.",
)


def my_covariance(X: Array) -> Array:
    centred = X - X.mean(axis=0)  # each column loses its own mean
    return centred.T @ centred / (len(X) - 1)  # D × n times n × D


def _products(rows: Array, n: int) -> Array:
    return rows @ rows.T / (n - 1)


two_bugs = Exercise(
    answer=my_covariance,
    cases=_tables,
    also_right=[lambda X: np.cov(X.T, ddof=0)],
    mistakes={
        "Both bugs are still there. Start with the shape of the result.": (
            lambda X: _products(X - X.mean(), len(X))
        ),
        "The centring is mended, but the result is n × n: it compares samples, not features.": (
            lambda X: _products(X - X.mean(axis=0), len(X))
        ),
        "The shape is mended. But X.mean() is one number for the whole table.": (
            lambda X: _products(X.T - X.mean(), len(X))
        ),
        "You subtracted each row's mean. It is the features that must have mean 0.": (
            lambda X: _products(X.T - X.mean(axis=1), len(X))
        ),
        "Nothing is centred now. Subtract each column's mean.": lambda X: _products(X.T, len(X)),
    },
    hints=[
        "The result should be $D \\times D$. What is the shape of `centred @ centred.T`?",
        "Print `X.mean()` and `X.mean(axis=0)`.",
    ],
    explanation="$XX^\\top$ is right only in books that keep each sample in a *column*. `np.cov` "
    "expects that layout too, which is why you will see `np.cov(X.T)`.",
)


def to_correlation(C: Array) -> Array:
    s = np.sqrt(np.diag(C))
    return C / np.outer(s, s)


rescale = Exercise(
    answer=to_correlation,
    cases=lambda: [(np.cov(X.T),) for (X,) in _tables()],
    mistakes={
        "The diagonal holds variances. Divide by their square roots.": (
            lambda C: C / np.outer(np.diag(C), np.diag(C))
        ),
        "You divided by one standard deviation. Each entry needs its row's and its column's.": (
            lambda C: C / np.sqrt(np.diag(C))
        ),
        "The diagonal is right, but the matrix is not symmetric: you divided by the column's "
        "standard deviation twice.": lambda C: C / np.diag(C),
        "np.corrcoef expects data, and has treated the rows of C as measurements.": np.corrcoef,
    },
    hints=[
        "The standard deviations are the square roots of `np.diag(C)`.",
        "`np.outer(s, s)` has $s_j s_l$ in row $j$, column $l$.",
    ],
    explanation="Entry by entry, $R_{jl} = C_{jl} / (s_j s_l)$. There is no way back from $R$ "
    "alone, because the standard deviations have been thrown away.",
)

chain = Exercise(
    answer=0.28,
    same=within(0.01),
    mistakes={
        "That is the product of the two, which is the middle of the possible range.": 0.64,
        "That is the highest it can be, when a and c are the same feature.": 1,
        "Correlation is not passed on in full. Think of three arrows.": 0.8,
        "Angles add, but their cosines do not. Turn each 0.8 into an angle first.": 0.6,
        "That would need opposite arrows, yet both lie close to the arrow for b.": -1,
        "They cannot be as far apart as that. What is the angle whose cosine is 0.8?": 0,
    },
    hints=[
        "The arrows for $a$ and $c$ each make the same angle $\\theta$ with that for $b$. How far "
        "apart can they be?",
        "$\\cos 2\\theta = 2\\cos^2\\theta - 1$.",
    ],
    explanation="The arrows are farthest apart when they lie on opposite sides of $b$, in one "
    "plane: $\\cos 2\\theta = 2 \\cdot 0.8^2 - 1 = 0.28$. With 0.7 in place of 0.8, $a$ and $c$ "
    "could be uncorrelated.",
)

which = Exercise(
    answer=("covariance", "correlation"),
    mistakes={
        "The second is right. But a correlation has no units, so it cannot say by how many grams "
        "anything varies.": ("correlation", "correlation"),
        "The first is right. But in the second, the largest covariance would go to whichever "
        "test is reported in the largest numbers.": ("covariance", "covariance"),
        "Ask of each question: should its answer change if the units do?": (
            "correlation",
            "covariance",
        ),
    },
    hints=[
        "Which of the two answers has a unit?",
        "The variance of a sum is $u^\\top C u$, with $u$ all ones.",
    ],
    explanation='`("covariance", "correlation")`. The spread of a total is in grams and comes from '
    "$u^\\top C u$. How nearly one test repeats another is $r^2$, whatever their units.",
)


def between(means: Array, sizes: Array) -> Array:
    n = sizes.sum()
    deviations = means - sizes @ means / n  # m_g − m, one row for each group
    return (sizes * deviations.T) @ deviations / (n - 1)


def _about_the_plain_mean(means: Array, sizes: Array) -> Array:
    deviations = means - means.mean(axis=0)
    return (sizes * deviations.T) @ deviations / (sizes.sum() - 1)


def _reports() -> list[tuple[Array, Array]]:
    rng = np.random.default_rng(3)
    return [
        (rng.normal(size=(len(sizes), D)), np.array(sizes))
        for sizes, D in [([5, 2, 9], 2), ([3, 8], 4), ([7, 1, 4, 12], 3)]
    ]


pooling = Exercise(
    answer=between,
    cases=_reports,
    also_right=[
        lambda means, sizes: np.cov(np.repeat(means, sizes, axis=0).T),
        lambda means, sizes: np.cov(means.T, fweights=sizes, ddof=0),
    ],
    mistakes={
        "You counted each group once. A large group must count once for each of its rows.": (
            lambda means, sizes: np.cov(means.T)
        ),
        "The overall mean m is not the plain average of the groups' means. Weight it by their "
        "sizes too.": _about_the_plain_mean,
        "That is the sum over all the rows. Divide it by n − 1.": (
            lambda means, sizes: between(means, sizes) * (sizes.sum() - 1)
        ),
    },
    hints=[
        "In `own_mean` above, how many times does each group's mean appear?",
        "Either rebuild that table with `np.repeat`, or find $m$ and add up "
        "$n_g (m_g - m)(m_g - m)^\\top$ over the groups, where $n_g$ is a group's size.",
    ],
    explanation="$C_{\\text{between}} = \\sum_g n_g (m_g - m)(m_g - m)^\\top / (n - 1)$, because "
    "each of a group's $n_g$ rows has the same deviation. This matrix returns in lesson 05, where "
    "it measures how well a direction tells classes apart.",
)
