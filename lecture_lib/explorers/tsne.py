"""Explorers for lesson 15, t-SNE and UMAP."""

from functools import partial
from itertools import product
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.colors import to_rgba_array
from matplotlib.patches import Circle
from scipy.spatial.distance import pdist, squareform

import lecture_lib as ll
from lecture_lib.explorers.kit import Explorer, menu, slider, steps, switch
from lecture_lib.explorers.specimen import Specimen
from lecture_lib.methods.tsne import (
    EARLY_EXAGGERATION,
    EARLY_STEPS,
    descend,
    gradient,
    kl_divergence,
    neighbor_probabilities,
)
from lecture_lib.plots import Colouring, marks, panels
from lecture_lib.plots.lessons.tsne import framed, unequal_clusters
from lecture_lib.plots.style import BLUE, GREY, INK, PALE, RED
from lecture_lib.support.arrays import Array

FRAME = 5  # steps of the descent between two pictures
STRONGEST = 40  # forces drawn


def choose_neighbours() -> Explorer:
    """Which points does one point choose as its neighbours, and with what probabilities?"""
    rng = np.random.default_rng(0)
    X = np.vstack([rng.normal([-5, 0], 0.6, (40, 2)), rng.normal([3, 0], 2.4, (40, 2))])
    S = squareform(pdist(X, "sqeuclidean"))
    solved = {size: neighbor_probabilities(S, size) for size in (2, 5, 10, 20, 30, 45, 60)}
    figure, (left, right) = panels(2, height=3.8, width_ratios=[1.2, 1])
    left.plot(*X.T, "o", color=GREY, markersize=3)
    marks.frame(left, X)
    left.set(xlabel="feature 1", ylabel="feature 2", title="the circle has radius σ")
    right.set(xlim=(0, 80), ylim=(1e-3, 1), yscale="log", ylabel="probability, $p_{j|i}$")
    right.set_xlabel("the other points, from the nearest")

    def draw(perplexity: int, point: int) -> str:
        conditional, sigma = solved[perplexity]
        p = conditional[point]
        left.scatter(X[:, 0], X[:, 1], s=900 * p, color=BLUE, alpha=0.7, linewidths=0, zorder=3)
        left.add_patch(Circle(X[point], sigma[point], fill=False, color=RED, lw=2, zorder=4))
        left.plot(*X[point], "X", color=RED, markersize=8, zorder=5)
        falling = np.sort(p)[:0:-1].clip(1e-4)
        right.stairs(falling, np.arange(len(p)) + 0.5, baseline=1e-4, fill=True, color=BLUE)
        right.axvline(perplexity, color=INK, linestyle=":", linewidth=1.5)
        right.text(perplexity + 1, 0.6, "perplexity")
        dense, sparse = np.median(sigma.reshape(2, -1), axis=1)
        return (
            f"This point has σ = {sigma[point]:.2f}. The median σ is {dense:.2f} in the dense "
            f"cluster and {sparse:.2f} in the sparse one."
        )

    def on_click(ax: Axes, x: float, y: float) -> dict[str, Any]:
        return {"point": marks.nearest(X, x, y)} if ax is left else {}

    return Explorer(
        figure,
        draw,
        alt="A dense cluster and a sparse one. Round one point is a circle, and its neighbours are "
        "drawn with areas that show their probabilities. Beside it, those probabilities in order.",
        on_click=on_click,
        perplexity=steps("Perplexity", list(solved), 10),
        point=slider("Point", 0, len(X) - 1, 60),
    )


def _specimen(data: ll.Dataset | None) -> tuple[Specimen, Array]:
    """The rows to embed, by default 300 digits, and t-SNE's p for each pair of them."""
    specimen = Specimen(ll.datasets.digits().sample(300) if data is None else data)
    fit = ll.tsne(specimen.X, perplexity=min(15, (specimen.distinct + 1) / 3), max_iter=200)
    return specimen, squareform(fit.affinities, checks=False)


def _pulls(p: Array, Y: Array, alpha: float, point: int) -> Array:
    """How strongly each point pulls this one. A push is negative."""
    ell = pdist(Y)
    w = 1 / (1 + ell**2)
    return squareform((alpha * p - w / (2 * w.sum())) * w * ell)[point]


def play_the_descent(data: ll.Dataset | None = None) -> Explorer:
    """How do attraction and repulsion sort the points? By default, 300 digits."""
    specimen, p = _specimen(data)
    n = len(specimen.X)
    starts = {"PCA": specimen.view, "random": np.random.default_rng(0).normal(size=(n, 2))}
    runs = {}
    for start, early in product(starts, [True, False]):
        alpha = EARLY_EXAGGERATION if early else 1
        history = descend(partial(gradient, p), starts[start], early_exaggeration=alpha)[::FRAME]
        runs[start, early] = history, np.array([kl_divergence(p, Y) for Y in history])
    figure, (left, right) = panels(2, height=3.8)
    framed(left)
    times = FRAME * np.arange(len(history))
    for _, costs in runs.values():
        right.plot(times, costs, color=PALE, linewidth=1)
    right.set(xlabel="step", ylabel="KL divergence", ylim=(0, None))
    specimen.colouring.key(right)
    shown = {}

    def draw(step: int, start: str, early: bool, point: int) -> str:
        history, costs = runs[start, early]
        now = step // FRAME
        Y = history[now]
        alpha = EARLY_EXAGGERATION if early and step < EARLY_STEPS else 1
        pull = _pulls(p, Y, alpha, point)
        places = shown["places"] = marks.fitted(left, Y)
        colours = to_rgba_array([RED, INK])[(pull > 0).astype(int)]
        colours[:, 3] = np.cbrt(abs(pull) / (abs(pull).max() or 1))  # so that weak ones show
        strong = np.argsort(abs(pull))[-STRONGEST:]
        lines = [places[[point, other]] for other in strong]
        left.add_collection(LineCollection(lines, colors=colours[strong], lw=1.2, zorder=3))
        specimen.colouring.scatter(left, places, size=4.5)
        left.plot(*places[point], "o", color=INK, markerfacecolor="white", zorder=4)
        left.set_title(f"width of the embedding: {np.ptp(Y, axis=0).max():.2g}")
        right.plot(times[: now + 1], costs[: now + 1], "o-", color=BLUE, markevery=[-1])
        return (
            f"Exaggeration {alpha}; KL divergence {costs[now]:.2f}. Lines: the strongest "
            f"pulls (black) and pushes (red) on one point. Grey curves: all four runs."
            f"{specimen.note}"
        )

    def on_click(ax: Axes, x: float, y: float) -> dict[str, Any]:
        nearest = marks.nearest(shown["places"], x, y)
        return {"point": nearest} if ax is left else {}

    return Explorer(
        figure,
        draw,
        alt="The embedding at one step of t-SNE's descent, with lines from one point to those that "
        "pull or push it. Beside it, the KL divergence falls as the steps go by.",
        play="step",
        on_click=on_click,
        step=slider("Step", 0, int(times[-1]), 130, FRAME),
        start=menu("Start", list(starts)),
        early=switch("Early exaggeration", True),
        point=slider("Point", 0, n - 1, n // 2),
    )


def known_shapes(seed: int = 0) -> dict[str, ll.Dataset]:
    """Data whose structure we know, because we made it."""
    along = np.linspace(0, 100, 240)
    strip = np.column_stack([along, np.random.default_rng(seed).normal(size=240)])
    return {
        "three clusters": unequal_clusters(seed=seed),
        "noise": ll.datasets.noise(240, 10, seed=seed),
        "one long strip": ll.Dataset.from_array(strip, labels={"along": along}),
    }


def what_survives() -> Explorer:
    """What does t-SNE keep of data whose true shape we know?"""
    shapes, ladder = known_shapes(), (2, 5, 15, 30, 80)
    embeddings = {
        (name, perplexity): ll.tsne(shapes[name].X, perplexity=perplexity).embedding
        for name, perplexity in product(shapes, ladder)
    }
    figure, (left, right) = panels(2, height=3.8)
    for ax in (left, right):
        framed(ax)
        ax.set_xlim(0, 1.3)

    def draw(shape: str, perplexity: int) -> str:
        data, Y = shapes[shape], embeddings[shape, perplexity]
        for ax, places in [(left, data.X), (right, Y)]:
            Colouring.of(data).scatter(ax, marks.fitted(ax, places), size=4)
        left.set_title("the data" + " (2 of its 10 features)" * (shape == "noise"))
        right.set_title(f"t-SNE at perplexity {perplexity}")
        if shape != "three clusters":
            return f"Neighbour recall: {neighbour_recall(data.X, Y):.0%}."
        (width, gap), (shown_width, shown_gap) = proportions(data.X), proportions(Y)
        return (
            f"Green is {width:.1f} times as wide as blue, and is drawn {shown_width:.1f} times. "
            f"Its gap from orange is {gap:.1f} times blue's, and is drawn {shown_gap:.1f} times."
        )

    return Explorer(
        figure,
        draw,
        alt="Data of known shape beside its t-SNE embedding. Two narrow clusters and a distant "
        "wide one come out at about equal widths and about equal gaps.",
        shape=menu("Data", list(shapes)),
        perplexity=steps("Perplexity", ladder, 30),
    )


def proportions(Y: Array) -> tuple[float, float]:
    """For `unequal_clusters`: the third's width over the first's, and the ratio of the gaps."""
    clusters = Y.reshape(-1, 3, 2)
    widths = np.sqrt(clusters.var(axis=0).sum(axis=1))
    gaps = np.linalg.norm(np.diff(clusters.mean(axis=0), axis=0), axis=1)
    return widths[2] / widths[0], gaps[1] / gaps[0]


def neighbour_recall(X: Array, Y: Array, k: int = 10) -> float:
    """The fraction of each point's k nearest in X that are also its k nearest in Y."""
    near_X, near_Y = (np.argsort(squareform(pdist(Z)), kind="stable")[:, 1 : k + 1] for Z in (X, Y))
    return float(np.sum(near_X[:, :, None] == near_Y[:, None]) / near_X.size)


def attract_and_repel(data: ll.Dataset | None = None) -> Explorer:
    """Which matters more: whose graph it is, or how strongly its edges pull?"""
    specimen, p = _specimen(data)
    V = ll.umap_graph(specimen.X, min(15, specimen.distinct)).toarray()
    graphs = {"t-SNE's P": p, "UMAP's graph": squareform(V, checks=False) / V.sum()}
    ladder, runs = (0.5, 1, 2, 4, 8), {}
    for name, alpha in product(graphs, ladder):
        Y = descend(partial(gradient, graphs[name]), specimen.view, alpha)[-1]
        runs[name, alpha] = Y, neighbour_recall(specimen.X, Y)
    figure, axes = panels(2, height=3.8)
    for ax, name in zip(axes, graphs, strict=True):
        framed(ax, name)
    specimen.colouring.key(axes[-1])
    ends = np.argwhere(np.triu(V > 0.5))

    def draw(exaggeration: float, edges: bool) -> str:
        recalls = []
        for ax, name in zip(axes, graphs, strict=True):
            Y, recall = runs[name, exaggeration]
            places = marks.fitted(ax, Y)
            if edges:
                marks.segments(ax, places[ends[:, 0]], places[ends[:, 1]], antialiased=False)
            specimen.colouring.scatter(ax, places, size=4)
            recalls.append(f"{recall:.0%} with {name}")
        return f"Neighbour recall: {', '.join(recalls)}.{specimen.note}"

    return Explorer(
        figure,
        draw,
        alt="Two embeddings made with the same forces, one from t-SNE's probabilities and one from "
        "UMAP's graph. They look alike, and in both the clusters tighten as attraction grows.",
        exaggeration=steps("Exaggeration, α", ladder, 1),
        edges=switch("Edges with v > ½"),
    )
