"""Exercises for lesson 08, Isomap."""

import numpy as np

import lecture_lib as ll
from lecture_lib.exercises.kit import Exercise, up_to_rotation, within
from lecture_lib.support.arrays import Array


def _clouds() -> list[tuple[Array, int]]:
    rng = np.random.default_rng(8)
    return [(rng.normal(size=(n, D)), k) for n, D, k in [(7, 2, 2), (20, 3, 4), (30, 5, 3)]]


def my_graph(X: Array, k: int) -> Array:
    straight = ll.pairwise_distances(X)
    joined = np.zeros(straight.shape, dtype=bool)
    for i, row in enumerate(straight):
        joined[i, np.argsort(row)[1 : k + 1]] = True  # place 0 is the point itself
    return np.where(joined | joined.T, straight, 0)  # either end's choice makes an edge


def _one_way(X: Array, k: int) -> Array:
    straight = ll.pairwise_distances(X)
    return np.where(straight.argsort().argsort() <= k, straight, 0)


graph_bugs = Exercise(
    answer=my_graph,
    cases=_clouds,
    also_right=[lambda X, k: ll.neighbor_graph(X, k).toarray()],
    mistakes={
        "Both bugs are still there. Count the edges in one row, and compare the matrix with its "
        "transpose.": lambda X, k: _one_way(X, k - 1),
        "Each point now has k neighbours, but the edges run one way only. A distance must be the "
        "same there and back.": _one_way,
        "The edges now run both ways, but each point chooses only k − 1 others. Which point is "
        "nearest to point i?": lambda X, k: my_graph(X, k - 1),
        "You kept an edge only if both ends choose it. Either end's choice is enough.": (
            lambda X, k: np.minimum(_one_way(X, k), _one_way(X, k).T)
        ),
        "Adding the transpose doubles every edge that both ends choose.": (
            lambda X, k: _one_way(X, k) + _one_way(X, k).T
        ),
    },
    hints=[
        "What is `np.argsort(row)[0]`, always?",
        "If $i$ chooses $j$, need $j$ choose $i$? Combine `joined` with `joined.T`.",
    ],
    explanation="The nearest point to any point is itself, so skip it. Choosing is not mutual, so "
    "make each edge run both ways, or the path from $i$ to $j$ may differ from the path back.",
)

on_paper = Exercise(
    answer=7,
    same=within(1e-6),
    mistakes={
        "That is P, Q, T: the route of fewest hops. More hops can be shorter.": 10,
        "That route takes the direct edge from P to Q. Is there a shorter way to Q?": 8,
        "The first hop, to R, is right. Now settle Q, and see what it does for S.": 9,
        "That is the number of hops on the best route. Add up their lengths.": 4,
    },
    hints=[
        "Settling P gives Q = 4 and R = 1. Which do you settle next?",
        "Settling R lowers Q to 3 and gives S = 6. Go on with Q.",
    ],
    explanation="The points settle in the order P (0), R (1), Q (3), S (4), T (7). The shortest "
    "route visits every point, though two hops would have reached T.",
)


def distances_from(graph: Array, source: int) -> Array:
    best = np.full(len(graph), np.inf)
    best[source] = 0
    waiting = set(range(len(graph)))
    while waiting:
        here = min(waiting, key=lambda i: best[i])
        waiting.remove(here)  # settled
        best = np.minimum(best, best[here] + graph[here])
    return best


def _graphs() -> list[tuple[Array, int]]:
    tables = [my_graph(X, k) for X, k in _clouds()]
    return [(np.where(table > 0, table, np.inf), i) for i, table in enumerate(tables)]


def _in_row_order(graph: Array, source: int) -> Array:
    best = np.where(np.arange(len(graph)) == source, 0, np.inf)
    for here in range(len(graph)):
        best = np.minimum(best, best[here] + graph[here])
    return best


dijkstra = Exercise(
    answer=distances_from,
    cases=_graphs,
    also_right=[lambda graph, source: ll.shortest_paths(graph)[source]],
    mistakes={
        "These are the source's own edges. Go on from its neighbours to theirs.": (
            lambda graph, source: np.where(np.arange(len(graph)) == source, 0, graph[source])
        ),
        "You counted hops. Add up the lengths of the edges.": (
            lambda graph, source: distances_from(np.where(graph < np.inf, 1, np.inf), source)
        ),
        "You settled the points in row order. Always take the waiting point with the smallest "
        "distance so far.": _in_row_order,
    },
    hints=[
        "Keep an array `best`, infinite but for the source, and a set of the points still waiting.",
        "`best[here] + graph[here]` is the length of the route through `here` to every point.",
    ],
    explanation="Each of the $n$ rounds scans $n$ entries. Keeping the waiting points in a heap, "
    "and looking only at real edges, brings that down to about $nk \\log n$ in all.",
)


def new_geodesics(x: Array, X: Array, paths: Array, k: int) -> Array:
    first_hop = np.linalg.norm(X - x, axis=1)
    near = np.argsort(first_hop)[:k]
    return (first_hop[near, None] + paths[near]).min(axis=0)


def _newcomers() -> list[tuple[Array, Array, Array, int]]:
    rolls = [(ll.datasets.swiss_roll(n).X, k) for n, k in [(60, 5), (90, 6), (120, 8)]]
    return [(X[0], X[1:], ll.isomap(X[1:], n_neighbors=k).geodesics, k) for X, k in rolls]


def _skipping_the_nearest(x: Array, X: Array, paths: Array, k: int) -> Array:
    others = np.argsort(np.linalg.norm(X - x, axis=1))[1:]
    return new_geodesics(x, X[others], paths[others], k)


newcomer = Exercise(
    answer=new_geodesics,
    cases=_newcomers,
    mistakes={
        "These are straight distances. The first hop may go only to one of the k nearest rows.": (
            lambda x, X, paths, k: np.linalg.norm(X - x, axis=1)
        ),
        "Every route of yours starts with the single nearest row. For some targets another of the "
        "k is a better start.": lambda x, X, paths, k: new_geodesics(x, X, paths, 1),
        "You skipped the nearest row. The new point is not a row of X, so there is nothing to "
        "skip.": _skipping_the_nearest,
        "These are the squares, q. Return the path lengths themselves.": (
            lambda x, X, paths, k: new_geodesics(x, X, paths, k) ** 2
        ),
        "You left out the first hop, from x to its neighbour.": (
            lambda x, X, paths, k: paths[np.argsort(np.linalg.norm(X - x, axis=1))[:k]].min(axis=0)
        ),
    },
    hints=[
        "Find the $k$ rows nearest to `x`. Their rows of `paths` make a $k \\times n$ table.",
        "Add each neighbour's distance from `x` to its row, then take the least of each column.",
    ],
    explanation="Any path from $x$ starts with a hop to one of its neighbours, and the best way on "
    "from there is already in the table. No new search is needed.",
)


def my_isomap(X: Array, k: int, d: int) -> Array:
    paths = ll.shortest_paths(ll.neighbor_graph(X, k))
    return ll.classical_mds(paths, d).embedding


def _map_of(table: Array, d: int) -> Array:
    return ll.classical_mds(table, d).embedding


assemble = Exercise(
    answer=my_isomap,
    cases=lambda: [(ll.datasets.s_curve(n).X, k, d) for n, k, d in [(80, 6, 2), (99, 8, 1)]],
    same=up_to_rotation,
    also_right=[lambda X, k, d: -my_isomap(X, k, d)],
    mistakes={
        "This is the map of the straight distances, which is PCA. Measure along the graph.": (
            lambda X, k, d: _map_of(ll.pairwise_distances(X), d)
        ),
        "You mapped the graph itself, in which 0 means no edge. Find the shortest paths first.": (
            lambda X, k, d: _map_of(my_graph(X, k), d)
        ),
        "You kept the 10 neighbours of the cell above. Use k.": lambda X, k, d: my_isomap(X, 10, d),
        "You squared the path lengths, but classical_mds does that itself.": (
            lambda X, k, d: _map_of(ll.shortest_paths(my_graph(X, k)) ** 2, d)
        ),
    },
    hints=[
        "Each of the three steps is one function in `ll`, and each takes the result of the last.",
        "`ll.classical_mds` returns a result object. The coordinates are its `.embedding`.",
    ],
    explanation="Isomap changes the table of distances, and leaves the map-making as it was.",
)

diagnose = Exercise(
    answer=("lower", "raise", "neither"),
    mistakes={
        "Look again at the first. A sudden jump as k grows is a short circuit, and more neighbours "
        "only add more of them.": ("raise", "raise", "neither"),
        "The first two are right. But shortest paths go round a hole at any k that respects the "
        "sheet, and a k that bridges so large a hole invites short circuits.": (
            "lower",
            "raise",
            "raise",
        ),
        "The first two are right. But fewer edges will not straighten a path round a hole.": (
            "lower",
            "raise",
            "lower",
        ),
        "Look again at the second. A few stray points need only a slightly longer reach.": (
            "lower",
            "neither",
            "neither",
        ),
    },
    hints=[
        "Ask of each: has the graph too many edges, too few, or the right ones?",
        "One of the three is a fault of the sheet's shape, not of the graph.",
    ],
    explanation='`("lower", "raise", "neither")`. The jump is a short circuit: go below it. '
    "Six stray points are a gap in the sampling, which a slightly larger $k$ bridges. The hole "
    "breaks the assumption of convexity, and a perfect graph would not mend that.",
)
