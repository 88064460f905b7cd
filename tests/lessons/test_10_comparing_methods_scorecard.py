"""The scorecard's tests against outside truth, and its verdicts on data whose truth is known."""

import subprocess
import sys
from pathlib import Path
from runpy import run_path

import numpy as np
import pytest
from scipy.spatial.distance import pdist, squareform
from scipy.stats import ttest_1samp
from sklearn.decomposition import PCA
from sklearn.manifold import trustworthiness

import lecture_lib as ll
from lecture_lib.scoring import clusters, dimension, shape, trials
from lecture_lib.scoring.judge import Judge

SEEDS = range(3)
CASES = run_path(Path(__file__).parents[2] / "benchmarks" / "scoring_cases.py")
sets = ll.datasets


def chosen(card):
    assert card.structure.found
    return card.choice.method, card.choice.n_components


def test_the_judge_agrees_with_scikit_learn():
    X = np.random.default_rng(0).normal(size=(150, 5))
    judge, Y = Judge(squareform(pdist(X))), X[:, :2]
    assert judge.trustworthiness(Y) == pytest.approx(trustworthiness(X, Y, n_neighbors=10))
    assert judge.continuity(Y) == pytest.approx(trustworthiness(Y, X, n_neighbors=10))


def test_the_judge_sees_a_cut_loop():
    t = np.random.default_rng(0).uniform(0, 1, (500, 1))
    for turn, cut in (2 * np.pi, True), (5, False):
        judge = Judge(squareform(pdist(np.c_[np.cos(turn * t), np.sin(turn * t)])))
        assert judge.cuts_a_loop(t) == cut


def test_a_perfect_map_of_tied_distances_scores_one():
    grid = 0.1 * np.indices((9, 9)).reshape(2, -1).T
    judge = Judge(squareform(pdist(grid)))
    assert judge.trustworthiness(grid) == judge.continuity(grid) == 1


def test_the_dip_has_its_known_values():
    even = np.linspace(0, 1, 100)
    assert clusters.dip(even) == pytest.approx(1 / 200)  # The least possible, 1 / 2n.
    assert clusters.dip(np.r_[even, even + 100]) == pytest.approx(1 / 4, abs=0.01)  # The greatest.
    # Two blocks of width 1 with a gap g between them have dip g / (4 (1 + g)).
    assert clusters.dip(np.r_[even, even + 2]) == pytest.approx(1 / 8, abs=0.01)


def test_uniform_samples_seldom_pass_the_critical_dip():
    samples = np.random.default_rng(0).random((2000, 100))
    dips = 10 * np.array([clusters.dip(x) for x in samples])
    assert np.mean(dips > clusters.CRITICAL_DIP) <= 0.001 < np.mean(dips > 0.55)


@pytest.mark.parametrize("n, D", [(100, 12), (40, 25)])
def test_held_out_likelihood_agrees_with_scikit_learn(n, D):
    for seed in SEEDS:
        X = np.random.default_rng(seed).normal(size=(n, D)) * np.r_[6, 4, 3, np.ones(D - 3)]
        folds = [np.arange(n) % 5 == fold for fold in range(5)]
        fits = [sum(PCA(d).fit(X[~f]).score(X[f]) for f in folds) for d in range(1, 10)]
        assert dimension.held_out_dimension(X) == 1 + np.argmax(fits)


def test_parallel_analysis_finds_the_wines_three_components():
    excess = dimension.parallel_analysis(ll.standardize(sets.wine().X), np.random.default_rng(0))
    assert list(excess[:5] > dimension.LIKELY) == [True, True, True, False, False]


def test_the_paired_test_agrees_with_scipy():
    tried = ll.scorecard(sets.s_curve(200)).trials
    outcomes = set()
    for trial in (t for t in tried if t.n_neighbors and t.n_components < 3):
        linear = tried[trial.n_components - 1]
        spare = (1 - linear.point_scores) / 2 - (1 - trial.point_scores)
        outcomes.add(won := trials.beats(trial, linear))
        assert won == (ttest_1samp(spare, 0).statistic > 3)
    assert outcomes == {True, False}


@pytest.mark.parametrize("kind", CASES["BASIC"])
def test_known_kinds_get_their_verdicts(kind):
    truth, make = CASES["BASIC"][kind]
    card = ll.scorecard(make(np.random.default_rng(10)))
    if not truth.found:
        assert not card.structure.found
        assert "For a look only" in card.verdict
        assert card.best().n_neighbors is None
        return
    assert card.structure.found
    assert card.choice.n_components in truth.d or not truth.d
    assert truth.curved in (None, card.choice.n_neighbors is not None)
    assert truth.clusters in (None, card.structure.clusters)
    assert card.embed().shape == (len(card.data.X), card.choice.n_components)


@pytest.mark.parametrize("seed", SEEDS)
def test_long_clusters_side_by_side_show_along_fishers_direction(seed):
    rng = np.random.default_rng(seed)
    Y = rng.normal(size=(120, 2)) * [3, 0.3] + np.repeat([[0, 0], [9, 4]], 60, axis=0)
    assert any(any(clusters.signs_of_two_peaks(x)) for x in clusters._across_splits(Y))


@pytest.mark.parametrize("seed", SEEDS)
def test_a_loop_is_bent_and_a_cloud_is_not(seed):
    rng = np.random.default_rng(seed)
    assert not shape.is_bent(rng.normal(size=(300, 3)))
    card = ll.scorecard(CASES["FURTHER"]["a loop with a weak overtone"][1](rng))
    assert card.choice.n_components < 4  # Its linear rank.
    assert card.structure.rival


@pytest.mark.parametrize("kind", ["normal", "uniform"])
@pytest.mark.parametrize("n, D", [(30, 500), (60, 1), (80, 2), (150, 20)])
def test_plain_noise_has_no_structure(kind, n, D):
    card = ll.scorecard(getattr(np.random.default_rng(0), kind)(size=(n, D)))
    assert card.structure.found is False
    assert "no low-dimensional structure" in card.verdict


def test_few_rows_cannot_show_that_there_is_no_structure():
    assert ll.scorecard(sets.noise(15, 4)).structure.found is None


def test_a_map_near_chance_is_not_recommended():
    rng = np.random.default_rng(0)
    card = ll.scorecard(0.12 * rng.normal(size=(400, 1)) + rng.normal(size=(400, 300)))
    assert card.structure.found is None
    assert "little above chance" in card.verdict


def test_counts_of_varying_depth_get_no_false_clusters_from_lle():
    counts = CASES["cells"](np.random.default_rng(0), 400, 500, 6)
    assert ll.scorecard(ll.standardize(counts)).choice.method == "PCA"


def test_mixed_units_are_named_as_the_doubt():
    card = ll.scorecard(sets.wine())
    assert card.structure.found is None
    assert "standardise" in card.verdict


def test_tests_that_disagree_give_a_range():
    card = ll.scorecard(ll.standardize(sets.wine().X))
    low, high = card.structure.dimensions
    assert low == card.choice.n_components == 3 < high
    assert f"from 3 to {high}" in card.verdict


def test_a_constant_column_is_no_structure_unless_it_leaves_a_plane():
    rng = np.random.default_rng(0)
    assert not ll.scorecard(np.c_[rng.normal(size=(100, 6)), np.full(100, 0.1)]).structure.found
    assert chosen(ll.scorecard(rng.random((100, 2)) @ np.eye(2, 8))) == ("PCA", 2)


def test_more_than_ten_dimensions_can_be_chosen_and_drawn():
    card = ll.scorecard(CASES["items"](np.random.default_rng(0), 200, 12, 4, 0.85, 0.9))
    assert card.embed().shape == (200, 12)
    assert card.embed(2, method="Isomap").shape == (200, 2)
    assert card.figure().png()


def test_isomap_takes_a_table_as_it_is_and_places_every_item():
    roll = sets.s_curve(500)
    table = ll.DistanceTable(squareform(pdist(roll.X, "cityblock")), tuple(map(str, range(500))))
    card = ll.scorecard(table, max_rows=300)
    trial, Y = card.best(2, method="Isomap"), card.embed(2, method="Isomap")
    scored = table.matrix[np.ix_(card.rows, card.rows)]
    direct = ll.isomap(scored, n_neighbors=trial.n_neighbors, metric="precomputed")
    assert np.allclose(pdist(Y[card.rows]), pdist(direct.embedding))
    assert np.corrcoef(Y[:, 0], roll.labels["along"])[0, 1] ** 2 > 0.97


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
    assert repr(ll.scorecard(1e9 * X[::-1])) == repr(card)
    assert other.verdict == card.verdict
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
    with pytest.raises(ValueError, match="DistanceTable"):
        ll.scorecard(sets.us_cities().matrix)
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


@pytest.mark.parametrize("kind", ["table of a globe", "a ring in 30 columns"])
def test_a_closed_shape_that_one_k_tears_open_is_drawn_whole(kind):
    card = ll.scorecard(CASES["FURTHER"][kind][1](np.random.default_rng(4)), seed=4)
    assert card.choice.n_neighbors is None
    assert "may be closed" in card.verdict


def test_a_chance_cliff_in_few_rows_is_no_structure():
    X = np.random.default_rng(2).normal(size=(10, 5))
    assert ll.scorecard(X, seed=2).structure.found is None
    assert ll.scorecard(CASES["table"](X), seed=2).structure.found is None


def test_unrelated_columns_in_mixed_units_are_called_unrelated():
    card = ll.scorecard(np.random.default_rng(0).normal(size=(200, 4)) * [1000, 100, 10, 1])
    assert card.structure.found is False
    assert "unrelated" in card.verdict


def test_a_table_keeps_axes_of_like_size():
    for seed in range(5):
        room = np.random.default_rng(seed).uniform(size=(90, 3)) * [5, 4, 3]
        assert chosen(ll.scorecard(CASES["table"](room), seed=seed)) == ("Classical MDS", 3)
