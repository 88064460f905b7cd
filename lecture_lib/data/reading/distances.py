"""Reading a table of distances: a square, one triangle of it, or a list of pairs."""

import re
from collections.abc import Callable
from typing import Any

import numpy as np

from lecture_lib.data.dataset import DistanceTable
from lecture_lib.data.reading.body import Body
from lecture_lib.data.reading.cells import is_number, is_text
from lecture_lib.data.reading.distance_layout import Matrix, read_matrix
from lecture_lib.data.reading.grid import Grid, check_shape, listing, pick
from lecture_lib.data.reading.source import read_grid
from lecture_lib.methods.mds import classical_mds
from lecture_lib.support.arrays import Array
from lecture_lib.support.distance_checks import as_distances

SAMPLED_ITEMS = 200  # Enough to tell similarities from distances.


def read_distances(
    source: Any,
    *,
    convert: Callable[[Array], Array | None] | None = None,
    sheet: str | None = None,
    separator: str | None = None,
    decimal: str | None = None,
) -> DistanceTable:
    """Read distances as a square, either triangle, PHYLIP or a list of pairs.

    `convert` is applied to the full square before it is checked: `lambda S: 1 - S` turns
    similarities into distances. The source and the other options are those of `read_table`.
    """
    file, grid = read_grid(source, sheet, separator, decimal, ragged=True)
    values, names, shape = _read_pairs(grid) or read_matrix(grid)
    if len(names) < 2:
        raise ValueError(f"{file.name} holds one item. Distances need at least two.")
    above, given = ~np.tri(len(values), dtype=bool), abs(values) > 0
    if (lower := (given & above.T).any()) != (given & above).any():  # One half is blank, or zero.
        half, shape = (values, "a lower triangle") if lower else (values.T, "an upper triangle")
        half[above] = half.T[above]
    blank = np.flatnonzero(np.isnan(values.diagonal()))
    values[blank, blank] = 0
    if convert:
        converted = convert(values)
        if converted is not None and np.shape(converted) != values.shape:
            raise ValueError(f"convert must return an array of shape {values.shape}.")
        grid.notes += [] if converted is values else ["The values were converted as asked."]
        values = values if converted is None else np.array(converted, dtype=np.float64)
        values[blank, blank] = 0  # A blank diagonal is 0, whatever the formula makes of it.
    lines = [f"Read from {file.name} as {shape}: {listing(names)}.", *grid.notes]
    values = _checked(values, names)
    if not convert:
        _require_not_similarities(values)
    return DistanceTable(values, tuple(names), "\n".join(lines), source=file)


def _read_pairs(grid: Grid) -> Matrix | None:
    """The square, if each record is two items and the distance between them."""
    columns = [j for j, cell in enumerate(grid.row(-1)) if cell]
    begun = (i for i in range(len(grid)) if is_number(pick(grid.row(i), columns)[-1]))
    if len(columns) != 3 or (start := next(begun, None)) is None:
        return None
    whole, grid = grid, grid[start:]
    body = Body(grid)
    (origins, ends), given = body.cells(columns[:2]), body.values[:, columns[2]]
    is_long = len(grid) > 3 or is_text(ends[-1])
    if not (is_long and all(origins + ends) and set(origins) & set(ends)):
        return None
    whole.note_skipped(range(start - 1))
    index = {name: i for i, name in enumerate(dict.fromkeys(origins + ends))}
    check_shape(len(index), len(index))
    values = np.full((len(index), len(index)), np.nan)
    cells = [index[name] for name in origins], [index[name] for name in ends]
    values[cells] = given
    if len(faults := np.flatnonzero(np.isinf(given) | ~np.isnan(given) & (values[cells] != given))):
        raise ValueError(
            f"{grid.place(faults[0]).capitalize()} has no number, or another gives the same pair "
            "a different one. Give one distance for each pair."
        )
    return np.where(np.isnan(values), values.T, values), list(index), "a list of pairs"


def _checked(values: Array, names: list[str]) -> Array:
    """The methods' own rules for distances, with each cell called by its items' names."""
    for i, j in np.argwhere(np.isnan(values))[:1]:
        raise ValueError(f"{names[i]!r} to {names[j]!r} is missing. Fill it in, or delete either.")
    try:
        return as_distances(values)
    except ValueError as error:
        cell = re.compile(r"row (\d+), column (\d+)")
        message = cell.sub(lambda m: f"{names[int(m[1])]!r} to {names[int(m[2])]!r}", str(error))
        raise ValueError(f"{message} To apply a formula, pass convert=lambda S: ...") from None


def _require_not_similarities(values: Array) -> None:
    """With no diagonal to give them away, similarities still turn B's eigenvalues upside down."""
    step = 1 + len(values) // SAMPLED_ITEMS
    if not (sample := values[::step, ::step]).any():
        return
    spectrum = classical_mds(sample, 1, check_input=False).spectrum
    if -spectrum[-1] > 1.05 * spectrum[0]:  # Random numbers come close to 1.
        raise ValueError(
            "These values look like similarities: as distances, they fit no arrangement of "
            "points. If so, pass a formula, such as convert=lambda S: S.max() - S. If they are "
            "distances, pass convert=lambda D: D."
        )
