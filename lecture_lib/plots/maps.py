"""Geography on flat axes: coastlines, cities, and names that keep out of each other's way."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection, PolyCollection
from matplotlib.path import Path
from matplotlib.textpath import TextPath
from matplotlib.transforms import Affine2D
from numpy.typing import ArrayLike

from lecture_lib.data import datasets
from lecture_lib.data.shipped import EARTH_RADIUS_KM
from lecture_lib.plots import marks
from lecture_lib.plots.style import BLUE, INK, literal
from lecture_lib.support.arrays import Array

COAST, LAND = "#A9B4BC", "#F1EFE8"
KM_PER_MILE = 1.609344
GAP = 3.5  # points between a dot's centre and its name
SIDES = np.array([(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)])


def project(positions: Array, centre: ArrayLike) -> Array:
    """From (longitude, latitude) to a map that keeps every distance and bearing from `centre`.

    Degrees go in, and Earth radii come out. This is the azimuthal equidistant projection.
    """
    longitude, latitude = np.radians(positions).T
    middle, tilt = np.radians(np.asarray(centre))
    east = np.cos(latitude) * np.sin(longitude - middle)
    outward = np.cos(latitude) * np.cos(longitude - middle)
    north = np.cos(tilt) * np.sin(latitude) - np.sin(tilt) * outward
    up = np.sin(tilt) * np.sin(latitude) + np.cos(tilt) * outward
    angle = np.arctan2(np.hypot(east, north), up)
    return np.column_stack([east, north]) / np.sinc(angle / np.pi)[:, None]


@dataclass(frozen=True, eq=False)
class Region:
    """Where the cities of a distance table really are, in the table's order and unit."""

    places: Array
    coast: Array

    def backdrop(self, ax: Axes, margin: float = 0.1) -> None:
        """Fill the axes with the land around the cities. This settles the figure's layout."""
        ax.set_axis_off()
        settle(ax)
        box = ax.get_position()
        ax.set_position((box.x0, 0.01, box.width, box.y1 - 0.01))  # no labels need room below
        low, high = self.places.min(axis=0), self.places.max(axis=0)
        needed = high - low + 2 * margin * (high - low).max()
        reach = ax.bbox.size * (needed / ax.bbox.size).max() / 2
        marks.frame(ax, (low + high) / 2 + np.array([-reach, reach]), margin=0)
        breaks = np.flatnonzero(np.isnan(self.coast[:, 0]))
        shores = [shore[1:] for shore in np.split(self.coast, breaks)]
        ax.add_collection(PolyCollection(shores, facecolors=LAND, zorder=0), autolim=False)
        ax.plot(*self.coast.T, color=COAST, linewidth=0.7, zorder=0)


def europe() -> Region:
    """The cities of `european_roads()`, in km."""
    return _region("eurodist", EARTH_RADIUS_KM)


def usa() -> Region:
    """The cities of `us_cities()`, in miles."""
    return _region("us", EARTH_RADIUS_KM / KM_PER_MILE)


def _region(table: str, radius: float) -> Region:
    labels = datasets.world_cities().labels
    positions = np.column_stack([labels["longitude"], labels["latitude"]])[labels["table"] == table]
    centre = positions.mean(axis=0)
    return Region(
        radius * project(positions, centre), radius * project(datasets.coastline(), centre)
    )


def named_points(
    ax: Axes, Y: Array, names: Sequence[str], size: float = 10, avoid: ArrayLike = ()
) -> None:
    """Dots, each with its name on the side where it covers least, and clear of the points `avoid`.

    The figure must be laid out already (see `settle`), because the room is measured on the page.
    """
    ax.plot(*Y.T, "o", color=BLUE, markersize=5, zorder=3)
    per_pixel = 72 / ax.figure.dpi
    dots = ax.transData.transform(Y) * per_pixel
    halves = np.array([(_outline(name, size)[1] / 2 + 1, 0.55 * size) for name in names])
    others = ax.transData.transform(np.reshape(avoid, (-1, 2))) * per_pixel
    spots = _free_spots(dots, halves, others, ax.bbox.get_points() * per_pixel)
    nearest = np.clip(dots, spots - halves, spots + halves)
    far = np.linalg.norm(nearest - dots, axis=1) > 2 * GAP
    to_data = ax.transData.inverted()
    marks.segments(ax, Y[far], to_data.transform(nearest / per_pixel)[far], color=BLUE)
    lettering(ax, to_data.transform(spots / per_pixel), names, size)


def _free_spots(dots: Array, halves: Array, others: Array, corners: Array) -> Array:
    """A centre beside each dot for a box of that half-width and half-height. All in points."""
    n = len(dots)
    reach = halves[:, None] + GAP * np.array([[1], [3], [5]])
    options = dots[:, None] + (reach[:, :, None] * SIDES).reshape(n, -1, 2)
    centres = np.vstack([dots, options[:, 0], others])  # everything that is in the way
    extents = np.vstack([np.full_like(dots, GAP), 0 * halves, np.ones_like(others)])
    for i in np.tile(np.arange(n), 3):  # later rounds make way for the names placed since
        extents[n + i] = 0
        low, high = options[i] - halves[i], options[i] + halves[i]
        shared = np.minimum(high[:, None], centres + extents) - np.maximum(
            low[:, None], centres - extents
        )
        covered = np.maximum(shared, 0).prod(axis=2).sum(axis=1)
        outside = np.maximum(np.maximum(corners[0] - low, high - corners[1]), 0).sum(axis=1)
        best = np.argmin(3 * covered + 30 * outside + np.arange(len(low)))  # near spots come first
        centres[n + i], extents[n + i] = options[i, best], halves[i]
    return centres[n : 2 * n]


def settle(*axes: Axes) -> None:
    """Lay the figure out for good, keeping room for a title above each of these axes."""
    figure = axes[0].get_figure(root=True)
    assert figure is not None
    for ax in axes:
        ax.set_title(ax.get_title() or "Title")
    figure.draw_without_rendering()
    figure.set_layout_engine("none")


def lettering(ax: Axes, places: ArrayLike, texts: Sequence[str], size: float = 10) -> None:
    """Many short texts, centred on their places, as one artist: far quicker than one for each."""
    letters = PathCollection(
        [_outline(text, size)[0] for text in texts],
        offsets=np.asarray(places),
        offset_transform=ax.transData,
        transform=Affine2D().scale(1 / 72) + ax.figure.dpi_scale_trans,
        facecolors=INK,
        linewidths=0,
        zorder=4,
    )
    letters.set_snap(False)
    ax.add_collection(letters, autolim=False)


@lru_cache(maxsize=1024)
def _outline(text: str, size: float) -> tuple[Path, float]:
    """The text's shape about its own centre, and its width, in points."""
    path = TextPath((0, 0), literal(text).strip() or "?", size=size)
    width = float(np.asarray(path.vertices)[:, 0].max())
    return path.transformed(Affine2D().translate(-width / 2, -0.33 * size)), width
