"""The scorecard's verdicts on data whose truth is known."""

import subprocess
import sys

import numpy as np
import pytest
from scipy.spatial.distance import pdist, squareform
from sklearn.manifold import trustworthiness

import lecture_lib as ll
from lecture_lib.scoring.judge import Judge

SEEDS = range(3)
sets = ll.datasets


def table_of(X):
    return ll.DistanceTable(squareform(pdist(X)), tuple(map(str, range(len(X)))))


def chosen(card):
    assert card.structure.found
    return card.choice.method, card.choice.n_components


def test_the_judge_agrees_with_scikit_learn():
    X = np.random.default_rng(0).normal(size=(150, 5))
    judge, Y = Judge(squareform(pdist(X))), X[:, :2]
    assert judge.trustworthiness(Y) == pytest.approx(trustworthiness(X, Y, n_neighbors=10))
    assert judge.continuity(Y) == pytest.approx(trustworthiness(Y, X, n_neighbors=10))


def test_the_judge_knows_each_neighbours_rank():
    table = squareform(pdist(np.random.default_rng(0).normal(size=(500, 3))))
    judge, expected = Judge(table), table.argsort().argsort()
    for point, other in (0, 499), (499, 0), (300, 301), (300, 7), (5, 5):
        assert judge.rank(point, other) == expected[point, other]


def test_a_perfect_map_of_tied_distances_scores_one():
    grid = 0.1 * np.indices((9, 9)).reshape(2, -1).T
    judge = Judge(squareform(pdist(grid)))
    assert judge.trustworthiness(grid) == judge.continuity(grid) == 1


@pytest.mark.parametrize("kind", ["normal", "uniform"])
@pytest.mark.parametrize("n, D", [(12, 3), (30, 500), (60, 1), (80, 2), (150, 3), (150, 20)])
def test_noise_has_no_structure(kind, n, D):
    for seed in SEEDS:
        card = ll.scorecard(getattr(np.random.default_rng(seed), kind)(size=(n, D)), seed=seed)
        assert "no low-dimensional structure" in card.verdict
        assert card.best().method == "PCA"


@pytest.mark.parametrize("D", [5, 200])
def test_distances_between_noise_have_no_structure(D):
    X = np.random.default_rng(0).uniform(size=(120, D))
    assert ll.scorecard(table_of(X)).structure.found is False


@pytest.mark.parametrize("seed", SEEDS)
def test_shapes_get_the_right_method(seed):
    assert chosen(ll.scorecard(sets.swiss_roll(seed=seed))) == ("Isomap", 2)
    assert chosen(ll.scorecard(sets.s_curve(400, seed=seed))) == ("Isomap", 2)
    assert chosen(ll.scorecard(sets.sphere(200, seed=seed))) == ("PCA", 3)


@pytest.mark.parametrize("noise", [0, 0.05])
@pytest.mark.parametrize("seed", SEEDS)
def test_a_plane_gets_pca_however_it_lies(seed, noise):
    rng = np.random.default_rng(seed)
    tilted = np.linalg.qr(rng.normal(size=(8, 2)))[0].T
    for axes in tilted, np.eye(2, 8):
        X = rng.random((200, 2)) @ axes + noise * rng.normal(size=(200, 8))
        assert chosen(ll.scorecard(X, seed=seed)) == ("PCA", 2)


@pytest.mark.parametrize("make", [sets.wine, sets.digits, sets.penguins, lambda: sets.faces(100)])
def test_real_data_has_structure(make):
    data = ll.drop_constant(make())
    for seed, X in enumerate([data.X, ll.standardize(data.X)]):
        assert ll.scorecard(X, max_rows=200, seed=seed).structure.found


@pytest.mark.parametrize("seed", SEEDS)
def test_one_modest_factor_shows_in_few_rows(seed):
    rng = np.random.default_rng(seed)
    X = 0.7 * rng.normal(size=(50, 1)) + rng.normal(size=(50, 14))
    assert ll.scorecard(X, seed=seed).structure.found


def with_a_wild(cells, rng):
    X = rng.normal(size=(200, 8))
    X[cells] = 999
    return X


def ratings(Z):
    return np.clip(np.round(3 + Z), 1, 5)


AWKWARD_NOISE = {
    "heavy tails": lambda rng: rng.standard_cauchy((200, 3)),
    "skewed": lambda rng: rng.lognormal(0, 2, (200, 6)),
    "a typo": lambda rng: with_a_wild((0, 0), rng),
    "a wild row": lambda rng: with_a_wild(0, rng),
    "rows of any size": lambda rng: rng.normal(size=(200, 8)) * rng.lognormal(0, 0.5, (200, 1)),
    "ratings": lambda rng: ratings(rng.normal(size=(200, 4))),
    "copies": lambda rng: rng.normal(size=(70, 6)).repeat(3, axis=0),
    "replicates": lambda rng: rng.normal(rng.normal(size=(70, 6)).repeat(3, axis=0), 0.001),
}


@pytest.mark.parametrize("kind", AWKWARD_NOISE)
def test_awkward_noise_has_no_structure(kind):
    for seed in SEEDS:
        card = ll.scorecard(AWKWARD_NOISE[kind](np.random.default_rng(seed)), seed=seed)
        assert card.structure.found is False


@pytest.mark.parametrize("seed", SEEDS)
def test_d_counts_what_stands_above_the_noise(seed):
    rng = np.random.default_rng(seed)
    trait, noise = rng.normal(size=(300, 1)), rng.normal(size=(300, 50))
    for X, d in [
        (ratings(trait + 0.6 * noise[:, :4]), 1),
        (1.0 * (trait + 0.6 * noise[:, :6] > 0), 1),
        (rng.normal(size=(300, 2)) @ np.eye(2, 50) + 0.25 * noise, 2),
        (6 * rng.normal(size=(4, 20)).repeat(75, axis=0) + noise[:, :20], 3),
    ]:
        card = ll.scorecard(X, seed=seed)
        assert chosen(card) == ("PCA", d)
        assert card.embed().shape == (300, d)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_helix_is_unwound_but_a_loop_is_not_cut(seed):
    t = np.random.default_rng(seed).random(300)
    helix = np.c_[np.cos(6 * np.pi * t), np.sin(6 * np.pi * t), 3 * t]
    assert chosen(ll.scorecard(helix)) == ("Isomap", 1)
    assert chosen(ll.scorecard(np.c_[np.cos(6.15 * t), np.sin(6.15 * t)])) == ("PCA", 2)


@pytest.mark.parametrize("seed", range(8, 13))
def test_a_torus_is_not_pressed_flat_but_a_thick_plane_is(seed):
    rng = np.random.default_rng(seed)
    u, v = 2 * np.pi * rng.random((2, 300))
    ring = (2 + np.cos(v))[:, None] * np.c_[np.cos(u), np.sin(u)]
    assert chosen(ll.scorecard(np.c_[ring, np.sin(v)])) == ("PCA", 3)
    assert chosen(ll.scorecard(np.c_[u, v, 0.4 * rng.normal(size=300)])) == ("PCA", 2)


def test_refusals_are_listed_and_k_rises_until_it_works():
    card = ll.scorecard(ll.standardize(sets.penguins().X))
    assert [row.k for row in card.table] == [None, 50, 50]
    assert [refusal.method for refusal in card.refusals] == ["Isomap", "LLE"]
    assert "219, 123" in repr(card)


@pytest.mark.parametrize("make", [sets.european_roads, sets.us_cities])
def test_road_tables_are_flat(make):
    card = ll.scorecard(make())
    assert chosen(card) == ("Classical MDS", 2)
    assert np.allclose(pdist(card.embed()), pdist(ll.classical_mds(make().matrix).embedding))


def test_a_sample_is_scored_and_every_row_is_placed():
    roll = sets.swiss_roll(4000)
    card = ll.scorecard(roll)
    assert "1,000 of the 4,000 rows" in repr(card)
    Y = card.embed()
    assert np.allclose(Y[card.rows], card.choice.embedding)
    assert np.corrcoef(Y[:, 0], roll.labels["along"])[0, 1] ** 2 > 0.99
    assert card.embed(1, method="LLE").shape == (4000, 1)


def test_order_copies_and_units_change_nothing():
    X = sets.s_curve(200).X
    card, other = ll.scorecard(X), ll.scorecard(1e-9 * np.vstack([X[::-1], X[:50]]))
    assert repr(other) == repr(card)
    assert len(other.embed()) == 250


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("n, D", [(2, 1), (3, 5), (5, 2), (9, 1)])
def test_tiny_tables_get_a_map_but_no_verdict(n, D):
    card = ll.scorecard(np.random.default_rng(0).normal(size=(n, D)))
    assert "Too few rows" in repr(card)
    assert len(card.embed()) == n
    assert card.figure().png()


def test_bad_input_is_refused():
    with pytest.raises(ValueError, match="NaN at row 3"):
        ll.scorecard(sets.penguins(keep_missing=True))
    with pytest.raises(ValueError, match="identical"):
        ll.scorecard(np.ones((20, 3)))
    with pytest.raises(ValueError, match="max_rows"):
        ll.scorecard(sets.wine(), max_rows=10**6)
    card = ll.scorecard(sets.us_cities())
    with pytest.raises(ValueError, match="Choose from"):
        card.embed(method="t-SNE")
    with pytest.raises(ValueError, match="largest allowed"):
        card.embed(11)


def test_only_the_figure_needs_matplotlib():
    code = (
        "import sys, lecture_lib as ll; card = ll.scorecard(ll.datasets.wine()); repr(card); "
        "card.embed(); assert 'matplotlib' not in sys.modules"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
