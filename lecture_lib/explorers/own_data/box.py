"""The one place that holds the reader's file, so that what it describes is what the lesson maps."""

import os
import time
from functools import cache
from pathlib import Path
from threading import RLock
from typing import Any

import ipywidgets as widgets

import lecture_lib as ll
from lecture_lib.data.reading.grid import listing
from lecture_lib.data.reading.table import Table
from lecture_lib.explorers.kit.still import display_with_still
from lecture_lib.explorers.own_data.chooser import Chooser
from lecture_lib.explorers.own_data.controls import Controls, as_html
from lecture_lib.explorers.own_data.reading import Data, UnusableFile, read, sheet_names
from lecture_lib.explorers.own_data.saving import SaveButton
from lecture_lib.plots.fonts import add_fonts_for
from lecture_lib.plots.lessons.own_data import Result, route

NO_FILE = "No file is chosen, so the lesson runs on the wine data."
ROLE_OPTIONS = ("features", "labels", "row_names", "roles")


class UploadBox:
    """Takes an upload or a path, whichever came last, and says at once how it reads."""

    def __init__(self) -> None:
        self.chooser = Chooser(self.choose)
        self.path = widgets.Text(
            description="or path",
            placeholder="of a file, or of a folder of pictures; then press Enter",
            continuous_update=False,
            layout={"flex": "1"},
        )
        self.forget = widgets.Button(description="Forget the file", layout={"width": "auto"})
        self.controls, self.message = Controls(self.change), widgets.HTML()
        top = widgets.HBox([self.chooser, self.path, self.forget])
        self.widget = widgets.VBox(
            [top, self.message, self.controls.widget], layout={"max_width": "960px"}
        )
        self.path.observe(self._path_typed, "value")
        self.forget.on_click(lambda _button: self.choose(None))
        self.saving = SaveButton()
        self.typed: tuple[Any, ...] = (None, {})  # The arguments that the lesson's cell last gave.
        self._roles: dict[str, str] = {}
        self._given: Data | None = None  # What the lesson was last given.
        self._lock = RLock()  # Controls may be answered on another thread than cells.
        self.choose(None)

    def choose(self, file: Any, fault: str = "", **options: Any) -> None:
        """Take another file, and keep nothing of the last."""
        with self._lock:
            self.file, self._fault, self.options = file, fault, options
            self.path.value = file if isinstance(file, str) else ""
            self._parsed: tuple[dict[str, Any], Table] | None = None
            self._sheets = sheet_names(file)
            self._refresh()

    def change(self, **changes: Any) -> None:
        """Read the same file with other options. None takes an option away."""
        with self._lock:
            if changes.keys() & {"sheet", "samples", "header", "kind"}:  # The columns are others.
                changes |= dict.fromkeys(ROLE_OPTIONS)
            if "kind" in changes and changes["kind"] != "table":
                changes |= dict.fromkeys(["samples", "header", "missing", "keep_totals"])
            self.options = {k: v for k, v in (self.options | changes).items() if v is not None}
            self._refresh()

    def data(self) -> Data:
        """What the box describes. A path is read afresh, since its file may have been mended."""
        with self._lock:
            if isinstance(self.file, str):
                self.choose(self.file, **self.options)
            self.saving.offer(None)
            if isinstance(self._reading, str):
                # Jupyter cancels only the cells that are already queued when one fails.
                time.sleep(1)
                raise UnusableFile(self._reading)
            self._given = self._reading
            return self._reading

    def save_button(self, result: Result) -> SaveButton:
        """A button that saves the result, for as long as the box holds its file."""
        with self._lock:
            self.saving.offer(result if self._given is self._reading else None)
            return self.saving

    def _path_typed(self, event: Any) -> None:
        if event.new != (self.file if isinstance(self.file, str) else ""):
            self.choose(_as_path(event.new))

    def _read_table(self, source: Any, **options: Any) -> ll.Dataset:
        """`ll.read_table` in its two stages, to show the columns even if one is refused."""
        choices = {name: options.pop(name) for name in ROLE_OPTIONS if name in options}
        if self._parsed is None or self._parsed[0] != options:
            self._parsed = options, Table(source, **options)
        table = self._parsed[1]
        self._roles = table.choose(**choices)
        return table.dataset()

    def _refresh(self) -> None:
        self.saving.offer(None)
        self._roles, self._given = {}, None
        self._reading: Data | str = self._fault or "The file could not be read. Choose it again."
        text, self.message.value = self._fault, as_html("Reading …", "ll-upload")
        try:
            if not self._fault:
                self._reading = read(self.file, read_table=self._read_table, **self.options)
                text = self._describe(self._reading) if self.file else NO_FILE
        except UnusableFile as refusal:
            self._reading = str(refusal)
            name = self.file["name"] if isinstance(self.file, dict) else "the file"
            text = f"{refusal}\nMend {name} and choose it again, or use the controls below."
        self.message.value = as_html(text, "ll-upload", is_fault=isinstance(self._reading, str))
        self.forget.disabled = not (self.file or self._fault)
        is_file = self.file and not (
            isinstance(self.file, str) and not Path(self.file).expanduser().is_file()
        )
        self.controls.widget.layout.display = None if is_file else "none"
        is_distances = isinstance(self._reading, ll.DistanceTable)
        self.controls.show(self.options, self._sheets, self._roles, is_distances)

    def _describe(self, data: Data) -> str:
        names = data.row_names if isinstance(data, ll.Dataset) else data.names
        lines = [
            f"{len(names):,} samples, each to be one point: {listing(names, 4)}.",
            data.description,
        ]
        words = [
            *names[:5000],
            *self._roles,
            *(str(v) for c in data.labels.values() for v in c[:5000]),
        ]
        if lacking := add_fonts_for("".join([*words, data.source.name if data.source else ""])):
            lines.append(
                f"No font on this computer has {lacking[:10]}, so figures show boxes there. "
                "Install one that does, such as Noto Sans CJK, and choose the file again."
            )
        if isinstance(self.file, str):
            typed = "".join(f", {name}={value!r}" for name, value in self.options.items())
            lines.append(
                f"To keep this after a restart, use: own_data.upload_box({self.file!r}{typed})"
            )
        return "\n".join([*lines, "If that is right, choose Run ▸ Run All Cells."])

    def _ipython_display_(self) -> None:
        display_with_still(self.widget, route(), "The upload button appears here.")


def upload_box(path: str | os.PathLike[str] | None = None, **options: Any) -> UploadBox:
    """The same box each time, so that running the lesson again keeps what was chosen in it.

    A path and the readers' options are put into the box once, and again whenever they change.
    """
    box = _the_box()
    if repr((path, options)) != repr(box.typed):
        box.typed = (path, options)
        box.choose(_as_path(path) if path else box.file, **options)
    return box


@cache
def _the_box() -> UploadBox:
    return UploadBox()


def _as_path(typed: str | os.PathLike[str]) -> str | None:
    """File managers put quotation marks round a path that they copy."""
    return os.fspath(typed).strip().strip("\"'") or None
