"""Exercises for lesson 04, principal component analysis."""

import numpy as np

from lecture_lib.exercises.kit import Exercise, up_to_signs, within
from lecture_lib.support.arrays import Array


def _clouds(*shapes: tuple[int, int]) -> list[Array]:
    """Correlated features, far from the origin, so that forgetting to centre shows."""
    rng = np.random.default_rng(4)
    return [
        rng.normal(size=(n, D)) @ rng.normal(size=(D, D)) + 9 * rng.random(D) for n, D in shapes
    ]


def variance_along(X: Array, v: Array) -> float:
    u = v / np.linalg.norm(v)
    shadows = (X - X.mean(axis=0)) @ u
    return shadows @ shadows / (len(X) - 1)


shadow = Exercise(
    answer=variance_along,
    cases=lambda: [(X, np.arange(X.shape[1]) + 2.0) for X in _clouds((8, 2), (30, 3), (12, 5))],
    also_right=[lambda X, v: np.var(X @ v) / (v @ v)],
    mistakes={
        "This is what you get if v is not scaled to length 1: doubling v would quadruple "
        "your answer.": lambda X, v: np.var(X @ v, ddof=1),
        "This is the variance of X @ v as it stands. Scale v to length 1 first.": (
            lambda X, v: np.var(X @ v)
        ),
        "You measured the shadows from the origin. Subtract the mean first.": (
            lambda X, v: np.sum((X @ v) ** 2) / (v @ v) / (len(X) - 1)
        ),
        "That is the mean square of the shadows. A variance measures them from their mean.": (
            lambda X, v: np.mean((X @ v) ** 2) / (v @ v)
        ),
        "You took a square root: np.std is the standard deviation, np.var the variance.": (
            lambda X, v: np.std(X @ v) / np.linalg.norm(v)
        ),
        "That is the standard deviation. The variance is its square.": (
            lambda X, v: np.sqrt(variance_along(X, v))
        ),
    },
    hints=[
        "A shadow's position is a dot product with a *unit* vector. Is `v` one?",
        "`X @ u` gives all the shadows at once, and `np.var(..., ddof=1)` centres them for you.",
    ],
    explanation="Scale $v$ to unit length, project the centred rows, and average the squares. "
    "`u @ np.cov(X.T) @ u` is the same number.",
)

share = Exercise(
    answer=0.8,
    same=within(0.005),
    also_right=[80],
    mistakes={
        "That is the first feature's share. The best line does better than either axis.": 0.7,
        "That is the eigenvalue itself. Divide it by the total variance.": 8,
        "That is the share that is lost. The first component has the larger eigenvalue.": 0.2,
        "You compared standard deviations. Shares are of the variance.": 2 / 3,
    },
    hints=[
        "The eigenvalues solve $\\det(C - \\lambda I) = 0$.",
        "$(7 - \\lambda)(3 - \\lambda) - 5 = \\lambda^2 - 10\\lambda + 16$. Factorise it.",
    ],
    explanation="$\\lambda^2 - 10\\lambda + 16 = 0$ gives 8 and 2. They add up to the total "
    "variance, $7 + 3$, so the first component keeps $8/10 = 0.8$.",
)


def my_pca(X: Array, d: int) -> Array:
    centred = X - X.mean(axis=0)
    values, vectors = np.linalg.eigh(np.cov(X.T))
    A = vectors[:, ::-1].T[:d]  # largest first, and columns into rows
    return centred @ A.T


def _with_axes(X: Array, d: int, reverse: int, transpose: bool) -> Array:
    vectors = np.linalg.eigh(np.cov(X.T))[1]
    A = vectors.T if transpose else vectors
    return (X - X.mean(axis=0)) @ A[::reverse][:d].T


two_bugs = Exercise(
    answer=my_pca,
    cases=lambda: list(zip(_clouds((20, 3), (40, 5), (15, 4)), [2, 3, 1], strict=True)),
    same=up_to_signs,
    also_right=[lambda X, d: -my_pca(X, d)],
    mistakes={
        "Both bugs are still there. Look at what eigh returns: in which order, and in rows or "
        "in columns?": lambda X, d: _with_axes(X, d, 1, False),
        "One bug is mended: these are eigenvectors. But they are the ones of least variance, "
        "because eigh sorts upwards.": lambda X, d: _with_axes(X, d, 1, True),
        "You reversed the rows, but eigh returns each eigenvector as a column.": (
            lambda X, d: _with_axes(X, d, -1, False)
        ),
        "Nearly: these are the right axes, but the one of largest variance should come first.": (
            lambda X, d: my_pca(X, d)[:, ::-1]
        ),
        "The order is mended, but you still take rows. Each eigenvector is a column.": (
            lambda X, d: (X - X.mean(axis=0)) @ np.linalg.eigh(np.cov(X.T))[1][:d, ::-1].T
        ),
    },
    hints=[
        "Print `values`. Which end is the largest?",
        "`vectors[:, i]` belongs to `values[i]`, yet $A$ needs the eigenvectors as *rows*.",
    ],
    explanation="`eigh` returns eigenvalues in rising order and eigenvectors as columns. The "
    "recipe wants falling order and rows. Neither slip raises an error, so test a PCA by checking "
    "that the covariance of $Y$ is diagonal and holds the largest eigenvalues.",
)

units = Exercise(
    answer=("correlation", "covariance"),
    mistakes={
        "The patients are right. But standardising a scan's corner pixel, which only flickers with "
        "noise, makes it count as much as a pixel that carries ink.": (
            "correlation",
            "correlation",
        ),
        "The scans are right. But for the patients the platelet count would win only because its "
        "unit is small.": ("covariance", "covariance"),
        "Ask of each table: would it mean anything to say that one feature varies more than "
        "another?": ("covariance", "correlation"),
    },
    hints=[
        "Could somebody change the unit of one column alone, and still have the same data?",
        "Standardising gives every feature the same variance, however little it had.",
    ],
    explanation='`("correlation", "covariance")`. Metres, kilograms and cells a microlitre cannot '
    "be compared, so standardise. Pixels share one unit, and a pixel that hardly varies really "
    "does matter less; standardising would blow its noise up to full size.",
)


def first_axis(X: Array) -> Array:
    centred = X - X.mean(axis=0)
    values, vectors = np.linalg.eigh(centred @ centred.T)  # n × n
    axis = centred.T @ vectors[:, -1]
    return axis / np.linalg.norm(axis)


def _wide_tables() -> list[tuple[Array]]:
    rng = np.random.default_rng(4)
    return [(rng.normal(size=shape) + 3,) for shape in [(5, 40), (12, 300), (8, 1000)]]


def _top(G: Array) -> Array:
    return np.linalg.eigh(G)[1][:, -1]


wide = Exercise(
    answer=first_axis,
    cases=_wide_tables,
    same=up_to_signs,
    also_right=[lambda X: np.linalg.svd(X - X.mean(axis=0), full_matrices=False)[2][0]],
    mistakes={
        "That is the eigenvector of the n × n matrix: one entry for each sample. Carry it into "
        "feature space.": lambda X: _top((X - X.mean(axis=0)) @ (X - X.mean(axis=0)).T),
        "The direction is right, but its length is not 1.": (
            lambda X: first_axis(X) * np.linalg.norm(X - X.mean(axis=0), 2)
        ),
        "That is an eigenvector of the samples' own dot products. Centre the data first, then "
        "carry the eigenvector into feature space.": lambda X: _top(X @ X.T),
        "This axis points at the mean. Centre the data first.": (
            lambda X: np.linalg.svd(X, full_matrices=False)[2][0]
        ),
    },
    hints=[
        "Find the top eigenvector $w$ of $X_c X_c^\\top$. It has $n$ entries; you need $D$.",
        "Multiply $X_c X_c^\\top w = \\mu w$ on the left by $X_c^\\top$, and read off an "
        "eigenvector of $X_c^\\top X_c$. Then mind its length.",
    ],
    explanation="From $X_c X_c^\\top w = \\mu w$ follows $X_c^\\top X_c (X_c^\\top w) = "
    "\\mu (X_c^\\top w)$. So $X_c^\\top w$, a weighted sum of the samples, is the axis. Its "
    "length is $\\sqrt{\\mu}$, so it has to be scaled.",
)
