"""A small orthographic renderer: triangles in, grey pictures out.

The camera looks down the z axis from +z, with x to the right and y up. Arrays hold one column a
vertex or triangle, which keeps each coordinate contiguous in memory. A stack of vertex arrays is
one mesh in several poses.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from lecture_lib.support.arrays import Indices

Floats = NDArray[np.floating]

AMBIENT = 0.12  # the brightness of a surface that faces away from the light


def vertex_normals(vertices: Floats, triangles: Indices) -> Floats:
    """Unit normals: at each vertex, the area-weighted mean over the triangles that meet there."""
    a, b, c = (_columns(vertices, corner) for corner in triangles)
    areas = np.tile(np.cross(b - a, c - a, axis=-2), 3).reshape(-1, triangles.size)
    sums = np.reshape([np.bincount(triangles.ravel(), part) for part in areas], vertices.shape)
    return sums / np.linalg.norm(sums, axis=-2, keepdims=True)


def lambert(normals: Floats, towards_light: Floats) -> Floats:
    """A matt surface's brightness: the cosine of the angle at which the light arrives."""
    cosines = (towards_light[..., None, :] @ normals)[..., 0, :]
    return AMBIENT + (1 - AMBIENT) * np.clip(cosines, 0, 1)


def rasterise(vertices: Floats, triangles: Indices, brightness: Floats, size: int) -> Floats:
    """Draw −1 ≤ x, y ≤ 1 as a size × size picture for each pose, with 0 where there is nothing.

    Triangles are cut into horizontal spans, spans into samples, and the nearest sample wins.
    """
    side = 2 * size  # a pixel averages 2 × 2 samples, so that edges move smoothly with the pose
    x, y, depth = vertices.swapaxes(0, 1)
    points = np.array([(1 - y) * size - 0.5, (1 + x) * size - 0.5, depth, brightness], np.float32)

    rows, one, other = _spans(points, triangles, side)
    left, right = np.minimum(one[0], other[0]), np.maximum(one[0], other[0])
    span, columns = _ranges(_next_sample(left, side), _next_sample(right, side))
    depth, shade = _interpolate(_columns(one, span), _columns(other, span), columns)
    sample = rows.take(span) * side + columns

    pictures = np.zeros((len(vertices), side, side))
    nearest = np.full(pictures.size, -np.inf, dtype=np.float32)
    np.maximum.at(nearest, sample, depth)
    visible = depth == nearest.take(sample)
    pictures.put(sample[visible], shade[visible])
    upper, lower = pictures[:, ::2], pictures[:, 1::2]
    return (upper[..., ::2] + upper[..., 1::2] + lower[..., ::2] + lower[..., 1::2]) / 4


def _spans(points: Floats, triangles: Indices, side: int) -> tuple[Indices, Floats, Floats]:
    """Where rows of samples cross triangles: the row, counted through all poses, and both ends."""
    _, n_poses, n_vertices = points.shape
    # A triangle faces the camera if its corners run anticlockwise; the others are hidden.
    (ya, xa), (yb, xb), (yc, xc) = (_columns(points[:2], corner) for corner in triangles)
    pose, facing = np.nonzero((xb - xa) * (yc - ya) < (xc - xa) * (yb - ya))
    # With the vertices numbered from the top, sorting a triangle's corners is a min and a max.
    order = (points[0].argsort() + n_vertices * np.arange(n_poses)[:, None]).ravel()
    rank = np.empty_like(order)
    rank[order] = np.arange(len(order))
    points = _columns(points.reshape(4, -1), order)
    corners = _columns(rank, _columns(triangles, facing) + n_vertices * pose)
    top, bottom = corners.min(axis=0), corners.max(axis=0)
    middle = corners.sum(axis=0) - top - bottom

    below = _next_sample(points[0], side)
    triangle, rows = _ranges(below.take(top), below.take(bottom))
    pose, top, middle, bottom = (each.take(triangle) for each in (pose, top, middle, bottom))
    # A row crosses the long side, and a short one from the middle corner to the top or bottom.
    tip = bottom + (top - bottom) * (rows < below.take(middle))
    top, middle, bottom, tip = (_columns(points, i) for i in (top, middle, bottom, tip))
    return pose * side + rows, _interpolate(top, bottom, rows), _interpolate(middle, tip, rows)


def _columns(array: NDArray[Any], indices: Indices) -> NDArray[Any]:
    return array.take(indices, axis=-1, mode="wrap")  # the quickest mode; no index needs it


def _next_sample(position: Floats, side: int) -> Indices:
    return np.ceil(position).clip(0, side).astype(np.intp)


def _ranges(first: Indices, stop: Indices) -> tuple[Indices, Indices]:
    """Every pair (i, k) with first[i] ≤ k < stop[i]."""
    ends = (stop - first).cumsum()
    owner = np.bincount(ends, minlength=1).cumsum()[:-1]  # As np.repeat would give, but quicker.
    return owner, np.arange(len(owner)) + (stop - ends).take(owner)


def _interpolate(start: Floats, end: Floats, position: Indices) -> Floats:
    """The other coordinates of each segment, where its first coordinate equals `position`."""
    fraction = (position.astype(np.float32) - start[0]) / (end[0] - start[0])
    return start[1:] + fraction * (end[1:] - start[1:])
