"""Finding the rows, or columns, at the edges of a table that only summarise the others."""

import re
from collections.abc import Callable, Iterable
from functools import cache

import numpy as np

from lecture_lib.data.reading.body import Body
from lecture_lib.data.reading.cells import is_text
from lecture_lib.data.reading.columns import Column
from lecture_lib.support.arrays import Array

TOTAL = re.compile(r"(.* )?(totals?|totale|sum|summe|gesamt|all)( ?[:(].*)?", re.IGNORECASE)
MEAN = re.compile(r"(.* )?(mean|average|avg|moyenne|mittelwert|promedio)( ?[:(].*)?", re.IGNORECASE)
OTHER = re.compile(r"median|sd|st\.? ?d(ev)?\.?|standard deviation|min|max|n|count", re.IGNORECASE)


def drop_summary_rows(body: Body, may_be_partial: bool) -> None:
    def name(i: int) -> str:
        """A row's first piece of text, unless other rows have that too: then it is a class."""
        for cells in (cells for cells in body.cells(sorted(body.wordy)) if is_text(cells[i])):
            return cells[i] if cells.index(cells[i]) == i and cells.count(cells[i]) == 1 else ""
        return ""

    rows = _find_data_rows(body.values, name, may_be_partial)
    skipped = [*range(rows.start), *range(rows.stop, len(body.grid))]
    body.grid.note_skipped(skipped, "summaries of the others (keep_totals=True keeps them)")
    body.keep(rows)


def mark_summary_columns(body: Body, columns: Iterable[Column]) -> None:
    numeric = [column for column in columns if column.kind == "number"]
    X = body.values[:: 1 + len(body.values) // 200, [column.index for column in numeric]].T
    kept = _find_data_rows(X, lambda j: numeric[j].name, may_be_partial=False)
    for column in numeric[: kept.start] + numeric[kept.stop :]:
        column.kind = "summary of the others"


def _find_data_rows(X: Array, name: Callable[[int], str], may_be_partial: bool) -> slice:
    """The rows of X without a summary at the top, or a block of them at the bottom.

    If the table `may_be_partial`, a row called total can also count rows that are not there.
    """
    n = stop = len(X)
    name = cache(name)
    for end in range(n - 1, max(n - 9, 1), -1):
        # Rows such as SD and min are known by name, but go only with a true sum or mean.
        rest = [i for i in range(end, n) if not OTHER.fullmatch(name(i))]
        if rest and all(_is_summary(X[i], X[:end], name(i), may_be_partial) for i in rest):
            stop = end
    return slice(int(stop > 2 and _is_summary(X[0], X[1:stop], name(0), may_be_partial)), stop)


def _is_summary(row: Array, others: Array, name: str, may_be_partial: bool) -> bool:
    """An exact sum or mean needs no name. A rounded one could be chance, so its name must agree."""
    columns = np.flatnonzero(np.isfinite(row))
    columns = columns[np.argsort(row[columns] == 0, kind="stable")]  # Zeros say least.
    is_total, is_mean = TOTAL.fullmatch(name), MEAN.fullmatch(name)
    exact, rounded, novel = np.array([True, True]), [], 0
    for j in columns[:30]:
        value, rest = row[j], others[np.isfinite(others[:, j]), j]
        if len(rest) > 1:
            errors = abs(value - np.array([rest.mean(), rest.sum()]))
            exact &= errors <= 1e-7 * abs(value)
            if not (exact.any() or is_total or is_mean):
                return False
            digits = len(np.format_float_positional(value).partition(".")[2])
            near = errors <= 0.501 * 0.1**digits + 1e-3 * abs(value)
            rounded.append(
                near[0] or is_total and (near[1] or may_be_partial and value > rest.max())
            )
            novel += value not in rest
    by_name = (is_total or is_mean) and sum(map(bool, rounded)) > 0.6 * len(rounded)
    return bool(by_name or exact.any() and novel > 1 and len(others) > 2)
