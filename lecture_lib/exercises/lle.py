"""Exercises for lesson 09, locally linear embedding."""

import numpy as np
from scipy.sparse.csgraph import connected_components

import lecture_lib as ll
from lecture_lib.exercises.kit import Exercise, up_to_rotation, within
from lecture_lib.support.arrays import Array, Indices

on_paper = Exercise(
    answer=(-0.5, 1.5),
    same=within(0.005),
    mistakes={
        "The right numbers, in the wrong order. The nearer neighbour has the larger weight.": (
            1.5,
            -0.5,
        ),
        "That is the best you can do with no negative weight. LLE allows them.": (0, 1),
        "That blend lands in the right place, but the weights must add up to 1.": (0, 1.5),
    },
    hints=[
        "Weights that add up to 1 can reach any point on the line through the two neighbours. "
        "Which point of that line is nearest to $x$?",
        "Solve $w_1 \\cdot 0 + w_2 \\cdot 4 = 6$ with $w_1 + w_2 = 1$.",
    ],
    explanation="`(-0.5, 1.5)`. The blend is $(6, 0)$, the foot of the perpendicular from $x$. It "
    "lies beyond both neighbours, and reaching outside a patch takes a negative weight.",
)

invariance = Exercise(
    answer=("same", "same", "different"),
    mistakes={
        "The first two are right. But stretching one feature changes the angles within a patch, "
        "and even who the neighbours are.": ("same", "same", "same"),
        "Look again at the first. Rescaling everything multiplies G and its trace alike, and the "
        "factor cancels.": ("different", "same", "different"),
        "Look again at the second. G is made of differences between points.": (
            "same",
            "different",
            "different",
        ),
    },
    hints=[
        "The weights depend on the data only through each patch's matrix $G$.",
        "Which of the changes leave $G$ as it was, or multiply all of it by one number?",
    ],
    explanation='`("same", "same", "different")`. One factor for all the features cancels, and a '
    "shift never reaches $G$. Rescaling one feature is neither, so LLE depends on the choice of "
    "units just as PCA does.",
)


def patch_weights(x: Array, neighbours: Array, reg: float) -> Array:
    Z = neighbours - x
    G = Z @ Z.T
    w = np.linalg.solve(G + reg * np.trace(G) * np.eye(len(G)), np.ones(len(G)))
    return w / w.sum()


def _patches() -> list[tuple[Array, Array, float]]:
    rng = np.random.default_rng(9)
    clouds = [5 + 3 * rng.normal(size=(k + 1, D)) for k, D in [(3, 5), (6, 2), (12, 3)]]
    return [(X[0], X[1:], reg) for X, reg in zip(clouds, [0.01, 0.001, 0.1], strict=True)]


def _unscaled(x: Array, neighbours: Array, reg: float) -> Array:
    G = (neighbours - x) @ (neighbours - x).T
    return np.linalg.inv(G + reg * np.trace(G) * np.eye(len(G))).sum(axis=1)


weights = Exercise(
    answer=patch_weights,
    cases=_patches,
    mistakes={
        "These are in the right proportions. Scale them to add up to 1.": _unscaled,
        "You built G from the neighbours themselves. Subtract x from each first.": (
            lambda x, neighbours, reg: patch_weights(0 * x, neighbours, reg)
        ),
        "You added reg itself to the diagonal, so the weights would change with the units. "
        "Multiply it by the trace of G.": lambda x, neighbours, reg: patch_weights(
            x, neighbours, reg / np.sum((neighbours - x) ** 2)
        ),
        "You centred the patch on its mean. Centre it on x.": (
            lambda x, neighbours, reg: patch_weights(neighbours.mean(axis=0), neighbours, reg)
        ),
    },
    hints=[
        "`Z = neighbours - x` is $k \\times D$, and $G = ZZ^\\top$ is $k \\times k$.",
        "Add `reg * np.trace(G)` to the diagonal, solve against a vector of ones, and divide by "
        "the sum.",
    ],
    explanation="Solving is cheaper and more accurate than forming $G^{-1}$, and dividing by the "
    "sum takes care of the multiplier.",
)


def place(W: Array, d: int) -> Array:
    R = np.eye(len(W)) - W
    values, vectors = np.linalg.eigh(R.T @ R)  # rising order
    return vectors[:, 1 : d + 1] * np.sqrt(len(W))


def _weight_tables() -> list[tuple[Array, int]]:
    rng = np.random.default_rng(9)
    sizes = [(15, 2), (25, 1), (30, 3)]
    return [(ll.lle_weights(rng.normal(size=(n, 8)), 6).toarray(), d) for n, d in sizes]


def _eigenvectors(W: Array, transposed: bool = False) -> Array:
    R = np.eye(len(W)) - W
    return np.linalg.eigh(R @ R.T if transposed else R.T @ R)[1] * np.sqrt(len(W))


wrong_end = Exercise(
    answer=place,
    cases=_weight_tables,
    same=up_to_rotation,
    also_right=[lambda W, d: -place(W, d)[:, ::-1]],
    mistakes={
        "These are the eigenvectors of the largest eigenvalues, as in PCA. Here an eigenvalue is "
        "a cost.": lambda W, d: _eigenvectors(W)[:, ::-1][:, :d],
        "This is the right end, but print your first column: it is constant. Skip it.": (
            lambda W, d: _eigenvectors(W)[:, :d]
        ),
        "You skipped one eigenvector, but at the wrong end. The cheapest come first from eigh.": (
            lambda W, d: _eigenvectors(W)[:, ::-1][:, 1 : d + 1]
        ),
        "The right eigenvectors, but of length 1. Keep the factor √n, for unit variance.": (
            lambda W, d: place(W, d) / np.sqrt(len(W))
        ),
        "The cost is the squared length of R y, so the matrix is R.T @ R, as it was.": (
            lambda W, d: _eigenvectors(W, transposed=True)[:, 1 : d + 1]
        ),
    },
    hints=[
        "In PCA an eigenvalue is variance kept. What is it here?",
        "Once you have the right end, look at the very first eigenvector.",
    ],
    explanation="Each eigenvalue is the cost of its eigenvector, so take the smallest. The very "
    "smallest is 0 and belongs to the constant vector, which puts every point in one place.",
)


def count_closed_groups(neighbours: Indices) -> int:
    reach = np.eye(len(neighbours), dtype=bool)
    for i, chosen in enumerate(neighbours):
        reach[i, chosen] = True
    for _ in range(len(neighbours).bit_length()):
        reach = reach @ reach  # doubles the number of arrows that a route may follow
    closed = (reach <= reach.T).all(axis=1)  # everything that i reaches can reach i
    return len(np.unique(reach[closed], axis=0))


def _neighbour_lists() -> list[tuple[Array]]:
    rng = np.random.default_rng(9)
    bridged = np.array([[1, 2], [0, 2], [0, 1], [2, 4], [5, 6], [4, 6], [4, 5]])
    clouds = [ll.nearest_neighbors(rng.normal(size=(40, 2)), k)[1] for k in (2, 3, 8)]
    return [(lists,) for lists in [bridged, *clouds]]


def _components(neighbours: Indices, connection: str) -> int:
    arrows = np.eye(len(neighbours))[neighbours].sum(axis=1)
    return connected_components(arrows, connection=connection)[0]


closed_groups = Exercise(
    answer=count_closed_groups,
    cases=_neighbour_lists,
    mistakes={
        "You counted the pieces of Isomap's graph, where edges run both ways. One piece can hold "
        "several closed groups.": lambda neighbours: _components(neighbours, "weak"),
        "You counted every group whose members can all reach each other. Keep only those that no "
        "arrow leaves.": lambda neighbours: _components(neighbours, "strong"),
    },
    hints=[
        "Make an $n \\times n$ table of booleans: can you get from $i$ to $j$ along the arrows?",
        "Point $i$ is in a closed group if every point that it can reach can reach it back. Two "
        "such points are in the same group if their rows of the table are equal.",
    ],
    explanation="Groups whose members all reach each other are called strong components. For a "
    'large graph, use `connected_components(..., connection="strong")` from `scipy.sparse.csgraph`,'
    " and strike out those with an arrow to another.",
)
