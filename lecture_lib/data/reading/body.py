"""Parsing rows of data: pandas reads the plain numbers, and `to_number` the columns that remain."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import chain, repeat
from types import SimpleNamespace
from typing import Any
from warnings import catch_warnings

import numpy as np

from lecture_lib.data.reading.cells import MISSING, TEXT, is_number, is_text, to_number
from lecture_lib.data.reading.grid import Grid
from lecture_lib.support.arrays import Array


class Body:
    """`values` has a number for each cell of the grid: NaN if it is missing, infinite if text."""

    def __init__(self, grid: Grid, missing: Sequence[str] = ()) -> None:
        self.grid, self.missing, self.width = grid, set(missing), int(grid.lengths.max())
        self._shown = _decimal_mark_shown(grid) if grid.unit != "row" else "."
        self.decimal = grid.decimal or self._shown or ("," if grid.separator == ";" else ".")
        if self.decimal == "," and any("," in cell for row in grid.sample for cell in row):
            grid.notes.append("Numbers were read with a decimal comma.")

        # Names, classes and IDs are wanted as typed. Taking them now saves a second pass.
        typed = {j for row in grid.sample[1:] for j, cell in enumerate(row[:100]) if is_text(cell)}
        typed |= {0} if all(row[0].isdecimal() for row in grid.sample) else set()
        taken: dict[int, list[str]] = {j: [] for j in typed}
        frame = self._parse(
            converters={j: cells.append for j, cells in taken.items()},
            na_values=["NA", "NaN", "N/A", "#N/A", *MISSING],
            keep_default_na=False,
            decimal=self.decimal if self.decimal != grid.separator else ".",
        )
        self.wordy = typed | {j for j, dtype in enumerate(frame.dtypes) if dtype.kind not in "iuf"}
        self._cells = {j: list(map(str.strip, cells)) for j, cells in taken.items()}
        for j, cells in zip(self.wordy, self.cells(self.wordy), strict=True):
            frame[j] = self.to_numbers(cells)
        self.values: Array = np.require(frame.to_numpy(np.float64), requirements="W")
        if codes := [to_number(mark, ".") for mark in self.missing if is_number(mark)]:
            self.values[np.isin(self.values, codes)] = np.nan

    def cells(self, columns: Iterable[int]) -> list[list[str]]:
        """These columns as they were typed."""
        columns = list(columns)
        if wanted := [j for j in columns if j not in self._cells]:
            frame = self._parse(usecols=wanted, dtype=object, na_filter=False)
            self._cells.update({j: list(map(str.strip, frame[j].tolist())) for j in wanted})
        return [self._cells[j] for j in columns]

    def keep(self, rows: slice) -> None:
        self.grid, self.values = self.grid[rows], self.values[rows]
        self._cells = {j: cells[rows] for j, cells in self._cells.items()}

    def to_numbers(self, cells: list[str]) -> Array:
        """A column's values. Pasted in from elsewhere, it can have the other decimal mark."""
        sample = set(cells[:: 1 + len(cells) // 400])
        if len(sample) > 100 and not any(map(is_number, sample)):
            return np.full(len(cells), TEXT)
        if all(map(str.isdecimal, cells)) and not self.missing:
            return np.fromiter(map(float, cells), np.float64)
        distinct = [cell for cell in dict.fromkeys(cells) if cell not in self.missing]
        ours, other = (
            np.array([to_number(cell, mark) for cell in distinct])
            for mark in (self.decimal, "," if self.decimal == "." else ".")
        )
        thousands = np.isfinite(ours) & (abs(ours) > abs(other))
        if np.isinf(ours).sum() > max(np.isfinite(ours).sum(), np.isinf(other).sum()):
            ours = other
        elif not self.grid.decimal and thousands.any():
            # 1,250 is in doubt if the file shows no mark, or if 1.25 is nearer the other values.
            i, rest = int(thousands.argmax()), abs(ours[np.isfinite(ours) & ~thousands])
            nearer = (rest % 1).any() and rest.max() ** 2 < ours[i] * other[i]
            if nearer or not (self._shown or self.grid.separator == ","):
                raise ValueError(
                    f"{distinct[i]!r} on {self.grid.place(cells.index(distinct[i]))} could be "
                    f"{other[i]:g} or {ours[i]:g}. Correct it, or pass decimal='.' or decimal=','."
                )
        known = dict(zip(distinct, ours.tolist(), strict=True))
        return np.fromiter(map(known.get, cells, repeat(np.nan)), np.float64)

    def _parse(self, **options: Any) -> Any:
        import pandas as pd

        # A header of full width lets pandas pad short records, as in a triangle.
        mark, records, columns = self.grid.separator, self.grid.records, range(self.width)
        parts = ("\n".join(records[i : i + 1000]) + "\n" for i in range(0, len(records), 1000))
        text = chain([mark.join(map(str, columns)) + "\n"], parts)  # Not one more copy of the file.
        file = SimpleNamespace(read=lambda _size: next(text, ""), __iter__=text)
        options |= {"sep": mark, "skipinitialspace": mark != " ", "low_memory": self.width < 100}
        with suppress(pd.errors.ParserError), catch_warnings(action="ignore"):  # Of mixed columns.
            frame = pd.read_csv(file, header=0, names=columns, **options)
            if len(frame) == len(self.grid):
                return frame
        raise ValueError("A quotation mark is never closed. Close it or remove it.")


def _decimal_mark_shown(grid: Grid) -> str | None:
    """The mark that most numbers need. 1,5 and 1.5 can be read only one way; 1,500 cannot."""
    cells = [cell for row in grid.sample for cell in row[:500] if "," in cell or "." in cell]
    lead = sum((to_number(cell, ",") == TEXT) - (to_number(cell, ".") == TEXT) for cell in cells)
    return "." if lead > 0 else "," if lead < 0 else None
