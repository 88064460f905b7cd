"""Shortest paths by eliminating vertices, which suits a graph of few dimensions."""

import numpy as np
from scipy.sparse import csr_array, eye_array
from scipy.sparse.linalg import spilu

from lecture_lib.methods.sweeps import direct_paths, sweep
from lecture_lib.support.arrays import Array, Indices
from lecture_lib.support.progress import progress


def by_elimination(edges: csr_array) -> tuple[Indices, Array]:
    """Take the vertices out one by one, leaving short cuts. Then a single sweep is enough."""
    n, turn = edges.shape[0], elimination_turns(edges)
    paths, exits = direct_paths(edges, turn), []
    cells, row_starts = paths.ravel(), n * np.arange(n)[:, None]  # Flat indexing is quicker.
    for v in progress(range(n), "Shortest paths, 1 of 2"):
        later = np.isfinite(paths[v, v + 1 :]).nonzero()[0] + (v + 1)
        lengths = paths[v][later]
        if len(later) > 24:  # An exit that a detour through another beats is on no shortest path.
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
    sweep(paths, exits, "Shortest paths, 2 of 2")
    return turn, paths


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
