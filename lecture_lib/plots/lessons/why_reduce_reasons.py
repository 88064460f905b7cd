"""Figures for lesson 01: what fewer dimensions are good for."""

from collections.abc import Mapping, Sequence

import numpy as np

import lecture_lib as ll
from lecture_lib.plots import Picture, curves, embeddings, image_rows, panels
from lecture_lib.plots.style import BLUE, GREY, INK, ORANGE, RED
from lecture_lib.support.arrays import Array


def noise_trade(lost: Array, admitted: Array, measured: Array) -> Picture:
    """The two parts of the squared error for d = 1, 2, ..., their sum, and what was measured."""
    figure, (ax,) = panels(width=8.4)
    d = np.arange(len(lost)) + 1
    ax.plot(d, lost, "--", color=RED, label="signal lost")
    ax.plot(d, admitted, ":", color=GREY, label="noise let in")
    ax.plot(d, lost + admitted, color=BLUE, label="their sum")
    ax.plot(d, measured, ".", color=INK, label="measured")
    ax.set(xlabel="patterns kept, d", ylabel="squared error of a snapshot")
    ax.set_ylim(0, 1.8 * measured[-1])
    ax.legend(loc="upper right", ncols=2)
    return Picture(
        figure,
        "Lost signal falls steeply with d and admitted noise rises in a straight line. Their sum "
        "is a valley, and the measured errors lie along it.",
    )


def diagnosis_map(Y: Array, data: ll.Dataset) -> Picture:
    """The medical records, as two numbers each."""
    return embeddings(
        {"": Y},
        data,
        axis_names=("weight of pattern 1", "weight of pattern 2"),
        alt="Benign samples form a tight cloud and malignant ones a wider cloud beside it, with "
        "a little overlap where they meet.",
    )


def peaking(dimensions: Sequence[int], accuracy: Mapping[int, Sequence[float]]) -> Picture:
    """Held-out accuracy against dimension, for each number of labelled pixels a class."""
    return curves(
        dimensions,
        {f"{n} labelled pixels a class": 100 * np.array(row) for n, row in accuracy.items()},
        xlabel="numbers kept for each pixel, d",
        ylabel="new pixels named rightly (%)",
        alt="With 60 labelled pixels a class, accuracy peaks at middling d and then falls "
        "steeply. With 300 it climbs higher and hardly falls.",
    )


def look_alikes(rows: Mapping[str, Array]) -> Picture:
    """Some new faces, above the stored faces that two searches found."""
    return image_rows(
        {name: X[:8].reshape(-1, 64, 64) for name, X in rows.items()},
        alt="Eight faces, and beneath each the closest stored face by two kinds of search. The "
        "three rows show nearly the same poses and lighting.",
    )


def meanings(Y: Array, faces: ll.Dataset) -> Picture:
    """The first three weights of each face, against the angles that rendered it."""
    figure, axes = panels(3, height=3.4)
    names = {"light": "lamp", "yaw": "turn", "pitch": "tilt"}
    for j, (ax, (label, name)) in enumerate(zip(axes, names.items(), strict=True)):
        ax.plot(faces.labels[label], Y[:, j], ".", color=BLUE if j < 2 else ORANGE, markersize=4)
        ax.set(xlabel=f"{name} (degrees)", ylabel=f"weight of pattern {j + 1}")
    return Picture(
        figure,
        "The first weight follows the lamp's angle closely and the second follows the head's "
        "turn. The third, plotted against tilt, is a broad, sloping cloud.",
    )
