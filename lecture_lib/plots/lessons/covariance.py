"""Figures for lesson 03, covariance and correlation."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Arc, Rectangle

import lecture_lib as ll
from lecture_lib.plots import Colouring, Picture, curves, marks, panels
from lecture_lib.plots.style import BLUE, COLOURS, GREY, INK, ORANGE, RED, bare
from lecture_lib.support.arrays import Array

PENGUIN_FEATURES = ["bill length", "bill depth", "flipper", "mass"]


def ellipse(ax: Axes, C: Array, mean: Array | float = 0, color: str = ORANGE) -> None:
    """The outline two standard deviations from the mean, for a 2 × 2 covariance matrix."""
    spreads = np.sqrt(np.diag(C))
    lag = np.arccos(np.clip(C[0, 1] / spreads.prod(), -1, 1))
    turn = np.linspace(0, 2 * np.pi, 120)[:, None]
    ax.plot(*(mean + 2 * spreads * np.cos(turn - [0, lag])).T, color=color)


def _cloud(ax: Axes, points: Array, **settings: Any) -> None:
    ax.plot(*points.T, ".", color=BLUE, markersize=5, alpha=0.7)
    ax.set(**settings)


def _r(points: Array) -> str:
    return f"r = {ll.correlation(points)[0, 1]:z.2f}"


def three_covariances(pairs: Mapping[tuple[str, str], Array]) -> Picture:
    """Pairs of named features, each under its covariance."""
    figure, axes = panels(len(pairs), height=3.5)
    for ax, ((across, up), points) in zip(axes, pairs.items(), strict=True):
        title = f"covariance {ll.covariance(points)[0, 1]:,.1f}"
        _cloud(ax, points, xlabel=across, ylabel=up, title=title)
    return Picture(
        figure,
        "Three rising clouds of penguins. The first is loose, with a covariance in the thousands. "
        "The other two are tight and look identical, but one has a covariance near ten thousand "
        "and the other near ten.",
    )


def rectangles(X: Array) -> Picture:
    """Each point's product of deviations, as a signed area."""
    figure, (ax,) = panels(width=6.4, height=4.1)
    m = X.mean(axis=0)
    for point in X:
        area = np.prod(point - m)
        colour = RED if area > 0 else BLUE
        ax.add_patch(Rectangle(m, *(point - m), facecolor=colour, edgecolor=INK, alpha=0.25))
        inside = point - np.sign(point - m) * [0.35, 0.45]
        ax.annotate(f"{area:+g}", inside, ha="center", va="center", size=14)
    ax.plot(*X.T, "o", color=INK, markersize=8)
    ax.axvline(m[0], color=GREY, linestyle="--", linewidth=1)
    ax.axhline(m[1], color=GREY, linestyle="--", linewidth=1)
    ax.set(xlabel="feature a", ylabel="feature b", xlim=(0, 7), ylim=(0, 9))
    return Picture(
        figure,
        "Five points, each at the corner of a rectangle that starts at the mean. Four rectangles, "
        "up and right or down and left, count as positive. One small one counts as negative.",
    )


def two_divisors(sizes: Array, sums: Array) -> Picture:
    """The average estimate of a variance of 1, from the average sum of squared deviations."""
    return curves(
        sizes,
        {"dividing by n − 1": sums / (sizes - 1), "dividing by n": sums / sizes},
        xlabel="sample size, n",
        ylabel="mean of the estimates",
        ylim=(0, 1.1),
        alt="Dividing by n minus 1 gives the true variance, 1, on average at every sample size. "
        "Dividing by n gives a half for two samples and creeps up towards 1.",
    )


def arrows(R: Array, pairs: Sequence[tuple[int, int]]) -> Picture:
    """Pairs of the penguins' standardised columns, drawn in the plane that each pair spans."""
    figure, axes = panels(len(pairs), height=2.9)
    for ax, (j, other) in zip(axes, pairs, strict=True):
        angle = np.arccos(R[j, other])
        tip = np.array([np.cos(angle), np.sin(angle)])
        ax.add_patch(Arc((0, 0), 0.5, 0.5, theta2=np.degrees(angle), color=GREY))
        marks.arrow(ax, (0, 0), (1, 0), BLUE)
        marks.arrow(ax, (0, 0), tip, ORANGE)
        ax.text(0.5, -0.17, PENGUIN_FEATURES[j], ha="center")
        ax.text(tip[0], tip[1] + 0.07, PENGUIN_FEATURES[other], ha="center")
        ax.set(xlim=(-0.95, 1.15), ylim=(-0.25, 1.2))
        ax.set_title(f"r = {R[j, other]:.2f} = cos {np.degrees(angle):.0f}°")
        bare(ax)
    return Picture(
        figure,
        "Three pairs of arrows: flipper and mass at a sharp angle, bill length and bill depth a "
        "little past a right angle, and flipper and bill depth at a wide angle.",
    )


def matrices(grams: Array, kilograms: Array, R: Array) -> Picture:
    """The penguins' covariance matrix in two units of mass, and their correlation matrix."""
    figure, axes = panels(3, height=3.9, sharey=True)
    titles = ["covariance, mass in g", "covariance, mass in kg", "correlation, either way"]
    for ax, title, values, digits in zip(
        axes, titles, [grams, kilograms, R], ["z.0f", ".1f", ".2f"], strict=True
    ):
        marks.matrix(ax, values, PENGUIN_FEATURES, number_format=digits)
        for number in ax.texts:
            number.set_fontsize(10)
        ax.set_title(title)
    return Picture(
        figure,
        "In grams, the variance of mass dwarfs every other entry. In kilograms, the variance of "
        "flipper length does. The correlation matrix has ones on its diagonal and visible "
        "colour everywhere.",
    )


def uncorrelated(clouds: Mapping[str, Array]) -> Picture:
    """Clouds of very different shapes, with their ellipses."""
    figure, axes = panels(len(clouds), height=3.0)
    for ax, (name, points) in zip(axes, clouds.items(), strict=True):
        _cloud(ax, ll.standardize(points), title=f"{name}\n{_r(points)}")
        ellipse(ax, ll.correlation(points))
        ax.set(xlim=(-3.4, 3.4), ylim=(-3.4, 3.4))
        bare(ax)
    return Picture(
        figure,
        "A round cloud, a parabola, a ring and a cross. All have a correlation near zero, and "
        "the same round ellipse.",
    )


def one_bad_row(clean: Array, spoilt: Array) -> Picture:
    """Flipper length against bill depth, without and with one wild last row."""
    figure, axes = panels(2)
    for ax, points in zip(axes, [clean, spoilt], strict=True):
        title = f"{len(points)} rows: {_r(points)}"
        _cloud(ax, points, xlabel="flipper length (mm)", ylabel="bill depth (mm)", title=title)
    axes[1].plot(*spoilt[-1], "o", color=RED, markersize=9)
    return Picture(
        figure,
        "On the left, one cluster at the top left and another at the bottom right. On the right "
        "they have shrunk to a speck in one corner, one point lies in the opposite corner, and "
        "the correlation is strongly positive.",
    )


def simpson(bills: Array, species: Array) -> Picture:
    """The penguins' bills, pooled and by species."""
    figure, (pooled, apart) = panels(2, sharex=True, sharey=True)
    pooled.plot(*bills.T, ".", color=GREY, markersize=5)
    ellipse(pooled, ll.covariance(bills), bills.mean(axis=0), INK)
    colouring = Colouring(species, "species")
    colouring.scatter(apart, bills, size=4)
    for name, colour in zip(colouring.classes, COLOURS, strict=False):
        group = bills[species == name]
        ellipse(apart, ll.covariance(group), group.mean(axis=0), colour)
    pooled.set(title="all together", xlabel="bill length (mm)", ylabel="bill depth (mm)")
    apart.set(title="by species", xlabel="bill length (mm)")
    colouring.key(apart)
    return Picture(
        figure,
        "The ellipse of all the penguins' bills tilts down. Split into three species, the same "
        "points give three ellipses that each tilt up.",
    )
