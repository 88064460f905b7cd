"""Exercises for lesson 13, your own data."""

import numpy as np

from lecture_lib.exercises.kit import Exercise, within
from lecture_lib.support.arrays import Array

complete = Exercise(
    answer=0.95**20,
    same=within(0.015),
    mistakes={
        "That is the share of cells that are present. A row needs all twenty of its cells.": 0.95,
        "That is the share of rows that are lost.": 1 - 0.95**20,
        "Twenty times 5% counts a row with two gaps twice. Multiply the chances instead.": 0,
        "That is a percentage. Give a share, between 0 and 1.": 36,
        "That is a percentage. Divide it by 100.": 35.8,
    },
    hints=[
        "What is the chance that one cell is present? And two?",
        "The chances of independent events multiply.",
    ],
    explanation="$0.95^{20} \\approx 0.36$. Few gaps can cost most of the rows, and the more "
    "columns there are, the worse it gets.",
)


def farthest_row(X: Array) -> int:
    Z = (X - X.mean(axis=0)) / X.std(axis=0)
    return int(np.argmax(np.sum(Z**2, axis=1)))


def _tables_with_a_slip() -> list[tuple[Array]]:
    rng = np.random.default_rng(13)
    tables = [rng.normal([50, 2, 9000], [5, 0.1, 800], size=(n, 3)) for n in (30, 60, 45)]
    for X, row, slip in zip(tables, [7, 41, 20], [10, 0.1, 0.1], strict=True):
        X[row, 1] *= slip
    odd_all_over = rng.normal(size=(50, 8))
    odd_all_over[3], odd_all_over[9, 0] = 3, 5
    return [(X,) for X in [*tables, odd_all_over]]


outlier = Exercise(
    answer=farthest_row,
    cases=_tables_with_a_slip,
    mistakes={
        "In raw units the column with the largest numbers decides. Standardise first.": (
            lambda X: np.argmax(np.sum((X - X.mean(axis=0)) ** 2, axis=1))
        ),
        "That row holds the most extreme single cell. Distance adds up all the columns.": (
            lambda X: np.argmax(np.abs((X - X.mean(axis=0)) / X.std(axis=0)).max(axis=1))
        ),
        "That is the farthest from the origin. Subtract each column's mean as well.": (
            lambda X: np.argmax(np.sum((X / X.std(axis=0)) ** 2, axis=1))
        ),
    },
    hints=[
        "After `ll.standardize(X)` the mean is at the origin.",
        "Take the length of each row, and then `np.argmax`.",
    ],
    explanation="Try it on your own data: `ready.row_names[farthest_row(ready.X)]`. Then look that "
    "row up in the file. A misplaced decimal point can claim a whole principal component.",
)
