"""Exercises for lesson 11, topology."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np
from scipy.sparse.csgraph import minimum_spanning_tree
from scipy.spatial.distance import cdist, pdist

from lecture_lib.exercises.kit import Exercise, close, within
from lecture_lib.support.arrays import Array


def _clouds() -> list[Array]:
    rng = np.random.default_rng(11)
    return [rng.normal(size=shape) for shape in [(7, 2), (15, 3), (30, 2)]]


def count_edges(X: Array, r: float) -> int:
    return int(np.sum(pdist(X) <= 2 * r))  # pdist lists each pair once


edges = Exercise(
    answer=count_edges,
    cases=lambda: [*((X, 0.6) for X in _clouds()), (np.array([[0.0, 0], [2, 0], [2, 1]]), 1.0)],
    mistakes={
        "You joined points at most r apart. Two balls of radius r touch at a distance of 2r.": (
            lambda X, r: count_edges(X, r / 2)
        ),
        "Each edge is counted from both of its ends.": lambda X, r: 2 * count_edges(X, r),
        "You counted the whole table: each edge twice, and each point with itself.": (
            lambda X, r: np.sum(cdist(X, X) <= 2 * r)
        ),
        "The table's diagonal has crept in: a point makes no edge with itself.": (
            lambda X, r: count_edges(X, r) + len(X) / 2
        ),
        "Nearly. Balls that only just touch are joined too.": lambda X, r: np.sum(pdist(X) < 2 * r),
    },
    hints=[
        "How far apart are the centres of two balls of radius $r$ that just touch?",
        "`ll.pairwise_distances(X)` holds each pair twice; `np.triu(table, 1)` keeps one copy.",
    ],
    explanation="Count the pairs at most $2r$ apart, each once. Mixing up $r$ and $2r$ is the "
    "usual reason why two programs' barcodes differ by a factor of two.",
)


def _complexes() -> list[tuple[Array, Array]]:
    """The boundary matrices of three complexes, two of which have more triangles than they need."""

    def boundary(faces: Sequence[tuple], simplices: Sequence[tuple]) -> Array:
        signs = [{s[:i] + s[i + 1 :]: (-1.0) ** i for i in range(len(s))} for s in simplices]
        return np.array([[column.get(face, 0) for column in signs] for face in faces])

    cases = []
    for n, reach in [(4, 3), (8, 2), (10, 3)]:  # Points round a ring, joined within `reach` steps.
        near = {(i, j) for i, j in combinations(range(n), 2) if min(j - i, n + i - j) <= reach}
        filled = [s for s in combinations(range(n), 3) if near.issuperset(combinations(s, 2))]
        points = [(i,) for i in range(n)]
        cases.append((boundary(points, sorted(near)), boundary(sorted(near), filled)))
    return cases


def count_loops(B1: Array, B2: Array) -> int:
    cycles = B1.shape[1] - np.linalg.matrix_rank(B1)
    return int(cycles - np.linalg.matrix_rank(B2))


loops = Exercise(
    answer=count_loops,
    cases=_complexes,
    mistakes={
        "The bug is still there. Try four points, all joined: is each of the four triangles' "
        "outlines new, or is one a sum of the others?": (
            lambda B1, B2: B1.shape[1] - np.linalg.matrix_rank(B1) - B2.shape[1]
        ),
        "That hides the negative answers, but it can still miss a real loop. Triangles may fill "
        "the same cycle twice: count only the independent outlines.": (
            lambda B1, B2: max(0, B1.shape[1] - np.linalg.matrix_rank(B1) - B2.shape[1])
        ),
        "That counts every cycle, even those that triangles have filled.": (
            lambda B1, B2: B1.shape[1] - np.linalg.matrix_rank(B1)
        ),
    },
    hints=[
        "For the house at $r = 5$ it gives −1. Which of its two terms is too large?",
        "Five triangles fill only four independent cycles there. What counts independent columns?",
    ],
    explanation="Subtract the *rank* of $B_2$, not its number of columns. The four faces of a "
    "tetrahedron fill only three independent cycles, because their signed outlines add up to zero.",
)

hexagon = Exercise(
    answer=(1, 3**0.5),
    same=within(0.04),
    mistakes={
        "Those are distances between points. The radius is half the distance.": (2, 2 * 3**0.5),
        "The birth is right. But triangles cover the hole before opposite corners are joined: "
        "look at corners 0, 2 and 4.": (1, 2),
        "Those are the side and the longest diagonal. Halve distances to get radii, and look for "
        "a shorter diagonal that does the job.": (2, 4),
    },
    hints=[
        "Corners are $2$, $2\\sqrt 3$ or $4$ apart. Draw the edges at each of these distances.",
        "Once every second corner is joined, which triangles are there, and what do they cover?",
    ],
    explanation="The sides appear at $r = 1$ and close the loop. At $r = \\sqrt 3 \\approx 1.73$ "
    "the short diagonals appear: three triangles cover the rim and triangle (0, 2, 4) the middle. "
    "(The other four triangles make a second lid, and the two lids enclose a void until $r = 2$, "
    "although the points lie in a plane.)",
)


def piece_deaths(distances: Array) -> Array:
    inside, deaths = [0], []
    while len(inside) < len(distances):
        gaps = distances[inside].min(axis=0)  # from the tree so far to every point
        gaps[inside] = np.inf
        inside.append(int(gaps.argmin()))
        deaths.append(gaps.min() / 2)
    return np.sort(deaths)


deaths = Exercise(
    answer=piece_deaths,
    cases=lambda: [(cdist(X, X),) for X in _clouds()],
    same=lambda got, want, _: close(np.sort(got), np.sort(want)),
    also_right=[lambda distances: minimum_spanning_tree(distances).data / 2],
    mistakes={
        "Those are the edges' lengths. The balls touch at half of each.": (
            lambda distances: 2 * piece_deaths(distances)
        ),
        "Those are the shortest edges of all, but some of them join points that are already in "
        "one piece.": lambda d: np.sort(d[np.triu_indices(len(d), 1)])[: len(d) - 1] / 2,
        "Leave out the piece that never dies.": lambda d: np.append(piece_deaths(d), np.inf),
        "Nearest neighbours are not enough: two tight clusters would never meet.": (
            lambda distances: np.sort(distances, axis=1)[:, 1] / 2
        ),
    },
    hints=[
        "Keep a piece number for each point, and go through the pairs from nearest to farthest.",
        "If a pair's numbers differ, record a death, and give one piece the other's number.",
    ],
    explanation="This solution is Prim's: grow one tree, always by the shortest edge that leaves "
    "it. Going through all the edges in order, as in the text, is Kruskal's. Both find a minimum "
    "spanning tree, so both give the same deaths.",
)

certain = Exercise(
    answer=1,
    mistakes={
        "Both ends of a bar may move by 0.1, towards each other. How long must it be?": 3,
        "A late death does not make a long bar: subtract the birth.": 2,
        "The shortest bar could vanish if only one of its ends moved.": 4,
        "Landmarks do promise something: no end moves by more than the covering radius.": 0,
    },
    hints=[
        "Work out the four lengths.",
        "At worst, the birth is later and the death earlier, each by the covering radius.",
    ],
    explanation="The lengths are 0.6, 0.15, 0.15 and 0.05. Only a bar longer than twice the "
    "covering radius, 0.2, is sure to be there, so the answer is 1. The others may be real too; "
    "more landmarks would tell.",
)


def spread_out(distances: Array, m: int) -> list[int]:
    chosen, gaps = [0], distances[0]
    while len(chosen) < m:
        chosen.append(int(gaps.argmax()))
        gaps = np.minimum(gaps, distances[chosen[-1]])
    return chosen


def _by_total_distance(distances: Array, m: int) -> list[int]:
    chosen = [0]
    while len(chosen) < m:
        totals = distances[chosen].sum(axis=0)
        totals[chosen] = 0
        chosen.append(int(totals.argmax()))
    return chosen


landmarks = Exercise(
    answer=spread_out,
    cases=lambda: [(cdist(X, X), len(X) // 2 + 2) for X in _clouds()],
    mistakes={
        "These are the points farthest from point 0, and they may all be neighbours.": (
            lambda distances, m: [0, *np.argsort(-distances[0])[: m - 1]]
        ),
        "The right points, but give them in the order chosen.": (
            lambda distances, m: sorted(spread_out(distances, m))
        ),
        "You took the largest total or mean distance, which crowds the rim. Measure each point "
        "to its nearest landmark.": _by_total_distance,
    },
    hints=[
        "Keep one array: each point's distance to its nearest landmark so far.",
        "The next landmark is that array's `argmax`. Update the array with `np.minimum`.",
    ],
    explanation="Each round reads one row of the table, so $m$ landmarks need only $mn$ "
    "distances. The largest gap left at the end is the covering radius.",
)
