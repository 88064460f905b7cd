"""Explorers for lesson 10, comparing methods."""

from functools import cache, lru_cache
from itertools import product
from typing import Any

import numpy as np
from matplotlib.axes import Axes

import lecture_lib as ll
from lecture_lib.explorers.kit import Explorer, hide_key, menu, slider, steps, when_idle
from lecture_lib.explorers.specimen import or_refusal
from lecture_lib.plots import Colouring, marks, panels
from lecture_lib.plots.lessons import graphs
from lecture_lib.plots.lessons.comparing import view_of
from lecture_lib.plots.scores import RING, method_style, two_columns
from lecture_lib.plots.style import BLUE, PALE, RED, bare, square
from lecture_lib.scoring.judge import Judge
from lecture_lib.scoring.trials import GRAPH_METHODS

LABORATORY_KS = (5, 8, 15, 30)


def shapes(n: int = 700, seed: int = 0) -> dict[str, ll.Dataset]:
    """The seven test shapes, by name."""
    makers: dict[str, Any] = {
        "roll": ll.datasets.swiss_roll,
        "holed roll": ll.datasets.holed_roll,
        "uneven roll": ll.datasets.uneven_roll,
        "S-curve": ll.datasets.s_curve,
        "sphere": ll.datasets.sphere,
        "clusters": ll.datasets.clusters,
        "noise": ll.datasets.noise,
    }
    return {name: make(n, seed=seed) for name, make in makers.items()}


def false_neighbours() -> Explorer:
    """Are the ten points nearest to one point in an embedding near it in the data?"""
    roll = ll.datasets.swiss_roll()
    X = roll.X[np.argsort(roll.labels["along"])]
    fits: dict[str, Any] = {"PCA": ll.pca(X, 2), "Isomap": ll.isomap(X), "LLE": ll.lle(X)}
    figure, (left, right) = panels(2, height=3.8)
    for ax in left, right:
        square(ax)
    view = marks.fitted(left, marks.seen_from(X, azimuth=25, elevation=12))
    left.plot(*view.T, ".", color=PALE, markersize=4)
    left.set_title("the data")
    maps = {name: marks.fitted(right, fit.embedding) for name, fit in fits.items()}

    def draw(method: str, point: int) -> str:
        Y = maps[method]
        near = np.argsort(np.linalg.norm(Y - Y[point], axis=1))[1:11]
        ranks = np.linalg.norm(X - X[point], axis=1).argsort().argsort()[near]
        right.plot(*Y.T, ".", color=PALE, markersize=4)
        right.set_title(f"the embedding by {method}")
        marks.segments(left, view[point], view[near[ranks > 10]], color=RED, zorder=2)
        for ax, places in (left, view), (right, Y):
            ax.plot(*places[near[ranks > 10]].T, "s", color=RED, markersize=5, mec="white", mew=0.5)
            ax.plot(*places[near[ranks <= 10]].T, "o", color=BLUE, markersize=5)
            ax.plot(*places[point], **RING)
        return (
            f"Its ten nearest in the embedding have these ranks in the data: "
            f"{', '.join(map(str, np.sort(ranks)))}. "
            f"Penalty (ranks past 10, added up): {np.maximum(ranks - 10, 0).sum()}."
        )

    def on_click(ax: Axes, x: float, y: float) -> dict[str, Any]:
        places = view if ax is left else maps[methods.value]
        return {"point": marks.nearest(places, x, y)}

    methods = menu("Embedding", list(maps))
    return Explorer(
        figure,
        draw,
        alt="A swiss roll beside an embedding of it. One point is ringed, and its ten nearest in "
        "the embedding are marked in both: blue circles if they are also its ten nearest in the "
        "data, and red squares if not.",
        on_click=on_click,
        method=methods,
        point=slider("Point", 0, len(X) - 1, 500),
    )


def failure_laboratory() -> Explorer:
    """Which method fails on which shape, and at which k?"""
    specimens = shapes()
    figure, axes = panels(4, height=3.0)
    for ax in axes:
        square(ax)
        ax.set_title("title")  # so that the layout leaves room for one

    @lru_cache(maxsize=1)
    def judge(shape: str) -> Judge:
        return Judge(ll.pairwise_distances(specimens[shape].X))

    @cache
    def outcome(shape: str, k: int, name: str) -> tuple[Any, float | None]:
        X = specimens[shape].X
        fit: Any = (
            ll.pca(X, 2) if name == "PCA" else or_refusal(GRAPH_METHODS[name], X, n_neighbors=k)
        )
        if isinstance(fit, ll.DisconnectedGraphError):
            return fit, None
        return fit.embedding, judge(shape).trustworthiness(fit.embedding)

    when_idle(outcome, product(specimens, LABORATORY_KS, ["PCA", *GRAPH_METHODS]))

    def draw(shape: str, k: int) -> str:
        data, remarks = specimens[shape], []
        colouring, view = Colouring.of(data), marks.fitted(axes[0], view_of(data))
        colouring.scatter(axes[0], view, size=3)
        axes[0].set_title("3 of 10 features" if data.X.shape[1] > 3 else "the data")
        for ax, name in zip(axes[1:], ["PCA", *GRAPH_METHODS], strict=True):
            result, score = outcome(shape, k, name)
            ax.set_title(name if score else f"{name} refuses")
            if score:
                colouring.scatter(ax, marks.fitted(ax, result), size=3)
                remarks.append(f"{name} {score:.3f}")
            else:
                graphs.pieces(ax, view, result)
                parts = "components" if name == "Isomap" else "closed groups"
                remarks.append(
                    f"{name} has {len(result.sizes)} {parts} (needs k = {result.smallest_k})"
                )
        return f"Trustworthiness: {'; '.join(remarks)}."

    return Explorer(
        figure,
        draw,
        alt="A shape beside its embeddings by PCA, Isomap and LLE. Where a method refuses, the "
        "parts of its neighbour graph are drawn in separate colours instead.",
        shape=menu("Shape", list(specimens)),
        k=steps("Neighbours, k", LABORATORY_KS, 8),
    )


def scorecard(card: ll.Scorecard | None = None) -> Explorer:
    """Every trial behind a scorecard. By default, on 400 handwritten digits."""
    card = card or ll.scorecard(ll.datasets.digits().sample(400))
    trials = {(t.method, t.n_neighbors, t.n_components): t for t in card.trials}
    methods = list(dict.fromkeys(t.method for t in card.trials))
    tried = [t.n_neighbors for t in card.trials] + [r.n_neighbors for r in card.refusals]
    counts = sorted({k for k in tried if k})
    dimensions = range(1, card.trials[-1].n_components + 1)
    colouring = Colouring.of(card.data.take(card.rows))

    figure, (left, right) = panels(2, height=3.7)
    for index, name in enumerate(methods):
        left.plot([], [], label=name, **method_style(index))
    lowest = min(t.trustworthiness for t in card.trials)
    left.set(xlim=(0.5, dimensions[-1] + 0.5), ylim=(lowest - 0.02, 1.02), xticks=dimensions)
    left.set(xlabel="dimensions, d", ylabel="trustworthiness")
    left.grid(color=PALE, linewidth=0.5)
    left.legend(loc="lower right")
    right.set(xlim=(0, 1.2), ylim=(0, 1), title="title")
    bare(right)
    colouring.key(right)

    def draw(method: str, k: int, d: int) -> str:
        lines = {
            name: [trials.get((name, k, j)) or trials.get((name, None, j)) for j in dimensions]
            for name in methods
        }
        for index, line in enumerate(lines.values()):
            scores = [trial.trustworthiness if trial else np.nan for trial in line]
            left.plot(dimensions, scores, **method_style(index))
        left.set_title(f"at k = {k}")
        if (trial := lines[method][d - 1]) is None:
            right.set_title(f"no embedding by {method}")
            hide_key(figure)
            reasons = [r.reason for r in card.refusals if r.method == method and r.n_neighbors <= k]
            return f"{method} was not scored at k = {k}. {reasons[-1] if reasons else ''}"
        left.plot(d, trial.trustworthiness, **RING)
        Y = trial.embedding[:, [0, -1]] if d > 1 else two_columns(trial.embedding)
        colouring.scatter(right, marks.fitted(right, Y))
        right.set_title(f"coordinate {d} (up) against 1" if d > 1 else "coordinate 1")
        return (
            f"{trial}: trustworthiness {trial.trustworthiness:.3f}. The verdict: “{card.verdict}”"
        )

    start = card.best(min(2, dimensions[-1]), method=methods[min(1, len(methods) - 1)])
    return Explorer(
        figure,
        draw,
        alt="Each method's trustworthiness against the number of dimensions, with one trial "
        "ringed. Beside it, that trial's last coordinate against its first.",
        method=menu("Method", methods, start.method),
        k=steps("Neighbours, k", counts, start.n_neighbors or counts[0]),
        d=slider("Dimensions, d", 1, dimensions[-1], start.n_components),
    )
