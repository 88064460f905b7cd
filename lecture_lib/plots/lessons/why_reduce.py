"""Figures for lesson 01: where many dimensions come from, and what it takes to look at them."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

import lecture_lib as ll
from lecture_lib.plots import Picture, image_rows, marks, panels
from lecture_lib.plots.style import BLUE, DIVERGING, GREY, INK
from lecture_lib.support.arrays import Array


def draw_vorticity(ax: Axes, field: Array, limit: float = 5) -> None:
    """A vorticity field the right way up: red turns anticlockwise and blue clockwise."""
    marks.grey_image(ax, field[::-1], cmap=DIVERGING, vmin=-limit, vmax=limit)


def five_pictures(pictures: Mapping[str, Array]) -> Picture:
    """A face, three changes to it, and random pixels."""
    return image_rows(
        {"": np.array(list(pictures.values()))},
        titles=list(pictures),
        alt="A rendered head; the same head turned, tilted, and lit from one side; and a square "
        "of random grey pixels that looks like nothing at all.",
    )


def image_as_row(images: Array) -> Picture:
    """One small image with its numbers, and a matrix with one such image in each row."""
    figure, (square, table) = panels(2, width_ratios=[1, 1.7], height=3.7)
    marks.grey_image(square, images[0], cmap="gray_r")
    for (row, column), value in np.ndenumerate(images[0]):
        colour = "white" if value > 8 else INK
        square.text(column, row, f"{value:.0f}", ha="center", va="center", color=colour, size=10)
    square.set_title("one image: 8 × 8 numbers")
    table.imshow(images.reshape(len(images), -1), cmap="gray_r", aspect="auto")
    table.add_patch(Rectangle((-0.5, -0.5), 64, 1, fill=False, ec=BLUE, lw=2, clip_on=False))
    table.set(title="the matrix X, with that image as row 0", xlabel="feature (pixel)")
    table.set(ylabel="sample (image)", xticks=range(0, 64, 8), yticks=range(0, len(images), 5))
    return Picture(
        figure,
        "A handwritten zero as an 8 by 8 grid of numbers, and a matrix of 64 columns whose top "
        "row is that grid laid out flat.",
    )


def _pairs(ax: Axes, X: Array) -> None:
    """A scatter matrix, numbered on its diagonal. One axes is far quicker than D² of them."""
    D = X.shape[1]
    inset = 0.08 + 0.84 * (X - X.min(axis=0)) / np.ptp(X, axis=0)
    for row, column in np.ndindex(D, D):
        if row == column:
            ax.text(column + 0.5, 0.5 - row, str(row + 1), ha="center", va="center")
        else:
            ax.plot(inset[:, column] + column, inset[:, row] - row, ".", color=BLUE, markersize=1.6)
            ax.add_patch(Rectangle((column + 0.03, 0.03 - row), 0.94, 0.94, fill=False, ec=GREY))
    ax.set(xlim=(0, D), ylim=(1 - D, 1))
    ax.set_axis_off()


def hidden_gap(X: Array, combination: Array) -> Picture:
    """A scatter matrix, beside the histogram of one weighted sum of the features."""
    figure, (grid, side) = panels(2, height=4.4, width_ratios=[1.3, 1])
    _pairs(grid, X)
    side.hist(combination, bins=40, color=BLUE)
    side.set(xlabel="sum of all the features", ylabel="points")
    return Picture(
        figure,
        "Every pair of features looks like a single cloud, yet the histogram of their sum "
        "shows two groups with a wide gap between them.",
    )


def _film(rows: Mapping[str, Array], titles: Sequence[str], alt: str) -> Picture:
    tall = 8.4 / len(titles) * len(rows) + 0.65
    figure, axes = panels(len(titles), len(rows), height=min(4.7, tall))
    for ax, field in zip(axes, np.concatenate(list(rows.values())), strict=True):
        draw_vorticity(ax, field)
    for ax, title in zip(axes, titles, strict=False):
        ax.set_title(title)
    for ax, name in zip(axes[:: len(titles)], rows, strict=True):
        ax.set_ylabel(name)
    return Picture(figure, alt)


def _times(flow: ll.Dataset) -> list[str]:
    return [f"time {time:.1f}" for time in flow.labels["time"]]


def snapshots(flow: ll.Dataset) -> Picture:
    """A few moments of the flow, in two rows."""
    figure, axes = panels(len(flow.X) // 2, 2, height=4.8, width=9.2)
    for ax, field, title in zip(axes, flow.images, _times(flow), strict=True):
        draw_vorticity(ax, field)
        ax.set_title(title)
    return Picture(
        figure,
        "Two straight bands, one red and one blue, ripple, fold over, and wind up into two "
        "spiral vortices.",
    )


def cleaned_flow(versions: Mapping[str, Array]) -> Picture:
    """One snapshot: true, noisy and reconstructed."""
    return _film(
        {"": np.array(list(versions.values())).reshape(-1, 128, 128)},
        list(versions),
        "Two spiral vortices; the same almost lost in speckle; a smooth but wrong version from "
        "2 components; one from 15 that is close to the truth; and one from 30 with ripples.",
    )


def unforeseen(flow: ll.Dataset, rebuilt: Array) -> Picture:
    """Snapshots above their reconstructions from components learned early on."""
    return _film(
        {"the flow": flow.images, "reconstructed": rebuilt.reshape(flow.images.shape)},
        _times(flow),
        "The early snapshots are reconstructed well. The later ones, in which the spirals have "
        "formed, come back as streaked copies of an earlier shape, with no spiral.",
    )
