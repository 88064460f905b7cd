"""Exercises for lesson 10, comparing methods."""

import numpy as np

import lecture_lib as ll
from lecture_lib.exercises.kit import Exercise, up_to_signs, within
from lecture_lib.support.arrays import Array

continuity = Exercise(
    answer=11 / 15,
    same=within(0.005),
    mistakes={
        "That is the trustworthiness. Now choose the neighbour in the data, and rank it on the "
        "map.": 0.6,
        "That is the share of the worst penalty. The score is 1 minus it.": 4 / 15,
        "That is the total penalty. Divide by the worst possible, and subtract from 1.": 4,
        "You counted E's loss, but A has lost its nearest neighbour too.": 0.8,
    },
    hints=[
        "In the data the nearest neighbours are A→B, B→A, C→B, D→C and E→D.",
        "On the map, where does B rank as seen from A? Where does D rank as seen from E?",
    ],
    explanation="Seen from A on the map, B is second, which costs 1. Seen from E, D is fourth, "
    "which costs 3. The others cost nothing, so the continuity is $1 - 4/15 \\approx 0.73$.",
)


def neighbours_kept(X: Array, Y: Array, k: int) -> float:
    _, in_data = ll.nearest_neighbors(X, k)
    _, on_map = ll.nearest_neighbors(Y, k)
    return float(np.mean([len(set(a) & set(b)) / k for a, b in zip(in_data, on_map, strict=True)]))


def _data_and_maps() -> list[tuple[Array, Array, int]]:
    rng = np.random.default_rng(10)
    tables = [rng.normal(size=shape) for shape in [(12, 3), (40, 4), (60, 3)]]
    return [(X, X[:, :2], k) for X, k in zip(tables, [3, 5, 10], strict=True)]


kept = Exercise(
    answer=neighbours_kept,
    cases=_data_and_maps,
    mistakes={
        "That is the number kept. Divide by k for the share.": (
            lambda X, Y, k: k * neighbours_kept(X, Y, k)
        ),
        "You compared the lists place by place. A neighbour that moves from second to third is "
        "still kept.": lambda X, Y, k: np.mean(
            ll.nearest_neighbors(X, k)[1] == ll.nearest_neighbors(Y, k)[1]
        ),
        "Each point has been counted as its own neighbour, which flatters every map.": (
            lambda X, Y, k: (1 + (k - 1) * neighbours_kept(X, Y, k - 1)) / k
        ),
    },
    hints=[
        "`ll.nearest_neighbors(X, k)` returns distances and row numbers, n × k each.",
        "For each row, make two sets of row numbers and measure their intersection.",
    ],
    explanation="This score is harsher than trustworthiness: a neighbour that slips from 10th to "
    "11th costs as much as one that slips to 900th. By chance alone it is only $k / (n - 1)$.",
)

diagnose = Exercise(
    answer=("folded", "torn"),
    mistakes={
        "The other way round. Ask which fault brings strangers together.": ("torn", "folded"),
        "Map P is right. But Q has no strangers among its neighbours; it has lost friends.": (
            "folded",
            "folded",
        ),
        "Map Q is right. But P has kept its true neighbours, and gained false ones.": (
            "torn",
            "torn",
        ),
    },
    hints=[
        "Trustworthiness falls when points that are far apart in the data meet on the map.",
        "Picture a globe pressed flat, and then a globe cut open along a meridian.",
    ],
    explanation='`("folded", "torn")`. Pressing a globe flat puts the north on top of the south: '
    "false neighbours, so trustworthiness falls. Cutting it open parts the two sides of the cut: "
    "lost neighbours, so continuity falls.",
)


def from_kernel(K: Array, d: int) -> Array:
    H = np.eye(len(K)) - 1 / len(K)
    values, vectors = np.linalg.eigh(H @ K @ H)  # centre the rows and the columns
    return vectors[:, ::-1][:, :d] * np.sqrt(values[::-1][:d])


def _slipped(K: Array, d: int, centre: bool, power: float) -> Array:
    values, vectors = np.linalg.eigh(ll.double_center(-2 * K) if centre else K)
    return vectors[:, ::-1][:, :d] * values[::-1][:d] ** power


def _kernels() -> list[tuple[Array, int]]:
    X = np.random.default_rng(10).normal(size=(20, 3)) + 2
    return [(X @ X.T, 2), (np.exp(-(ll.pairwise_distances(X) ** 2) / 4), 3)]


kernel = Exercise(
    answer=from_kernel,
    cases=_kernels,
    same=up_to_signs,
    mistakes={
        "Both bugs are still there. With K = X @ X.T, the result should be PCA's.": (
            lambda K, d: _slipped(K, d, False, 1)
        ),
        "The scale is mended. But these dot products are about the origin, not the mean.": (
            lambda K, d: _slipped(K, d, False, 0.5)
        ),
        "The centring is mended. But Y @ Y.T should give back K, and yours has the eigenvalues "
        "squared.": lambda K, d: _slipped(K, d, True, 1),
    },
    hints=[
        "Try `K = X @ X.T` on data whose mean is not zero, and compare with `ll.pca(X, 2)`.",
        "One step is missing before `eigh`, and one function is missing after it.",
    ],
    explanation="Centre with $HKH$, and scale by $\\sqrt{\\lambda_j}$. With a kernel of your own, "
    "such as $K_{ij} = \\exp(-\\lVert x_i - x_j \\rVert^2 / s^2)$, this is *kernel PCA*.",
)


def place(L: Array, distances: Array) -> Array:
    centre = L.mean(axis=0)
    L = L - centre  # the derivation needs landmarks with mean 0
    s = np.sum(L**2, axis=1)
    return centre - 0.5 * np.linalg.solve(L.T @ L, L.T @ (distances**2 - s))


def _landmarks_and_distances() -> list[tuple[Array, Array]]:
    rng = np.random.default_rng(10)
    clouds = [rng.normal(size=shape) + 3 for shape in [(4, 2), (9, 2), (7, 3)]]
    return [(P[1:], np.linalg.norm(P[1:] - P[0], axis=1)) for P in clouds]


landmark = Exercise(
    answer=place,
    cases=_landmarks_and_distances,
    mistakes={
        "This is the position as seen from the landmarks' mean. Add the mean back.": (
            lambda L, distances: place(L, distances) - L.mean(axis=0)
        ),
        "This is what you get without squaring the distances.": (
            lambda L, distances: place(L, np.sqrt(distances))
        ),
        "These landmarks do not have mean 0, so the unknown ‖y‖² has not cancelled.": (
            lambda L, distances: -0.5 * np.linalg.pinv(L) @ (distances**2 - np.sum(L**2, axis=1))
        ),
    },
    hints=[
        "Step 3 of the derivation assumed something about the landmarks. Make it true first.",
        "Subtract their mean, solve $L^\\top L\\, y = -\\frac12 L^\\top (\\delta - s)$, and add "
        "the mean back.",
    ],
    explanation="Moving the origin changes no distance, so move it to the landmarks' mean, solve "
    "there, and move back. It takes $d + 1$ landmarks that do not lie in one flat of lower "
    "dimension; more of them average out errors in the distances.",
)
