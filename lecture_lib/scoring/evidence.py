"""Running the tests that look at the data itself, and not at an embedding of it."""

from dataclasses import dataclass

import numpy as np

from lecture_lib.data import Dataset
from lecture_lib.methods import classical_mds, pca
from lecture_lib.scoring.clusters import bimodal_columns
from lecture_lib.scoring.dimension import (
    LIKELY,
    ROUNDING,
    SURE,
    Dimension,
    linear_dimension,
    parallel_analysis,
    unit_spread,
)
from lecture_lib.scoring.rows import winsorized, without_replicates
from lecture_lib.scoring.shape import Closeness, closeness
from lecture_lib.scoring.trials import DRAWABLE
from lecture_lib.support.arrays import Array

MOST_WIDE_ROWS = 400  # Parallel analysis of a table that is both long and wide is slow.


@dataclass(frozen=True)
class Evidence:
    """What the tests found."""

    n: int  # Rows, without replicates.
    dimension: Dimension
    closeness: Closeness
    spare_axes: bool  # Do the rows fill no more than three of the axes that they could?
    clustered_columns: tuple[str, ...] = ()
    doubt: str = ""  # Why the linear dimension may be no finding, if there is a reason.


def evidence_of_points(data: Dataset, rng: np.random.Generator) -> Evidence:
    """Test rows that come in a random order."""
    varies = data.X.var(axis=0) > ROUNDING**1.5 * data.X.var(axis=0).max()
    rows = without_replicates(data.X[:, varies], rng)
    tested = rows[:MOST_WIDE_ROWS] if varies.sum() > MOST_WIDE_ROWS else rows
    X = winsorized(tested)
    D = X.shape[1]
    dimension, doubt = linear_dimension(X, D, rng), ""
    if dimension.by_spread and not dimension.sure:
        Z = winsorized(unit_spread(tested))
        if parallel_analysis(Z, rng)[0] > LIKELY or closeness(Z, rng).significant:
            doubt = "a few wide columns hide the rest, so standardise if their units differ"
    names = np.array(data.feature_names)[varies]
    clustered = tuple(str(name) for name in names[bimodal_columns(rows)])
    spare_axes = D <= DRAWABLE and not varies.all()
    return Evidence(len(rows), dimension, closeness(X, rng), spare_axes, clustered, doubt)


def evidence_of_table(table: Array, coordinates: Array, rng: np.random.Generator) -> Evidence:
    """A distance table has no columns, so test its MDS coordinates along random axes."""
    # An eigenvalue no larger than the most negative one is noise.
    spectrum = classical_mds(table, 1).spectrum
    most = int(np.sum(spectrum > max(-spectrum[-1], ROUNDING * spectrum[0])))
    X = _turned(winsorized(without_replicates(coordinates, rng)), rng)
    dimension, doubt = linear_dimension(X, most, rng), ""
    d = dimension.d
    if d > DRAWABLE and parallel_analysis(_turned(pca(X, d).embedding, rng), rng)[0] < SURE:
        doubt = f"the table needs {d} axes of like size, as would distances in {d} columns of noise"
    return Evidence(len(X), dimension, closeness(X, rng), most <= DRAWABLE, doubt=doubt)


def _turned(X: Array, rng: np.random.Generator) -> Array:
    return X @ np.linalg.qr(rng.standard_normal((X.shape[1], X.shape[1])))[0]
