"""Shortest paths through a graph."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import coo_array, csr_array, eye_array, issparse, sparray
from scipy.sparse.csgraph import dijkstra
from scipy.sparse.linalg import spilu

from lecture_lib.methods.neighbors import undirected_graph
from lecture_lib.support.arrays import Array, Indices, blocks, mirrored_tiles, unbuffered
from lecture_lib.support.checks import USE_LANDMARKS
from lecture_lib.support.memory import require_memory
from lecture_lib.support.progress import progress


def shortest_paths(graph: sparray | ArrayLike) -> Array:
    """The n × n lengths of the shortest paths, with infinity where there is none.

    Edges run both ways. In a sparse graph every stored entry is an edge, even a 0; in a
    dense one, 0 and infinity both mean no edge.
    """
    graph = _as_graph(graph)
    n = graph.shape[0]
    require_room_for_paths(n)
    paths = None
    if n > 150:  # Dijkstra's algorithm always works; on larger graphs the others are quicker.
        paths = _by_elimination(graph)
        paths = _by_sweeping(graph) if paths is None else paths
    return _by_dijkstra(graph) if paths is None else paths


def require_room_for_paths(n: int, spare: int = 0) -> None:
    """Refuse unless two n × n arrays fit, the paths and the map's, with `spare` numbers more."""
    require_memory(2 * n * n + spare, f"Finding all paths between {n:,} points", USE_LANDMARKS)


def _as_graph(graph: sparray | ArrayLike) -> csr_array:
    edges = coo_array(graph if issparse(graph) else np.asarray(graph, dtype=float))
    if edges.ndim != 2 or edges.shape[0] != edges.shape[1]:
        raise ValueError(
            f"graph must be n × n, but its shape is {edges.shape}. "
            "To make one from data, use neighbor_graph(X, n_neighbors)."
        )
    if not (valid := edges.data >= 0).all():
        bad = valid.argmin()
        raise ValueError(
            f"graph has {edges.data[bad]} at row {edges.row[bad]}, column {edges.col[bad]}. "
            "Give every edge a length of 0 or more."
        )
    real = (edges.row != edges.col) & (edges.data < np.inf)
    lengths = edges.data[real].astype(float)
    return undirected_graph(edges.shape[0], edges.row[real], edges.col[real], lengths)


def _by_dijkstra(graph: csr_array) -> Array:
    n = graph.shape[0]
    paths = np.empty((n, n))
    for rows in progress(blocks(n, n, cells=2**19), "Shortest paths"):
        paths[rows] = dijkstra(graph, indices=np.arange(n)[rows])
    for tile, mirror in mirrored_tiles(paths):  # There and back may round differently.
        tile[:] = mirror[:] = np.minimum(tile, mirror)
    return paths


def _by_elimination(graph: csr_array) -> Array | None:
    """Take the vertices out one by one, leaving short cuts; then put them back in reverse.

    Gives up if the short cuts multiply, as they do on data of many dimensions.
    """
    n, turn = graph.shape[0], elimination_turns(graph)
    paths = _direct_paths(graph, turn)
    cells, exits = paths.ravel(), []
    for v in progress(range(n), "Shortest paths, 1 of 2"):
        later = np.isfinite(paths[v, v + 1 :]).nonzero()[0] + (v + 1)
        lengths = paths[v][later]
        if len(later) > 16:
            if len(later) ** 3 > 12 * n * n:
                return None
            # An edge that a detour through another neighbour beats is on no shortest path.
            detours = cells.take((n * later)[:, None] + later) + lengths[:, None]
            useful = detours.min(axis=0) >= lengths
            later, lengths = later[useful], lengths[useful]
        among, lengths = (n * later)[:, None] + later, lengths[:, None]
        cells[among] = np.minimum(cells.take(among), lengths + lengths.T)
        exits.append((later, lengths))
    _sweep(paths, exits, "Shortest paths, 2 of 2")
    return _in_vertex_order(paths, turn)


def _by_sweeping(graph: csr_array) -> Array | None:
    """Improve every path until none improves. Gives up if paths have too many edges for that."""
    from_center = dijkstra(graph, indices=np.diff(graph.indptr).argmax())
    if np.isinf(from_center).any():
        return None
    order = np.argsort(-from_center)
    turn, cuts = np.argsort(order), graph.indptr[1:-1]
    edges = list(zip(np.split(turn[graph.indices], cuts), np.split(graph.data, cuts), strict=True))
    exits = [(edges[v][0], edges[v][1][:, None]) for v in order]
    paths, before = _direct_paths(graph, turn), np.full(len(turn), np.inf)
    for sweep in range(1, 21):
        _sweep(paths, exits, f"Shortest paths, sweep {sweep}")
        totals = paths.sum(axis=1)
        if np.isfinite(totals).all() and (totals >= before * (1 - 1e-15)).all():
            return _in_vertex_order(paths, turn)
        before = totals
    return None


@unbuffered()
def _sweep(paths: Array, exits: list[tuple[Indices, Array]], label: str) -> None:
    """From the last vertex to the first: a path to a later vertex starts with the best exit."""
    for v in progress(range(len(paths) - 2, -1, -1), label):
        neighbors, lengths = exits[v]
        routes = paths[neighbors, v + 1 :]
        routes += lengths
        paths[v + 1 :, v] = np.minimum.reduce(routes, out=paths[v, v + 1 :], initial=np.inf)


def _direct_paths(graph: csr_array, turn: Indices) -> Array:
    paths = np.full(graph.shape, np.inf)
    paths[np.repeat(turn, np.diff(graph.indptr)), turn[graph.indices]] = graph.data
    np.fill_diagonal(paths, 0)
    return paths


def _in_vertex_order(paths: Array, turn: Indices) -> Array:
    """Undo the renumbering in place, carrying each displaced row on to where it belongs."""
    order, waiting = np.argsort(turn).tolist(), [True] * len(turn)
    for start in range(len(turn)):
        if not waiting[start]:
            continue
        vertex, carried = order[start], paths[start].copy()
        while waiting[vertex]:
            displaced = paths[vertex].copy()
            carried.take(turn, out=paths[vertex], mode="clip")
            waiting[vertex] = False
            vertex, carried = order[vertex], displaced
    return paths


def elimination_turns(graph: csr_array) -> Indices:
    """Each vertex's turn in a minimum-degree order, which keeps the short cuts few."""
    n = graph.shape[0]
    pattern = csr_array((np.ones(graph.nnz), graph.indices, graph.indptr), shape=(n, n))
    # scipy offers this order only as part of a factorisation, so ask for one that keeps nothing.
    factor = spilu(
        (pattern + n * eye_array(n, format="csr")).T, drop_tol=1, fill_factor=1,
        permc_spec="MMD_AT_PLUS_A", diag_pivot_thresh=0, options={"SymmetricMode": True},
    )  # fmt: skip
    return factor.perm_c.astype(np.intp)
