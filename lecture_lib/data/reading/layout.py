"""Finding the table in a grid: its header, and the rows that are data."""

import re
from itertools import chain, zip_longest

import numpy as np

from lecture_lib.data.reading.cells import is_missing, is_number, is_text
from lecture_lib.data.reading.grid import Grid, filled, listing, pick
from lecture_lib.data.reading.header import find_header, hint

LOOK = 100  # This many columns are enough to judge a row by.
FOOTNOTE = re.compile(r"[*†‡©]|\[\d+$|(notes?|sources?|quelle|fuente)( ?:|$)", re.IGNORECASE)
UNIT = re.compile(r"[(\[].*|.*[%°/µ²³$€].*|[kcmnd]?[mgls]|years?|days?|units?|pp[mb]|:?-+:?", re.I)
MEASURE = re.compile(r"[<>~]? ?[-−]?[.,]?\d.{0,20}")  # A number, perhaps with a unit or a typo.


def find_table(
    grid: Grid, header: int | bool | None, missing: list[str], turn: bool
) -> tuple[list[str] | None, Grid]:
    """The column names, if there are any, and the rows of data. `turn` swaps rows and columns."""
    if numbered := bool(header) and header is not True:
        if header not in grid.lines[:-1]:
            raise ValueError(f"header={header}, but that line is blank or has no rows below it.")
        grid = grid[grid.lines.index(header) :]
    numeric = _numeric_columns(grid)
    full = (i for i in range(min(len(grid), 200)) if _is_full(grid.row(i), numeric))
    begun = (i for i in range(len(grid)) if any(map(MEASURE.fullmatch, pick(grid.row(i), numeric))))
    first = next(chain(full, begun))
    named = 0 if numbered else None
    if not numbered and header is not False:
        named = find_header(grid, first, numeric, certain=bool(header))
    names = None if named is None else grid.row(named)
    below = 0 if named is None else named + 1
    data = (i for i in range(below, first) if _is_data(grid, i, names, numeric, missing, turn))
    start = next(data, max(first, below))
    stop = len(grid)
    while stop > start + 1 and _is_footnote(grid, stop - 1, grid.lengths[start], numeric):
        stop -= 1
    if start >= stop:
        raise ValueError("The file has column names but no rows of numbers below them.")
    # Turned, a row of classes above or below the names is a column of labels.
    classes = [i for i in range(start) if turn and i != named and all(pick(grid.row(i), numeric))]
    outside = [*range(start), *range(stop, len(grid))]
    grid.note_skipped([i for i in outside if i != named and i not in classes])
    if named is None:
        grid.notes.append(f"No header: {grid.place(start)} was read as data.")
    body = grid[start:stop]
    names = _square_up(names, body, numeric)
    return _turned(names, [grid.row(i) for i in classes], body) if turn else (names, body)


def _numeric_columns(grid: Grid) -> list[int]:
    rows = [row[:LOOK] for row in grid.sample]
    for numeric in (is_number, MEASURE.fullmatch):
        columns = list(zip_longest(*(row for row in rows if any(map(numeric, row))), fillvalue=""))
        if some := [j for j, column in enumerate(columns) if any(map(numeric, column))]:
            leads = [sum(1 if numeric(c) else -is_text(c) for c in column) for column in columns]
            return [j for j in some if leads[j] > 0] or some
    raise ValueError(
        f"Found no column of numbers; the last row reads {rows[0][:6]}. Save answers as numbers, "
        "not as words. If the cells were not told apart, give the separator, as in separator=';'."
    )


def _is_full(row: list[str], numeric: list[int]) -> bool:
    """Whether the row has too many numbers to be a title or a header of words."""
    cells = pick(row, numeric)
    numbers = sum(map(is_number, cells))
    words = [cell for cell in cells if is_text(cell) and not re.match(r"-?\d+[.,]\d", cell)]
    return numbers > len(cells) / 2 or (all(cells) and numbers >= max(len(words), 1))


def _is_data(
    grid: Grid, i: int, names: list[str] | None, numeric: list[int], missing: list[str], turn: bool
) -> bool:
    """For a row with few numbers at the top of the table: a sample, or units and the like?"""
    row = grid.row(i)
    cells = pick(row, numeric)
    if names is None:
        return len(row) == grid.lengths[len(grid) // 2] and any(map(is_number, cells))
    if any(map(MEASURE.fullmatch, cells)) and not all(" " in cell for cell in cells):
        return True
    if not (words := [cell for cell in cells if is_text(cell) and cell not in missing]):
        # Not a rule of dashes, nor the line on which pandas writes the name of the index.
        return bool("".join(row).strip("-=:") and (any(cells) or names[0]))
    if turn or not row[0] or any(map(UNIT.fullmatch, [row[0], *words])):
        return False
    if 1 < len(set(words)) <= len(words) / 2:
        raise ValueError(
            f"{grid.place(i).capitalize()} ({listing(row, 6)}) gives a class to each column, as if "
            'the columns were the samples. If they are, pass samples="columns"; if not, delete it.'
        )
    return len(set(words)) == 1 and " " not in words[0]


def _is_footnote(grid: Grid, i: int, width: int, numeric: list[int]) -> bool:
    row = grid.row(i)
    opening, cells = (filled(row) or [""])[0], pick(row, numeric)
    misfit = len(row) != width or 0 in numeric and is_text(opening)
    if FOOTNOTE.match(opening) or ": " in opening and misfit:
        return misfit or not all(cells) or not any(map(is_number, cells))
    wordy = is_text(opening) and not MEASURE.match(opening) and not any(map(is_number, cells))
    apart = grid.lines[i] > grid.lines[i - 1] + 1 or len(row) < width
    prose = re.search(r": | = |( \S+){3}", opening) or 0 in numeric and not any(row[1:])
    return wordy and bool(apart or prose) and not all(c and is_missing(c) for c in cells)


def _square_up(names: list[str] | None, body: Grid, numeric: list[int]) -> list[str] | None:
    """Give each column a name, and refuse a row whose cells may have slipped sideways."""
    width = int(body.lengths[np.bincount(body.lengths)[body.lengths].argmax()])  # The commonest.
    needed = width if body.separator == " " or numeric[-1] == LOOK - 1 else numeric[-1] + 1
    for i in np.flatnonzero(body.lengths != width).tolist():
        if body.lengths[i] < needed or any(body.row(i)[max(width, len(names or [])) :]):
            raise ValueError(
                f"{body.place(i).capitalize()} has {body.lengths[i]} cells where most rows have "
                f"{width}. Write NA for a missing value, quote a name that holds the separator, "
                "and delete a line that is not data."
            )
    if names is None:
        return None
    used = max(j + 1 for row in body.sample for j, cell in enumerate(row) if cell or not j)
    if len(names) == used - 1 and len({row[0] for row in body.sample}) == len(body.sample):
        return ["", *names]  # R gives the column of row names no heading.
    if len(names) < used or body.separator == " " and len(names) > width:
        raise ValueError(
            f"The header ({', '.join(names[:5])}) has {len(names)} names for {used} columns. "
            "Give each column one name, or pass header=False to do without."
        )
    return names


def _turned(
    names: list[str] | None, classes: list[list[str]], body: Grid
) -> tuple[list[str], Grid]:
    """The first column of text names the features. The header becomes the first column."""
    leads = [sum(map(is_text, c)) - sum(map(is_number, c)) for c in zip(*body.sample, strict=False)]
    wordy = [j for j, lead in enumerate(leads) if lead > 0 or j == 0 and names and hint(names[0])]
    rows = [names or [], *classes, *map(body.row, range(len(body)))]
    columns = list(zip_longest(*rows, fillvalue=""))
    kept = [j for j, column in enumerate(columns) if j not in wordy and any(column[1:])]
    if not kept:
        raise ValueError('No column holds numbers. Try without samples="columns".')
    skipped = f" but {listing([f'column {j + 1}' for j in wordy])}" if wordy[1:] else ""
    body.notes.append(f"Each column of the file{skipped} was read as a sample.")
    side = columns[wordy[0]][1:] if wordy else [f"row {i + 1}" for i in range(len(rows) - 1)]
    records = ([columns[j][0] or str(i + 1), *columns[j][1:]] for i, j in enumerate(kept))
    return ["sample", *side], body.with_rows(records, lines=[j + 1 for j in kept], unit="column")
