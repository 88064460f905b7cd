"""The scorecard's figure, and an embedding in any number of dimensions."""

import textwrap
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from lecture_lib.data import Dataset
from lecture_lib.plots.colouring import Colouring
from lecture_lib.plots.picture import Picture
from lecture_lib.plots.style import INK, PALE, VIOLET, WINE, literal, panels

Score = tuple[str, int | None, int, float]  # method, k, d, trustworthiness
RING: dict[str, Any] = {"marker": "o", "markersize": 15, "fillstyle": "none", "color": INK}


def method_style(index: int) -> dict[str, Any]:
    """One look for each method, unlike the first classes'. Earlier, simpler ones lie on top."""
    colour, marker = [(INK, "x"), (VIOLET, "+"), (WINE, ".")][index]
    return {"color": colour, "marker": marker, "markeredgewidth": 1.5, "zorder": 5 - index}


def scores_against_d(ax: Axes, scores: Sequence[Score]) -> None:
    """A line for each method: its trustworthiness at its best k."""
    best: dict[str, dict[int, float]] = {}
    for method, _, d, score in scores:
        best.setdefault(method, {})[d] = max(score, best.get(method, {}).get(d, 0))
    for index, (method, line) in enumerate(best.items()):
        ax.plot(list(line), list(line.values()), label=method, **method_style(index))
    ax.set(xlabel="dimensions, d", ylabel="trustworthiness")
    ax.locator_params(axis="x", integer=True, min_n_ticks=1)
    ax.grid(color=PALE, linewidth=0.5)
    ax.legend(loc="lower right")


def scores_against_k(ax: Axes, scores: Sequence[Score], d: int) -> None:
    """A line for each method in d dimensions; a level one for a method that has no k."""
    counts = sorted({k for _, k, _, _ in scores if k})
    for index, method in enumerate(dict.fromkeys(score[0] for score in scores)):
        line = {k: score for name, k, size, score in scores if (name, size) == (method, d)}
        if None in line:
            ax.axhline(line[None], linestyle="--", color=method_style(index)["color"])
        else:
            ax.plot(
                [counts.index(k or 0) for k in line], list(line.values()), **method_style(index)
            )
    ax.set_xticks(range(len(counts)), map(str, counts))
    ax.set(xlabel="neighbours, k")
    ax.grid(color=PALE, linewidth=0.5)


def two_columns(Y: NDArray[Any]) -> NDArray[Any]:
    """What can be drawn: the first two coordinates, the second 0 if there is only one."""
    return np.column_stack([Y[:, :2], np.zeros(len(Y))])[:, :2]


def draw_embedding(ax: Axes, Y: NDArray[Any], colouring: Colouring) -> None:
    """The embedding with equal aspect, named axes and a key to the colours."""
    colouring.scatter(ax, two_columns(Y))
    ax.set(xlabel="coordinate 1", ylabel="coordinate 2")
    ax.yaxis.set_visible(Y.shape[1] > 1)
    ax.set_aspect("equal", adjustable="datalim")
    colouring.key(ax)


def score_sheet(
    scores: Sequence[Score], chosen: Score, Y: NDArray[Any], data: Dataset, verdict: str
) -> Picture:
    """The evidence for d, the evidence for k, and the chosen embedding Y of `data`."""
    method, _, d, score = chosen
    figure, (by_d, by_k, picture) = panels(3, width_ratios=[1, 0.8, 1.15])
    figure.suptitle(literal(textwrap.fill(verdict, 100)), size=13)
    scores_against_d(by_d, scores)
    by_d.plot(d, score, **RING)
    by_d.set_title("each at its best k")
    shared = min(d, scores[-1][2])  # Only the linear method is scored in many dimensions.
    scores_against_k(by_k, scores, shared)
    by_k.set_title(f"at d = {shared}")
    for ax in by_d, by_k:
        ax.margins(0.1)
    draw_embedding(picture, Y, Colouring.of(data))
    picture.set_title(method if d <= 2 else f"first 2 of {d} axes")
    return Picture(
        figure,
        "Each method's trustworthiness against the number of dimensions and against the number "
        f"of neighbours, beside the chosen embedding. {verdict}",
    )
