"""Figures for lesson 07, manifolds."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes

import lecture_lib as ll
from lecture_lib.plots import Colouring, Picture, curves, image_rows, maps, marks, panels
from lecture_lib.plots.style import BLUE, GREY, INK, ORANGE, PALE, RED, bare
from lecture_lib.support.arrays import Array

CAP_CENTRE = (15, 30)  # longitude and latitude: in Libya, with land all round
ON_THE_LINE = {"P": 2 * np.pi, "Q": 3 * np.pi, "R": 4 * np.pi}  # angles at which the roll has z = 0
ROLL_ALT = "A sheet of points rolled into a spiral, coloured from its inner to its outer end."


def spiral(angles: Array) -> Array:
    """The swiss roll seen end on: at each angle, the point that far from the axis."""
    return angles[:, None] * np.column_stack([np.cos(angles), np.sin(angles)])


def linear_maps(matrices: Mapping[str, Any]) -> Picture:
    """What each 2 × 2 matrix does to a grid, a letter and a bent line."""
    ticks = np.linspace(-1, 1, 5)
    across = np.stack([np.column_stack([ticks, np.full(5, end)]) for end in (-1, 1)])
    grid = np.concatenate([across, across[..., ::-1]], axis=1)
    letter = np.array([(-3, -4), (-3, 4), (2, 4), (-3, 4), (-3, 0.5), (1, 0.5)]) / 10
    curl = spiral(np.linspace(2.5 * np.pi, 4.5 * np.pi, 100)) / 14.5
    figure, axes = panels(3, 2, height=4.2, width=8)
    for ax, (title, matrix) in zip(axes, matrices.items(), strict=True):
        A = np.asarray(matrix, dtype=float)
        marks.segments(ax, *(grid @ A.T), color=PALE, linewidth=1.2)
        ax.plot(*(curl @ A.T).T, color=BLUE, linewidth=3)
        ax.plot(*(letter @ A.T).T, color=ORANGE)
        ax.set(title=title, xlim=(-1.8, 1.8), ylim=(-1.45, 1.45))
        bare(ax)
    return Picture(
        figure,
        "A grid with a letter F inside a curl, then rotated, reflected, stretched, sheared and "
        "projected. The grid lines stay straight. The curl stays curled until it is projected "
        "onto a line.",
    )


def three_on_a_line() -> Picture:
    """Three points whose order along a straight line is not their order along the sheet."""
    angles = np.linspace(1.5 * np.pi, 4.5 * np.pi, 600)
    curve, pierced = spiral(angles), np.array(list(ON_THE_LINE.values()))
    along = np.append(0, np.linalg.norm(np.diff(curve, axis=0), axis=1).cumsum())
    flat = np.column_stack([along, 0 * along])
    figure, axes = panels(2, width_ratios=[1, 1.3])
    marks.segments(axes[0], [-13, 0], [16, 0], color=RED, linewidth=1.5)
    for ax, line, title in zip(
        axes, [curve, flat], ["in space: Q, P, R", "unrolled: P, Q, R"], strict=True
    ):
        Colouring(along).scatter(ax, line, size=5)
        for name, row in zip(ON_THE_LINE, angles.searchsorted(pierced), strict=True):
            ax.plot(*line[row], "o", color=RED, markersize=10)
            ax.annotate(name, tuple(line[row]), (7, 8), textcoords="offset points", size=15)
        ax.set_title(title)
    bare(axes[0])
    axes[1].set(yticks=[], xlabel="distance along the sheet")
    axes[1].spines["left"].set_visible(False)
    return Picture(
        figure,
        "A straight line pierces a spiral at Q, P and R, in that order. On the unrolled spiral "
        "the same points come in the order P, Q, R.",
    )


def three_surfaces(shapes: Mapping[str, ll.Dataset]) -> Picture:
    """The roll, the S-curve and the Earth's cities in 3-D."""
    figure, axes = panels(len(shapes), height=3.4)
    for ax, (title, data), view in zip(
        axes, shapes.items(), [(15, 12), (25, 8), (110, 20)], strict=True
    ):
        seen = marks.seen_from(data.X, *view)
        rows = np.argsort(seen[:, 2])
        if "continent" in data.labels:  # a solid globe hides its far side
            rows = rows[seen[rows, 2] > 0]
            ax.plot(*(np.linalg.norm(seen[0]) * circle()).T, color=GREY, linewidth=1)
        Colouring.of(data).scatter(ax, seen, rows=rows, size=4.5)
        ax.set_title(title)
        bare(ax)
        ax.set_adjustable("datalim")
    Colouring.of(data).key(ax)
    return Picture(
        figure,
        "A rolled sheet and an S-shaped sheet, each coloured from one end to the other, and the "
        "near side of a globe of cities, coloured by continent.",
    )


def flattened(
    shapes: Mapping[str, ll.Dataset],
    methods: Mapping[str, Callable[[Array], Array]],
    score: Callable[[str, Array], float],
) -> Picture:
    """Each method on each shape, titled with `score(shape's name, embedding)`."""
    figure, axes = panels(len(shapes), len(methods), height=4.8)
    cells = [(method, shape) for method in methods for shape in shapes]
    for ax, (method, shape) in zip(axes, cells, strict=True):
        Y = methods[method](shapes[shape].X)
        Colouring.of(shapes[shape]).scatter(ax, Y, size=3.2)
        ax.set_title(f"{shape}: {score(shape, Y):.0%} kept")
        bare(ax)
        ax.set_adjustable("datalim")
    for ax, method in zip(axes[:: len(shapes)], methods, strict=True):
        ax.set_ylabel(method, size=13)
    Colouring.of(shapes[shape]).key(axes[-1])
    return Picture(
        figure,
        "Six embeddings. In both rows the roll is still rolled, the S is still an S, and the "
        "continents lie in a disc.",
    )


def two_distances(roll: ll.Dataset, straight: Array, geodesic: Array) -> Picture:
    """One pair's two distances, and those of many pairs."""
    figure, (left, right) = panels(2, width_ratios=[1, 1.3])
    walk = spiral(np.linspace(ON_THE_LINE["P"], ON_THE_LINE["R"], 200))
    left.plot(*roll.X[:, [0, 2]].T, ".", color=PALE, markersize=7)
    left.plot(*walk.T, color=BLUE, linewidth=3)
    left.plot(*walk[[0, -1]].T, "o-", color=RED, linewidth=3, markersize=8)
    left.annotate("Euclidean", walk[0] - [0.8, 0], color=RED, ha="right", va="center")
    left.annotate("geodesic", (-2, -9), color=BLUE)
    bare(left)
    pairs = np.random.default_rng(0).integers(len(straight), size=(2, 5000))
    right.plot(geodesic[*pairs], straight[*pairs], ".", color=BLUE, markersize=2, alpha=0.5)
    right.plot([0, 35], [0, 35], color=INK, linewidth=1, label="equal")
    right.set(xlabel="geodesic distance", ylabel="Euclidean distance")
    right.legend(loc="upper left")
    return Picture(
        figure,
        "Two points on neighbouring layers of the roll, joined by a short straight line and by a "
        "long path round the spiral. Over many pairs the two distances agree at first, then the "
        "Euclidean one stops growing and dips again.",
    )


def circle() -> Array:
    """Points round the unit circle."""
    angles = np.linspace(0, 2 * np.pi, 120)
    return np.column_stack([np.cos(angles), np.sin(angles)])


def _round_patches(ax: Axes, cap: float) -> None:
    """Equal round patches of the globe, half way out and at the rim."""
    size = cap / 16
    for out in (cap / 2, cap - size):
        for bearing in range(0, 360, 60):
            # With the pole as the centre, a patch is a ring of directions about its own axis.
            ring = np.column_stack([np.tan(np.radians(size)) * circle(), np.ones(120)])
            x, y, z = (ring @ marks.seen_from(np.eye(3), bearing, 90 - out).T).T
            positions = np.degrees([np.arctan2(y, x), np.arctan2(z, np.hypot(x, y))]).T
            ax.fill(*maps.project(positions, (0, 90)).T, color=ORANGE, alpha=0.75, linewidth=0)


def growing_caps(caps: Sequence[float]) -> Picture:
    """Maps of ever more of the Earth that keep all distances from their centre."""
    figure, axes = panels(len(caps), height=3.7)
    coast = maps.project(ll.datasets.coastline(), CAP_CENTRE)
    for ax, cap in zip(axes, caps, strict=True):
        radius = np.radians(cap)
        inside = np.linalg.norm(coast, axis=1, keepdims=True) < radius
        ax.plot(*np.where(inside, coast, np.nan).T, color=GREY, linewidth=0.7)
        ax.plot(*(radius * circle()).T, color=INK, linewidth=1)
        _round_patches(ax, cap)
        ax.set_title(f"θ = {cap}°: rim × {radius / np.sin(radius):.2f}")
        bare(ax)
    return Picture(
        figure,
        "Three round maps centred on North Africa. On the smallest, the orange patches are round. "
        "On the hemisphere those at the rim are oval, and on the largest they are long streaks.",
    )


def cap_stress(stress: Mapping[int, float]) -> Picture:
    """The stress of the best flat map found, as the cap grows."""
    return curves(
        list(stress),
        {"stress": list(stress.values())},
        xlabel="radius of the cap, θ (degrees)",
        ylabel="stress of the flat map",
        xticks=range(0, 181, 30),
        alt="The stress is almost zero for small caps, climbs steeply past the hemisphere, "
        "and levels off at about a quarter for the whole sphere.",
    )


def hand_chart() -> Picture:
    """Pictures of a hand at a grid of its two coordinates."""
    turns = range(-60, 61, 20)
    rows = {
        name: np.array([ll.datasets.render_hand(extension, turn) for turn in turns])
        for name, extension in [("open", 1.0), ("half open", 0.5), ("fist", 0.0)]
    }
    return image_rows(
        rows,
        titles=[f"{turn}°".replace("-", "−") for turn in turns],
        alt="A grid of pictures of one hand. The wrist turns along each row, and the fingers "
        "close down each column.",
    )


def unrolled(Y: Array, roll: ll.Dataset) -> Picture:
    """The roll's points on a flat map."""
    figure, (ax,) = panels(height=2.9)
    colouring = Colouring.of(roll)
    colouring.scatter(ax, Y, size=4.5)
    ax.set(aspect="equal", xlabel="coordinate 1", ylabel="coordinate 2")
    colouring.key(ax)
    return Picture(
        figure, "A long flat rectangle of points, whose colour runs evenly from end to end."
    )
