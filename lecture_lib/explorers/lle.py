"""Explorers for lesson 09, locally linear embedding."""

from functools import cache
from itertools import product
from typing import Any

import ipywidgets as widgets
import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

import lecture_lib as ll
from lecture_lib.explorers.kit import Explorer, menu, slider, steps, when_idle
from lecture_lib.explorers.specimen import Specimen, or_refusal
from lecture_lib.plots import Colouring, marks, panels
from lecture_lib.plots.lessons import graphs
from lecture_lib.plots.style import (
    BLUE,
    DIVERGING,
    GREY,
    INK,
    ORANGE,
    PALE,
    RED,
    bare,
    blank_figure,
    square,
)

PATCH = np.array([[0, 0], [-1, 0], [1, 2], [1, -2]])  # the point, then its neighbours A, B and C
MOVES = {
    "as they are": PATCH,
    "rotated": PATCH @ np.array([[0.6, 0.8], [-0.8, 0.6]]),
    "shrunk": 0.6 * PATCH,
    "shifted": PATCH + [4, 1],
}


def _reg_slider() -> widgets.ValueWidget:
    names = {"1e-9": 1e-9, "1e-6": 1e-6} | {f"{reg:g}": reg for reg in (1e-4, 1e-3, 0.01, 0.1, 1)}
    return steps("Regulariser", names, 1e-3)


def weights_by_hand() -> Explorer:
    """Which weights reconstruct a point from three neighbours, wherever the four are put?"""
    figure, (ax,) = panels(height=3.7)
    ax.set(xlim=(-4, 14), ylim=(-3, 4.5), aspect="equal")
    ax.axhline(0, color=PALE, linewidth=1, zorder=0)
    ax.axvline(0, color=PALE, linewidth=1, zorder=0)
    target: dict[str, Any] = {"color": "none", "markeredgecolor": INK, "markersize": 16}
    ax.plot([], [], "o", label="the point", **target)
    ax.plot([], [], "X", color=RED, markersize=11, label="reconstruction")
    ax.legend(loc="lower right")

    def draw(a: float, b: float, c: float, patch: str) -> str:
        x, neighbours = MOVES[patch][0], MOVES[patch][1:]
        rebuilt = np.array([a, b, c]) @ neighbours
        ax.fill(*neighbours.T, color=BLUE, alpha=0.12)
        ax.plot(*neighbours.T, "o", color=BLUE, markersize=10)
        for name, place in zip("ABC", neighbours, strict=True):
            ax.annotate(name, place, (-18, 4), textcoords="offset points")
        marks.segments(ax, x, rebuilt, color=RED, linewidth=1.5)
        ax.plot(*x, "o", **target)
        ax.plot(*rebuilt, "X", color=RED, markersize=11)
        miss = np.linalg.norm(rebuilt - x)
        return f"The weights add up to {a + b + c:.2f}. The residual has length {miss:.2f}."

    return Explorer(
        figure,
        draw,
        alt="A point inside a triangle of three neighbours, and a cross at the weighted sum of "
        "those neighbours.",
        exported=dict.fromkeys("abc", (0, 0.25, 0.5, 0.75, 1)),
        a=slider("Weight of A", 0, 1, 0.25, 0.05),
        b=slider("Weight of B", 0, 1, 0.5, 0.05),
        c=slider("Weight of C", 0, 1, 0.25, 0.05),
        patch=menu("The four points", list(MOVES)),
    )


def one_patch(data: ll.Dataset | None = None) -> Explorer:
    """Which weights does LLE give one point's neighbours? By default on a swiss roll."""
    specimen = Specimen(data)
    X, last = specimen.X, len(specimen.X) - 1
    figure, (whole, close, bars) = panels(3, height=3.5, width_ratios=[1, 1, 1.15])
    k_slider = specimen.k_slider(8, works_from=2)
    for ax, title in [(whole, specimen.title), (close, "its neighbours, close up")]:
        square(ax)
        ax.set_title(title)
    specimen.view = marks.fitted(whole, specimen.view)
    whole.plot(*specimen.view.T, ".", color=PALE, markersize=5)
    bars.axhline(0, color=GREY, linewidth=1)
    bars.set(xlim=(0, 1), xticks=[], ylim=(-1.05, 1.05), title="the weights")
    bars.set(xlabel="neighbours, nearest first", ylabel="weight")
    weights = cache(lambda k, reg: ll.lle_weights(X, k, reg=reg))

    def draw(point: int, k: int, reg: float) -> str:
        row = weights(k, reg)[[point]]
        gaps = np.linalg.norm(X[row.indices] - X[point], axis=1)
        order = np.argsort(gaps, kind="stable")
        rows, w = row.indices[order], row.data[order]
        flat = marks.fitted(close, graphs.two_components(X[[point, *rows]]))
        flat = 0.5 + 0.9 * (flat - 0.5)  # room for the discs
        colours = np.where(w > 0, RED, BLUE)
        whole.plot(*specimen.view[rows].T, ".", color=INK, markersize=7)
        marks.segments(close, flat[0], flat[1:], color=PALE, linewidth=1)
        reach = 2 ** np.ceil(np.log2(max(1, abs(w).max())))  # doubling, so the axis seldom moves
        bars.set(ylim=(-1.05 * reach, 1.05 * reach))
        areas = 8 + 600 * abs(w) / reach
        close.scatter(flat[1:, 0], flat[1:, 1], s=areas, c=colours, linewidths=0)
        for ax, place in [(whole, specimen.view[point]), (close, flat[0])]:
            ax.plot(*place, "*", color=ORANGE, markeredgecolor=INK, markersize=15)
        bars.vlines((np.arange(k) + 0.5) / k, 0, w, colors=list(colours), lw=min(14, 110 / k))
        miss = np.linalg.norm(w @ (X[rows] - X[point])) / gaps.mean()
        name = "" if data is None else f"Row {specimen.names[point]}. "
        return (
            f"{name}Weights from {w.min():z.2f} to {w.max():.2f}, with sum "
            f"{w.sum():.2f}. The residual is {miss:.1%} of the mean distance to a "
            f"neighbour.{specimen.note}"
        )

    def on_click(ax: Axes, x: float, y: float) -> dict[str, Any]:
        return {"point": specimen.row_at(x, y)} if ax is whole else {}

    return Explorer(
        figure,
        draw,
        alt="One point of the data, starred; its neighbours seen close up, as discs sized by their "
        "weights, red if positive and blue if negative; and the same weights as bars.",
        on_click=on_click,
        exported={"point": [0, last // 4]},
        point=slider("Point", 0, last, last // 2),
        k=k_slider,
        reg=_reg_slider(),
    )


def choose_k(data: ll.Dataset | None = None) -> Explorer:
    """How do k and the regulariser change LLE's embedding? By default on a swiss roll."""
    specimen = Specimen(data)
    X = specimen.X
    figure, left, right = specimen.view_and_embedding()
    specimen.colouring.scatter(left, specimen.view, size=3.5)
    left.set_title(f"{specimen.title}; longest edges")
    ends = cache(lambda k: graphs.edge_list(ll.neighbor_graph(X, k))[: graphs.MOST_EDGES // 10])

    @cache
    def outcome(k: int, reg: float) -> tuple[NDArray[Any], str] | ll.DisconnectedGraphError:
        fit = or_refusal(ll.lle, X, n_neighbors=k, reg=reg)
        if isinstance(fit, ll.DisconnectedGraphError):
            return fit
        if specimen.truth is None:
            score = ll.trustworthiness(X, fit.embedding, min(10, (len(X) - 1) // 2))
            return fit.embedding, f"Trustworthiness: {score:.3f} (1 is best).{specimen.note}"
        along, across = ll.r_squared(fit.embedding, specimen.truth)
        return fit.embedding, f"R² along the sheet: {along:.2f}. Across it: {across:.2f}."

    controls = {"k": specimen.k_slider(10, ll.smallest_lle_k(X)), "reg": _reg_slider()}
    if data is None:
        when_idle(outcome, product(controls["k"].options, [controls["reg"].value]))

    def draw(k: int, reg: float) -> str:
        graphs.edges(left, specimen.view, ends(k), color=GREY)
        result = outcome(k, reg)
        if isinstance(result, ll.DisconnectedGraphError):
            return specimen.show_refusal(right, result, "closed groups")
        Y, readout = result
        specimen.colouring.scatter(right, marks.fitted(right, Y))
        right.set_title("LLE")
        return readout

    return Explorer(
        figure,
        draw,
        alt="The data with the longest edges of its neighbour graph. Beside it, the LLE embedding "
        "or, if the graph has several closed groups, each group in its own colour.",
        **controls,
    )


def pick_eigenvectors() -> Explorer:
    """What does each of the bottom eigenvectors of a swiss roll measure?"""
    roll = Specimen(None)
    assert roll.truth is not None
    truth, count = roll.truth, 8
    fit = ll.lle(roll.X, count, n_neighbors=10, reg=0.1)
    figure = blank_figure()
    axes = figure.subplot_mosaic("HM;VM", width_ratios=[1.5, 1])
    for key in "HV":
        marks.frame(axes[key], truth, margin=0.02)
    axes["M"].set(xlim=(0, 1), ylim=(0, 1), title="one against the other")
    for ax in axes.values():
        bare(ax)
    axes["H"].set_title("eigenvector")
    axes["V"].set_title("eigenvector")
    roll.colouring.key(axes["M"])

    def draw(horizontal: int, vertical: int) -> str:
        Y = fit.embedding[:, [horizontal - 1, vertical - 1]]
        for key, number, values in zip("HV", (horizontal, vertical), Y.T, strict=True):
            Colouring(np.clip(values, -1.6, 1.6), cmap=DIVERGING).scatter(axes[key], truth, size=6)
            axes[key].set_title(f"eigenvector {number}, on the true sheet")
        roll.colouring.scatter(axes["M"], marks.fitted(axes["M"], Y))
        axes["M"].set_title(f"{vertical} (up) against {horizontal}")
        along, across = ll.r_squared(Y, truth)
        first, second = fit.eigenvalues[[horizontal - 1, vertical - 1]]
        return (
            f"Eigenvalues {first:.1e} and {second:.1e}. "
            f"R² along the sheet: {along:.2f}. Across it: {across:.2f}."
        )

    return Explorer(
        figure,
        draw,
        alt="Two eigenvectors painted in red and blue on the unrolled sheet, and a plot of one "
        "against the other.",
        horizontal=slider("Horizontal: eigenvector", 1, count, 1),
        vertical=slider("Vertical: eigenvector", 1, count, 2),
    )
