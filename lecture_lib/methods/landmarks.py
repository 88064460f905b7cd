"""Mapping many points by their distances to a few."""

from collections.abc import Callable

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from lecture_lib.methods.centering import center
from lecture_lib.methods.mds import classical_mds, without_noise
from lecture_lib.methods.neighbors import Cloud
from lecture_lib.support.arrays import TIE, Array, Indices, blocks
from lecture_lib.support.progress import progress


def spread_out(points: Array, count: int, measure: Callable[[int], Array]) -> tuple[Indices, float]:
    """Points each as far as can be from those before, and how far the farthest other one is.

    The first is the farthest from the mean. `measure(i)` gives the distances from point i.
    """
    chosen, remoteness = np.empty(count, np.intp), np.linalg.norm(center(points)[0], axis=1)
    for i in progress(range(count), "Landmarks"):
        chosen[i] = np.argmax(remoteness >= (1 - TIE) * remoteness.max())
        remoteness = np.minimum(remoteness if i else np.inf, measure(chosen[i]))
    return chosen, float(remoteness.max())


def landmark_paths(cloud: Cloud, graph: csr_array, count: int) -> tuple[Indices, Array]:
    """Landmarks spread out along the graph, and their paths to every row."""
    paths = np.empty((count, graph.shape[0]))
    unfilled = iter(paths)

    def measure(point: int) -> Array:
        row = next(unfilled)
        row[:] = dijkstra(graph, indices=cloud.first_row[point])
        return row[cloud.first_row]

    return cloud.first_row[spread_out(cloud.points, count, measure)[0]], paths


def landmark_mds(paths: Array, landmarks: Indices, n_components: int) -> tuple[Array, Array]:
    """Map the landmarks, place every row by its distances to them, and turn to principal axes."""
    locate = locator(classical_mds(paths[:, landmarks], n_components).embedding)
    Y, _ = center(np.vstack([paths[:, run].T ** 2 @ locate for run in blocks(*paths.T.shape)]))
    directions, lengths, _ = np.linalg.svd(Y, full_matrices=False)
    eigenvalues = without_noise(lengths**2, len(Y))
    return directions * np.sqrt(eigenvalues), eigenvalues


def locator(anchors: Array) -> Array:
    """The matrix that turns squared distances to the anchors into a position, up to a shift."""
    return -0.5 * np.linalg.pinv(center(anchors)[0], rtol=1e-10).T
