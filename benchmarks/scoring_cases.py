"""Kinds of data whose truth is known, for benchmarks/scoring.py.

The rules were tuned on all of these. The test suite also runs BASIC.
"""

# ruff: noqa: E501

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.random import Generator
from scipy.spatial.distance import pdist, squareform

import lecture_lib as ll
from lecture_lib.support.arrays import Array

sets, standardize, TURN = ll.datasets, ll.standardize, 2 * np.pi


@dataclass(frozen=True)
class Truth:
    """What a right verdict says. An empty `d`, or a None, accepts any answer."""

    found: bool
    d: tuple[int, ...] = ()
    curved: bool | None = None  # Is Isomap or LLE called for?
    clusters: bool | None = None


Kinds = dict[str, tuple[Truth, Callable[[Generator], Any]]]
NOISE, CLUSTERS, SOMETHING = Truth(False), Truth(True, clusters=True), Truth(True)


def flat(*d: int) -> Truth:
    return Truth(True, d, curved=False, clusters=False)


def curved(*d: int) -> Truth:
    return Truth(True, d, curved=True, clusters=False)


def either(*d: int) -> Truth:
    return Truth(True, d, clusters=False)


def seed(r: Generator) -> int:
    return int(r.integers(2**31))


def placed(r: Generator, Z: Array, D: int, noise: float = 0, *, turn: bool = True) -> Array:
    """Z in D columns, at a random angle or along the axes, with Gaussian noise on each."""
    axes = np.linalg.qr(r.normal(size=(D, Z.shape[1])))[0].T if turn else np.eye(Z.shape[1], D)
    return Z @ axes + noise * r.normal(size=(len(Z), D))


def cloud(r: Generator, n: int, *spreads: float) -> Array:
    return r.normal(size=(n, len(spreads))) * spreads


def blobs(r: Generator, centres: Any, sizes: Any) -> Array:
    means = np.repeat(np.asarray(centres, float), sizes, axis=0)
    return means + r.normal(size=means.shape)


def items(r: Generator, n: int, factors: int, each: int, low: float, high: float) -> Array:
    """Columns of variance 1 that each load on one factor, by between `low` and `high`."""
    loadings = r.uniform(low, high, factors * each)
    common = r.normal(size=(n, factors)).repeat(each, axis=1) * loadings
    return common + np.sqrt(1 - loadings**2) * r.normal(size=common.shape)


def ratings(Z: Array, top: int = 5) -> Array:
    return np.clip(np.round((top + 1) / 2 + Z * top / 4), 1, top)


def table(X: Array, metric: Any = "euclidean") -> ll.DistanceTable:
    return ll.DistanceTable(squareform(pdist(X, metric)), tuple(map(str, range(len(X)))))


def traced(r: Generator, n: int, shape: Callable[..., list[Array]], *ranges: float) -> Array:
    """The shape at n random parameters, each uniform from 0 to its range."""
    return np.column_stack(shape(*(r.uniform(0, end, n) for end in ranges)))


def ring(t: Array) -> list[Array]:
    return [np.cos(t), np.sin(t)]


def torus(u: Array, v: Array) -> list[Array]:
    return [(2 + np.cos(v)) * np.cos(u), (2 + np.cos(v)) * np.sin(u), np.sin(v)]


def bumps(places: Array, D: int, width: float) -> Array:
    """For each place from 0 to 1, a bell curve about it, sampled at D points."""
    return np.exp(-0.5 * ((places[:, None] - np.linspace(0, 1, D)) / width) ** 2)


def cells(r: Generator, n: int, genes: int, types: int) -> Array:
    """Sparse counts: each type raises a twentieth of the genes, and row totals vary fivefold."""
    rates = r.lognormal(-1.5, 1, genes) * np.where(r.random((types, genes)) < 0.05, 8, 1)
    counts = r.poisson(rates[r.integers(types, size=n)] * 5 ** r.uniform(-0.5, 0.5, (n, 1)))
    return varying(counts)


def logged(counts: Array) -> Array:
    totals = counts.sum(axis=1, keepdims=True)
    return np.log1p(counts / totals * np.median(totals))


def varying(X: Array) -> Array:
    return X[:, X.std(axis=0) > 0].astype(float)


def spoilt(X: Array, where: Any, value: float = 999) -> Array:
    X[where] = value
    return X


TRIANGLE, SQUARE = [[0, 0], [8, 0], [4, 7]], [[0, 0], [8, 0], [0, 8], [8, 8]]

# fmt: off
BASIC: Kinds = {
    "Gaussian noise": (NOISE, lambda r: r.normal(size=(200, 10))),
    "wide noise": (NOISE, lambda r: r.normal(size=(40, 500))),
    "a uniform square": (NOISE, lambda r: r.random((150, 2))),
    "a uniform cube": (NOISE, lambda r: r.random((200, 3))),
    "Cauchy noise": (NOISE, lambda r: r.standard_cauchy((200, 3))),
    "lognormal noise": (NOISE, lambda r: r.lognormal(0, 2, (200, 6))),
    "noise with a typo": (NOISE, lambda r: spoilt(r.normal(size=(200, 8)), (0, 0))),
    "noise with a wild row": (NOISE, lambda r: spoilt(r.normal(size=(200, 8)), 0)),
    "noise in rows of any size": (NOISE, lambda r: r.normal(size=(200, 8)) * r.lognormal(0, 0.5, (200, 1))),
    "random ratings": (NOISE, lambda r: ratings(r.normal(size=(200, 4)))),
    "rare yeses": (NOISE, lambda r: varying(r.random((200, 30)) < 0.02)),
    "coin tosses": (NOISE, lambda r: varying(r.random((200, 8)) < 0.5)),
    "copied noise": (NOISE, lambda r: r.normal(size=(70, 6)).repeat(3, axis=0)),
    "noise in triplicate": (NOISE, lambda r: r.normal(r.normal(size=(70, 6)).repeat(3, axis=0), 0.001)),
    "noise of unequal spreads": (NOISE, lambda r: cloud(r, 200, *np.linspace(1, 3, 10))),
    "table of Gaussian noise": (NOISE, lambda r: table(r.normal(size=(120, 200)))),
    "table of lognormal noise": (NOISE, lambda r: table(r.lognormal(size=(150, 6)))),
    "table of exponential noise": (NOISE, lambda r: table(r.exponential(size=(150, 15)))),
    "Bray–Curtis table of noise": (NOISE, lambda r: table(r.poisson(3, (60, 30)), "braycurtis")),
    "cosine table of noise": (NOISE, lambda r: table(r.normal(size=(100, 20)), "cosine")),
    "rank 7 in 8 columns": (flat(7), lambda r: placed(r, r.normal(size=(200, 7)), 8)),
    "eight shares": (flat(7), lambda r: r.dirichlet(np.full(8, 3), 200)),
    "spreads 3, 2, 1": (flat(3), lambda r: placed(r, cloud(r, 200, 3, 2, 1), 20, 0.1)),
    "spreads 3, 2, 1 along the axes": (flat(3), lambda r: placed(r, cloud(r, 200, 3, 2, 1), 20, 0.1, turn=False)),
    "spreads 100, 10, 1": (flat(3), lambda r: placed(r, cloud(r, 200, 100, 10, 1), 12, 0.2)),
    "one factor, three columns": (flat(1), lambda r: items(r, 200, 1, 3, 0.85, 0.95)),
    "one modest factor": (flat(1), lambda r: items(r, 50, 1, 14, 0.5, 0.65)),
    "one trait, four ratings": (flat(1), lambda r: ratings(items(r, 300, 1, 4, 0.8, 0.9))),
    "one trait, six yes/no": (Truth(True, (1,), False), lambda r: varying(items(r, 300, 1, 6, 0.8, 0.9) > 0)),
    "five-factor survey": (flat(5), lambda r: ratings(items(r, 300, 5, 5, 0.55, 0.85))),
    "twelve factors": (flat(12), lambda r: items(r, 300, 12, 5, 0.7, 0.9)),
    "noisy plane in 3 columns": (flat(2), lambda r: placed(r, r.random((200, 2)), 3, 0.03)),
    "noisy plane in 50 columns": (flat(2), lambda r: placed(r, cloud(r, 300, 1, 1), 50, 0.25, turn=False)),
    "five axes in 8 columns": (flat(5), lambda r: placed(r, cloud(r, 200, 5, 4, 3, 2, 2), 8, 0.3)),
    "table of a plane": (flat(2), lambda r: table(r.random((40, 2)))),
    "table of two factors": (flat(2), lambda r: table(items(r, 100, 2, 10, 0.6, 0.8))),
    "table of a roll": (curved(2), lambda r: table(sets.swiss_roll(600, seed=seed(r)).X)),
    "Bray–Curtis gradient": (either(1, 2), lambda r: table(r.poisson(20 * bumps(r.random(60), 30, 0.15)), "braycurtis")),
    "three clusters, standardised": (CLUSTERS, lambda r: standardize(np.c_[blobs(r, TRIANGLE, 70), r.normal(size=(210, 4))])),
    "four clusters on a square": (CLUSTERS, lambda r: blobs(r, SQUARE, 50)),
    "two clusters along a column": (CLUSTERS, lambda r: standardize(blobs(r, 8 * np.eye(2, 5) * [[1], [0]], 100))),
    "four clusters in 20 columns": (Truth(True, (3,), False, True), lambda r: blobs(r, 8 * placed(r, np.eye(4), 20), 60)),
    "table of clusters": (CLUSTERS, lambda r: table(blobs(r, 8 * np.eye(3, 10), 30))),
    "logged counts": (CLUSTERS, lambda r: logged(cells(r, 300, 400, 4))),
    "swiss roll": (curved(2), lambda r: sets.swiss_roll(700, seed=seed(r))),
    "S-curve": (curved(2), lambda r: sets.s_curve(400, noise=0.05, seed=seed(r))),
    "helix": (curved(1), lambda r: traced(r, 300, lambda t: [*ring(t), t / TURN], 3 * TURN)),
    "circle": (flat(2), lambda r: traced(r, 300, ring, TURN)),
    "sphere": (flat(3), lambda r: sets.sphere(300, seed=seed(r))),
    "torus": (flat(3), lambda r: traced(r, 400, torus, TURN, TURN)),
    "turning head": (either(2), lambda r: sets.turning_head(int(r.integers(36, 72))).X[:, ::3]),
    "wine": (SOMETHING, lambda r: standardize(sets.wine().X)),
    "penguins": (CLUSTERS, lambda r: standardize(sets.penguins().X)),
    "digits": (SOMETHING, lambda r: sets.digits().sample(300, seed=seed(r))),
    "European roads": (flat(2), lambda r: sets.european_roads()),
    "US cities": (flat(2), lambda r: sets.us_cities()),
}

FURTHER: Kinds = {
    "Laplace noise": (NOISE, lambda r: r.laplace(size=(150, 12))),
    "Student's t noise": (NOISE, lambda r: r.standard_t(3, (300, 5))),
    "Poisson noise": (NOISE, lambda r: varying(r.poisson(r.uniform(0.5, 2, 40), (120, 40)))),
    "zero-inflated noise": (NOISE, lambda r: r.gamma(2, size=(200, 10)) * (r.random((200, 10)) < 0.3)),
    "dice": (NOISE, lambda r: r.integers(1, 7, (250, 5))),
    "mixed columns, standardised": (NOISE, lambda r: standardize(np.c_[r.normal(size=(200, 3)), r.exponential(size=(200, 3)), r.random((200, 2)) < 0.4])),
    "genotypes": (NOISE, lambda r: varying(r.binomial(2, r.uniform(0.1, 0.5, 400), (80, 400)))),
    "square noise": (NOISE, lambda r: r.normal(size=(50, 50))),
    "noise with missing-value codes": (NOISE, lambda r: spoilt(r.normal(size=(200, 6)), r.random((200, 6)) < 0.004, -99)),
    "Manhattan table of noise": (NOISE, lambda r: table(r.random((80, 40)), "cityblock")),
    "Jaccard table of noise": (NOISE, lambda r: table(r.random((70, 60)) < 0.3, "jaccard")),
    "a noisy line": (flat(1), lambda r: placed(r, 10 * r.random((120, 1)), 6, 0.4)),
    "four factors, wide": (flat(4), lambda r: r.normal(size=(60, 4)) @ r.normal(size=(4, 300)) + 1.5 * r.normal(size=(60, 300))),
    "three factors, unequal noise": (flat(3), lambda r: r.normal(size=(250, 3)) @ r.normal(size=(3, 18)) + cloud(r, 250, *r.uniform(0.3, 1, 18))),
    "two factors, heavy-tailed noise": (flat(2), lambda r: placed(r, cloud(r, 200, 6, 5), 15) + 0.7 * r.standard_t(3, (200, 15))),
    "two skewed factors": (flat(2), lambda r: placed(r, 3 * r.exponential(size=(200, 2)), 10, 0.4)),
    "two factors and a typo": (flat(2), lambda r: spoilt(items(r, 150, 2, 5, 0.7, 0.9), (3, 2))),
    "three-factor survey, 7 points": (flat(3), lambda r: ratings(items(r, 180, 3, 6, 0.6, 0.8), 7)),
    "a test of 20 right/wrong items": (flat(1), lambda r: varying(items(r, 300, 1, 20, 0.6, 0.8) > r.uniform(-0.8, 0.8, 20))),
    "mixtures of four spectra": (flat(3), lambda r: r.normal(r.dirichlet(np.ones(4), 100) @ bumps(np.array([0.2, 0.4, 0.6, 0.8]), 80, 0.07), 0.01)),
    "five rounded percentages": (flat(4), lambda r: np.round(100 * r.dirichlet(np.full(5, 4), 150))),
    "rank 6 in 40 columns": (flat(6), lambda r: r.normal(size=(100, 6)) @ r.normal(size=(6, 40))),
    "a plane in 25 rows": (flat(2), lambda r: placed(r, cloud(r, 25, 4, 3), 7, 0.3)),
    "table of a box, with errors": (flat(3), lambda r: table(r.random((50, 3)) * [3, 2.5, 2], lambda a, b: np.linalg.norm(a - b) * r.lognormal(0, 0.03))),
    "Manhattan table of a town": (flat(2), lambda r: table(r.random((60, 2)), "cityblock")),
    "two unequal clusters": (CLUSTERS, lambda r: blobs(r, placed(r, np.array([[0], [9]]), 6), [170, 30])),
    "five clusters in a row": (CLUSTERS, lambda r: blobs(r, placed(r, 8.0 * np.arange(5)[:, None], 4), 40)),
    "eight clusters in 30 columns": (CLUSTERS, lambda r: blobs(r, 2.5 * r.normal(size=(8, 30)), 30)),
    "two long clusters side by side": (CLUSTERS, lambda r: placed(r, blobs(r, [[0, 0], [0, 8]], 120) * [6, 1], 2)),
    "two groups, wide": (CLUSTERS, lambda r: blobs(r, 0.7 * r.normal(size=(2, 400)), 25)),
    "three voting blocs": (CLUSTERS, lambda r: varying(r.random((150, 40)) < r.choice([0.1, 0.9], (3, 40)).repeat(50, axis=0))),
    "cosine table of three topics": (CLUSTERS, lambda r: table(r.poisson(80 * r.dirichlet(np.full(100, 0.2), 3).repeat(30, axis=0)), "cosine")),
    "Bray–Curtis table of two habitats": (CLUSTERS, lambda r: table(r.poisson(r.lognormal(1, 1, (2, 30)).repeat(20, axis=0)), "braycurtis")),
    "two rings, one inside the other": (SOMETHING, lambda r: r.normal(traced(r, 300, ring, TURN) * r.choice([1, 3], (300, 1)), 0.08)),
    "a flat spiral": (curved(1), lambda r: traced(r, 400, lambda t: [(3 + t) * x for x in ring(t)], 2 * TURN)),
    "a horseshoe in 10 columns": (curved(1), lambda r: placed(r, traced(r, 200, ring, 5), 10, 0.02)),
    "a sliding peak": (curved(1), lambda r: r.normal(bumps(r.random(200), 60, 0.06), 0.02)),
    "a sliding spot": (curved(2), lambda r: np.einsum("ia,ib->iab", bumps(r.random(400), 12, 0.12), bumps(r.random(400), 12, 0.12)).reshape(400, -1)),
    "an open tube in 12 columns": (curved(2), lambda r: placed(r, traced(r, 400, lambda t, h: [*ring(t), h], 5, 3), 12, 0.02)),
    "holed roll": (curved(2), lambda r: sets.holed_roll(700, seed=seed(r))),
    "a noisy ellipse": (either(2), lambda r: placed(r, traced(r, 250, ring, TURN) * [2.5, 1], 5, 0.05)),
    "a trefoil knot": (either(2, 3), lambda r: traced(r, 300, lambda t: [np.sin(t) + 2 * np.sin(2 * t), np.cos(t) - 2 * np.cos(2 * t), np.sin(3 * t)], TURN)),
    "an ellipsoid": (flat(3), lambda r: sets.sphere(400, seed=seed(r)).X * [2, 1.4, 1]),
    "breast cancer": (SOMETHING, lambda r: standardize(sets.breast_cancer().sample(250, seed=seed(r)).X)),
    "beta noise": (NOISE, lambda r: r.beta(0.8, 3, (180, 9))),
    "Pareto noise": (NOISE, lambda r: r.pareto(2.5, (250, 7))),
    "overdispersed counts, logged": (NOISE, lambda r: np.log1p(varying(r.negative_binomial(1, 0.2, (100, 150))))),
    "skewed ratings": (NOISE, lambda r: ratings(r.normal(0.8, 1, (150, 20)))),
    "yes/no at many rates": (NOISE, lambda r: varying(r.random((250, 15)) < r.uniform(0.05, 0.6, 15))),
    "long noise": (NOISE, lambda r: r.logistic(size=(900, 4))),
    "short noise": (NOISE, lambda r: r.random((35, 6))),
    "noise and a constant column": (NOISE, lambda r: np.c_[r.normal(size=(120, 7)), np.full(120, 0.1)]),
    "noise with duplicated rows": (NOISE, lambda r: r.normal(size=(150, 10))[r.integers(150, size=220)]),
    "correlation table of noise": (NOISE, lambda r: table(r.normal(size=(60, 50)), "correlation")),
    "Hamming table of noise": (NOISE, lambda r: table(r.integers(4, size=(50, 200)), "hamming")),
    "random dissimilarities": (NOISE, lambda r: table(np.zeros((40, 1)), lambda a, b: r.uniform(1, 2))),
    "body sizes, logged": (flat(1), lambda r: r.normal(size=(90, 1)) * r.uniform(0.7, 1.3, 7) + 0.15 * r.normal(size=(90, 7))),
    "market and three sectors": (flat(3), lambda r: r.standard_t(5, (400, 1)) + 1.4 * items(r, 400, 3, 8, 0.6, 0.8)),
    "two factors, 0 to 10 scale": (flat(2), lambda r: ratings(items(r, 220, 2, 4, 0.65, 0.85), 11)),
    "seven-factor survey": (flat(7), lambda r: ratings(items(r, 400, 7, 4, 0.65, 0.85))),
    "two factors among idle columns": (flat(2), lambda r: np.c_[items(r, 200, 2, 5, 0.7, 0.9), r.normal(size=(200, 20))]),
    "two factors, with copies": (flat(2), lambda r: items(r, 80, 2, 6, 0.7, 0.9).repeat(2, axis=0)),
    "counts with two gradients, logged": (flat(2), lambda r: np.log1p(r.poisson(np.exp(3 + 0.4 * r.normal(size=(120, 2)) @ r.normal(size=(2, 60)))))),
    "waves of three amplitudes": (flat(3), lambda r: r.normal(cloud(r, 70, 3, 2, 1) @ np.sin(np.outer([1, 2, 3], np.linspace(0, TURN, 120))), 0.5)),
    "four parts and their total": (flat(4), lambda r: r.gamma(5, size=(150, 4)) @ np.c_[np.eye(4), np.ones(4)]),
    "a disc in 9 columns": (flat(2), lambda r: placed(r, traced(r, 250, lambda t, a: [np.sqrt(a) * x for x in ring(t)], TURN, 1), 9, 0.05)),
    "a triangle of mixtures": (flat(2), lambda r: placed(r, r.dirichlet(np.ones(3), 200), 14, 0.02)),
    "table of rounded miles": (flat(2), lambda r: table(r.random((25, 2)) * [300, 200], lambda a, b: np.round(np.linalg.norm(a - b)))),
    "Chebyshev table of a plane": (flat(2), lambda r: table(r.normal(size=(70, 2)), "chebyshev")),
    "table of four unequal axes": (flat(4), lambda r: table(placed(r, cloud(r, 120, 6, 4, 3, 2), 25, 0.3))),
    "three clusters of unequal width": (CLUSTERS, lambda r: placed(r, np.vstack([r.normal(c, w, (60, 2)) for c, w in [((0, 0), 0.5), ((7, 0), 1), ((3, 14), 2)]]), 5, 0.3)),
    "a small far cluster": (CLUSTERS, lambda r: blobs(r, placed(r, np.array([[0], [14]]), 8), [230, 20])),
    "nine clusters on a grid": (CLUSTERS, lambda r: placed(r, blobs(r, 9 * np.indices((3, 3)).reshape(2, -1).T, 30), 2)),
    "two clusters 6 σ apart": (CLUSTERS, lambda r: blobs(r, placed(r, np.array([[0], [6]]), 10), 120)),
    "two clusters and a large factor": (CLUSTERS, lambda r: placed(r, blobs(r, [[0, 0], [0, 9]], 100) * [12, 1], 8, 0.5)),
    "three populations' genotypes": (CLUSTERS, lambda r: varying(r.binomial(2, r.beta(4, 4, (3, 500)).repeat(30, axis=0)))),
    "heavy-tailed clusters": (CLUSTERS, lambda r: 10 * np.eye(3, 6).repeat(60, axis=0) + r.standard_t(3, (180, 6))),
    "Jaccard table of three floras": (CLUSTERS, lambda r: table(r.random((60, 80)) < r.choice([0.05, 0.7], (3, 80)).repeat(20, axis=0), "jaccard")),
    "zeros and ones": (CLUSTERS, lambda r: (d := sets.digits().sample(900, seed=seed(r))).X[np.isin(d.labels["digit"].astype(str), ["0", "1"])]),
    "a parabola in 6 columns": (either(1, 2), lambda r: placed(r, traced(r, 200, lambda t: [t, 2 * (t - 1) ** 2], 2), 6, 0.02)),
    "a conical spiral": (curved(1), lambda r: traced(r, 350, lambda t: [*((1 + t / 8) * x for x in ring(t)), t / 4], 2.5 * TURN)),
    "a corrugated sheet": (curved(2), lambda r: traced(r, 600, lambda t, h: [t, 2.5 * np.sin(t), h], 2 * TURN, 4)),
    "a folded sheet": (curved(2), lambda r: placed(r, traced(r, 450, lambda t, h: [abs(t - 3), 0.4 * t, h], 6, 1.5), 7, 0.01)),
    "a noisy roll in 10 columns": (curved(2), lambda r: placed(r, sets.swiss_roll(800, seed=seed(r)).X, 10, 0.2)),
    "a sliding edge": (curved(1), lambda r: r.normal(np.tanh(25 * (r.random((150, 1)) - np.linspace(0, 1, 80))), 0.03)),
    "waves of any phase": (either(2), lambda r: r.normal(np.sin(r.uniform(0, TURN, (150, 1)) + np.linspace(0, TURN, 40)), 0.2)),
    "a thick ring": (either(2), lambda r: r.normal(traced(r, 300, ring, TURN), 0.12)),
    "a tube": (either(2, 3), lambda r: traced(r, 400, lambda t, h: [*ring(t), h], TURN, 3)),
    "a dome": (either(2, 3), lambda r: sets.sphere(300, cap=100, seed=seed(r))),
    "table of a helix": (curved(1), lambda r: table(traced(r, 200, lambda t: [*ring(t), t / 4], 2 * TURN))),
    "hands": (curved(2), lambda r: sets.hands(250, seed=seed(r)).X[:, ::3]),
    "Weibull noise": (NOISE, lambda r: r.weibull(0.7, (140, 11))),
    "triangular noise, rounded": (NOISE, lambda r: np.round(r.triangular(0, 2, 10, (300, 3)), 1)),
    "rare counts, standardised": (NOISE, lambda r: standardize(varying(r.poisson(0.08, (250, 120))))),
    "percentiles": (NOISE, lambda r: r.normal(size=(90, 16)).argsort(axis=0)),
    "noise with gaps filled by the mean": (NOISE, lambda r: spoilt(r.normal(size=(160, 9)), r.random((160, 9)) < 0.2, 0)),
    "noise with three wild rows": (NOISE, lambda r: r.normal(size=(150, 10)) * np.where(np.arange(150) < 3, 30, 1)[:, None]),
    "Canberra table of noise": (NOISE, lambda r: table(r.gamma(3, size=(55, 35)), "canberra")),
    "table of wide lognormal noise": (NOISE, lambda r: table(r.lognormal(0, 0.7, (70, 60)))),
    "a general factor, 40 columns": (flat(1), lambda r: items(r, 120, 1, 40, 0.3, 0.7)),
    "four-factor survey, 4 points": (flat(4), lambda r: ratings(items(r, 260, 4, 5, 0.6, 0.85), 4)),
    "two-factor checklist": (flat(2), lambda r: varying(items(r, 280, 2, 12, 0.6, 0.8) > 0.4)),
    "three uniform factors": (flat(3), lambda r: placed(r, r.random((170, 3)) * [9, 6, 4], 11, 0.3)),
    "two factors and wild rows": (flat(2), lambda r: items(r, 160, 2, 6, 0.7, 0.9) + 25 * r.normal(size=(160, 12)) * (np.arange(160) < 2)[:, None]),
    "nonnegative rank 5": (flat(5), lambda r: r.normal(r.gamma(3, size=(130, 5)) @ r.random((5, 45)), 0.2)),
    "quadratics with noise": (flat(3), lambda r: r.normal(r.normal(size=(55, 3)) @ np.vander(np.linspace(-1, 1, 70), 3).T, 0.15)),
    "two factors, far from the origin": (flat(2), lambda r: 1e6 + 1e-2 * items(r, 110, 2, 5, 0.75, 0.9)),
    "table of a line, with errors": (flat(1), lambda r: table(r.random((35, 1)), lambda a, b: abs(a - b)[0] * r.lognormal(0, 0.05))),
    "table of three factors": (flat(3), lambda r: table(items(r, 130, 3, 9, 0.65, 0.85))),
    "six clusters on a ring": (CLUSTERS, lambda r: blobs(r, placed(r, 9 * np.column_stack(ring(np.arange(6) * TURN / 6)), 7), 35)),
    "three parallel cigars": (CLUSTERS, lambda r: placed(r, blobs(r, [[0, 0], [0, 10], [0, 20]], 80) * [15, 1], 4, 0.4)),
    "clusters within clusters": (CLUSTERS, lambda r: blobs(r, 7 * r.normal(size=(2, 12)).repeat(3, axis=0) + 2 * r.normal(size=(6, 12)), 30)),
    "two skewed clusters": (CLUSTERS, lambda r: r.exponential(size=(200, 6)) + 3.5 * (np.arange(200) < 80)[:, None]),
    "clusters in scattered noise": (CLUSTERS, lambda r: np.vstack([blobs(r, 12 * np.eye(3), 70), r.uniform(-4, 16, (25, 3))])),
    "two groups of 18": (CLUSTERS, lambda r: blobs(r, 1.5 * r.normal(size=(2, 25)), 18)),
    "correlation table of four profiles": (CLUSTERS, lambda r: table(blobs(r, 1.5 * r.normal(size=(4, 24)), 20), "correlation")),
    "two half moons": (SOMETHING, lambda r: r.normal((traced(r, 240, ring, np.pi) - [0.5, 0.25]) * r.choice([-1, 1], (240, 1)), 0.06)),
    "a sine wave in 5 columns": (curved(1), lambda r: placed(r, traced(r, 300, lambda t: [t / 4, 2 * np.sin(t)], 2 * TURN), 5, 0.02)),
    "a loop with a weak overtone": (either(2, 3), lambda r: placed(r, traced(r, 300, lambda t: [*ring(t), *(0.15 * x for x in ring(2 * t))], TURN), 12, 0.04)),
    "a chirp of any pitch": (curved(1), lambda r: r.normal(np.sin(r.uniform(5, 25, (180, 1)) * np.linspace(0, 1, 60) ** 2), 0.05)),
    "a peak of any place and width": (curved(2), lambda r: bumps(r.uniform(0.2, 0.8, 400), 50, r.uniform(0.04, 0.12, (400, 1)))),
    "a scroll": (curved(2), lambda r: traced(r, 600, lambda t, h: [*((2 + t / 2) * x for x in ring(t)), h], 1.2 * TURN, 8)),
    "a Möbius strip": (either(2, 3), lambda r: traced(r, 400, lambda t, h: [*((2 + (h - 0.8) * np.cos(t / 2)) * x for x in ring(t)), (h - 0.8) * np.sin(t / 2)], TURN, 1.6)),
    "a saddle-shaped loop": (either(2, 3), lambda r: r.normal(traced(r, 220, lambda t: [*ring(t), 0.6 * np.cos(2 * t)], TURN), 0.03)),
    "a noisy sphere in 8 columns": (flat(3), lambda r: placed(r, sets.sphere(300, seed=seed(r)).X, 8, 0.05)),
    "hyperspectral pixels": (SOMETHING, lambda r: sets.indian_pines().sample(250, seed=seed(r))),
    "Gumbel noise": (NOISE, lambda r: r.gumbel(size=(110, 25))),
    "chi-squared noise": (NOISE, lambda r: r.chisquare(1, (220, 4))),
    "censored noise": (NOISE, lambda r: np.maximum(r.normal(size=(170, 12)), -0.3)),
    "guessed answers": (NOISE, lambda r: varying(r.random((100, 50)) < 0.25)),
    "geometric counts": (NOISE, lambda r: r.geometric(0.3, (200, 8))),
    "static": (NOISE, lambda r: r.integers(256, size=(45, 1024))),
    "noise with a shifted decimal point": (NOISE, lambda r: r.normal(50, 5, (130, 7)) * np.where(r.random((130, 7)) < 0.003, 10, 1)),
    "Dice table of noise": (NOISE, lambda r: table(r.random((50, 90)) < 0.4, "dice")),
    "six school subjects": (flat(1), lambda r: np.round(60 + 12 * items(r, 80, 1, 6, 0.65, 0.85))),
    "six-factor survey, skewed": (flat(6), lambda r: ratings(0.5 + items(r, 350, 6, 5, 0.6, 0.8))),
    "two correlated factors": (flat(2), lambda r: items(r, 240, 2, 7, 0.7, 0.85) + 0.5 * r.normal(size=(240, 1))),
    "two factors, multiplicative noise": (flat(2), lambda r: r.uniform(1, 4, (140, 2)) @ r.random((2, 16)) * r.lognormal(0, 0.04, (140, 16))),
    "eight factors, wide": (flat(8), lambda r: r.normal(r.normal(size=(90, 8)) @ r.normal(size=(8, 250)), 2)),
    "three factors with gaps filled": (flat(3), lambda r: spoilt(items(r, 200, 3, 6, 0.7, 0.9), r.random((200, 18)) < 0.15, 0)),
    "Celsius, Fahrenheit and two others": (flat(3), lambda r: standardize(np.round(cloud(r, 120, 8, 8, 8) @ [[1, 1.8, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]], 1))),
    "an L in 6 columns": (either(1, 2), lambda r: placed(r, traced(r, 200, lambda t: [np.maximum(t - 1, 0), np.maximum(1 - t, 0)], 2), 6, 0.01)),
    "table of a plane, with detours": (flat(2), lambda r: table(r.random((45, 2)), lambda a, b: np.linalg.norm(a - b) * r.uniform(1, 1.25))),
    "table of one factor": (flat(1), lambda r: table(items(r, 70, 1, 18, 0.6, 0.85))),
    "table of a globe": (either(3), lambda r: table(sets.sphere(120, seed=seed(r)).X, lambda a, b: np.arccos(np.clip(a @ b, -1, 1)))),
    "twelve clusters in 5 columns": (CLUSTERS, lambda r: blobs(r, 7 * r.normal(size=(12, 5)), 22)),
    "two uniform boxes": (CLUSTERS, lambda r: placed(r, r.random((180, 3)) + [1.8, 0, 0] * (np.arange(180) < 70)[:, None], 6, 0.03)),
    "one peak or the other": (CLUSTERS, lambda r: r.normal(bumps(r.normal(r.choice([0.3, 0.7], 90), 0.02), 50, 0.08), 0.1)),
    "three kinds of customer": (CLUSTERS, lambda r: np.log1p(r.poisson(r.lognormal(1.5, 1, (3, 14)).repeat([100, 60, 30], axis=0)))),
    "two batches and a factor": (CLUSTERS, lambda r: items(r, 120, 1, 30, 0.6, 0.8) + 1.4 * r.normal(size=30) * (np.arange(120) < 50)[:, None]),
    "two camps of raters": (CLUSTERS, lambda r: ratings(0.8 * blobs(r, r.choice([-1.5, 1.5], (2, 20)), 70))),
    "Manhattan table of five groups": (CLUSTERS, lambda r: table(blobs(r, 3 * r.normal(size=(5, 15)), 20), "cityblock")),
    "a twisted cubic": (either(1), lambda r: placed(r, traced(r, 220, lambda t: [t - 1, 2 * (t - 1) ** 2, 3 * (t - 1) ** 3], 2), 7, 0.01)),
    "a spring in 20 columns": (curved(1), lambda r: placed(r, traced(r, 400, lambda t: [*ring(t), t / 8], 4 * TURN), 20, 0.01)),
    "a turning bar": (either(2), lambda r: np.exp(-8 * (np.column_stack(ring(r.uniform(0, np.pi, 120))) @ (np.indices((12, 12)).reshape(2, -1) / 5.5 - 1)) ** 2)),
    "two sliding peaks": (either(2), lambda r: np.c_[bumps(r.random(500), 25, 0.2), bumps(r.random(500), 25, 0.2)]),
    "a hairpin sheet": (curved(2), lambda r: traced(r, 500, lambda t, h: [2 * (t - 1) ** 2, 0.5 * (t - 1), h], 2, 1.6)),
    "a ring in 30 columns": (either(2), lambda r: placed(r, traced(r, 180, ring, TURN), 30, 0.06)),
    "cosine table of a sliding peak": (either(1), lambda r: table(r.poisson(50 * bumps(r.random(90), 40, 0.08)), "cosine")),
    "handwritten 2s": (SOMETHING, lambda r: sets.twos().sample(150, seed=seed(r))),
    "Rayleigh noise": (NOISE, lambda r: r.rayleigh(size=(75, 14))),
    "contaminated noise": (NOISE, lambda r: r.normal(size=(200, 9)) * r.choice([1, 6], (200, 9), p=[0.95, 0.05])),
    "random rankings of rows": (NOISE, lambda r: r.random((40, 12)).argsort(axis=0)),
    "three-point answers": (NOISE, lambda r: r.choice(3, (160, 24), p=[0.6, 0.3, 0.1])),
    "standardised mixed units": (NOISE, lambda r: standardize(r.lognormal(size=(140, 8)) * 10.0 ** np.arange(8))),
    "Chebyshev table of noise": (NOISE, lambda r: table(r.normal(size=(60, 40)), "chebyshev")),
    "level, slope and curvature": (flat(3), lambda r: r.normal(cloud(r, 200, 2, 1.5, 1.5) @ np.vstack([np.ones(12), np.exp(-np.arange(12) / 3), bumps(np.array([0.4]), 12, 0.2)]), 0.05)),
    "three-factor survey, 40 people": (flat(3), lambda r: ratings(items(r, 40, 3, 6, 0.8, 0.9))),
    "two factors in 900 rows": (flat(2), lambda r: items(r, 900, 2, 6, 0.5, 0.8)),
    "three dyes' spectra": (flat(3), lambda r: r.normal(r.random((65, 3)) @ bumps(np.array([0.25, 0.5, 0.7]), 150, 0.08), 0.03)),
    "a thin slab": (flat(2), lambda r: placed(r, r.random((260, 3)) * [10, 4, 0.3], 3)),
    "a cross in 10 columns": (either(2), lambda r: placed(r, r.uniform(-1, 1, (200, 1)) * np.eye(2)[r.integers(2, size=200)], 10, 0.04)),
    "table of two rated traits": (flat(2), lambda r: table(ratings(items(r, 90, 2, 12, 0.7, 0.85)), "cityblock")),
    "four clusters, 25 idle columns": (CLUSTERS, lambda r: placed(r, blobs(r, 1.3 * np.array(SQUARE), 45), 27, 0.8)),
    "a tight and a loose cluster": (CLUSTERS, lambda r: np.vstack([r.normal(0, 0.3, (90, 4)), r.normal(6, 1.5, (90, 4))])),
    "five noisy glyphs": (CLUSTERS, lambda r: varying((r.random((5, 64)) < 0.5).repeat(30, axis=0) ^ (r.random((150, 64)) < 0.1))),
    "three diets' shares": (CLUSTERS, lambda r: np.vstack([r.dirichlet(3 + 25 * np.eye(7)[j], 45) for j in range(3)])),
    "Hamming table of four strains": (CLUSTERS, lambda r: table(np.where(r.random((64, 120)) < 0.15, r.integers(4, size=(64, 120)), r.integers(4, size=(4, 120)).repeat(16, axis=0)), "hamming")),
    "an orbiting spot": (either(2), lambda r: (lambda t: np.einsum("ia,ib->iab", *(bumps(0.5 + 0.3 * x, 14, 0.12) for x in ring(t))).reshape(len(t), -1))(r.uniform(0, TURN, 150))),
    "a clock hand, 40 photographs": (either(2), lambda r: r.normal(np.exp(6 * np.cos(np.arange(40)[:, None] * TURN / 40 - np.linspace(0, TURN, 200)) - 6), 0.03)),
    "a growing disc": (either(1), lambda r: r.normal(np.tanh(3 * (r.uniform(2, 7, (120, 1)) - np.hypot(*np.indices((15, 15)).reshape(2, -1) - 7))), 0.05)),
    "a letter S in the plane": (curved(1), lambda r: sets.s_curve(250, noise=0.03, seed=seed(r)).X[:, ::2]),
    "a curled leaf": (curved(2), lambda r: placed(r, traced(r, 500, lambda t, h: [*ring(t), (h - 1) * (1.3 - abs(t - 2.5) / 4)], 5, 2), 9, 0.01)),
    "a capsule": (flat(3), lambda r: (lambda X: X + [0, 0, 0.8] * np.tanh(5 * X))(sets.sphere(350, seed=seed(r)).X)),
}
# fmt: on
