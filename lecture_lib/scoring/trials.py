"""Running every method over a range of k and d, and choosing among the maps."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from lecture_lib.methods import LLE, PCA, DisconnectedGraphError, Isomap, isomap, lle, pca
from lecture_lib.scoring.judge import Judge
from lecture_lib.support.arrays import Array

GRAPH_METHODS: dict[str, Callable[..., Isomap | LLE]] = {"Isomap": isomap, "LLE": lle}
NEIGHBOR_COUNTS = (5, 8, 12, 20, 32)
MOST_DIMENSIONS = 10
ENOUGH = 0.015  # A further dimension must add this much trustworthiness...
ELBOW = 5  # ...and no less than one part in so many of what the one before it added.
NEAR_TIE = 0.005


@dataclass(frozen=True)
class Trial:
    """One map: the first `n_components` columns of `fit`. A linear method has no k."""

    method: str
    n_neighbors: int | None
    n_components: int
    trustworthiness: float
    fit: PCA | Isomap | LLE = field(repr=False, compare=False)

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


def run_trials(X: Array, judge: Judge, linear_name: str) -> tuple[list[Trial], list[Refusal]]:
    """Score every method, simplest first. One fit serves every d, as the axes are nested."""
    most = min(MOST_DIMENSIONS, len(X) - 1, X.shape[1])
    trials, refusals = list(_scored(linear_name, None, pca(X, most), judge)), []
    for name, method in GRAPH_METHODS.items():
        counts = [k for k in NEIGHBOR_COUNTS if k < len(X) / 2] or [len(X) // 2]
        while counts:
            k = counts.pop(0)
            try:
                trials += _scored(name, k, method(X, most, n_neighbors=k), judge)
            except DisconnectedGraphError as error:
                refusals.append(Refusal(name, k, str(error)))
                counts = [error.smallest_k, *(c for c in counts if c > error.smallest_k)]
            except ValueError as error:
                refusals.append(Refusal(name, k, str(error)))
    return trials, refusals


def _scored(name: str, k: int | None, fit: PCA | Isomap | LLE, judge: Judge) -> Iterator[Trial]:
    for d in range(1, fit.embedding.shape[1] + 1):
        yield Trial(name, k, d, judge.trustworthiness(fit.embedding[:, :d]), fit)


def best_of_each(trials: Sequence[Trial], d: int) -> list[Trial]:
    """Each method at its best k for this d, simplest method first."""
    best: dict[str, Trial] = {}
    for trial in trials:
        if trial.n_components == d:
            rival = best.get(trial.method, trial)
            best[trial.method] = max(rival, trial, key=lambda t: t.trustworthiness)
    return list(best.values())


def winner(trials: Sequence[Trial], d: int) -> Trial:
    """The simplest method that nearly ties with the best. Few rows call for a wider margin."""
    finalists = best_of_each(trials, d)
    margin = max(NEAR_TIE, 1 / len(finalists[0].embedding))
    top = max(trial.trustworthiness for trial in finalists)
    return next(trial for trial in finalists if trial.trustworthiness >= top - margin)


def choose(trials: Sequence[Trial]) -> Trial:
    """The winner at the first d after which no dimension adds enough to be worth having."""
    dimensions = range(1, trials[-1].n_components + 1)
    tops = [max(t.trustworthiness for t in best_of_each(trials, d)) for d in dimensions]
    gains = np.diff(tops, prepend=tops[0])
    # In noisy data every further axis adds a little, but far less than the last real one did.
    enough = np.maximum(ENOUGH, gains / ELBOW)
    return winner(trials, next(d for d in dimensions if (gains[d:] < enough[d - 1]).all()))
