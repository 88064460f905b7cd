"""Exercises for lesson 01, why reduce."""

import numpy as np

from lecture_lib.exercises.kit import Exercise, within
from lecture_lib.support.arrays import Array


def pixel_table(cube: Array) -> Array:
    rows, columns, bands = cube.shape
    return cube.reshape(rows * columns, bands)


table = Exercise(
    answer=pixel_table,
    cases=lambda: [(np.random.default_rng(1).random(shape),) for shape in [(2, 3, 4), (5, 4, 7)]],
    also_right=[lambda cube: pixel_table(cube.swapaxes(0, 1))],
    mistakes={
        "Here each band is a sample and each pixel a feature. We want it the other way round.": (
            lambda cube: pixel_table(cube).T
        ),
        "Here a whole line of the picture is one sample. Each pixel should have its own row.": (
            lambda cube: cube.reshape(len(cube), -1)
        ),
        "The shape is right, but the spectra are scrambled. reshape keeps the numbers in their "
        "order, with the last axis, the band, running fastest.": (
            lambda cube: cube.reshape(cube.shape[2], -1).T
        ),
    },
    hints=[
        "How many samples are there, and how many numbers in each?",
        "`cube.reshape(n, D)` keeps each pixel's bands together, because they are the last axis.",
    ],
    explanation="The scene becomes 21,025 points in 50 dimensions. The same cube is also 50 points "
    "in 21,025 dimensions, one for each band. What counts as a sample depends on your question.",
)

plots_needed = Exercise(
    answer=1225,
    same=within(0),
    mistakes={
        "That counts each pair twice, and each band against itself.": 2500,
        "That counts each pair twice: a against b is b against a, mirrored.": 2450,
        "That includes each band against itself.": 1275,
    },
    hints=["Each band can be paired with 49 others.", "That counts every pair twice."],
    explanation="$50 \\times 49 / 2 = 1225$. At five seconds a plot, that is over an hour and a "
    "half of looking.",
)


def rebuild(x: Array, m: Array, patterns: Array) -> Array:
    weights = patterns @ (x - m)  # the patterns describe the departure from the mean
    return m + weights @ patterns


def _samples_and_patterns() -> list[tuple[Array, Array, Array]]:
    rng = np.random.default_rng(1)
    return [
        (rng.normal(size=D), rng.normal(size=D), np.linalg.qr(rng.normal(size=(D, d)))[0].T)
        for D, d in [(4, 2), (9, 3), (20, 1)]
    ]


mean_bug = Exercise(
    answer=rebuild,
    cases=_samples_and_patterns,
    mistakes={
        "The bug is still there. Try x = m, which should come back unchanged.": (
            lambda x, m, patterns: m + patterns @ x @ patterns
        ),
        "The weights are right, but the mean has to be added back.": (
            lambda x, m, patterns: rebuild(x, m, patterns) - m
        ),
        "Now the mean is not used at all, so any part of it that no pattern covers is lost.": (
            lambda x, m, patterns: patterns @ x @ patterns
        ),
    },
    hints=["What should the weights of the mean itself be?", "Compare the first line with step 1."],
    explanation="Without subtracting $m$, the part of the mean that lies along the patterns is "
    "counted twice: once in $m$ and once in the weights.",
)


def best_d(weights: Array, sigma: float) -> int:
    errors = [np.sum(weights[d:] ** 2) + d * sigma**2 for d in range(len(weights) + 1)]
    return int(np.argmin(errors))


sweet_spot = Exercise(
    answer=best_d,
    cases=lambda: [
        (np.array([9, -5, 2.5, 1.7, 0.1]), 2),
        (np.array([6, 0.5, -7, 0.2, 0.1, 0.9]), 1),
        (np.array([0.3, 0.2]), 1),
        (np.array([4, -3, 2]), 0.5),
    ],
    mistakes={
        "You counted the weights that beat the noise. But we keep the first d patterns, so a weak "
        "one may have to be kept for the sake of a strong one after it.": (
            lambda weights, sigma: np.sum(np.abs(weights) > sigma)
        ),
        "You stopped at the first weak pattern. A later one may repay its cost.": (
            lambda weights, sigma: np.argmin(np.append(np.abs(weights) > sigma, False))
        ),
        "Each pattern lets in sigma squared, not sigma.": (
            lambda weights, sigma: best_d(weights, np.sqrt(sigma))
        ),
        "Keeping every pattern loses no signal, but you have left out the noise.": (
            lambda weights, sigma: len(weights)
        ),
        "You never tried keeping all the patterns.": (
            lambda weights, sigma: min(best_d(weights, sigma), len(weights) - 1)
        ),
    },
    hints=[
        "Work out the expected error for every $d$ from 0 to $D$, both included.",
        "The signal lost is `np.sum(weights[d:] ** 2)`.",
    ],
    explanation="Pattern $j$ changes the error by $\\sigma^2 - y_j^2$. If the weights fall "
    "steadily, keep those larger than $\\sigma$. With real data the clean weights are unknown, and "
    "choosing $d$ is the subject of lesson 05.",
)

risky = Exercise(
    answer="c",
    mistakes={
        "Neighbouring thermometers mostly repeat each other, and you want the broad picture. That "
        "is what a few patterns keep.": "a",
        "Few labels and many features: that is the curse, where reducing helped.": "b",
    },
    hints=[
        "Patterns are learned from what is common.",
        "In which job is the thing that you are looking for absent from the data that taught the "
        "patterns?",
    ],
    explanation='`"c"`. A new kind of fault need not resemble any pattern of a healthy engine, so '
    "it may leave the weights unchanged. Watch the size of what was thrown away, "
    "$\\lVert x - \\hat x \\rVert$: that is a good alarm.",
)
