"""Shortest paths between all the vertices of a graph."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import csr_array, sparray
from scipy.sparse.csgraph import connected_components, dijkstra

from lecture_lib.methods.elimination import by_elimination
from lecture_lib.methods.sweeps import by_repeated_sweeps
from lecture_lib.support.arrays import Array, Indices
from lecture_lib.support.checks import USE_LANDMARKS, as_graph
from lecture_lib.support.memory import require_memory


def shortest_paths(graph: sparray | ArrayLike) -> Array:
    """The n × n lengths of the shortest paths, with infinity where there is none.

    Edges run both ways. In a sparse graph every stored entry is an edge, even a 0; in a
    dense one, 0 and infinity both mean no edge.
    """
    edges = as_graph(graph)
    n = edges.shape[0]
    require_room_for_paths(n, spare=8 * edges.nnz)
    # Short cuts multiply on a wide graph, but there the paths have few edges.
    wide = n > 400 and ring_sizes(edges).max() ** 3 > 60.0 * n * n
    turn, paths = by_repeated_sweeps(edges) if wide else by_elimination(edges)
    return _in_vertex_order(paths, turn)


def require_room_for_paths(n: int, spare: int = 0) -> None:
    """Refuse unless two n × n arrays fit, with `spare` numbers more."""
    require_memory(2 * n * n + spare, f"Finding all paths between {n:,} points", USE_LANDMARKS)


def ring_sizes(graph: csr_array) -> Array:
    """How many vertices lie 0, 1, 2, ... edges from the first of their piece."""
    firsts = np.unique(connected_components(graph, directed=False)[1], return_index=True)[1]
    hops = dijkstra(graph, directed=False, indices=firsts, unweighted=True, min_only=True)
    return np.bincount(hops.astype(np.intp)).astype(float)


def _in_vertex_order(paths: Array, turn: Indices) -> Array:
    """Undo the renumbering in place: each row that moves makes room for the next."""
    waiting, source = set(range(len(turn))), turn.tolist()
    while waiting:
        vertex = first = waiting.pop()
        saved = paths[first].copy()
        while source[vertex] != first:
            row = paths[source[vertex]].copy()  # Fetched in order, it arrives sooner.
            row.take(turn, out=paths[vertex], mode="wrap")
            waiting.remove(vertex := source[vertex])
        paths[vertex] = saved[turn]
    return paths
