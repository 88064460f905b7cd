import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import stats
from scipy.spatial import KDTree
from scipy.spatial.distance import pdist

from lecture_lib import datasets

SHEETS = [datasets.swiss_roll, datasets.holed_roll, datasets.uneven_roll, datasets.s_curve]
SHAPES = [*SHEETS, datasets.sphere, datasets.circle, datasets.clusters]
ROLL_LENGTH = 89.373


def flat(data):
    return np.column_stack([data.labels["along"], data.labels["across"]])


def is_uniform(values, low, high):
    return stats.kstest(values, stats.uniform(low, high - low).cdf).pvalue > 1e-3


@pytest.mark.parametrize("make", SHEETS)
def test_flat_coordinates_keep_short_distances(make):
    data = make(5000)
    distances, neighbours = KDTree(flat(data)).query(flat(data), k=[2])
    chords = np.linalg.norm(data.X - data.X[neighbours[:, 0]], axis=1)
    assert_allclose(chords, distances[:, 0], rtol=2e-3)


@pytest.mark.parametrize(
    "make, length, width", [(datasets.swiss_roll, ROLL_LENGTH, 21), (datasets.s_curve, 9.425, 2)]
)
def test_sheets_are_sampled_evenly(make, length, width):
    along, across = flat(make(5000)).T
    assert is_uniform(along, 0, length) and is_uniform(across, 0, width)


def test_the_hole_is_empty_and_the_rest_is_even():
    offsets = np.abs(flat(datasets.holed_roll(5000)) / [ROLL_LENGTH, 21] - 0.5)
    beside_hole = offsets[offsets[:, 0] < 0.2, 1]
    assert len(offsets) == 5000 and beside_hole.min() > 0.25
    assert len(beside_hole) / 5000 == pytest.approx(0.2 / 0.8, abs=0.02)


def test_the_uneven_roll_thins_tenfold():
    counts, edges = np.histogram(datasets.uneven_roll(20000).labels["along"] / ROLL_LENGTH)
    assert np.polyfit(edges[1:], np.log10(counts), 1)[0] == pytest.approx(-1, abs=0.05)


@pytest.mark.parametrize("cap, lowest", [(60, 0.5), (180, -1)])
def test_the_sphere_is_covered_evenly_down_to_its_cap(cap, lowest):
    data = datasets.sphere(5000, cap=cap)
    x, y, z = data.X.T
    assert_allclose(x**2 + y**2 + z**2, 1)
    assert is_uniform(z, lowest, 1) and is_uniform(data.labels["longitude"], -180, 180)
    assert_allclose(np.degrees(np.arctan2(y, x)), data.labels["longitude"])
    assert_allclose(np.sin(np.radians(data.labels["latitude"])), z)


def test_the_circle_is_labelled_by_angle():
    data = datasets.circle()
    assert_allclose(data.X @ [1, 1j], np.exp(1j * data.labels["angle"]))


def test_clusters_are_as_far_apart_as_asked():
    data = datasets.clusters(3000, separation=7)
    centres = [data.X[data.labels["cluster"] == name].mean(axis=0) for name in "ABC"]
    assert_allclose(pdist(centres), 7, atol=0.2)


def test_noise_is_white():
    assert_allclose(np.cov(datasets.noise(10000, 4).X.T), np.eye(4), atol=0.06)


@pytest.mark.parametrize("make", SHAPES)
def test_a_seed_fixes_the_points_under_the_noise(make):
    clean = make(2000, seed=3)
    assert_array_equal(clean.X, make(2000, seed=3).X)
    assert not np.allclose(clean.X, make(2000, seed=4).X)
    assert (make(2000, noise=0.1, seed=3).X - clean.X).std() == pytest.approx(0.1, rel=0.05)


@pytest.mark.parametrize("make", SHAPES)
@pytest.mark.parametrize(
    "options, message",
    [
        ({"n": 0}, "whole number"),
        ({"n": 2.5}, "whole number"),
        ({"n": 10**10}, "2 GB.*largest allowed is 10000000"),
        ({"noise": -1}, "noise"),
        ({"noise": np.nan}, "noise"),
    ],
)
def test_bad_arguments_are_refused(make, options, message):
    with pytest.raises(ValueError, match=message):
        make(**options)
