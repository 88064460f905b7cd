"""Redraws a figure quickly, by painting only what changed over a saved background."""

import io
from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.figure import Figure, SubFigure
from numpy.typing import NDArray
from PIL import Image

from lecture_lib.explorers.kit.renderer import Renderer

LIVE_DPI = 120  # at most: every pixel costs time, and a coarse screen needs fewer


def _keys(figure: Figure | SubFigure) -> list[Artist]:
    return [*figure.legends, *(ax for ax in figure.get_axes() if ax.get_label() == "<colorbar>")]


def _set_visible(artists: list[Artist], visible: bool) -> None:
    for artist in artists:
        artist.set_visible(visible)


def hide_key(figure: Figure | SubFigure) -> None:
    """Leave the colour key out of this frame, whose colours mean something else."""
    _set_visible(_keys(figure), False)


class Painter:
    """What is on the figure at the start is the background. What `draw` adds lasts one frame.

    Titles may change freely. Changing a limit or an axis label is right but slower, because
    the background must be drawn again.
    """

    def __init__(self, figure: Figure):
        self.figure = figure
        self.set_dpi(LIVE_DPI)
        for ax in figure.axes:
            ax.set(xlim=ax.get_xlim(), ylim=ax.get_ylim())  # which also stops autoscaling
        self.lasting = set(self._artists())
        self.background: Any = None

    def set_dpi(self, dpi: float) -> None:
        """The resolution of the frames to come."""
        self.figure.set_dpi(dpi)
        self.renderer = Renderer(*self.figure.canvas.get_width_height(), dpi)
        self.background_settings: list[Any] | None = None

    def paint(self, draw: Callable[[], str]) -> tuple[bytes, str]:
        """Clear the last frame and call `draw`. Returns the image, and what `draw` returned."""
        for artist in self._added():
            artist.remove()
        for ax in self.figure.axes:
            ax.containers.clear()
            ax.set_prop_cycle(None)
        _set_visible(_keys(self.figure), True)
        readout = draw()
        return self.image(), readout

    def image(self) -> bytes:
        """The figure as it stands."""
        changing = self._added() + [ax.title for ax in self.figure.axes]
        settings = [
            (ax.get_xlim(), ax.get_ylim(), ax.get_xlabel(), ax.get_ylabel())
            for ax in self.figure.axes
        ] + [key.get_visible() for key in _keys(self.figure)]
        if settings != self.background_settings:
            self._save_background(changing)
            self.background_settings = settings
        self.renderer.restore_region(self.background)
        for artist in sorted(changing, key=Artist.get_zorder):
            artist.draw(self.renderer)
        return self._encoded()

    def pixels(self) -> NDArray[np.uint8]:
        """The last frame, as height × width × RGBA. The next one overwrites it."""
        return np.asarray(self.renderer.buffer_rgba())

    def _artists(self) -> list[Artist]:
        return [artist for ax in self.figure.axes for artist in ax.get_children()]

    def _added(self) -> list[Artist]:
        return [artist for artist in self._artists() if artist not in self.lasting]

    def _save_background(self, changing: list[Artist]) -> None:
        if self.background is None:  # lay out once, so that the panels never jump
            hidden = [key for key in _keys(self.figure) if not key.get_visible()]
            _set_visible(hidden, True)  # a key needs its room for later frames
            self.figure.draw_without_rendering()
            self.figure.set_layout_engine("none")
            _set_visible(hidden, False)
        _set_visible(changing, False)
        self.renderer.clear()
        self.figure.draw(self.renderer)
        self.background = self.renderer.copy_from_bbox(self.figure.bbox)
        _set_visible(changing, True)

    def _encoded(self) -> bytes:
        # At this quality JPEG looks like PNG, and takes a fraction of the time to write.
        stream = io.BytesIO()
        pixels = self.pixels()
        image = Image.frombuffer("RGBX", pixels.shape[1::-1], pixels, "raw", "RGBX", 0, 1)
        image.save(stream, "jpeg", quality=93, subsampling=0)
        return stream.getvalue()
