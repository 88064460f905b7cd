"""The scorecard: it runs the tests in `scoring`, and reports them in words and through `plots`."""

import textwrap
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from lecture_lib.data import Dataset, DistanceTable
from lecture_lib.methods import PCA, Isomap, classical_mds, pairwise_distances, pca
from lecture_lib.numerics.neighbors import DistinctPoints
from lecture_lib.scoring.evidence import evidence_of_points, evidence_of_table
from lecture_lib.scoring.judge import Judge
from lecture_lib.scoring.structure import FEWEST_ROWS, Structure, conclude
from lecture_lib.scoring.trials import FAITHFUL, Refusal, Trial, best_of_each, run_trials, winner
from lecture_lib.support.arguments import check_count
from lecture_lib.support.arrays import Array, Indices
from lecture_lib.support.checks import as_points
from lecture_lib.support.distance_checks import as_distances, as_points_or_distances

if TYPE_CHECKING:
    from lecture_lib.plots import Picture

__all__ = ["Scorecard", "as_dataset", "scorecard"]

TABLE_AXES = 50  # How many axes of classical MDS stand in for a distance table.


class Row(NamedTuple):
    """A line of the scorecard's table."""

    method: str
    k: int | None
    d: int
    trustworthiness: float
    continuity: float


@dataclass(frozen=True, eq=False, repr=False)
class Scorecard:
    """Print it for the verdict and its evidence. `embed` gives every row's coordinates."""

    choice: Trial
    structure: Structure
    trials: list[Trial]
    refusals: list[Refusal]
    notes: list[str]
    data: Dataset  # For a distance table, its coordinates by classical MDS.
    rows: Indices  # Those that were scored.
    _judge: Judge
    _distances: Array | None  # The whole table, if that is what was given.

    @property
    def verdict(self) -> str:
        """The conclusion, in a sentence."""
        if self.structure.finding:
            return f"{self.structure.finding}. For a look only, use {self.choice}."
        sentences = [f"Use {self.choice}."]
        if self.structure.dimensions:
            sentences.append("The tests allow d from {} to {}.".format(*self.structure.dimensions))
        if self.structure.clusters is None:
            sentences.append("The rows may fall into clusters.")
        elif self.structure.clusters:
            sentences.append("The rows fall into clusters.")
        return " ".join([*sentences, self.structure.rival]).strip()

    @cached_property
    def table(self) -> list[Row]:
        """Each method at its best k, in the chosen number of dimensions."""
        d, continuity = self.choice.n_components, self._judge.continuity
        return [
            Row(t.method, t.n_neighbors, d, t.trustworthiness, continuity(t.embedding))
            for t in best_of_each(self.trials, d)
        ]

    def best(self, n_components: int | None = None, *, method: str | None = None) -> Trial:
        """The choice, or the best trial with another d or another method."""
        trials = [trial for trial in self.trials if method in (None, trial.method)]
        if not trials:
            tried = [row.method for row in self.table]
            raise ValueError(f"No embedding was made by {method!r}. Choose from {tried}.")
        d = self.choice.n_components if n_components is None else n_components
        if method is None and d == self.choice.n_components:
            return self.choice
        most = max(trial.n_components for trial in trials)
        d = check_count("n_components", d, most, "no larger d was scored")
        # Without structure, whatever lead a graph method has is luck.
        return winner(trials, d) if self.structure.found else best_of_each(trials, d)[0]

    def embed(self, n_components: int | None = None, *, method: str | None = None) -> Array:
        """Coordinates for all the rows, in their order, by the trial that `best` gives.

        A k that suits a sample need not suit the whole, so Isomap and LLE keep the embedding that
        was scored and place the other rows on it.
        """
        trial = self.best(n_components, method=method)
        if isinstance(trial.fit, PCA):
            return pca(self.data.X, trial.n_components).embedding
        if isinstance(trial.fit, Isomap) and self._distances is not None:
            return trial.fit.transform(self._distances[:, self.rows])[:, : trial.n_components]
        return trial.fit.transform(self.data.X)[:, : trial.n_components]

    def figure(self) -> "Picture":
        """Trustworthiness against d and against k, and the chosen embedding."""
        from lecture_lib.plots.scores import score_sheet  # Only now is matplotlib needed.

        scores = [(t.method, t.n_neighbors, t.n_components, t.trustworthiness) for t in self.trials]
        chosen = scores[self.trials.index(self.choice)]
        sample = self.data.take(self.rows)
        return score_sheet(scores, chosen, self.choice.embedding, sample, self.verdict)

    def __repr__(self) -> str:
        def line(*cells: object) -> str:
            return "  {:<14}{:>4}{:>4}{:>17}{:>12}".format(*cells)

        table = [
            line(name, k or "-", d, f"{trust:.3f}", f"{continuity:.3f}")
            for name, k, d, trust, continuity in self.table
        ]
        refusals = [f"{r.method} refused k = {r.n_neighbors}. {r.reason}" for r in self.refusals]
        remarks = [
            textwrap.fill(remark, 88, initial_indent="- ", subsequent_indent="  ")
            for remark in [*self.structure.tests, *self.notes, *refusals]
        ]
        return "\n".join([self.verdict, "", line(*Row._fields), *table, "", *remarks])


def scorecard(
    data: Dataset | DistanceTable | ArrayLike, *, max_rows: int = 1000, seed: int = 0
) -> Scorecard:
    """Try PCA (or classical MDS), Isomap and LLE, and say which to use, with which k and d.

    The data is judged in the units that it comes in: standardise first if they differ. At
    most `max_rows` distinct rows are scored; `seed` picks them and shuffles the baseline.
    """
    check_count("max_rows", max_rows, 5000, "every trial needs an n × n table", smallest=10)
    rng = np.random.default_rng(seed)
    points = as_dataset(data)
    distinct = DistinctPoints(points.X)
    rows = rng.permutation(distinct.first_row)[:max_rows]
    X, distances, table, evidence = points.X[rows], None, None, None
    if isinstance(data, DistanceTable):
        distances = as_distances(data)
        table = distances[np.ix_(rows, rows)]
    if len(rows) >= FEWEST_ROWS and table is not None:
        evidence = evidence_of_table(table, X, rng)
    elif len(rows) >= FEWEST_ROWS:  # These tests see repeated rows too, as ratings have them.
        sample = rng.permutation(np.argsort(distinct.point_of_row, kind="stable"))[:max_rows]
        evidence = evidence_of_points(points.take(sample), rng)
    judge = Judge(pairwise_distances(X) if table is None else table)
    trials, refusals = run_trials(X, judge, evidence.dimension.d if evidence else 0, table)
    structure, choice = conclude(evidence, trials, judge)
    notes = []
    if len(rows) < len(distinct):
        notes.append(f"Scored on a random {len(rows):,} of the {len(points.X):,} rows.")
    if isinstance(data, DistanceTable):
        notes.append(
            f"LLE ran on {X.shape[1]} axes of classical MDS. "
            "All are scored against the table itself."
        )
    elif not structure.finding and choice.n_components == X.shape[1]:
        notes.append("Nothing is reduced: every embedding with fewer axes mixes up neighbours.")
    if not structure.finding and choice.trustworthiness < FAITHFUL:
        notes.append("This embedding mixes up many neighbours: it shows only part of the data.")
    return Scorecard(choice, structure, trials, refusals, notes, points, rows, judge, distances)


def as_dataset(data: Dataset | DistanceTable | ArrayLike) -> Dataset:
    """Checked points with names. A distance table becomes its leading axes by classical MDS."""
    if isinstance(data, DistanceTable):
        table = as_distances(data.matrix)
        mds = classical_mds(table, min(len(table) - 1, TABLE_AXES))
        X = mds.embedding[:, mds.eigenvalues > 0]
        names = [f"MDS axis {j + 1}" for j in range(X.shape[1])]
        return Dataset(
            X, tuple(names), data.names, data.labels, source=data.source, steps=data.steps
        )
    X = as_points(data)
    try:
        as_points_or_distances(X, None)
    except ValueError:
        raise ValueError(
            "The data is square and symmetric, with a zero diagonal: it looks like a distance "
            "matrix. Pass ll.DistanceTable(matrix, names), or read it with ll.read_distances."
        ) from None
    if isinstance(data, Dataset):
        return data
    return Dataset.from_array(X)
