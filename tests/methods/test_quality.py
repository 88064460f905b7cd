"""The measures of an embedding against scikit-learn, scipy and known answers."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.spatial.distance import pdist
from scipy.stats import ortho_group
from sklearn.manifold import trustworthiness

import lecture_lib as ll


@pytest.mark.parametrize("k", [1, 10, 60])
def test_rank_scores_match_scikit_learn(k, rng):
    X = rng.standard_normal((600, 8))
    Y = X[:, :2]
    assert ll.trustworthiness(X, Y, k) == pytest.approx(trustworthiness(X, Y, n_neighbors=k))
    assert ll.continuity(X, Y, k) == pytest.approx(trustworthiness(Y, X, n_neighbors=k))


@pytest.mark.parametrize("score", [ll.trustworthiness, ll.continuity])
def test_tied_data_against_itself_scores_exactly_one(score, digits):
    grid = np.indices((9, 9)).reshape(2, -1).T
    for X in digits, grid, np.eye(30), np.repeat(grid[:6], 15, axis=0):
        assert score(X, X) == 1
        assert score(X + 1e8, 0.1 * X) == 1


@pytest.mark.parametrize("score", [ll.trustworthiness, ll.continuity])
def test_ties_neither_depend_on_row_order_nor_flatter_a_collapsed_map(score, digits, sheet, rng):
    order = rng.permutation(len(digits))
    Y = digits[:, 20:23]
    assert score(digits[order], Y[order]) == pytest.approx(score(digits, Y), abs=1e-12)
    assert score(sheet, np.zeros((len(sheet), 2))) == pytest.approx(0.5, abs=0.02)


def test_tied_neighbours_score_as_if_the_ties_were_broken_at_random(rng):
    X = rng.integers(0, 3, (400, 5))
    Y = X[:, :2] + 1e-3 * rng.standard_normal((400, 2))
    broken = [X + 1e-6 * rng.standard_normal(X.shape) for _ in range(10)]
    typical = np.mean([trustworthiness(each, Y, n_neighbors=10) for each in broken])
    assert ll.trustworthiness(X, Y) == pytest.approx(typical, abs=0.005)


def test_an_outlier_whose_distances_all_nearly_tie(sheet):
    X = np.vstack([sheet, [1e9, 1e9, 1e9]])
    assert ll.trustworthiness(X, X) == 1


@pytest.mark.parametrize("d", [1, 2, 4])
def test_intrinsic_dimension_of_a_sphere(d, rng):
    sphere = rng.standard_normal((2000, d + 1))
    sphere /= np.linalg.norm(sphere, axis=1, keepdims=True)
    X = sphere @ ortho_group.rvs(20, random_state=0)[: d + 1]
    estimate = ll.intrinsic_dimension(X)
    assert estimate == pytest.approx(d, rel=0.05)
    assert ll.intrinsic_dimension(1e-9 * np.vstack([X, X])) == pytest.approx(estimate)


def test_residual_variance_is_one_less_the_squared_correlation(table, rng):
    X = rng.standard_normal((400, 5))
    r = np.corrcoef(pdist(X), pdist(X[:, :2]))[0, 1]
    assert ll.residual_variance(table(X), 1e-9 * X[:, :2]) == pytest.approx(1 - r**2)
    assert ll.residual_variance(table(X), np.zeros((400, 2))) == 1
    assert ll.residual_variance(1 - np.eye(5), np.eye(5)) == 0


def test_procrustes_undoes_a_motion_and_resizes_only_if_asked(sheet):
    moved = 3 * sheet @ ortho_group.rvs(3, random_state=0) * [1, 1, -1] + 7
    assert_allclose(ll.procrustes(moved, sheet, scale=True), sheet, atol=1e-12)
    assert_allclose(pdist(ll.procrustes(moved, sheet)), pdist(moved))
