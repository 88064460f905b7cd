"""A file as records of delimited text, which are cut into cells only on demand."""

import csv
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from types import SimpleNamespace
from typing import Any

import numpy as np

from lecture_lib.support.arrays import Indices, blocks

MAX_BYTES = 250_000_000
MAX_CELLS = 10_000_000
MAX_ROWS = 1_100_000
MAX_COLUMNS = 100_000


@dataclass
class Grid:
    """The records that are not blank, each with the number of the line that it came from."""

    records: list[str]
    lines: Sequence[int]
    separator: str
    unit: str = "line"  # What `lines` counts: a workbook has rows.
    decimal: str | None = None  # The mark, if the user gave it.
    notes: list[str] = field(default_factory=list)

    def __len__(self) -> int:
        return len(self.records)

    def __getitem__(self, rows: slice) -> "Grid":
        part = replace(self, records=self.records[rows], lines=self.lines[rows])
        part.lengths = self.lengths[rows]
        return part

    def row(self, i: int) -> list[str]:
        return cut(self.records[i], self.separator)

    def place(self, i: int) -> str:
        return f"{self.unit} {self.lines[i]}"

    def with_rows(self, rows: Iterable[Iterable[Any]], **changes: Any) -> "Grid":
        records: list[str] = []
        output = SimpleNamespace(write=lambda record: records.append(record[:-2]))
        csv.writer(output, delimiter=self.separator).writerows(rows)
        return replace(self, records=records, **changes)

    @cached_property
    def lengths(self) -> Indices:
        """The number of cells in each record. Only one that looks odd is cut to make sure."""
        usual = len(self.row(len(self) // 2))
        counts = 1 + np.concatenate(list(map(self._separators, blocks(len(self), 4 * usual))))
        for i in np.flatnonzero(counts != usual).tolist():
            counts[i] = len(self.row(i)) if '"' in self.records[i] else counts[i]
        check_shape(len(self), counts.max())
        return counts

    def _separators(self, rows: slice) -> Indices:
        """Each record's count of them, three times as quickly as by `str.count`."""
        text = "".join([*self.records[rows], "\n"]).encode("ascii", "replace")
        starts = np.cumsum([0, *map(len, self.records[rows])])[:-1]
        return np.add.reduceat(np.frombuffer(text, np.uint8) == ord(self.separator), starts)

    @cached_property
    def sample(self) -> list[list[str]]:
        """Some thousands of cells, in whole rows from all over the grid, the last included."""
        rows = min(max(3000 // len(self.row(len(self) // 2)), 4), 40)
        return [self.row(i) for i in range(len(self) - 1, -1, -1 - len(self) // rows)]

    def note_skipped(self, rows: Sequence[int], why: str = "not data") -> None:
        if rows:
            shown = [f"{self.place(i)} ({' '.join(filled(self.row(i)))[:30]!r})" for i in rows]
            self.notes.append(f"Skipped as {why}: {listing(shown, 4)}.")


def cut(record: str, separator: str) -> list[str]:
    cells = next(csv.reader([record], delimiter=separator, skipinitialspace=separator != " "))
    return list(map(str.strip, cells))


def filled(row: list[str]) -> list[str]:
    return list(filter(None, row))


def pick(row: list[str], columns: Iterable[int]) -> list[str]:
    return [row[j] if j < len(row) else "" for j in columns]


def listing(names: Sequence[str], most: int = 8) -> str:
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more


def check_shape(rows: int, columns: int) -> None:
    if rows > MAX_ROWS or columns > MAX_COLUMNS or rows * columns > MAX_CELLS:
        raise ValueError(
            f"The table spans {rows:,} rows by {columns:,} columns, past the limit of "
            f"{MAX_CELLS:,} cells, {MAX_ROWS:,} rows or {MAX_COLUMNS:,} columns. "
            "Delete any stray cells far from the table, or save a sample of it."
        )


def check_bytes(size: int, what: str) -> None:
    if size > MAX_BYTES:
        raise ValueError(
            f"{what} is past the limit of {MAX_BYTES / 1e6:.0f} MB. Save a part of it."
        )
