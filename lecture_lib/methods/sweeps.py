"""Shortest paths by sweeping over the vertices.

A path from v starts with one of v's exits. So if the paths among the later vertices are known,
v's row of the table is the least, over its exits, of the exit's length plus the row it leads to.
"""

from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from lecture_lib.support.arrays import Array, Indices, unbuffered
from lecture_lib.support.progress import progress, running_clock

CLEARLY = 1 - 1e-14  # There and back may round differently; a real gain is more than that.
Exits = list[tuple[Indices, Array]]  # For each vertex: where they lead, and a column of lengths.


def direct_paths(edges: csr_array, turn: Indices) -> Array:
    """The table of the edges alone, with the vertices renumbered by their turns."""
    n, paths = len(turn), np.full(edges.shape, np.inf)
    starts, ends = np.repeat(turn, np.diff(edges.indptr)), turn[edges.indices]
    for cells in starts * n + ends, ends * n + starts:
        np.minimum.at(paths.ravel(), cells, edges.data)
    np.fill_diagonal(paths, 0)
    return paths


@unbuffered()
def sweep(paths: Array, exits: Exits, label: str) -> None:
    """From the last vertex to the first, fill in its paths to the later ones."""
    for v in progress(range(len(exits))[::-1], label):
        neighbors, lengths = exits[v]
        routes = paths[neighbors, v + 1 :]
        routes += lengths
        paths[v + 1 :, v] = np.minimum.reduce(routes, out=paths[v, v + 1 :], initial=np.inf)


def by_repeated_sweeps(edges: csr_array) -> tuple[Indices, Array]:
    """With a vertex's own edges as its exits, sweep out from the centre until nothing improves."""
    hubs = np.argsort(np.diff(edges.indptr))[-10:]
    remoteness = dijkstra(edges, directed=False, indices=hubs).sum(axis=0)
    turn = np.argsort(np.argsort(-remoteness))
    paths = direct_paths(edges, turn)
    starts, ends = np.divmod(np.flatnonzero(np.isfinite(paths)), len(turn))
    starts, ends = starts[starts != ends], ends[starts != ends]
    graph = csr_array((paths[starts, ends], (starts, ends)), edges.shape)
    exits = [(ends[a:b], graph.data[a:b, None]) for a, b in pairwise(graph.indptr)]
    with running_clock("Shortest paths", 10 * paths.size):
        sweep(paths, exits, "This sweep")
        few = len(turn) ** 3 // (4 * graph.nnz + 1) + 1
        improved = None
        while improved is None:
            improved = _sweep_again(paths, exits, few)
        while len(improved):  # It is now quicker to lengthen just those paths by an edge.
            batch, improved = np.split(improved, [few // 5 + 1])
            improved = np.r_[improved, _lengthen(paths.ravel(), graph, batch)]
    return turn, paths


def _sweep_again(paths: Array, exits: Exits, few: int) -> Indices | None:
    """The cells that another sweep improves, if they are few."""
    before = CLEARLY * paths
    sweep(paths, exits, "This sweep")
    improved = np.less(paths, before, out=before)
    return np.flatnonzero(improved) if improved.sum() < few else None


def _lengthen(cells: Array, graph: csr_array, improved: Indices) -> Indices:
    """Try each edge on the end of these paths, and return the cells that this improves."""
    n = graph.shape[0]
    steps = graph[improved % n].tocoo()
    start, lengths = (improved // n)[steps.row], cells[improved][steps.row] + steps.data
    better = lengths < CLEARLY * cells[start * n + steps.col]
    start, end = start[better], steps.col[better].astype(np.intp)
    improved = np.r_[start * n + end, end * n + start]
    np.minimum.at(cells, improved, np.tile(lengths[better], 2))
    return np.unique(improved)
