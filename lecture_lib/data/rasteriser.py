"""A small orthographic renderer: triangles in, a grey picture out.

The camera looks down the z axis from +z, with x to the right and y up. Arrays hold one column a
vertex or triangle, which keeps each coordinate contiguous in memory.
"""

import numpy as np
from numpy.typing import NDArray

from lecture_lib.support.arrays import Indices

Floats = NDArray[np.floating]

AMBIENT = 0.12  # the brightness of a surface that faces away from the light


def vertex_normals(vertices: Floats, triangles: Indices) -> Floats:
    """Unit normals: at each vertex, the area-weighted mean over the triangles that meet there."""
    a, b, c = (vertices.take(corner, axis=1) for corner in triangles)
    areas = np.cross(b - a, c - a, axis=0)
    sums = np.array([np.bincount(triangles.ravel(), np.tile(part, 3)) for part in areas])
    return sums / np.linalg.norm(sums, axis=0)


def lambert(normals: Floats, towards_light: Floats) -> Floats:
    """A matt surface's brightness: the cosine of the angle at which the light arrives."""
    return AMBIENT + (1 - AMBIENT) * np.clip(towards_light @ normals, 0, 1)


def rasterise(vertices: Floats, triangles: Indices, brightness: Floats, size: int) -> Floats:
    """Draw what lies in −1 ≤ x, y ≤ 1 as a size × size picture, with 0 where there is nothing.

    Triangles are cut into horizontal spans, spans into samples, and the nearest sample wins.
    """
    side = 2 * size  # a pixel averages 2 × 2 samples, so that edges move smoothly with the pose
    x, y, depth = vertices
    column, row = (1 + x) * side / 2 - 0.5, (1 - y) * side / 2 - 0.5
    points = np.array([row, column, depth, brightness], dtype=np.float32)

    rows, one, other = _spans(points, _facing_camera(x, y, triangles), side)
    left, right = np.minimum(one[0], other[0]), np.maximum(one[0], other[0])
    span, columns = _whole_numbers_between(left, right, side)
    depth, shade = _interpolate(one.take(span, axis=1), other.take(span, axis=1), columns)
    sample = rows[span] * side + columns

    nearest = np.full(side * side, -np.inf, dtype=np.float32)
    np.maximum.at(nearest, sample, depth)
    visible = depth == nearest[sample]
    picture = np.zeros((side, side))
    picture.put(sample[visible], shade[visible])
    return (picture[::2, ::2] + picture[::2, 1::2] + picture[1::2, ::2] + picture[1::2, 1::2]) / 4


def _facing_camera(x: Floats, y: Floats, triangles: Indices) -> Indices:
    """The triangles whose corners run anticlockwise in the picture; the others are hidden."""
    (xa, xb, xc), (ya, yb, yc) = x[triangles], y[triangles]
    return triangles.compress((xb - xa) * (yc - ya) > (xc - xa) * (yb - ya), axis=1)


def _spans(points: Floats, triangles: Indices, side: int) -> tuple[Indices, Floats, Floats]:
    """Where each row of samples crosses each triangle: the row, and the span's two ends."""
    # With the vertices numbered from the top, sorting a triangle's corners is a min and a max.
    order = points[0].argsort()
    rank = np.empty_like(order)
    rank[order] = np.arange(len(order))
    points, corners = points.take(order, axis=1), rank[triangles]
    top, bottom = corners.min(axis=0), corners.max(axis=0)
    middle = corners.sum(axis=0) - top - bottom

    triangle, rows = _whole_numbers_between(points[0][top], points[0][bottom], side)
    top, middle, bottom = top[triangle], middle[triangle], bottom[triangle]
    # A row crosses the long side, and a short one from the middle corner to the top or bottom.
    tip = bottom + (top - bottom) * (rows < points[0][middle])
    top, middle, bottom, tip = (points.take(i, axis=1) for i in (top, middle, bottom, tip))
    return rows, _interpolate(top, bottom, rows), _interpolate(middle, tip, rows)


def _whole_numbers_between(low: Floats, high: Floats, side: int) -> tuple[Indices, Indices]:
    """Every pair (i, k) with low[i] ≤ k < high[i] and 0 ≤ k < side."""
    first, stop = np.ceil([low, high]).clip(0, side).astype(np.intp)
    ends = (stop - first).cumsum()
    owner = np.bincount(ends, minlength=1).cumsum()[:-1]  # As np.repeat would give, but quicker.
    return owner, np.arange(len(owner)) + (stop - ends)[owner]


def _interpolate(start: Floats, end: Floats, position: Indices) -> Floats:
    """The other coordinates of each segment, where its first coordinate equals `position`."""
    fraction = (position.astype(np.float32) - start[0]) / (end[0] - start[0])
    return start[1:] + fraction * (end[1:] - start[1:])
