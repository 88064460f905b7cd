"""Isomap: classical MDS on distances measured along the data."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import csr_array

from lecture_lib.methods.connectivity import require_one_piece
from lecture_lib.methods.landmarks import landmark_mds, landmark_paths, locator
from lecture_lib.methods.mds import classical_mds
from lecture_lib.methods.neighbors import Cloud, neighbor_graph
from lecture_lib.methods.paths import require_room_for_paths, shortest_paths
from lecture_lib.methods.quality import unexplained_share
from lecture_lib.support.arrays import Array, Indices, blocks, first_few, summary
from lecture_lib.support.checks import as_new_points, check_count
from lecture_lib.support.memory import require_memory
from lecture_lib.support.progress import progress


@dataclass(frozen=True, eq=False, repr=False)
class Isomap:
    """A map whose straight distances follow the shortest paths through `graph`."""

    embedding: Array  # n × d
    eigenvalues: Array
    graph: csr_array  # n × n edge lengths.
    geodesics: Array  # From each landmark to each row: n × n without landmarks.
    landmarks: Indices  # Row numbers; all of them without landmarks.
    n_neighbors: int
    _cloud: Cloud

    @cached_property
    def residual_variance(self) -> Array:
        """1 − r² between geodesic and map distances, on the first 1, 2, ..., d axes."""
        maps = (self.embedding[:, : d + 1] for d in range(self.embedding.shape[1]))
        return np.array([unexplained_share(self.geodesics, Y, self.landmarks) for Y in maps])

    def transform(self, X: ArrayLike) -> Array:
        """Place new rows by their paths, through their nearest neighbours, to the landmarks."""
        X = as_new_points(X, self._cloud.points.shape[1])
        steps, nearest = self._cloud.neighbors(self.n_neighbors, X)
        nearest = self._cloud.first_row[nearest]
        locate = locator(self.embedding[self.landmarks])
        Y = np.empty((len(X), self.embedding.shape[1]))
        full = np.array_equal(self.landmarks, np.arange(len(self.embedding)))
        to_landmarks = self.geodesics if full else self.geodesics.T  # Rows are quicker to fetch.
        for rows in progress(blocks(len(X), self.n_neighbors * len(locate)), "Placing"):
            routes = to_landmarks[nearest[rows]]
            paths = (routes + steps[rows, :, None]).min(axis=1)
            Y[rows] = self.embedding[nearest[rows, 0]] + (paths**2 - routes[:, 0] ** 2) @ locate
        return Y

    def __repr__(self) -> str:
        return summary("Isomap", self.embedding, f"eigenvalues {first_few(self.eigenvalues)}")


def isomap(
    X: ArrayLike, n_components: int = 2, *,
    n_neighbors: int = 10, n_landmarks: int | None = None,
) -> Isomap:  # fmt: skip
    """Unroll the data, keeping the distances measured along it."""
    cloud = checked_cloud(X, n_components, n_landmarks)
    graph = neighbor_graph(cloud, n_neighbors)  # 1. Join near neighbours.
    require_one_piece(cloud, graph)
    if n_landmarks is None:
        landmarks = np.arange(graph.shape[0])
        geodesics = shortest_paths(graph)  # 2. Measure along the graph.
        mds = classical_mds(geodesics, n_components, check_input=False)  # 3. Draw the map.
        Y, eigenvalues = mds.embedding, mds.eigenvalues
    else:  # The same, with paths from a few points only.
        landmarks, geodesics = landmark_paths(cloud, graph, n_landmarks)
        Y, eigenvalues = landmark_mds(geodesics, landmarks, n_components)
    Y = cloud.oriented(Y[cloud.first_row])
    return Isomap(Y, eigenvalues, graph, geodesics, landmarks, n_neighbors, cloud)


def checked_cloud(X: ArrayLike, n_components: int, n_landmarks: int | None) -> Cloud:
    """X as a Cloud, once it is plain that the job makes sense and will fit in memory."""
    cloud = Cloud(X, keep_table=False)  # That would be a third n × n array.
    n, d = len(cloud.point_of_row), cloud.check_count("n_components", n_components)
    if n_landmarks is None:
        require_room_for_paths(n, spare=min(n * n, 2**24))  # For the graph, threads and buffers.
    else:
        reason = f"X has {len(cloud)} distinct rows"
        m = check_count("n_landmarks", n_landmarks, len(cloud), reason, smallest=d + 1)
        job = f"Finding paths from {m:,} landmarks to {n:,} points"
        require_memory(m * n + 3 * m * m, job, "Use fewer landmarks.")
    return cloud
