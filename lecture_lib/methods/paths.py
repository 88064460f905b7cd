"""Shortest paths between all the vertices of a graph.

A path from v starts with one of v's exits. So if the paths among the later vertices are known,
v's row of the table is the least, over its exits, of the exit's length plus the row it leads to.
"""

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import csr_array, eye_array, sparray
from scipy.sparse.csgraph import connected_components, dijkstra
from scipy.sparse.linalg import spilu

from lecture_lib.support.arrays import Array, Indices, blocks, unbuffered
from lecture_lib.support.checks import USE_LANDMARKS, as_graph
from lecture_lib.support.memory import require_memory
from lecture_lib.support.progress import progress, running_clock

Exits = list[tuple[Indices, Array]]  # For each vertex: where they lead, and a column of lengths.


def shortest_paths(graph: sparray | ArrayLike) -> Array:
    """The n × n lengths of the shortest paths, with infinity where there is none.

    Edges run both ways. In a sparse graph every stored entry is an edge, even a 0; in a
    dense one, 0 and infinity both mean no edge.
    """
    edges = as_graph(graph)
    n = edges.shape[0]
    require_room_for_paths(n)
    # Short cuts multiply on a wide graph, but there the paths have few edges.
    wide = n > 400 and ring_sizes(edges).max() ** 3 > 60.0 * n * n
    turn, paths = _by_repeated_sweeps(edges) if wide else _by_elimination(edges)
    return _in_vertex_order(paths, turn)


def require_room_for_paths(n: int, spare: int = 0) -> None:
    """Refuse unless two n × n arrays fit, with `spare` numbers more."""
    require_memory(2 * n * n + spare, f"Finding all paths between {n:,} points", USE_LANDMARKS)


def _by_elimination(edges: csr_array) -> tuple[Indices, Array]:
    """Take the vertices out one by one, leaving short cuts. Then a single sweep is enough."""
    n, turn = edges.shape[0], elimination_turns(edges)
    paths, exits = _direct_paths(edges, turn), []
    cells, row_starts = paths.ravel(), n * np.arange(n)[:, None]  # Flat indexing is quicker.
    for v in progress(range(n), "Shortest paths, 1 of 2"):
        later = np.isfinite(paths[v, v + 1 :]).nonzero()[0] + (v + 1)
        lengths = paths[v][later]
        if len(later) > 20:  # An exit that a detour through another beats is on no shortest path.
            near = lengths.argsort()[:32]
            detours = cells.take(row_starts.take(later[near], 0) + later) + lengths[near][:, None]
            useful = np.minimum.reduce(detours) >= lengths
            later, lengths = later[useful], lengths[useful]
        among, column = row_starts.take(later, 0) + later, lengths[:, None]
        np.minimum.at(cells, among.ravel(), (column + lengths).ravel())
        exits.append((later, column))
        if (n - v) ** 2 < 7000 + 2 * len(later) ** 2:
            break
    core = paths[len(exits) :, len(exits) :].copy()
    for row in core:  # So few vertices are quicker by Floyd and Warshall's method.
        np.minimum(core, row[:, None] + row, out=core)
    paths[len(exits) :, len(exits) :] = core
    _sweep(paths, exits, "Shortest paths, 2 of 2")
    return turn, paths


def _by_repeated_sweeps(edges: csr_array) -> tuple[Indices, Array]:
    """With a vertex's own edges as its exits, sweep out from the centre until nothing improves."""
    hubs = np.argsort(np.diff(edges.indptr))[-10:]
    remoteness = dijkstra(edges, directed=False, indices=hubs).sum(axis=0)
    turn = np.argsort(np.argsort(-remoteness))
    paths = _direct_paths(edges, turn)
    exits, before = [], np.empty_like(paths)
    for v, row in enumerate(paths):
        ends = np.isfinite(row).nonzero()[0]
        ends = ends[ends != v]
        exits.append((ends, row[ends][:, None]))
    with running_clock("Shortest paths", 10 * paths.size):
        while True:
            np.multiply(paths, 1 - 1e-14, out=before)  # There and back may round differently.
            _sweep(paths, exits, "This sweep")
            if all((paths[rows] >= before[rows]).all() for rows in blocks(*paths.shape)):
                return turn, paths


@unbuffered()
def _sweep(paths: Array, exits: Exits, label: str) -> None:
    """From the last vertex to the first, fill in its paths to the later ones."""
    for v in progress(range(len(exits))[::-1], label):
        neighbors, lengths = exits[v]
        routes = paths[neighbors, v + 1 :]
        routes += lengths
        paths[v + 1 :, v] = np.minimum.reduce(routes, out=paths[v, v + 1 :], initial=np.inf)


def _direct_paths(edges: csr_array, turn: Indices) -> Array:
    """The table of the edges alone, with the vertices renumbered by their turns."""
    n, paths = len(turn), np.full(edges.shape, np.inf)
    starts, ends = np.repeat(turn, np.diff(edges.indptr)), turn[edges.indices]
    for cells in starts * n + ends, ends * n + starts:
        np.minimum.at(paths.ravel(), cells, edges.data)
    np.fill_diagonal(paths, 0)
    return paths


def _in_vertex_order(paths: Array, turn: Indices) -> Array:
    """Undo the renumbering in place: each row that moves makes room for the next."""
    waiting, source = set(range(len(turn))), turn.tolist()
    while waiting:
        vertex = first = waiting.pop()
        saved = paths[first].copy()
        while source[vertex] != first:
            paths[source[vertex]].take(turn, out=paths[vertex], mode="wrap")
            waiting.remove(vertex := source[vertex])
        paths[vertex] = saved[turn]
    return paths


def ring_sizes(graph: csr_array) -> Array:
    """How many vertices lie 0, 1, 2, ... edges from the first of their piece."""
    firsts = np.unique(connected_components(graph, directed=False)[1], return_index=True)[1]
    hops = dijkstra(graph, directed=False, indices=firsts, unweighted=True, min_only=True)
    return np.bincount(hops.astype(np.intp)).astype(float)


def elimination_turns(graph: csr_array) -> Indices:
    """Each vertex's turn in a minimum-degree order, which keeps the short cuts few."""
    n = graph.shape[0]
    pattern = csr_array((np.ones(graph.nnz), graph.indices, graph.indptr), shape=(n, n))
    # scipy offers this order only as part of a factorisation, so ask for one that keeps nothing.
    factor = spilu(
        (pattern + n * eye_array(n, format="csr")).T, drop_tol=1, fill_factor=1, panel_size=1,
        permc_spec="MMD_AT_PLUS_A", diag_pivot_thresh=0, options={"SymmetricMode": True},
    )  # fmt: skip
    return factor.perm_c.astype(np.intp)
