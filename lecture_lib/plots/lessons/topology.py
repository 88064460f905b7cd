"""Figures for lesson 11, topology."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import PathPatch
from matplotlib.path import Path

import lecture_lib as ll
from lecture_lib.methods.topology import FEATURES
from lecture_lib.plots import Colouring, Picture, image_rows, marks, panels
from lecture_lib.plots.style import BLUE, CYCLIC, GREEN, GREY, INK, ORANGE, PALE, RED, SKY, bare
from lecture_lib.support.arrays import Array

COLOURS, MARKERS = (BLUE, RED, GREEN), ("o", "^", "s")


def draw_complex(ax: Axes, points: Array, radius: float) -> None:
    """The edges and triangles of the Rips complex of a few points in the plane."""
    joined = ll.pairwise_distances(points) <= 2 * radius
    above = np.triu(joined, 1)
    corners = points[np.argwhere(above[:, :, None] & above[:, None] & above)]
    # All anticlockwise, so that one patch can fill them without overlaps cancelling.
    clockwise = np.linalg.det(corners[:, 1:] - corners[:, :1]) < 0
    corners[clockwise] = corners[clockwise, ::-1]
    triangles = Path.make_compound_path_from_polys(corners)
    ax.add_artist(PathPatch(triangles, color=SKY, linewidth=0, antialiased=False, zorder=0.4))
    marks.segments(ax, *points[np.argwhere(above).T], color=BLUE, linewidth=0.9)
    ax.plot(*points.T, "o", color=INK, markersize=5)


def draw_barcode(
    ax: Axes,
    bars: Sequence[Array],
    reach: float,
) -> None:
    """One line for each bar, from the top of the unit height down."""
    heights = 1 - (np.arange(sum(map(len, bars))) + 0.5) / sum(map(len, bars))
    for some, colour in zip(bars, COLOURS, strict=False):
        y, heights = np.split(heights, [len(some)])
        starts, ends = (np.column_stack([x, y]) for x in np.minimum(some, reach).T)
        marks.segments(ax, starts, ends, color=colour, linewidth=5, solid_capstyle="butt")


def barcode_axes(ax: Axes, reach: float) -> None:
    """Room for `draw_barcode`, with a key to components and loops."""
    ax.set(xlim=(0, reach), ylim=(-0.02, 1.02), yticks=[], xlabel="radius, r")
    for name, colour in zip(FEATURES[:2], COLOURS, strict=False):
        ax.plot([], [], color=colour, linewidth=4, label=name)
    ax.legend(loc="center right")


def draw_diagram(ax: Axes, bars: Sequence[Array], reach: float) -> None:
    """Each bar as the point (birth, death). The endless one sits on the top edge."""
    for some, name, colour, marker in zip(bars, FEATURES, COLOURS, MARKERS, strict=False):
        x, y = np.minimum(some, reach).T
        ax.plot(x, y, marker, c=colour, ms=7, alpha=0.8, label=name, clip_on=False, in_layout=False)


def diagram_axes(ax: Axes, reach: float, unit: str = "") -> None:
    """Room for `draw_diagram`, with the diagonal on which bars of no length would lie."""
    ax.plot([0, reach], [0, reach], color=GREY, linewidth=1)
    ax.annotate("never dies", (0, reach), (8, -8), textcoords="offset points", size=10, color=GREY)
    ax.set(xlim=(-0.04 * reach, reach), ylim=(0, reach), aspect="equal")
    ax.set(xlabel="birth radius" + unit, ylabel="death radius" + unit)


def _diagram(ax: Axes, result: ll.Persistence, reach: float, unit: str = "") -> None:
    diagram_axes(ax, reach, unit)
    draw_diagram(ax, result.bars, reach)
    ax.legend(loc="lower right")


def one_coordinate(head: ll.Dataset, y: Array) -> Picture:
    """The pictures in the order of their true angle, and in the order of one coordinate."""
    every = len(y) // 10
    return image_rows(
        {"by angle": head.images[::every], "by Isomap": head.images[np.argsort(y)[::every]]},
        alt="Ten pictures of a head that turns steadily through a full circle. Below, ten in the "
        "order of one Isomap coordinate, which muddles views from the front and from behind.",
    )


def fold_or_tear(head: ll.Dataset, y: Array) -> Picture:
    """Two ways to give a loop one coordinate."""
    angle = head.labels["yaw"]
    figure, (fold, tear) = panels(2)
    for ax, values in [(fold, y), (tear, angle)]:
        ax.plot(angle, values, ".", color=BLUE)
        ax.set(xlabel="angle of the head (degrees)", xticks=range(0, 361, 90))
    level = y[len(y) // 12]
    fold.axhline(level, color=RED, linestyle="--", linewidth=1.5)
    fold.set(title="a fold: two poses, one number", ylabel="Isomap's coordinate")
    tear.plot(angle[[0, -1]], angle[[0, -1]], "o", color=RED, markersize=10)
    tear.set(title="a tear: neighbours at opposite ends", ylabel="the angle as a coordinate")
    return Picture(
        figure,
        "Isomap's coordinate rises and falls with the angle, so a level line meets it twice. The "
        "angle itself rises steadily, but its first and last points are as far apart as can be.",
    )


def house(points: Array, radii: Sequence[float]) -> Picture:
    """The five-point example at several radii."""
    figure, axes = panels(len(radii), height=3.8)
    for ax, radius in zip(axes, radii, strict=True):
        draw_complex(ax, points, radius)
        for number, (x, y) in enumerate(points):
            ax.annotate(str(number), (x + (0.5 if x > 0 else -1), y), va="center")
        marks.frame(ax, points, margin=0.12)
        bare(ax)
        ax.set_title(f"r = {radius}")
    return Picture(
        figure,
        "Five points shaped like a house. First only the roof is filled and the floor is "
        "separate; then the walls close an empty room; then the room is filled with triangles.",
    )


def head_loop(head: ll.Dataset, result: ll.Persistence, Y: Array) -> Picture:
    """The diagram of the pictures, and an embedding of them."""
    figure, (left, right) = panels(2, height=4.6)
    _diagram(left, result, 1.15 * result.bars[1].max())
    left.set_title(f"measured in {head.X.shape[1]:,} dimensions", pad=10)
    right.plot(*Y.T, ".", color=PALE)
    marks.frame(right, Y, margin=0.1)
    bare(right)
    right.set_title("Isomap, with two coordinates", pad=10)
    marks.thumbnails(right, Y, head.images, size=32)
    return Picture(
        figure,
        "In the diagram one loop stands far above the diagonal and the others lie close to it. "
        "In Isomap's embedding the pictures form a ring, in the order in which the head turns.",
    )


def loop_test(
    embeddings: Mapping[str, Array], scores: Mapping[str, float], head: ll.Dataset
) -> Picture:
    """Embeddings of the turning head, each with the score of its longest loop."""
    colouring = Colouring(head.labels["yaw"], "angle (degrees)", CYCLIC)
    figure, axes = panels(len(embeddings), height=3.6)
    for ax, (name, Y) in zip(axes, embeddings.items(), strict=True):
        ax.set(xlim=(-1, 1), ylim=(-1, 1), title=f"{name}\nloop score {scores[name]:.2f}")
        placed = marks.fitted(ax, Y)
        ax.plot(*placed.T, "o", color=GREY, markersize=7, zorder=0)
        colouring.scatter(ax, placed, size=7)
        bare(ax)
    colouring.key(axes[-1])
    return Picture(
        figure,
        "Three embeddings of the turning head, coloured by angle. Isomap with 12 neighbours gives "
        "a ring, PCA a ring squashed into a V, and Isomap with 4 neighbours an open line.",
    )


def earth(cities: ll.Persistence, uniform: ll.Persistence) -> Picture:
    """The diagrams of real cities and of points spread over the whole globe."""
    figure, axes = panels(2, height=4.4)
    for ax, result, title in zip(axes, [cities, uniform], ["cities", "random places"], strict=True):
        _diagram(ax, result, 6000, " (km)")
        ax.set_title(title, pad=10)
    return Picture(
        figure,
        "Both diagrams have a void that dies near 5,300 km. For random places it is born early "
        "and stands out. For cities it is born late, and a few loops last about as long.",
    )


def oceans(cities: ll.Dataset, result: ll.Persistence, radius: float) -> Picture:
    """The landmarks on a map, with the edges that join them at this radius."""
    points = cities.X[result.landmarks]
    joined = ll.pairwise_distances(points) <= 2 * radius
    pairs = np.argwhere(np.triu(joined, 1))
    along = np.linspace(0, 1, 12)[:, None]
    paths = (1 - along) * points[pairs[:, :1]] + along * points[pairs[:, 1:]]
    x, y, z = np.moveaxis(paths, -1, 0)
    places = np.degrees(np.stack([np.arctan2(y, x), np.arctan2(z, np.hypot(x, y))], axis=-1))
    on_map = np.abs(np.diff(places[..., 0])) < 180  # The other steps cross the map's edge.

    figure, (ax,) = panels(height=4.6)
    ax.plot(*ll.datasets.coastline().T, color=GREY, linewidth=0.6)
    marks.segments(ax, places[:, :-1][on_map], places[:, 1:][on_map], color=SKY, linewidth=0.5)
    where = [cities.labels[name][result.landmarks] for name in ("longitude", "latitude")]
    ax.plot(*where, "o", color=INK, markersize=3)
    ax.set(xlim=(-180, 180), ylim=(-60, 88), aspect="equal", title=f"r = {radius:,} km")
    ax.set(xlabel="longitude (degrees)", ylabel="latitude (degrees)")
    return Picture(
        figure,
        "A world map on which nearby cities are joined by edges. The edges cover the continents, "
        "and close round an empty stretch of the North Atlantic.",
    )


def false_loop(roll: ll.Dataset, result: ll.Persistence) -> Picture:
    """The swiss roll end on, with balls that just bridge its layers, and its diagram."""
    figure, (left, right) = panels(2, height=4.2)
    seen = roll.X[:, [0, 2]]
    left.plot(*seen.T, ".", color=BLUE, markersize=3)
    inner = seen[np.argmin(roll.labels["along"])]
    outer = inner * (1 + 2 * np.pi / np.linalg.norm(inner))
    for centre in (inner, outer):
        left.add_patch(PathPatch(Path.circle(tuple(centre), np.pi), color=ORANGE, alpha=0.5))
    marks.frame(left, seen, margin=0.15)
    left.set(xlabel="x", ylabel="z", title="the roll, end on")
    _diagram(right, result, 7)
    return Picture(
        figure,
        "Two balls touch across the gap between layers of a spiral. In the diagram, a loop born "
        "at a radius of about 3 stands well clear of the rest.",
    )
