"""Figures for lesson 02, the curse of dimensionality."""

import timeit
from collections.abc import Mapping, Sequence
from functools import partial

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial import KDTree
from scipy.spatial.distance import cdist

from lecture_lib.plots import Picture, curves, marks, panels
from lecture_lib.plots.style import BLUE, GREY, INK, ORANGE, PALE, RED, bare
from lecture_lib.support.arrays import Array


def noise_columns(extra: Sequence[int], accuracy: Sequence[float], chance: float) -> Picture:
    """A nearest-neighbour classifier's accuracy as columns of noise are added."""
    figure, (ax,) = panels(width=8.4)
    ax.plot(extra, 100 * np.array(accuracy), "o-", color=BLUE)
    ax.axhline(100 * chance, color=GREY, linestyle="--")
    ax.text(0, 100 * chance + 2, "copying a bird picked at random", color=GREY)
    ax.set_xscale("symlog", linthresh=1, linscale=0.4)
    ax.set_xticks(extra, [f"{count:,}" for count in extra])
    ax.set(xlabel="columns of noise added", ylabel="species right (%)", ylim=(0, 104))
    ax.set_xlim(-0.4, 1.6 * max(extra))
    ax.minorticks_off()
    return Picture(
        figure,
        "Accuracy starts near 100% and falls, as columns of noise are added, almost to the level "
        "of copying a bird picked at random.",
    )


def grids(points: Array) -> Picture:
    """The cells that the same points occupy, on grids of ten cells a side in 1, 2 and 3-D."""
    figure, axes = panels(3, height=3.8)
    cells = (10 * points).astype(int)
    for D, ax in enumerate(axes, start=1):
        filled = np.zeros((10,) * D)
        filled[tuple(cells[:, :D].T)] = 1
        ax.set_title(f"D = {D}: {filled.sum():.0f} of {filled.size:,} cells")
        bare(ax)
        if D < 3:
            filled = np.atleast_2d(filled.T)
            ax.pcolormesh(filled, cmap="Blues", vmin=0, vmax=3, edgecolor=PALE, linewidth=0.5)
            heights = 10 * points[:, 1] if D == 2 else np.full(len(points), 0.5)
            ax.plot(10 * points[:, 0], heights, ".", color=BLUE, markersize=5)
            ax.set_ylim(len(filled) / 2 - 5.1, len(filled) / 2 + 5.1)
    # The lines of the grid on the three far walls of the cube.
    starts = np.array([[0, i, 0] for i in range(11)] + [[0, 0, i] for i in range(11)])
    for turn in range(3):
        ends = (np.roll(p, turn, axis=1) for p in (starts, starts + [10, 0, 0]))
        marks.segments(axes[2], *(marks.seen_from(p, 120, 20) for p in ends), color=PALE)
    axes[2].plot(*marks.seen_from(10 * points, 120, 20)[:, :2].T, ".", color=BLUE, markersize=5)
    return Picture(
        figure,
        "The same hundred points fill every cell of a line, over half of the cells of a "
        "square, and a tenth of the cells of a cube.",
    )


def monte_carlo(dimensions: Array, exact: Array, hits: Array, darts: int) -> Picture:
    """The fraction of a cube in its ball, from the formula and from random points."""
    figure, (ax,) = panels(width=8.4)
    ax.plot(dimensions, exact, color=BLUE, label="the formula")
    ax.plot(dimensions[hits > 0], hits[hits > 0] / darts, "o", color=ORANGE, label="Monte Carlo")
    missed = dimensions[hits == 0]
    ax.plot(missed, np.full(len(missed), 0.3 / darts), "x", color=RED, label="no hit at all")
    ax.axhline(1 / darts, color=GREY, linestyle="--", linewidth=1)
    ax.text(1, 1.5 / darts, f"one point in {darts:,}", color=GREY)
    ax.set(xlabel="dimensions, D", ylabel="ball's volume / cube's", yscale="log")
    ax.set_xticks(dimensions[1::2])
    ax.legend()
    return Picture(
        figure,
        "On a logarithmic scale the ball's fraction curves ever more steeply down. The estimates "
        "follow it until it nears one point in all those drawn. After that there are no hits.",
    )


def shells(depth: Array, shares: Mapping[str, ArrayLike]) -> Picture:
    """The fraction of a ball's volume that lies near its surface."""
    return curves(
        100 * depth,
        {name: 100 * np.asarray(share) for name, share in shares.items()},
        xlabel="thickness of the shell (% of the radius)",
        ylabel="volume in the shell (%)",
        alt="In 2 dimensions the volume in the shell grows slowly with its thickness. In 100 "
        "dimensions a shell of a twentieth of the radius holds nearly everything.",
    )


def _brute_force(X: Array, queries: Array) -> Array:
    return cdist(queries, X, "sqeuclidean").argmin(axis=1)


def tree_race(clouds: Mapping[int, Array], queries: int, measured: Sequence[float]) -> Picture:
    """A k-d tree against brute force: the fraction of points measured, and times taken just now.

    The first `queries` rows of each cloud look for their nearest among the other rows.
    """
    times = []
    for cloud in clouds.values():
        asking, X = cloud[:queries], cloud[queries:]
        searches = partial(KDTree(X).query, asking), partial(_brute_force, X, asking)
        times.append([1000 * min(timeit.repeat(s, number=1, repeat=3)) for s in searches])
    figure, (left, right) = panels(2)
    D = list(clouds)
    counts = 100 * np.array([measured, np.ones(len(D))])
    for ax, (tree, brute) in [(left, counts), (right, np.transpose(times))]:
        ax.plot(D, brute, "^--", color=ORANGE, label="brute force")
        ax.plot(D, tree, "o-", color=BLUE, label="k-d tree")
        ax.set(xlabel="dimensions, D")
    left.set(title="counted", ylabel="points measured (%)")
    right.set(title="timed", ylabel=f"time for {queries} searches (ms)", yscale="log")
    left.legend(loc="lower right")
    return Picture(
        figure,
        "The tree measures almost none of the points in 2 dimensions and almost all of them "
        "beyond 20. Its time starts far below that of brute force and rises much faster.",
    )


def real_and_shuffled(images: Mapping[str, Array], ratios: Mapping[str, Array]) -> Picture:
    """Some real images and some shuffled ones, beside their nearest-to-farthest ratios."""
    figure, (left, right) = panels(2, width_ratios=[1.1, 1], height=3.3)
    rows = [np.hstack(list(X[:4].reshape(-1, 28, 28))) for X in images.values()]
    marks.grey_image(left, np.vstack(rows), cmap="gray_r")
    left.set_yticks(28 * np.arange(len(rows)) + 14, list(images))
    left.tick_params(length=0)
    for name, values in ratios.items():
        right.hist(values, bins=40, range=(0, 1), alpha=0.7, label=name)
    right.legend()
    right.set(xlabel="distance to nearest / to farthest", ylabel="images")
    return Picture(
        figure,
        "Four handwritten 2s above four speckled blurs. The real images' ratios spread "
        "around 0.45; the shuffled ones crowd above 0.8.",
    )


def kept_distances(before: Array, after: Mapping[int, Array]) -> Picture:
    """Distances after a random projection against those before, for each number of directions."""
    figure, axes = panels(len(after), height=3.6, sharey=True)
    some = slice(None, None, max(1, len(before) // 2500))
    reach = 1.03 * max(distances[some].max() for distances in [before, *after.values()])
    for ax, (d, distances) in zip(axes, after.items(), strict=True):
        ax.plot(before[some], distances[some], ".", color=BLUE, markersize=3, alpha=0.4)
        ax.plot([0, reach], [0, reach], color=INK, linewidth=1)
        ax.set(title=f"d = {d}", xlabel="distance before", xlim=(0, reach), ylim=(0, reach))
        ax.set_aspect("equal")
    axes[0].set_ylabel("distance after")
    return Picture(
        figure,
        "With 2 directions the distances scatter widely about the line of equality. With 20 they "
        "form a band along it, and with 200 they lie close to it.",
    )
