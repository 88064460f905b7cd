import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

from lecture_lib import Dataset, DistanceTable


@pytest.fixture
def pictures():
    return Dataset.from_array(np.arange(60).reshape(10, 2, 3), labels={"i": range(10)})


def test_a_stack_of_images_becomes_rows_and_comes_back_as_a_view(pictures):
    assert pictures.X.shape == (10, 6) and pictures.X.dtype == np.float64
    assert_array_equal(pictures.images[1], [[6, 7, 8], [9, 10, 11]])
    assert np.shares_memory(pictures.images, pictures.X)


@pytest.mark.parametrize(
    "rows, kept",
    [([7, 2], [7, 2]), (slice(8, None), [8, 9]), (np.arange(10) < 2, [0, 1]), (-1, [9]), ([], [])],
)
def test_take_keeps_rows_names_and_labels_together(pictures, rows, kept):
    part = pictures.take(rows)
    assert_array_equal(part.images, pictures.images[kept])
    assert part.row_names == tuple(map(str, kept))
    assert_array_equal(part.labels["i"], kept)


def test_sample_is_ordered_repeatable_and_at_most_everything(pictures):
    draws = [tuple(pictures.sample(4, seed).labels["i"]) for seed in (0, 0, 1, 2)]
    assert all(len(draw) == 4 and list(draw) == sorted(set(draw)) for draw in draws)
    assert draws[0] == draws[1] and len(set(draws)) == 3
    assert_array_equal(pictures.sample(10**12).X, pictures.X)


def test_from_array_copies():
    X, label = np.ones((2, 2)), np.ones(2)
    data = Dataset.from_array(X, labels=label)
    data.X[:] = data.labels["label"][:] = 0
    assert X.all() and label.all()


def test_a_data_frame_brings_its_names():
    frame = pd.DataFrame({"a": [1, 2], "b": [3.0, None]}, index=["p", "q"])
    data = Dataset.from_array(frame, labels=pd.Series([True, False]))
    assert (data.feature_names, data.row_names) == (("a", "b"), ("p", "q"))
    assert_array_equal(data.X, [[1, 3], [2, np.nan]])
    assert data.labels["label"].tolist() == ["True", "False"]


@pytest.mark.parametrize(
    "X",
    [
        np.ma.masked_equal([[1, -9]], -9),
        np.ma.masked_equal([["1", "gap"]], "gap"),
        [[1, None]],
    ],
)
def test_missing_cells_become_nan(X):
    assert_array_equal(Dataset.from_array(X).X, [[1, np.nan]])


@pytest.mark.parametrize(
    "X, options, message",
    [
        ([1, 2, 3], {}, r"shape \(3,\).*reshape"),
        (np.empty((0, 3)), {}, r"shape \(0, 3\)"),
        ([[1, 2], [3]], {}, "differ in length"),
        ([[1, 2], [3, "four"]], {}, "'four' at row 1, column 1"),
        ([[1j, 2]], {}, "row 0, column 0.*not a real number"),
        ([[1, 2]], {"feature_names": ["a"]}, "feature_names.*2 columns"),
        ([[1, 2]], {"row_names": ["a", "b"]}, "row_names.*1 rows"),
        ([[1, 2]], {"labels": {"kind": ["a", "b"]}}, "'kind'.*1 rows"),
        ([[1, 2]], {"image_shape": (2, 2)}, "product is 2"),
    ],
)
def test_bad_arrays_are_refused(X, options, message):
    with pytest.raises(ValueError, match=message):
        Dataset.from_array(X, **options)


def test_other_misuse_is_explained(pictures):
    with pytest.raises(ValueError, match="below 10"):
        pictures.take([10])
    with pytest.raises(ValueError, match="at least 1"):
        pictures.sample(-1)
    with pytest.raises(ValueError, match="not pictures"):
        _ = Dataset.from_array([[1]]).images
    with pytest.raises(ValueError, match="from_array"):
        Dataset([[1]], ("a",), ("b",))
    with pytest.raises(ValueError, match="3 names"):
        DistanceTable(np.zeros((2, 2)), ("a", "b", "c"))
