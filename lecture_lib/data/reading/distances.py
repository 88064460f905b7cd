"""Reading a table of distances: a square, or one triangle of it."""

import re
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lecture_lib.data.dataset import DistanceTable
from lecture_lib.data.reading.cells import to_numbers
from lecture_lib.data.reading.distance_layout import CROSSES, Block, find_block
from lecture_lib.data.reading.files import read_grid
from lecture_lib.data.reading.grid import Grid, listing
from lecture_lib.support.checks import as_distances

Matrix = NDArray[np.float64]
Convert = Callable[[Matrix], Matrix | None]


def read_distances(
    source: Any,
    *,
    convert: Convert | None = None,
    sheet: str | None = None,
    separator: str | None = None,
    decimal: str | None = None,
) -> DistanceTable:
    """Read distances as a square, either triangle or PHYLIP, with or without names.

    `convert` is applied to the full square before it is checked: `lambda S: 1 - S` turns
    similarities into distances. The source and the other options are those of `read_table`.
    """
    file, grid = read_grid(source, sheet, separator, decimal, triangular=True)
    block = find_block(grid)
    values = _read_values(block.body, block.body.decimal_mark(decimal))
    matrix, lacks = _make_square(values, block)
    if len(matrix) < 2:
        raise ValueError(f"{file} holds one item. Distances need at least two.")
    names = _find_names(block, len(matrix), lacks)
    columns = block.header[-len(names) :]
    if sorted(columns) == sorted(names) and tuple(columns) != names and not lacks:
        position = {name: j for j, name in enumerate(columns)}
        matrix = matrix[:, [position[name] for name in names]]
        grid.notes.append("The columns were put in the order of the rows.")

    shape = _mirror(matrix)

    def where(i: int, j: int) -> str:
        if shape == "a lower triangle":  # Name the cell that is in the file.
            i, j = max(i, j), min(i, j)
        row = min(max(i - (lacks == "first"), 0), len(values) - 1)
        return f"{names[i]!r} to {names[j]!r} ({block.body.place(row)})"

    matrix = _check(matrix, where, convert)
    grid.notes += ["The values were converted as asked."] if convert else []
    summary = f"Read from {file} as {shape}: {listing(list(names))}."
    return DistanceTable(matrix, names, "\n".join([summary, *grid.notes]))


def _read_values(body: Grid, decimal: str) -> Matrix:
    values = np.full((len(body.rows), max(map(len, body.rows))), np.nan)
    for i, row in enumerate(body.rows):
        values[i, : len(row)] = to_numbers(["" if c in CROSSES else c for c in row], decimal)
        if len(faults := np.flatnonzero(np.isinf(values[i]))):
            raise ValueError(
                f"{row[faults[0]][:50]!r} on {body.place(i)} is not a distance. Correct it or, "
                "if the file is a table of features, use read_table."
            )
    return values


def _make_square(values: Matrix, block: Block) -> tuple[Matrix, str | None]:
    """The n × n matrix, and which item ("first" or "last") had no row of its own, if any."""
    m, known = len(values), ~np.isnan(values)
    # A diagonal of dashes or blanks leaves an empty column beside a triangle.
    if values.shape[1] == m + 1 and not known[:, 0].any():
        values = values[:, 1:]
    elif not known[:, m:].any():
        values = values[:, :m]
    if values.shape[1] != m:
        lengths = [len(row) for row in block.body.rows]
        raise ValueError(
            f"Distances between n items fill n rows and n columns, or a triangle of them, but "
            f"there are {m} rows of up to {values.shape[1]} values (the longest is "
            f"{block.body.place(int(np.argmax(lengths)))}). Look for a lost row or a stray cell. "
            "Pivot a list of pairs into a square; read a table of features with read_table."
        )
    diagonal, above = np.diag(values), ~np.tri(m, dtype=bool)
    lower, upper = np.isnan(values[above]).all(), np.isnan(values.T[above]).all()
    if (lower or upper) and np.mean(diagonal == 0) > 0.5 and np.isnan(diagonal).any():
        short = block.body.place(int(np.isnan(diagonal).argmax()))
        raise ValueError(f"Unlike the others, {short} has no 0 on the diagonal. Is a value lost?")
    if not (lower or upper) or np.mean(diagonal == 0) > 0.5 or _looks_like_similarities(values):
        return values, None
    if m == 1:
        lower = not block.below
    matrix = np.full((m + 1, m + 1), np.nan)
    matrix[(slice(1, None), slice(m)) if lower else (slice(m), slice(1, None))] = values
    return matrix, "first" if lower else "last"


def _looks_like_similarities(triangle: Matrix) -> bool:
    """Whether each entry on the triangle's long edge is the largest in its row and column."""
    edge = np.diag(triangle)
    largest = np.fmax(np.fmax.reduce(triangle, axis=0), np.fmax.reduce(triangle, axis=1))
    return len(edge) > 1 and bool((edge == largest).all() and (len(edge) > 2 or edge[0] == edge[1]))


def _find_names(block: Block, n: int, lacks: str | None) -> tuple[str, ...]:
    names, header = block.labels, block.header
    if block.count not in (None, n):
        raise ValueError(
            f"The first line announces {block.count} items, but the table holds {n}. "
            "Look for a lost row, or correct the count."
        )
    if names is None:
        numbered = [str(i + 1) for i in range(n)]
        if len(header) >= n - 1 and len(header) != n and block.body.separator != " ":
            raise ValueError(
                f"The header has {len(header)} names for {n} items. Look for a lost row or name."
            )
        return tuple(header if len(header) == n else numbered)
    if lacks == "first":
        names = [header[header.index(names[0]) - 1] if names[0] in header else block.above, *names]
    if lacks == "last":
        names = [*names, header[-1] if names[-1] in header else block.below]
    if lacks and (not all(names) or len(set(names)) < n):
        raise ValueError(
            f"The {n - 1} named rows from {block.body.place(0)} on form a triangle whose diagonal "
            "is not 0. Add the zeros, or a row for the item that has none."
        )
    if set(names) <= set(header):
        lost = set(header[header.index(names[0]) :]) - set(names)
        if lost:
            raise ValueError(f"{min(lost)!r} has a column but no row. Add one, or delete the name.")
    return tuple(names)


def _mirror(matrix: Matrix) -> str:
    """Fill in a triangle that is blank or zero, and a blank diagonal. Say what the shape was."""
    np.fill_diagonal(matrix, np.nan_to_num(np.diag(matrix)))
    above = ~np.tri(len(matrix), dtype=bool)
    halves = {"a lower triangle": matrix, "an upper triangle": matrix.T}
    for shape, half in halves.items():
        if not np.nan_to_num(half[above]).any() and np.nan_to_num(half.T[above]).any():
            half[above] = half.T[above]
            return shape
    return "a square"


def _check(matrix: Matrix, where: Callable[[int, int], str], convert: Convert | None) -> Matrix:
    """The methods' own rules for distances, with each cell called by its items' names."""
    if convert:
        converted = convert(matrix)
        if converted is not None:
            if np.shape(converted) != matrix.shape:
                raise ValueError(f"convert must return an array of shape {matrix.shape}.")
            matrix = np.asarray(converted, dtype=np.float64)
    if len(holes := np.argwhere(np.isnan(matrix))):
        raise ValueError(
            f"The distance from {where(*holes[0])} is missing, and the methods need them all. "
            "Fill it in, or delete the row and the column of one of the two items."
        )
    try:
        return as_distances(matrix)
    except ValueError as error:
        cell = r"row (\d+), column (\d+)"
        message = re.sub(cell, lambda m: where(int(m[1]), int(m[2])), str(error))
        raise ValueError(
            f"{message} To apply a formula while reading, pass it as convert=lambda S: ..."
        ) from None
