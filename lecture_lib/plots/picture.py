"""A finished figure with its alt text, as a notebook shows and stores it."""

import base64
import io
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.axis import Axis
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from numpy.typing import NDArray
from PIL import Image

STORED_DPI = 160  # about 1,500 pixels across: enough for a projector
SCREEN_DPI = 90


@dataclass(frozen=True, repr=False)
class Picture:
    """`alt` says what the figure shows, for a reader who cannot see it.

    A figure that holds only grey can be stored in a few `grey_shades`, at half the size.
    A `tight` picture has its edges moved, in or out, to hold just what was drawn.
    """

    figure: Figure
    alt: str
    grey_shades: int | None = None
    tight: bool = False

    def drawn(self, kind: str, dpi: int, **options: Any) -> io.BytesIO:
        """The figure as a file of that kind. Options go to `Figure.savefig`."""
        file = io.BytesIO()
        if self.tight:
            # Colab's matplotlib leaves the labels of 3-D axes out of the box unless told.
            labels = [axis.label for axis in self.figure.findobj(Axis) if axis.axes.name == "3d"]
            drawn = self.figure.get_default_bbox_extra_artists() + labels
            options |= {"bbox_inches": "tight", "bbox_extra_artists": drawn}
        self.figure.savefig(file, format=kind, dpi=dpi, **options)
        return file

    def png(self) -> bytes:
        """A 256-colour PNG, a third of the size of a full-colour one."""
        if self.grey_shades is None:
            image = _in_256_colours(self._pixels())
        else:
            step = 255 / (self.grey_shades - 1)
            grey = Image.fromarray(self._pixels()).convert("L")
            image = grey.point(lambda shade: round(round(shade / step) * step))
        packed = io.BytesIO()
        image.save(packed, "png")
        return packed.getvalue()

    def _pixels(self) -> NDArray[np.uint8]:
        canvas, dpi = self.figure.canvas, self.figure.dpi
        if self.tight or not isinstance(canvas, FigureCanvasAgg):
            drawn = self.drawn("png", STORED_DPI, pil_kwargs={"compress_level": 0})
            return np.asarray(Image.open(drawn))
        self.figure.set_dpi(STORED_DPI)
        try:
            canvas.draw()  # savefig would draw it twice
            return np.asarray(canvas.buffer_rgba())
        finally:
            self.figure.set_dpi(dpi)

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, str], dict[str, Any]]:
        png = self.png()
        width = round(Image.open(io.BytesIO(png)).width * SCREEN_DPI / STORED_DPI)
        data = {"image/png": base64.b64encode(png).decode("ascii"), "text/plain": repr(self)}
        return data, {"image/png": {"width": width, "alt": self.alt}}

    def __repr__(self) -> str:
        return f"Figure: {self.alt}"


def _in_256_colours(rgba: NDArray[np.uint8]) -> Image.Image:
    """Each run of equal pixels is looked up once, since most of a figure is blank."""
    pixels = rgba.view(np.uint32).ravel()
    starts = np.flatnonzero(np.append(True, pixels[1:] != pixels[:-1]))
    colours, lengths = pixels[starts], np.diff(starts, append=len(pixels))
    if len(np.unique(colours)) > 4096:  # The palette's cost grows with their number.
        colours[lengths == 1] |= 0x07070707  # Most are smoothed edges, where rounding is unseen.
    runs = Image.frombytes("RGB", (len(starts), 1), colours.tobytes(), "raw", "RGBX")
    runs = runs.quantize(method=Image.Quantize.MAXCOVERAGE)
    numbers = np.repeat(np.asarray(runs), lengths)
    image = Image.fromarray(numbers.reshape(rgba.shape[:2]))
    image.putpalette(runs.getpalette() or [])
    return image


def show(alt: str) -> Picture:
    """End a cell with this in place of `plt.show()`. `alt` says what the figure shows."""
    import matplotlib.pyplot as plt  # slow to import, and the course's own figures do without it

    if not isinstance(alt, str):
        raise TypeError('Say in words what the figure shows: plots.show("A scree plot ...").')
    if not plt.get_fignums():
        raise ValueError("There is no figure to show. Draw it in this cell, with no plt.show().")
    figure = plt.gcf()
    plt.close(figure)  # or Jupyter would show it a second time
    return Picture(figure, alt, tight=True)
