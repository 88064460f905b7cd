"""Metric and non-metric multidimensional scaling, by walking downhill on the stress."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.distance import pdist, squareform

from lecture_lib.methods.mds import classical_mds
from lecture_lib.support.arrays import TIE, Array, sort_rows, summary
from lecture_lib.support.checks import as_distances, as_embedding, check_count, require_variety
from lecture_lib.support.progress import running_clock
from lecture_lib.support.threads import one_thread_pool

Slope = Callable[[Array], tuple[float, Array]]


@dataclass(frozen=True, eq=False, repr=False)
class StressMDS:
    """A map whose distances come as near as they can to `disparities`."""

    embedding: Array  # n × d
    stress: float  # Kruskal's stress-1.
    converged: bool
    disparities: Array  # n × n: the table itself, or its best rising transformation.
    history: Array  # (steps + 1) × n × d: the maps from the start to `embedding`.

    def __repr__(self) -> str:
        state = "converged" if self.converged else "NOT converged: raise max_iter"
        return summary("Stress MDS", self.embedding, f"stress {self.stress:.3f}, {state}")


def stress_mds(
    distances: ArrayLike, n_components: int = 2, *,
    metric: bool = True, init: ArrayLike | None = None, max_iter: int = 1000,
) -> StressMDS:  # fmt: skip
    """Move the points until their distances, or only their ranks, fit the table."""
    goal = StressGoal(distances, metric)
    start = goal.starting_map(n_components, init)  # Classical MDS, unless given.
    maps, converged = descend(goal.loss_and_gradient, start, max_iter)
    history = goal.in_original_units(maps)
    embedding = history[-1]
    mapped, disparities = goal.compare(embedding)
    table = squareform(disparities)[np.ix_(goal.rank, goal.rank)]
    return StressMDS(embedding, stress_1(mapped, disparities), converged, table, history)


def stress(distances: ArrayLike, Y: ArrayLike, *, metric: bool = True) -> float:
    """Kruskal's stress-1 of the map Y, against the table or (metric=False) its ranks."""
    goal = StressGoal(distances, metric)
    Y = as_embedding(Y, len(goal.order))
    require_variety(Y, "Y")
    return stress_1(*goal.compare(Y))


def stress_1(mapped: Array, disparities: Array) -> float:
    """√(Σ (d − d̂)² / Σ d²), over the map's distances d and their targets d̂."""
    return float(np.linalg.norm(mapped - disparities) / np.linalg.norm(mapped))


class StressGoal:
    """A table, in an order and a unit of its own so that neither can sway the descent."""

    def __init__(self, distances: ArrayLike, metric: bool) -> None:
        table = as_distances(distances, working_copies=5 if metric else 8)
        self.metric = metric
        self.order = np.argsort(sort_rows(np.sort(table, axis=1)[:, ::-1])[1], kind="stable")
        self.rank = np.argsort(self.order)
        self.pairs = squareform(table[np.ix_(self.order, self.order)], checks=False)
        self.unit = np.sqrt(np.mean(self.pairs**2))
        self.pairs /= self.unit
        if not metric:
            self.rising = np.argsort(self.pairs)
            ranked = self.pairs[self.rising]
            level = np.r_[0, np.cumsum(np.diff(ranked) > TIE * ranked[1:])]
            self.tied = np.flatnonzero(np.bincount(level)[level] > 1)
            self.tied_level = level[self.tied].astype(float)

    def disparities(self, mapped: Array) -> Array:
        """What the map's distances should be: the table's, or the nearest that rank alike."""
        if self.metric:
            return self.pairs
        from scipy.optimize import isotonic_regression  # Slow to import, and seldom needed.

        # Kruskal's primary rule: tied pairs may take whichever order suits the map.
        tied = self.rising[self.tied]
        self.rising[self.tied] = tied[np.argsort(self.tied_level + mapped[tied] / mapped.max() / 2)]
        fitted = np.empty_like(mapped)
        fitted[self.rising] = isotonic_regression(mapped[self.rising]).x
        return fitted

    def loss_and_gradient(self, Y: Array) -> tuple[float, Array]:
        """Σ (d − d̂)², for ranks divided by Σ d² so that shrinking gains nothing."""
        n = len(Y)
        mapped = pdist(Y)
        misfit = mapped - self.disparities(mapped)
        size = len(mapped) if self.metric else mapped @ mapped
        loss = misfit @ misfit / size
        misfit /= np.maximum(mapped, 1e-12, out=mapped)
        sums = squareform(misfit) @ np.column_stack([Y, np.ones(n)])
        pull = sums[:, -1:] * Y - sums[:, :-1]
        if not self.metric:
            pull -= loss * n * (Y - Y.mean(axis=0))
        return loss, 2 * pull / size

    def starting_map(self, n_components: int, init: ArrayLike | None) -> Array:
        """`init` or the classical solution, shaken a little so that no two points stick."""
        n, table = len(self.order), squareform(self.pairs)
        d = check_count("n_components", n_components, n - 1, f"there are {n} items")
        if init is None:
            Y = classical_mds(table, d, check_input=False).embedding
        else:
            Y = as_embedding(init, n, "init")[self.order] / self.unit
            require_variety(Y, "init")
            if Y.shape[1] != d:
                raise ValueError(f"init has {Y.shape[1]} columns; set n_components to match.")
            Y = Y if self.metric else (Y - Y.mean(axis=0)) / np.sqrt(np.mean(pdist(Y) ** 2))
        first, kind = sort_rows(table)
        Y = Y[first[kind]]  # Identical items start together, and so move together.
        mapped = pdist(Y)
        if mapped[self.pairs > 0].min() < 1e-9 * mapped.max() or not np.ptp(Y, axis=0).all():
            shake = np.random.default_rng(0).standard_normal(Y.shape)[kind]
            Y = Y + 1e-2 * min(stress_1(mapped, self.pairs), 1) * mapped.mean() * shake
        return Y

    def in_original_units(self, maps: Array) -> Array:
        """The maps in the caller's row order. Ranks fix no size, so those take the table's."""
        if not self.metric:
            maps = maps / np.sqrt(2 * maps.var(axis=1, ddof=1).sum(axis=1))[:, None, None]
        return maps[:, self.rank] * self.unit

    def compare(self, Y: Array) -> tuple[Array, Array]:
        """The distances in one of the caller's maps, and their disparities."""
        mapped = pdist(Y[self.order])
        return mapped, self.disparities(mapped / self.unit) * self.unit


@one_thread_pool()
def descend(slope: Slope, start: Array, max_iter: int) -> tuple[Array, bool]:
    """Every map on the way downhill by L-BFGS, and whether the bottom was reached."""
    from scipy.optimize import minimize

    max_iter = check_count("max_iter", max_iter, np.inf, "")
    maps = [start]

    def flat(y: Array) -> tuple[float, Array]:
        loss, gradient = slope(y.reshape(start.shape))
        return 1e4 * loss, 1e4 * gradient.ravel()

    with running_clock("Stress descent", 1000 * len(start) ** 2):
        found = minimize(
            flat, start.ravel(), jac=True, method="L-BFGS-B",
            callback=lambda y: maps.append(y.reshape(start.shape).copy()),
            options={"maxiter": max_iter, "ftol": 1e-7, "gtol": 1e-9},
        )  # fmt: skip
    return np.array(maps), found.status != 1
