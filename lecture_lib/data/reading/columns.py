"""A table's columns, and what each holds: measurements, classes, IDs, dates or plain text."""

import re
from collections import Counter
from functools import cached_property
from typing import Any
from unicodedata import normalize

import numpy as np
from numpy.typing import NDArray

from lecture_lib.data.reading.body import Body
from lecture_lib.data.reading.header import hint
from lecture_lib.data.writing import unescape

DATE = re.compile(
    r"\d{1,4}([-/.])\w{1,3}\1\d{1,4}([ T].*)?|\d\d?:\d\d.*|\d{4}-\d\d"
    r"|(\d\d? \w+|\w+ \d\d?,?) \d{4}( .*)?"
)
COMPACT_DATE = re.compile(r"(19|20)\d\d(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])")
WITH_UNIT = re.compile(r"([-−]?[\d.,]*\d)\s?((?:[^\W\d_]|[°/²³‰]){1,12})")
CODE = re.compile(r"\d+([^\W\dmgs]|st|nd|rd|th)")  # 1A and 2nd, but not 5g.
MOST_CLASSES = 50


class Column:
    """`values` are NaN where missing and infinite where text."""

    def __init__(self, name: str, heading: str | None, body: Body, j: int, is_first: bool) -> None:
        self.name, self.body, self.index, self.values = name, body, j, body.values[:, j]
        self.hint = None if heading is None else hint(heading)
        self.units = self._take_units_off() if j in body.wordy else []
        if heading == "" and is_first:  # A saved index.
            self.kind = "text" if np.isinf(self.values).mean() > 0.5 else "ID"
        elif heading == "" and np.isnan(self.values).mean() > 0.5:
            self.kind = "margin note"
        elif j in body.wordy and np.isinf(self.values).any():
            self.kind = self._kind_of_text()
        else:
            self.kind = self._kind_of_numbers(is_first)

    @cached_property
    def cells(self) -> list[str]:
        typed = self.body.cells([self.index])[0]
        return [unescape(cell) for cell in typed] if "'" in "".join(typed) else typed

    @cached_property
    def distinct(self) -> int:
        numeric = np.isfinite(self.values).all() and abs(self.values).max() < 1e15
        return len(np.unique(self.values) if numeric else set(self.cells))

    def as_label(self, spellings: dict[str, str]) -> NDArray[Any]:
        numeric = self.kind not in ("ID", "date") and not np.isinf(self.values).any()
        if numeric and not self.units and "quantity" in (self.kind, self._kind_of_label()):
            return self.values.copy()
        text = [spellings.get(cell, cell) for cell in self.cells] if spellings else self.cells
        # numpy pads every string to the longest, so one long remark would cost n times its length.
        longest = max(map(len, set(text)))
        return np.array(text, dtype=f"U{longest}" if longest <= 100 else object)

    def spellings(self) -> dict[str, str]:
        """Each rarer spelling of a class, such as `FEMALE`, and the usual one."""
        counts = Counter(self.cells)
        # In genotypes (Aa, AaBb) and other short codes, the case is the meaning.
        cased = any(c not in (c.lower(), c.upper(), c.capitalize(), c.title()) for c in counts)
        if len(counts) > 4 * MOST_CLASSES or max(map(len, counts)) < 3 or cased:
            return {}
        keys = {cell: normalize("NFKC", cell).casefold().rstrip(".") for cell in counts}
        usual = {keys[c]: c for c in sorted(counts, key=lambda c: (counts[c], -len(c.encode())))}
        return {cell: usual[key] for cell, key in keys.items() if usual[key] != cell}

    def _take_units_off(self) -> list[str]:
        """The units, if every cell that is not missing is like `5.1 mm`."""
        given = np.flatnonzero(~np.isnan(self.values))
        measured = all(WITH_UNIT.fullmatch(self.cells[i]) for i in given)
        if not measured or all(CODE.fullmatch(self.cells[i]) for i in given):
            return []
        self.values[:] = self.body.to_numbers([WITH_UNIT.sub(r"\1", cell) for cell in self.cells])
        return sorted({WITH_UNIT.sub(r"\2", self.cells[i]) for i in given})

    def _kind_of_text(self) -> str:
        """Text among numbers is a fault, to be reported if the column is used as a feature."""
        numbers, text = np.unique(self.values[np.isfinite(self.values)]), np.isinf(self.values)
        if len(numbers) and self.hint not in ("name", "code"):
            words = len({self.cells[i] for i in np.flatnonzero(text)})
            if len(numbers) > words or (numbers % 1).any() and 10 * len(numbers) > words:
                return "number"
        dated = all(DATE.fullmatch(self.cells[i]) for i in np.flatnonzero(text)[:20])
        return "date" if dated else "text"

    def _kind_of_numbers(self, is_first: bool) -> str:
        top = self.values[:20]
        if self.hint not in ("target", "date") and (np.floor(top) < top).any():
            return "number"  # Most columns end here, without a pass over all their values.
        numbers = self.values[~np.isnan(self.values)]
        if not len(numbers):
            return "empty"
        typed = [row[self.index] for row in self.body.grid.sample if self.index < len(row)]
        ordered = np.sort(numbers)
        steps, low, high = np.diff(ordered), ordered[0], ordered[-1]
        if self.hint == "date" and low > 20_000 or all(map(COMPACT_DATE.fullmatch, typed)):
            return "date"
        if self.hint == "target" or self.hint == "year" and low >= 1000:
            return self._kind_of_label() if self.hint == "target" else "quantity"
        if (numbers != np.floor(numbers)).any():
            return "number"
        if self.hint == "class" and 2 * np.count_nonzero(steps) < len(self.values):
            return self._kind_of_label()
        padded = len(set(map(len, typed))) == 1 and any(re.fullmatch(r"0\d\d+", c) for c in typed)
        is_key = is_first and self.hint in ("key", "name") and steps.all()
        if self.hint == "code" or padded or is_key:
            return "ID"
        if len(numbers) < 6 or not steps.all():
            return "number"
        # Serial numbers start at 1 or 101, or are large. Only a first column is ever shuffled.
        starts_so = low >= 1000 or low >= 0 and low % 100 <= 1
        if starts_so and (is_first or (numbers == ordered).all()) and (steps == 1).mean() >= 0.8:
            return "ID"
        return "long numbers" if low >= 1e5 and high < 1.05 * low else "number"

    def _kind_of_label(self) -> str:
        numbers = self.values[np.isfinite(self.values)]
        few = len(np.unique(numbers)) <= max(MOST_CLASSES, len(self.values) // 10)
        return "class" if few and not (numbers % 1).any() else "quantity"


def read_columns(headings: list[str] | None, body: Body) -> dict[str, Column]:
    columns: dict[str, Column] = {}
    repeats: Counter[str] = Counter()
    for j in range(body.values.shape[1]):
        heading = "".join(headings[j : j + 1]) if headings else None
        if heading or not np.isnan(body.values[:, j]).all():
            name = stem = unescape(heading or f"column {len(columns) + 1}")
            while name in columns:
                repeats[stem] += 1
                name = f"{stem} ({repeats[stem] + 1})"
            columns[name] = Column(name, heading, body, j, is_first=not columns)
    return columns
