"""Explorers for lesson 05: each criterion's threshold against what it keeps."""

from functools import cache
from itertools import product

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import StepPatch
from numpy.typing import NDArray

import lecture_lib as ll
from lecture_lib.explorers.kit import Explorer, menu, slider, switch, when_idle
from lecture_lib.plots import Colouring, panels
from lecture_lib.plots.style import BLUE, INK, PALE, RED, literal


def _bars(
    ax: Axes, heights: NDArray[np.float64], kept: NDArray[np.bool_], scale: float = 1
) -> None:
    """Bars at 1, 2, ... times `scale`, blue where kept: two artists, however many bars."""
    edges = scale * (np.arange(len(heights))[:, None] + [0.6, 1.4]).ravel()
    for chosen, colour in [(kept, BLUE), (~kept, PALE)]:
        with_gaps = np.column_stack([heights * chosen, 0 * heights]).ravel()[:-1]
        # ax.stairs would walk along the outline for its limits, which is most of its time.
        ax.add_artist(StepPatch(with_gaps, edges, facecolor=colour, linewidth=0))


def _tumours() -> tuple[ll.Dataset, NDArray[np.str_]]:
    data = ll.datasets.breast_cancer()
    return data, data.labels["diagnosis"]


def how_many() -> Explorer:
    """How many components explain a given part of the variance, in real data and in noise?"""
    tables = {"tumours": _tumours()[0].X, "pure noise": ll.datasets.noise(569, 30).X}
    eigenvalues = {name: ll.pca(X, standardize=True).eigenvalues for name, X in tables.items()}
    chance = {name: ll.shuffled_spectrum(X, standardize=True) for name, X in tables.items()}
    numbers = np.arange(1, 31)
    figure, (left, right) = panels(2)
    left.set(xlabel="component", ylabel="eigenvalue", xlim=(0, 31), ylim=(0, 14))
    right.set(
        xlabel="components, d",
        ylabel="cumulative explained variance (%)",
        xlim=(0, 31),
        ylim=(0, 104),
    )

    def draw(threshold: int, table: str, shuffled: bool) -> str:
        choice = ll.m_method(tables[table], threshold / 100, standardize=True)
        d = len(choice.kept)
        _bars(left, eigenvalues[table], numbers <= d)
        right.plot(numbers, 100 * choice.scores, ".-", color=PALE)
        right.plot(numbers[:d], 100 * choice.scores[:d], ".-", color=BLUE)
        right.axhline(threshold, color=RED, linewidth=1.5)
        if shuffled:
            left.plot(numbers, chance[table], "--", color=INK)
            left.text(30, 1.5, "shuffled columns", ha="right")
        return f"To reach {threshold}% takes {d} of the 30 components."

    return Explorer(
        figure,
        draw,
        alt="Thirty eigenvalues as bars, the kept ones blue, beside their cumulative ratio and a "
        "horizontal line at the threshold.",
        threshold=slider("Threshold (%)", 40, 100, 80),
        table=menu("Data", list(tables)),
        shuffled=switch("Show the shuffled baseline"),
    )


def skip_the_repeats() -> Explorer:
    """Which of the tumours' features does SEPCOR keep at each correlation limit?"""
    data, diagnosis = _tumours()
    Z, colouring = ll.standardize(data.X), Colouring.of(data)
    figure, (left, right) = panels(2)
    left.set(xlabel="features, best first", ylabel="Fisher ratio V", xlim=(0, 31), ylim=(0, 1.8))
    right.set(xlabel="best kept feature", ylabel="second kept", xlim=(-2.2, 3), ylim=(-3, 9))
    colouring.key(right)

    @cache
    def accuracy(limit: float) -> float:
        return ll.held_out_accuracy(
            data.X, diagnosis, lambda X, y: ll.sepcor(X, y, max_correlation=limit)
        )

    control = slider("Largest correlation allowed", 0.1, 1, 1, 0.05)
    limits = np.arange(control.min, control.max + control.step / 2, control.step)
    when_idle(accuracy, product(limits.round(2).tolist()))

    def draw(limit: float) -> str:
        choice = ll.sepcor(data.X, diagnosis, max_correlation=limit)
        order = np.argsort(-choice.scores)
        V, kept = choice.scores[order], np.isin(order, choice.kept)
        _bars(left, V, kept)
        # A kept feature's bar may be too short to see.
        left.plot(np.flatnonzero(kept) + 1, V[kept] + 0.05, "v", color=BLUE, markersize=5)
        colouring.scatter(right, Z[:, choice.kept], size=4)
        first, second = (data.feature_names[j] for j in choice.kept[:2])
        return (
            f"{len(choice.kept)} of 30 features kept, led by {first} and {second}. "
            f"Held-out accuracy with all those kept: {accuracy(round(limit, 2)):.2f}."
        )

    return Explorer(
        figure,
        draw,
        alt="Thirty bars of falling Fisher ratio, blue and marked if kept, grey if not, beside "
        "the benign and malignant tumours on the first two kept features.",
        limit=control,
    )


def variance_or_separation() -> Explorer:
    """Are the components of greatest variance the ones that separate the classes?"""
    sets = {
        "penguins": ll.datasets.penguins(),
        "wine": ll.datasets.wine(),
        "tumours": _tumours()[0],
    }
    figure, (left, right) = panels(2)
    left.set(ylabel="explained variance ratio", ylim=(0, 1))
    right.set(ylabel="J: between-class / total variance", ylim=(0, 1))
    for ax in (left, right):  # Every table fills the same axis, which is then drawn only once.
        ax.set(xlim=(0, 1), xticks=[])
        ax.set_xlabel("component", labelpad=22)

    def draw(threshold: float, table: str) -> str:
        X, labels = sets[table].X, next(iter(sets[table].labels.values()))
        J = ll.j_measure(X, labels, standardize=True).scores
        ratios, kept = ll.pca(X, standardize=True).explained_variance_ratio, threshold <= J
        for ax, heights in [(left, ratios), (right, J)]:
            _bars(ax, heights, kept, scale=1 / (len(J) + 1))
            for j in range(1, len(J) + 1) if len(J) < 10 else [1, *range(5, len(J) + 1, 5)]:
                ax.text(j / (len(J) + 1), -0.02, str(j), ha="center", va="top")
        right.axhline(threshold, color=RED, linewidth=1.5)
        names = ", ".join(str(j + 1) for j in np.flatnonzero(kept))
        return f"Components kept: {names}. They explain {ratios[kept].sum():.0%} of the variance."

    return Explorer(
        figure,
        draw,
        alt="Two bar charts of the components: their explained variance ratios, which fall "
        "in order, and their J-measures, which need not. Those above a threshold on J are blue.",
        threshold=slider("Least J to keep", 0.02, 0.6, 0.5, 0.01),
        table=menu("Data", list(sets)),
    )


def cut_the_tree() -> Explorer:
    """Which of the wine's features join up before the correlation falls below a limit?"""
    wine = ll.datasets.wine()
    D = wine.X.shape[1]
    tree = ll.hierarchical_reduction(wine.X, 1)
    order = _leaf_order(tree)
    figure, (ax,) = panels()
    ax.set_yticks(range(D), [literal(wine.feature_names[j]) for j in order])
    ax.set(xlabel="absolute correlation at which two groups join", xlim=(1, 0), ylim=(D, -1))

    def draw(limit: float) -> str:
        strengths = np.abs(tree.scores)
        steps = int(np.argmax(np.append(strengths, -1) < limit))
        x, y = np.ones(D), np.argsort(order).astype(float)  # where each group's branch has got to
        for step, ((a, b), r) in enumerate(zip(tree.merges, strengths, strict=True)):
            colour = BLUE if step < steps else PALE
            ax.plot([x[a], r, r, x[b]], [y[a], y[a], y[b], y[b]], color=colour)
            x[a], y[a] = r, (y[a] + y[b]) / 2
        ax.axvline(limit, color=RED, linewidth=1.5, clip_on=False)
        return f"Merges made: {steps}. Features left: {D - steps} of {D}."

    return Explorer(
        figure,
        draw,
        alt="A dendrogram of the 13 wine features. Branches that join to the left of a vertical "
        "line are blue; total phenols and flavanoids join first.",
        limit=slider("Stop below a correlation of", 0, 1, 0.7, 0.05),
    )


def _leaf_order(tree: ll.Hierarchy) -> list[int]:
    """An order of the features in which no branches cross."""
    groups = {j: [j] for j in range(len(tree.mean))}
    for a, b in tree.merges:
        groups[a] += groups.pop(b)
    return groups[0]
