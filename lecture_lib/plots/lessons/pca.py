"""Figures for lesson 04, principal component analysis."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

import lecture_lib as ll
from lecture_lib.plots import Picture, embeddings, image_rows, marks, panels
from lecture_lib.plots.style import BLUE, INK, ORANGE, PALE, RED, bare


def _ten_digits(tables: dict[str, NDArray[Any]], alt: str) -> Picture:
    rows = {name: table[:10].reshape(-1, 8, 8) for name, table in tables.items()}
    return image_rows(rows, limits=(0, 16), cmap="gray_r", alt=alt)


def twelve_numbers(X: NDArray[Any], by_pixels: NDArray[Any], by_pca: NDArray[Any]) -> Picture:
    """Two ways to send a digit with twelve numbers."""
    return _ten_digits(
        {"all 64 pixels": X, "from 12 pixels": by_pixels, "from 12 other numbers": by_pca},
        "The digits 0 to 9 three times: in full; rebuilt from 12 pixels, with some hard to "
        "tell apart; and rebuilt from 12 other numbers, blurred but closer to the originals.",
    )


def denoising(clean: NDArray[Any], noisy: NDArray[Any], cleaned: NDArray[Any]) -> Picture:
    """Digits before and after their small components are dropped."""
    return _ten_digits(
        {"unseen": clean, "with noise": noisy, "cleaned": cleaned},
        "Ten digits, the same digits speckled with noise, and their reconstructions, in which "
        "most of the speckle has gone.",
    )


def whitening(plain: ll.PCA, whitened: ll.PCA, data: ll.Dataset) -> Picture:
    """The penguins' two lengths, before and after whitening."""
    return embeddings(
        {
            "scores (mm)": plain.embedding,
            "whitened scores (standard deviations)": whitened.embedding,
        },
        data,
        axis_names=("component 1", "component 2"),
        alt="A long flat cloud of three penguin species. After whitening it spreads equally in "
        "both directions, and the Chinstraps stand out above the others.",
    )


def there_and_back(X: NDArray[Any], m: NDArray[Any], A: NDArray[Any]) -> Picture:
    """Two-dimensional data, its scores, and its reconstruction from the first."""
    Y = (X - m) @ A.T
    rebuilt = m + Y[:, :1] @ A[:1]
    figure, (before, turned, after) = panels(3, height=3.6)
    for ax, points, origin, axes in [(before, X, m, A), (turned, Y, 0 * m, np.eye(2))]:
        ax.plot(*points.T, "o", color=BLUE, markersize=9)
        for name, direction in zip(["$e_1$", "$e_2$"], axes, strict=True):
            marks.arrow(ax, origin, origin + direction, ORANGE)
            beside = 0.4 * np.array([direction[1], -direction[0]])
            ax.annotate(name, tuple(origin + direction + beside), ha="center", va="center")
    after.axline(tuple(m), tuple(m + A[0]), color=INK, linewidth=1, zorder=0)
    marks.segments(after, X, rebuilt, color=RED, linewidth=2, label="residuals")
    after.plot(*X.T, "o", color=PALE, markersize=9, label="the data")
    after.legend(loc="lower right", handlelength=1)
    after.plot(*rebuilt.T, "o", color=BLUE, markersize=9)
    before.set(title="the data", xlabel="$x_1$", ylabel="$x_2$")
    turned.set(title="the scores", xlabel="$y_1$", ylabel="$y_2$")
    after.set(title="reconstructed from $y_1$", xlabel="$x_1$", ylabel="$x_2$")
    reach = np.abs(Y).max() * np.array([[-1, -1], [1, 1]])
    for ax, centre in [(before, m), (turned, 0), (after, m)]:
        marks.frame(ax, centre + reach)
    return Picture(
        figure,
        "Five points with two perpendicular arrows at their mean; the same points turned so that "
        "the arrows are the axes; and the points moved onto the line of the first arrow.",
    )


def eigen_images(fit: ll.PCA, shape: tuple[int, int]) -> Picture:
    """The mean image and the first nine components."""
    figure, axes = panels(5, 2, height=4.2)
    marks.grey_image(axes[0], fit.mean.reshape(shape), cmap="gray_r")
    axes[0].set_title("mean")
    for i, ax in enumerate(axes[1:]):
        marks.matrix(ax, fit.components[i].reshape(shape), limit=np.abs(fit.components[:9]).max())
        ax.set_title(f"$e_{i + 1}$: {fit.explained_variance_ratio[i]:.0%}")
        bare(ax)
    return Picture(
        figure,
        "The blurred mean digit, then nine components drawn as images, with red patches where "
        "they add ink and blue where they remove it.",
    )


def ten_and_one(X: NDArray[Any], rebuilt: NDArray[Any]) -> Picture:
    """The correlation matrix, and how much of each feature survives reconstruction."""
    figure, (left, right) = panels(2, width_ratios=[1, 1.3])
    numbers = np.arange(X.shape[1]) + 1
    marks.matrix(left, ll.correlation(X), limit=1)
    left.set_xticks(numbers[::2] - 1, numbers[::2])
    left.set_yticks(numbers[::2] - 1, numbers[::2])
    left.set(xlabel="sensor", ylabel="sensor")
    figure.colorbar(left.images[0], label="correlation", shrink=0.8)
    kept = 100 * rebuilt.var(axis=0) / X.var(axis=0)
    right.bar_label(right.bar(numbers, kept, color=BLUE), fmt="%.0f", size=10)
    right.set(xlabel="sensor", ylabel="explained variance (%)", xticks=numbers, ylim=(0, 100))
    return Picture(
        figure,
        "Ten sensors correlate strongly with each other and the eleventh with none. One component "
        "explains about nine tenths of the variance of each of the ten, and none of the eleventh.",
    )
