"""Array types, and the ways of walking over and printing arrays that the methods share."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Indices = NDArray[np.intp]

EPSILON = float(np.finfo(float).eps)
TIE = 1e-9  # Distances this close, as a share of their size, count as equal.


def blocks(n_rows: int, row_size: int, cells: int = 2**17) -> list[slice]:
    """Cut the rows into runs of about `cells` numbers; the default fits the CPU's cache."""
    step = max(1, cells // max(1, row_size))
    return [slice(start, min(start + step, n_rows)) for start in range(0, n_rows, step)]


def mean_row(X: Array) -> Array:
    """X.mean(axis=0), as a product, which is quicker on a tall table."""
    return np.ones(len(X)) @ X / len(X)


@contextmanager
def unbuffered() -> Iterator[None]:
    """numpy copies rows of under 8,192 numbers before broadcasting, which doubles the cost."""
    with np.errstate():  # Restores the setting afterwards.
        np.setbufsize(256)
        yield


def mirrored_tiles(square: Array) -> Iterator[tuple[Array, Array]]:
    """Views of each tile in the upper triangle, and of its mirror image, transposed."""
    runs = blocks(len(square), 1, cells=128)
    for i, rows in enumerate(runs):
        for columns in runs[i:]:
            yield square[rows, columns], square[columns, rows].T


def sort_rows(X: Array) -> tuple[Indices, Indices]:
    """The distinct rows in dictionary order: each one's first copy, and each row's place.

    The order depends on the values alone, so whatever is computed in it cannot depend on
    the order in which the rows arrived.
    """
    _, first, place = np.unique(X[:, 0], return_index=True, return_inverse=True)
    read = 1
    while len(first) < len(X) and read < X.shape[1]:  # Read on along the rows that still tie.
        tied, finer = np.flatnonzero(np.bincount(place)[place] > 1), np.zeros_like(place)
        # Recode each float so that its bytes sort as it does; a row is then one long word.
        bits = (X[tied, read : 2 * read + 14] + 0.0).view(np.int64)  # Adding 0 turns -0 into 0.
        bits ^= bits >> 63 | -(2**63)
        words = bits.astype(">i8", order="C").view(f"V{bits[0].nbytes}").ravel()
        finer[tied] = np.unique(words, return_inverse=True)[1]
        _, first, place = np.unique(place * len(X) + finer, return_index=True, return_inverse=True)
        read = 2 * read + 14
    return first, place


def summary(method: str, embedding: Array, detail: str) -> str:
    """The line that a result prints."""
    n, d = embedding.shape
    return f"{method}: {n} points in {d} dimension{'s' * (d > 1)}; {detail}"


def first_few(values: Array | Indices, style: str = ".3g") -> str:
    """Up to five numbers, in so few digits that every machine prints the same."""
    return ", ".join(f"{value:{style}}" for value in values[:5]) + ", ..." * (len(values) > 5)
