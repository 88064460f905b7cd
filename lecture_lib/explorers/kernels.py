"""Explorers for lesson 14, kernels and Laplacians."""

from functools import cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

import lecture_lib as ll
from lecture_lib.explorers.kit import Explorer, menu, slider, steps
from lecture_lib.explorers.specimen import Specimen, or_refusal
from lecture_lib.plots import Colouring, marks, panels
from lecture_lib.plots.lessons import graphs
from lecture_lib.plots.lessons.kernels import paint, rings, spirals
from lecture_lib.plots.style import BLUE, GREY, INK, ORANGE, RED, blank_figure, square
from lecture_lib.support.arrays import Array

WIDTHS = (0.1, 0.2, 0.3, 0.5, 0.7, 1, 1.5, 2, 3, 5, 10, 30)
COUNT = 8  # eigenvectors on show


def _shade(ax: Axes, view: Array, amounts: Array, chosen: int) -> None:
    """Amounts from 0 (white) to 1 (dark blue), and a star on the chosen point."""
    style: dict[str, Any] = {"cmap": "Blues", "edgecolors": GREY, "linewidths": 0.3}
    ax.scatter(view[:, 0], view[:, 1], s=30, c=amounts, vmin=0, vmax=1, **style)
    ax.plot(*view[chosen], "*", color=ORANGE, markeredgecolor=INK, markersize=14)


def _spectrum_axes(ax: Axes, count: int, title: str) -> None:
    ax.set(xlim=(0.4, count + 0.6), ylim=(0, 1.05), xlabel="j", title=title)
    ax.set_xticks(range(1, count + 1) if count <= COUNT else [1, *range(5, count + 1, 5)])


def _bars(ax: Axes, heights: Array, width: float, colours: Any = BLUE) -> None:
    ax.vlines(np.arange(1, len(heights) + 1), 0, heights, colors=colours, linewidth=width)


def best_split(y: Array, in_first: NDArray[np.bool]) -> float:
    """The proportion of points that the best threshold on y puts with their own class of two."""
    lead = np.cumulative_sum(np.where(in_first[np.argsort(y)], 1, -1), include_initial=True)
    right = (lead + np.count_nonzero(~in_first)) / len(
        y
    )  # if those below the threshold are called first
    return float(np.maximum(right, 1 - right).max())


def choose_width(data: ll.Dataset | None = None) -> Explorer:
    """What does the Gaussian kernel's width do to kernel PCA? By default on rings and spirals."""
    sets = {"rings": rings(), "spirals": spirals()} if data is None else {"your data": data}
    specimens = {name: Specimen(each) for name, each in sets.items()}
    first = next(iter(specimens.values()))
    unit = 10 ** np.round(np.log10(np.sqrt(first.X.var(axis=0).sum()) / 2))
    figure, (left, middle, right) = panels(3, height=3.4, width_ratios=[1.25, 0.8, 1.25])
    for ax, title in [(left, "kernel with the starred point"), (right, "kernel PCA")]:
        square(ax)
        ax.set_title(title)
    right.set(xlabel="coordinate 1", ylabel="coordinate 2")
    _spectrum_axes(middle, COUNT, r"$\lambda_j / \lambda_1$")
    first.colouring.key(right)

    @cache
    def fitted(name: str, width: float) -> ll.KernelPCA:
        specimen = specimens[name]
        return ll.kernel_pca(specimen.X, min(COUNT, specimen.distinct - 1), width=width)

    def draw(name: str, width: float) -> str:
        specimen, fit = specimens[name], fitted(name, width)
        X, Y, star = specimen.X, fit.embedding, len(specimen.X) // 3
        row = np.exp(-np.sum((X - X[star]) ** 2, axis=1) / (2 * width**2))
        _shade(left, marks.fitted(left, specimen.view), row, star)
        _bars(middle, fit.eigenvalues / fit.eigenvalues[0], 10)
        specimen.colouring.scatter(right, marks.fitted(right, Y), size=5)
        readout = f"The star's mean kernel with the others is {np.delete(row, star).mean():.2f}."
        if len(specimen.colouring.classes) == 2:
            share = best_split(Y[:, 0], specimen.colouring.codes == 0)
            readout += f" The best threshold on coordinate 1 sorts {share:.0%} correctly."
        return f"{readout} Darker on the left means a larger kernel.{specimen.note}"

    return Explorer(
        figure,
        draw,
        alt="The data, shaded by its kernel with one starred point; the leading eigenvalues as "
        "bars; and the first two coordinates of kernel PCA.",
        name=menu("Data", list(sets)),
        width=steps("Width, σ", {f"{unit * w:g}": unit * w for w in WIDTHS}, unit * 3),
    )


def paint_eigenvectors(data: ll.Dataset | None = None) -> Explorer:
    """What are the smoothest coordinates on a neighbour graph? By default on three shapes."""
    if data is None:
        roll, loop, coils = Specimen(None), ll.datasets.circle(300, noise=0.06).X, spirals().X
        assert roll.truth is not None
        sets = {"swiss roll": (roll.X, roll.truth), "ring": (loop, loop), "spirals": (coils, coils)}
        k_slider, note, count = steps("Neighbours, k", (4, 5, 6, 8, 10, 15), 10), "", COUNT
    else:
        own = Specimen(data)
        sets, note, count = {"your data": (own.X, own.view)}, own.note, min(COUNT, own.distinct - 1)
        k_slider = own.k_slider(10, ll.smallest_connecting_k(own.X))
    figure = blank_figure(height=3.5)
    left, middle, right = figure.subplots(1, 3, width_ratios=[1.7, 0.8, 0.9])
    square(left)
    left.set(xlim=(0, 1.6), title="eigenvector")
    _spectrum_axes(middle, COUNT, rf"$\lambda_j / \lambda_{count}$")
    right.set(xlim=(-1.1, 1.1), ylim=(-1.1, 1.1), xticks=[0], yticks=[0], box_aspect=1)
    right.set(xlabel="eigenvector 1", ylabel="eigenvector j", title="the embedding")
    fitted = cache(
        lambda name, k: or_refusal(ll.laplacian_eigenmaps, sets[name][0], count, n_neighbors=k)
    )

    def draw(name: str, k: int, j: int) -> str:
        fit, view = fitted(name, k), marks.fitted(left, sets[name][1])
        if isinstance(fit, ll.DisconnectedGraphError):
            graphs.pieces(left, view, fit)
            left.set_title(f"{len(fit.sizes)} connected components")
            return (
                f"The eigenvalue 0 occurs {len(fit.sizes)} times, once for each connected "
                f"component. The smallest k that joins them is {fit.smallest_k}.{note}"
            )
        Y, values = fit.embedding / abs(fit.embedding).max(axis=0), fit.eigenvalues
        paint(left, view, Y[:, j - 1])
        left.set_title(f"eigenvector {j}, on the {'unrolled sheet' if 'roll' in name else 'data'}")
        _bars(middle, values / values[-1], 10, [RED if i == j - 1 else GREY for i in range(count)])
        right.plot(Y[:, 0], Y[:, j - 1], ".", color=INK, markersize=3)
        readout = f"Roughness {values[j - 1]:.2g}"
        readout += f", or {values[j - 1] / values[0]:.1f} times the first's." if j > 1 else "."
        if name == "swiss roll":
            across = ll.r_squared(Y[:, [j - 1]], view)[1]
            readout += f" R² of the position across the sheet: {across:.2f}."
        return readout + note

    return Explorer(
        figure,
        draw,
        alt="One eigenvector of the Laplacian painted on the data, red where positive and blue "
        "where negative; the eigenvalues as bars; and that eigenvector against the first.",
        name=menu("Data", list(sets)),
        k=k_slider,
        j=slider("Eigenvector, j", 1, count, 2),
    )


def let_it_diffuse() -> Explorer:
    """Where is a random walk on the spirals after t steps, and which coordinates are left?"""
    data = spirals()
    fit = ll.diffusion_map(data.X, 20, width=0.2, time=0)
    powers = {1: fit.transitions}
    for t in (4**i for i in range(8)):
        powers[4 * t] = np.linalg.matrix_power(powers[t], 4)
    figure, (left, middle, right) = panels(3, height=3.4, width_ratios=[1.15, 1, 1])
    square(left)
    left.set_title("where the walker may be")
    view, colouring = marks.fitted(left, data.X), Colouring.of(data)
    _spectrum_axes(middle, 20, r"$\mu_j^{\,t}$")
    right.set(xlim=(-2.4, 2.4), ylim=(-2.4, 2.4), aspect="equal", title="the diffusion map")
    right.set(xlabel="coordinate 1", ylabel="coordinate 2")
    colouring.key(right)

    def draw(t: int, start: int) -> str:
        chances, left_over = powers[t][start], fit.eigenvalues**t
        _shade(left, view, chances / chances.max(), start)
        _bars(middle, left_over, 5)
        colouring.scatter(right, fit.embedding * left_over, size=5)
        crossed = chances[colouring.codes != colouring.codes[start]].sum()
        return (
            f"The walker is on the other spiral with probability {crossed:.0%}. "
            f"Of the 20 bars, the number above 0.1 is {np.sum(left_over > 0.1)}."
        )

    def on_click(ax: Axes, x: float, y: float) -> dict[str, Any]:
        return {"start": marks.nearest(view, x, y)} if ax is left else {}

    return Explorer(
        figure,
        draw,
        alt="The spirals, darker where a walker from the starred point is more likely to be; the "
        "scales of twenty coordinates as bars; and the first two coordinates.",
        on_click=on_click,
        t=steps("Steps, t", {f"{t:,}": t for t in powers}, 64),
        start=slider("Starting point", 0, len(view) - 1, 60),
    )
