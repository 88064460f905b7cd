"""Cutting a text file into records, and finding what separates their cells."""

import csv
import io
import re
from dataclasses import replace
from itertools import compress, count, repeat
from unicodedata import normalize

from lecture_lib.data.reading.cells import is_number, is_text
from lecture_lib.data.reading.grid import MAX_ROWS, Grid, check_shape, cut, listing

COMMENT = re.compile(r"#+( (?!of )|$)")
SPACED_NAME = re.compile(r"^[^\W\d]\S*( (?!NA\b)[^\W\d]\S*){1,7}(?= (-|NA\b|\.?\d))")  # Red fox 3


def read_text(content: bytes, separator: str | None, ragged: bool) -> Grid:
    """`ragged` says that records of unequal length are to be expected, as in a triangle."""
    from charset_normalizer import from_bytes

    # Tables are not prose, so give its language statistics nothing to go on (one byte): the
    # first of these encodings in which the whole file is valid then wins.
    decoded = from_bytes(
        content,
        cp_isolation=["utf_8", "utf_16", "cp1252"],
        steps=1,
        chunk_size=1,
        threshold=100,
        preemptive_behaviour=False,
    ).best()
    if decoded is None:
        raise ValueError("This is not text that can be read. Save it as 'CSV UTF-8' or as .xlsx.")
    text = normalize("NFC", str(decoded))
    for odd, plain in ("\0", ""), ("\u00a0", " "), ("\r\n", "\n"), ("\r", "\n"):
        text = text.replace(odd, plain) if odd[0] in text else text  # Looking is far quicker.
    lines = text.split("\n", MAX_ROWS + 1)
    check_shape(len(lines) - 1, 1)
    if declared := re.match(r'"?sep=(.)', lines[0], re.IGNORECASE):
        separator, lines[0] = separator or declared[1], ""
    separator = separator or _find_separator(lines)
    if len(separator) != 1 or not separator.isascii():
        raise ValueError(f"separator must be one character, such as ';', not {separator!r}.")
    if '"' in text and any(line.count('"') % 2 for line in lines):
        _join_quoted_lines(lines, separator)
    comments = _blank_comments(lines) if "#" in text else []
    has_cells = list(map(str.lstrip, lines, repeat(separator + ' \t"')))
    grid = Grid(list(compress(lines, has_cells)), list(compress(count(1), has_cells)), separator)
    if comments:
        grid.notes.append(f"Skipped as comments: {listing([f'line {i}' for i in comments], 4)}.")
    return _split_on_spaces(grid, ragged) if grid.records and separator == " " else grid


def _find_separator(lines: list[str]) -> str:
    """Of the marks that are in many lines, the one that cuts out most numbers; else spaces."""
    spread = [line[:1000] for line in lines[:: 1 + len(lines) // 40] if not COMMENT.match(line)]
    sample = [line for line in spread if re.search(r"\d", line)] or spread
    heading = next(filter(None, lines), "")
    pairs = sample and all(re.fullmatch(r"-?\d+,\d+", line) for line in sample if line != heading)
    if pairs and "," not in heading and sample[-1] not in ("", heading):
        raise ValueError(
            f"Under the one heading {heading!r}, {sample[-1]!r} could be one number or two cells. "
            "Pass separator=';' for a decimal comma, or separator=',' for two columns."
        )
    # Quoted text separates nothing, and nor does the comma of a number that stands between spaces.
    bare = [re.sub(r'"[^"]*"', "x", line) for line in sample]
    bare = [re.sub(r"(?<= )-?[\d.]+,\d+\b(?![,.])|^-?[\d.]+,\d+(?= +\S+$)", "0", s) for s in bare]
    marks = [mark for mark in "\t;|," if 3 * sum(mark in line for line in bare) > len(bare)]

    def numbers_cut_out(mark: str) -> float:
        found = sum(is_number(cell) for line in sample for cell in cut(line, mark))
        return found / 2 if mark == "," else found  # A decimal comma makes two out of one.

    best = max(marks, key=numbers_cut_out, default=" ")
    return " " if best == "\t" and not numbers_cut_out(best) else best


def _join_quoted_lines(lines: list[str], separator: str) -> None:
    """Move the rest of a quoted cell that holds line breaks up to its first line."""
    reader = csv.reader((line + "\n" for line in lines), delimiter=separator, skipinitialspace=True)
    start = width = 0
    for row in reader:
        stop = reader.line_num
        if stop > start + 1:
            inner = [line.split(separator) for cell in row for line in cell.split("\n")[1:]]
            if any(len(cells) == width and any(map(is_number, cells)) for cells in inner):
                raise ValueError(
                    f"A quotation mark on line {start + 1} is never closed. Close it or remove it."
                )
            lines[start:stop] = ["\n".join(lines[start:stop])] + [""] * (stop - start - 1)
        start, width = stop, len(row) or width


def _blank_comments(lines: list[str]) -> list[int]:
    """Comments go, but for one just above the table, where numpy writes the column names."""
    above = next((i for i, line in enumerate(lines) if line and not COMMENT.match(line)), 0) - 1
    if above >= 0 and not any(map(is_number, re.split(r"[\s,;]", lines[above]))):
        lines[above] = lines[above].lstrip("# ")
    comments = [i for i, line in enumerate(lines, 1) if COMMENT.match(line)]
    for i in comments:
        lines[i - 1] = ""
    return comments


def _split_on_spaces(raw: Grid, ragged: bool) -> Grid:
    """Cut at runs of spaces, at fixed positions or at each space: whichever gives equal rows."""
    import pandas as pd

    grid = replace(raw, records=[" ".join(record.split()) for record in raw.records])
    start = next((i for i in range(len(grid)) if _is_mostly_numbers(grid.row(i))), 0)
    stop = next((i for i in range(len(grid), start, -1) if _is_mostly_numbers(grid.row(i - 1))), 0)
    widths, top = set(grid.lengths[start:stop]), max(start - 1, 0)
    if widths == {3} and stop - start > 2 or len(widths) == 1 and not ragged:
        if grid.lengths[top] > min(widths):  # Headings have spaces in them.
            names = re.split(r"\s\s+|\t", raw.records[top].strip())
            grid.records[top] = grid.with_rows([names]).records[0]
        return replace(grid)
    for first, fixed in [(top, True), (start, True), (start, False)] * (stop > 0 and not ragged):
        rows = [raw.row(i) for i in range(first, stop)]
        if fixed and sum("  " in record for record in raw.records) > len(rows) / 2:
            text = io.StringIO("\n".join(raw.records[first:stop]).expandtabs())
            table = pd.read_fwf(text, header=None, dtype=str, na_filter=False, infer_nrows=stop)
            rows = table.to_numpy().tolist()
        stuck = any(sum(map(is_number, c.split())) > 1 for r in rows[start - first :] for c in r)
        if len(set(map(len, rows))) == 1 and len(rows[0]) <= max(widths) + 1 and not stuck:
            grid.records[first:stop] = grid.with_rows(rows).records
            return replace(grid)
    return replace(grid, records=[SPACED_NAME.sub(r'"\g<0>"', record) for record in grid.records])


def _is_mostly_numbers(row: list[str]) -> bool:
    return any(map(is_number, row[:0:-1])) and 3 * sum(map(is_text, row[-6:])) <= 2 * len(row[-6:])
