"""The frame around every explorer: controls above, a picture, and a line that reads it out."""

import base64
import gc
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets as widgets
import numpy as np
import traitlets
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import NDArray
from threadpoolctl import ThreadpoolController

from lecture_lib.explorers.kit import recording
from lecture_lib.explorers.kit.controls import nearest_step
from lecture_lib.explorers.kit.idle import when_idle
from lecture_lib.explorers.kit.lifetime import close_with, keep_until_rerun, weakly
from lecture_lib.explorers.kit.painter import LIVE_DPI, Painter
from lecture_lib.explorers.kit.settings import choose_settings
from lecture_lib.explorers.kit.still import display_with_still
from lecture_lib.plots.picture import SCREEN_DPI, Picture

HERE = Path(__file__).parent
THREADS = ThreadpoolController()


class Screen(anywidget.AnyWidget):
    """The live picture and its read-out, which is always plain text."""

    _esm = (HERE / "screen.js").read_text(encoding="utf-8")
    _css = (HERE / "explorer.css").read_text(encoding="utf-8")
    # As text, because a browser loads a data URL at once, but a blob only a frame or two later.
    image = traitlets.Bytes().tag(sync=True, to_json=lambda jpg, _: base64.b64encode(jpg).decode())
    alt = traitlets.Unicode().tag(sync=True)
    readout = traitlets.Unicode().tag(sync=True)
    failed = traitlets.Bool().tag(sync=True)
    width = traitlets.Int().tag(sync=True)
    clickable = traitlets.Bool().tag(sync=True)


class Explorer:
    """Calls `draw` with the controls' values, by name, whenever one of them changes.

    `draw` adds to the figure's axes (see `Painter`) and returns the read-out. `play` names a
    whole-number slider that gets a play button. `on_click(ax, x, y)` turns a click on the
    picture into new values for some of the controls.

    An exported page offers some of each control's values: `exported` can list them, by name.
    If `draw` remembers earlier moves, the export calls `forget` before each frame.
    """

    def __init__(
        self,
        figure: Figure,
        draw: Callable[..., str],
        *,
        alt: str,
        play: str | None = None,
        on_click: Callable[[Axes, float, float], dict[str, Any]] | None = None,
        exported: Mapping[str, Iterable[Any]] | None = None,
        forget: Callable[[], None] | None = None,
        **controls: widgets.ValueWidget,
    ):
        self.exported = {name: list(values) for name, values in (exported or {}).items()}
        self.figure, self.controls, self._play, self._forget = figure, controls, play, forget
        self._check_names(self.exported)
        self._draw, self._on_click, self._painter = draw, on_click, Painter(figure)
        self._paused = False
        width = round(figure.get_figwidth() * SCREEN_DPI)
        self.screen = Screen(alt=alt, width=width, clickable=on_click is not None)
        self.screen.on_msg(weakly(self._received))
        buttons = [] if play is None else [_play_button(controls[play])]
        bar = widgets.HBox([*buttons, *controls.values()]).add_class("ll-controls")
        self.widget = widgets.VBox([bar, self.screen]).add_class("ll-explorer")
        links = [widgets.jslink((controls[play], "value"), (b, "value")) for b in buttons if play]
        # Not the controls, which their maker may use again.
        close_with(self, *links, self.widget, bar, self.screen, *buttons)
        keep_until_rerun(self)
        for control in controls.values():
            control.observe(weakly(self._redraw), names="value")
        self._redraw()

    def set(self, **values: Any) -> "Explorer":
        """Move some controls, by name, and draw once."""
        self._check_names(values)
        self._paused = True
        try:
            for name, value in values.items():
                self.controls[name].value = value
        finally:
            self._paused = False
            self._redraw()
        return self

    def picture(self) -> Picture:
        """The figure as it stands."""
        return Picture(self.figure, self.screen.alt)

    def record(self, named: Iterable[float] = ()) -> dict[str, Any]:
        """The frames for an exported page, among them those of the `named` numbers."""

        def paint() -> tuple[NDArray[np.uint8], str]:
            if self._forget:
                self._forget()
            _, readout = self._paint()
            return self._painter.pixels(), readout

        scales = choose_settings(self.controls, self.exported, set(named), self._play)
        self._paused = True
        try:
            frames = recording.record(self.controls, scales, paint)
        finally:
            self._paused = False
        if not frames:
            return {"remembers": True}
        limits = {"clickable": self.screen.clickable, "forgets": self._forget is not None}
        return frames | limits | {"play": self._play}

    def _check_names(self, values: Mapping[str, Any]) -> None:
        if unknown := values.keys() - self.controls.keys():
            raise ValueError(f"There is no control {min(unknown)!r}. Use {list(self.controls)}.")

    def _paint(self) -> tuple[bytes, str]:
        values = {name: control.value for name, control in self.controls.items()}
        return self._painter.paint(lambda: self._draw(**values))

    def _redraw(self, _change: Any = None) -> None:
        if self._paused:
            return
        # One thread, because a second would take its core from the browser.
        with self.screen.hold_sync(), THREADS.limit(limits=1, user_api="blas"):
            try:
                self.screen.image, readout = self._paint()
                self.screen.readout, self.screen.failed = readout, False
            except Exception as error:  # Jupyter would bury it in the log console
                self.screen.readout, self.screen.failed = f"{type(error).__name__}: {error}", True

    def _received(self, _screen: Screen, message: dict[str, Any], _buffers: Any) -> None:
        if "click" in message:
            self._clicked(message["click"])
        elif "pixels" in message:
            self._resized(message["pixels"])
        else:
            stepped = [c for c in self.controls.values() if isinstance(c, widgets.SelectionSlider)]
            control = stepped[message["steps"]]
            control.index = nearest_step(control, message["typed"])

    def _resized(self, pixels: int) -> None:
        """Draw no more pixels across than the screen shows."""
        dpi = min(LIVE_DPI, max(LIVE_DPI / 2, pixels / self.figure.get_figwidth()))
        if dpi != self.figure.dpi:
            self._painter.set_dpi(dpi)
            if not self.screen.failed:
                self.screen.image = self._painter.image()

    def _clicked(self, fractions: list[float]) -> None:
        pixel = self.figure.transFigure.transform(fractions)
        for ax in self.figure.axes:
            if self._on_click is not None and ax.bbox.contains(*pixel):
                self.set(**self._on_click(ax, *ax.transData.inverted().transform(pixel)))

    def _ipython_display_(self) -> None:
        if recording.named is not None:
            recording.publish(self.record(recording.named))
            return
        keep_until_rerun(self)
        display_with_still(self.widget, self.picture(), self.screen.readout)
        when_idle(_collect_garbage)


def _collect_garbage() -> None:
    """So that a full collection does not fall due while a slider moves. Once is enough."""
    if any(gc.get_count()[1:]):
        gc.collect()


def _play_button(slider: widgets.IntSlider) -> widgets.Play:
    button = widgets.Play(slider.value, min=slider.min, max=slider.max, step=slider.step)
    button.interval, button.show_repeat = 150, False
    return button
