"""Finding a matrix in a grid. How many numbers each row holds says what shape it has."""

import numpy as np

from lecture_lib.data.reading.body import Body
from lecture_lib.data.reading.cells import is_missing, is_number, is_text
from lecture_lib.data.reading.grid import Grid, filled
from lecture_lib.data.reading.layout import FOOTNOTE
from lecture_lib.support.arrays import Array

CROSSES = ("x", "X", "×")  # People cross out the diagonal.
LOOK = 20  # A row's first cells, or a file's first rows, are enough to judge it by.
NOT_DISTANCES = "If the file is a table of features, use read_table."

Matrix = tuple[Array, list[str], str]  # A square with NaN for what is left out; names; the shape.


def read_matrix(grid: Grid) -> Matrix:
    count, grid = _take_count(grid)
    values, labels, header, start = _find_block(grid, count)
    stop = start + len(values)
    outside = {i: filled(grid.row(i)) for i in (*range(start), *range(stop, len(grid)))}
    outside = {i: row for i, row in outside.items() if row != header}
    # Without its diagonal, a triangle has one row that is only a name or dashes, or is absent.
    near = [outside.get(i, []) for i in (start - 1, stop)]
    marked = any(row[0] in header or not is_text(row[-1].strip("xX×")) for row in near if row)
    matrix, shape = _fill(values, grid[start:stop], marked or count == len(values) + 1)
    n, lower = len(matrix), "lower" in shape
    if n > len(values) and labels:
        row = near[not lower]
        lone = " ".join(row[:1] + [cell for cell in row[1:] if is_text(cell.strip("xX×"))])
        corner = grid.row(start - 1)[0] if header[1:] == labels and grid.separator != " " else ""
        spare = [name for name in header if name not in [corner, *labels]][-1:]
        if not (extra := [lone] if lone and (lone in header or not header) else spare):
            raise ValueError(f"The triangle from {grid.place(start)} on needs a diagonal of zeros.")
        labels = extra + labels if lower else labels + extra
    rows = range(stop - n, stop) if lower else range(start, start + n)
    grid.note_skipped([i for i in outside if i not in rows])
    expected = count or (n if labels or grid.separator == " " else len(header) or n)
    if expected != n:
        raise ValueError(f"The top announces {expected} items, not {n}. Look for a lost row.")
    names = labels or (header if len(header) == n else [str(i + 1) for i in range(n)])
    if set(names) <= set(header) and (lost := set(header[header.index(names[0]) :]) - set(names)):
        raise ValueError(f"{min(lost)!r} has a column but no row. Add one, or delete the name.")
    if header[-n:] != names and sorted(header[-n:]) == sorted(names) and n == len(values):
        matrix = matrix[:, np.argsort(header[-n:])[np.argsort(np.argsort(names))]]
        grid.notes.append("The columns were put in the order of the rows.")
    return matrix, names, shape


def _find_block(grid: Grid, count: int | None) -> tuple[Array, list[str], list[str], int]:
    """The numbers, the names beside them and above them, and the row at which they start."""
    top = [grid.row(i) for i in range(min(LOOK, len(grid)))]
    if not (data := [i for i, row in enumerate(top) if _holds_distances(row, 0)]):
        raise ValueError(f"Found no rows of distances. {NOT_DISTANCES}")
    # A title can have a number in it, so look on for a header below the first few such rows.
    headers = [i for i in range(data[2] if data[2:] else 0) if _lead_of_numbers(top[i]) < -1]
    start = next(i for i in data if i > max(headers, default=-1))
    stop = next(i for i in range(len(grid), 0, -1) if _holds_distances(grid.row(i - 1), -LOOK))
    body = Body(grid[start:stop], CROSSES)
    margin = min(row.index(filled(row)[0]) for row in top[start:stop])
    values, side = body.values[:, margin:], body.cells([margin])[0]
    if _is_heading(values, filled(top[start]), side[1:]):
        values, side, start = values[1:], side[1:], start + 1
    above = [filled(row) for row in reversed(top[:start]) if not is_missing(filled(row)[-1])]
    header = max(above, key=len, default=[])
    header = header if len(header) >= max(2, count or 0.8 * (len(side) - 1)) else []
    numbered = len(side) == count or _counts_up(values[:, 0], 4) or set(side[:-1]) <= set(header)
    numbered = numbered and len(set(filled(side))) == len(side) > 1 and not _zeros_on_edge(values)
    labelled = numbered or sum(map(is_text, side)) >= len(side) / 2
    values = values[:, labelled:]
    for i, j in np.argwhere(np.isinf(values))[:1] if np.isinf(values).any() else ():
        cell = grid.row(start + i)[margin + labelled + j][:50]
        raise ValueError(f"{cell!r} on {grid.place(start + i)} is no distance. {NOT_DISTANCES}")
    first, last = (int(np.isnan(values[i]).all()) for i in (0, -1))  # Only a number for a name.
    rows = slice(first, max(len(side) - last, first + 1))
    return values[rows], side[rows] if labelled else [], header, start + first


def _fill(values: Array, rows: Grid, one_more: bool) -> tuple[Array, str]:
    """Pour the numbers, in reading order, into the shape whose rows have room for just so many."""
    m, given = len(values), ~np.isnan(values)
    if m > values.shape[1] + 2:  # Before any m × m array is made.
        raise ValueError(f"Its {m:,} rows are too short to be distances. {NOT_DISTANCES}")
    counts, lower = given.sum(axis=1), np.tri(m, dtype=bool)
    shapes = [("a lower triangle", lower), ("an upper triangle", lower.T)]
    shapes += [("a square", lower | lower.T), ("a square", lower ^ lower.T)]
    shape, cells = min(shapes, key=lambda s: abs(s[1].sum(axis=1) - counts).sum())
    matrix = np.full((m, m), np.nan)
    if len(misfits := np.flatnonzero(cells.sum(axis=1) != counts)):
        i = misfits[0]
        if values.shape[1] >= m and given.diagonal().all() and (counts <= cells.sum(axis=1)).all():
            return values[:, :m].copy(), shape  # A hole, which is named later.
        raise ValueError(
            f"{rows.place(i).capitalize()} has {counts[i]} numbers, but as {shape} of {m} rows it "
            f"should have {cells[i].sum()}. Look for a lost row or value. {NOT_DISTANCES}"
        )
    matrix[cells] = values[given]
    edge = matrix.diagonal()
    has_diagonal = np.mean(edge == 0) > 0.5 or not one_more and _is_largest(edge, matrix)
    if has_diagonal or "square" in shape:
        return matrix, shape
    k = int("lower" in shape)
    return np.pad(matrix, [(k, 1 - k), (1 - k, k)], constant_values=np.nan), shape


def _is_largest(edge: Array, triangle: Array) -> bool:
    """A triangle of similarities has the largest values of each row and column on its edge."""
    largest = np.fmax(np.fmax.reduce(triangle, axis=0), np.fmax.reduce(triangle, axis=1))
    return len(edge) > 1 and bool((edge == largest).all() and (len(edge) > 2 or edge[0] == edge[1]))


def _zeros_on_edge(values: Array) -> bool:
    """From corner to corner, or down the side of an upper triangle that is pushed to the left."""
    from_corner = values.shape[1] >= len(values) and not values.diagonal().any()
    return bool(values.size and (from_corner or not values[:, 0].any()))


def _counts_up(values: Array, least: int) -> bool:
    return len(values) >= least and bool(np.isfinite(values).all() and (np.diff(values) == 1).all())


def _is_heading(values: Array, top: list[str], side: list[str]) -> bool:
    """Whether a first row with numbers in it is a title, like 'Table 1', or numbers the items."""
    if len(values) < 3 or _zeros_on_edge(values):
        return False
    zeros = _zeros_on_edge(values[1:]) or _zeros_on_edge(values[1:, 1:])
    first, second = (row[np.isfinite(row)] for row in values[:2])
    if top[-len(side) :] == side:  # So does a symmetric table with no diagonal, and no names.
        return zeros or _counts_up(values[1:, 0], 2) or is_text(top[0])
    if len(set(top)) == len(top) == len(side) and top[1:] == side[:-1] and len(second) == 2:
        return True  # As R prints a lower triangle.
    is_title = zeros and len(side) > 2 and is_text(top[0]) and len(top) <= 2
    return is_title or _counts_up(first, min(len(side), 4)) and (zeros or not _counts_up(second, 2))


def _lead_of_numbers(row: list[str]) -> int:
    return sum(is_number(c) - is_text(c) for c in filled(row)[1:LOOK] if c not in CROSSES)


def _holds_distances(row: list[str], least_lead: int) -> bool:
    lead = _lead_of_numbers(row)
    is_note = FOOTNOTE.match("".join(filled(row)[:1])) and lead < 2
    return any(map(is_number, row)) and lead >= least_lead and not is_note


def _take_count(grid: Grid) -> tuple[int | None, Grid]:
    """PHYLIP starts with the number of items, and may wrap each row over several lines."""
    first, second = filled(grid.row(0)), filled(grid.row(1)) if len(grid) > 1 else []
    opens_triangle = len(second) == 2 and is_number(second[0])
    if len(first) != 1 or not first[0].isdecimal() or not second or opens_triangle:
        return None, grid
    count, rest = int(first[0]), grid[1:]
    if len(rest) <= count or is_number(second[0]):
        return count, rest
    rows: dict[int, list[str]] = {}
    for i, line in enumerate(rest.lines):
        cells = filled(rest.row(i))
        rows.setdefault(next(reversed(rows)) if is_number(cells[0]) else line, []).extend(cells)
    return count, rest.with_rows(rows.values(), lines=list(rows))
