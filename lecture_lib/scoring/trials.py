"""Running every method over a range of k and d. Does any beat the linear one?"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from lecture_lib.methods import LLE, PCA, DisconnectedGraphError, Isomap, isomap, lle, pca
from lecture_lib.scoring.dimension import MOST_DIMENSIONS
from lecture_lib.scoring.judge import Judge
from lecture_lib.support.arrays import Array

GRAPH_METHODS: dict[str, Callable[..., Isomap | LLE]] = {"Isomap": isomap, "LLE": lle}
NEIGHBOR_COUNTS = (5, 8, 12, 20, 32)
MOST_LLE_NEIGHBORS = 100  # A larger patch is not local, and its weights cost k³.
DRAWABLE = 3  # A curved shape is sought in up to so many dimensions.
FAITHFUL = 0.97  # Below this trustworthiness, an embedding mixes up many neighbours.
EXACT = 0.99  # Above this, a further axis has little to add.
STANDARD_ERRORS = 3
NEGLIGIBLE = 0.001  # Of trustworthiness.


@dataclass(frozen=True)
class Trial:
    """One embedding: the first `n_components` columns of `fit`. A linear method has no k."""

    method: str
    n_neighbors: int | None
    n_components: int
    point_scores: Array = field(repr=False, compare=False)
    fit: PCA | Isomap | LLE = field(repr=False, compare=False)

    @property
    def trustworthiness(self) -> float:
        """The mean of the points' scores."""
        return float(self.point_scores.mean())

    @property
    def embedding(self) -> Array:
        """The coordinates of the rows that were scored."""
        return self.fit.embedding[:, : self.n_components]

    def __str__(self) -> str:
        k = f"k = {self.n_neighbors} and " if self.n_neighbors else ""
        return f"{self.method} with {k}d = {self.n_components}"


@dataclass(frozen=True)
class Refusal:
    """A method that would not run at this k, and what it said."""

    method: str
    n_neighbors: int
    reason: str


def run_trials(
    X: Array, judge: Judge, linear_d: int, table: Array | None = None
) -> tuple[list[Trial], list[Refusal]]:
    """Score every method, simplest first. One fit serves every d, as the axes are nested.

    If there is a distance table, Isomap takes it as it is, and X holds its MDS coordinates.
    """
    linear_name = "PCA" if table is None else "Classical MDS"
    most = min(MOST_DIMENSIONS, len(X) - 1, X.shape[1])
    trials, refusals = list(_scored(linear_name, None, pca(X, max(most, linear_d)), judge)), []
    for name, method in GRAPH_METHODS.items():
        counts = [k for k in NEIGHBOR_COUNTS if k < len(X) / 2] or [len(X) // 2]
        given = (X, {}) if table is None or method is lle else (table, {"metric": "precomputed"})
        while counts:
            k = counts.pop(0)
            if method is lle and k > MOST_LLE_NEIGHBORS:
                break
            try:
                trials += _scored(name, k, method(given[0], most, n_neighbors=k, **given[1]), judge)
            except DisconnectedGraphError as error:
                refusals.append(Refusal(name, k, str(error)))
                counts = [error.smallest_k, *(c for c in counts if c > error.smallest_k)]
            except ValueError as error:
                refusals.append(Refusal(name, k, str(error)))
    return trials, refusals


def _scored(name: str, k: int | None, fit: PCA | Isomap | LLE, judge: Judge) -> Iterator[Trial]:
    for d in range(1, fit.embedding.shape[1] + 1):
        yield Trial(name, k, d, judge.point_scores(fit.embedding[:, :d]), fit)


def best_of_each(trials: Sequence[Trial], d: int) -> list[Trial]:
    """Each method at its best k for this d, simplest method first."""
    best: dict[str, Trial] = {}
    for trial in trials:
        if trial.n_components == d:
            rival = best.get(trial.method, trial)
            best[trial.method] = max(rival, trial, key=lambda t: t.trustworthiness)
    return list(best.values())


def lead(trial: Trial, linear: Trial) -> tuple[float, float]:
    """The gain in trustworthiness over the linear trial, and its paired standard error."""
    gains = trial.point_scores - linear.point_scores
    return float(gains.mean()), float(gains.std(ddof=1) / np.sqrt(len(gains)))


def beats(trial: Trial, linear: Trial) -> bool:
    """A paired t-test with a margin: does this trial remove over half of the linear one's error?"""
    spare = (1 - linear.point_scores) / 2 - (1 - trial.point_scores)
    return bool(spare.mean() > STANDARD_ERRORS * spare.std(ddof=1) / np.sqrt(len(spare)))


def winner(trials: Sequence[Trial], d: int) -> Trial:
    """The best embedding in d dimensions, if it beats the first method's; otherwise that one."""
    finalists = best_of_each(trials, d)
    best = max(finalists, key=lambda trial: trial.trustworthiness)
    return best if beats(best, finalists[0]) else finalists[0]


def replicated(trial: Trial, trials: Sequence[Trial]) -> bool:
    """Is the linear trial beaten at another k too? At one k, a chance gap can open a loop."""
    linear, *others = (t for t in trials if t.n_components == trial.n_components)
    other_counts = set(NEIGHBOR_COUNTS) - {trial.n_neighbors}
    return any(t.n_neighbors in other_counts and beats(t, linear) for t in others)


def choose(trials: Sequence[Trial], judge: Judge) -> Trial | None:
    """Of the faithful trials that beat the linear one, that which leaves least of its error."""
    linear = {trial.n_components: trial for trial in trials if trial.n_neighbors is None}
    sound = [
        trial
        for trial in trials
        if trial.n_neighbors in (None, *NEIGHBOR_COUNTS)  # Any other k was forced by clusters.
        and trial.n_components <= DRAWABLE
        and trial.trustworthiness >= FAITHFUL
        and not judge.cuts_a_loop(trial.embedding)
    ]
    enough = min((t.n_components for t in sound if t.trustworthiness >= EXACT), default=DRAWABLE)
    winners = [t for t in sound if t.n_components <= enough and beats(t, linear[t.n_components])]

    def error(trial: Trial) -> float:
        return 1 - trial.trustworthiness + NEGLIGIBLE

    return min(winners, key=lambda t: error(t) / error(linear[t.n_components]), default=None)
