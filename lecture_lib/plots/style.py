"""The course's one visual style. Importing it styles the reader's own plots too."""

from typing import Any

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.rcsetup import cycler

# Okabe and Ito's colours, which stay apart under the common kinds of colour blindness.
BLUE, ORANGE, GREEN, RED = "#0072B2", "#E69F00", "#009E73", "#D55E00"
PURPLE, SKY = "#CC79A7", "#56B4E9"
INK, GREY, PALE = "#222222", "#7A7A7A", "#D4D4D4"
WINE, OLIVE, VIOLET = "#882255", "#8C8C1E", "#8A6FDF"  # Three more, so that ten digits differ.
COLOURS = (BLUE, ORANGE, GREEN, PURPLE, RED, SKY, INK, WINE, OLIVE, VIOLET)
MARKERS = ("o", "^", "s", "D", "v", "P")
SEQUENTIAL, DIVERGING, CYCLIC = "viridis", "RdBu_r", "twilight"

WIDTH, HEIGHT = 9.6, 3.9  # inches: one size of type everywhere, and room for a title on a slide

STYLE: dict[Any, Any] = {
    "font.size": 12,
    "text.hinting": "no_hinting",  # quicker, and a browser rescales the picture anyway
    "axes.titlesize": 13,
    "axes.titley": 1.0,  # a fixed place saves measuring every tick label
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": GREY,
    "axes.prop_cycle": cycler(color=COLOURS),
    "xtick.labelsize": 11,
    "ytick.labelsize": 11,
    "legend.fontsize": 11,
    "legend.edgecolor": PALE,  # or its markers pass for data
    "legend.handletextpad": 0.4,
    "lines.linewidth": 2,
    "image.interpolation": "nearest",
}
mpl.rcParams.update(STYLE)


def blank_figure(*, width: float = WIDTH, height: float = HEIGHT) -> Figure:
    """A figure with no axes yet, for a layout that is not a plain grid."""
    figure = Figure(figsize=(width, height), layout="constrained")
    FigureCanvasAgg(figure)
    return figure


def panels(
    columns: int = 1,
    rows: int = 1,
    *,
    width: float = WIDTH,
    height: float = HEIGHT,
    **options: Any,
) -> tuple[Figure, list[Axes]]:
    """A figure and its axes, row by row. Options go to `Figure.subplots`."""
    figure = blank_figure(width=width, height=height)
    return figure, list(figure.subplots(rows, columns, squeeze=False, **options).flat)


def bare(ax: Axes) -> None:
    """Equal aspect and no axes: for pictures, and for maps whose coordinates mean nothing."""
    ax.set(aspect="equal", xticks=[], yticks=[])
    ax.spines[:].set_visible(False)


def square(ax: Axes) -> None:
    """A unit square without axes, for `marks.fitted` to fill."""
    ax.set(xlim=(0, 1), ylim=(0, 1))
    bare(ax)


def shortened(name: str, most: int) -> str:
    """The name, cut to at most so many characters."""
    return name if len(name) <= most else name[: most - 1] + "…"


def literal(text: object) -> str:
    """A name from somebody's data, made safe from being read as a formula."""
    return str(text).replace("$", r"\$")
