"""The leading eigenpairs of a symmetric matrix, and a rule for their signs."""

from functools import partial

import numpy as np
from scipy.linalg.blas import dsymv

from lecture_lib.methods.lanczos import FEWER, lanczos
from lecture_lib.support.arrays import Array
from lecture_lib.support.memory import require_memory
from lecture_lib.support.progress import running_clock

SIGN_TIE = 1e-6


def leading_eigenpairs(matrix: Array, count: int) -> tuple[Array, Array]:
    """The `count` highest eigenvalues, falling, and their eigenvectors as columns."""
    n = len(matrix)
    with running_clock("Eigenvectors", n * n * (20 + count)):
        if n > 60 + 6 * count:
            return lanczos(partial(dsymv, 1, matrix.T), n, count)
        require_memory(4 * n * n, f"Decomposing a {n:,} × {n:,} matrix", FEWER)
        values, vectors = np.linalg.eigh(matrix)
    return values[::-1][:count], vectors[:, ::-1][:, :count]


def axis_signs(Y: Array) -> Array:
    """+1 or −1 for each column, to put the point farthest along it on the positive side.

    Where the two ends tie the other columns decide, and row order only if the whole
    picture is its own mirror image.
    """
    axes = np.ascontiguousarray(Y.T)
    top, bottom = axes.max(axis=1), axes.min(axis=1)
    span = np.where(top > bottom, top - bottom, 1)
    signs = np.where(np.abs(top + bottom) > SIGN_TIE * span, np.sign(top + bottom), 0)
    signs[top == bottom] = 1
    Y = Y / span
    for j in np.flatnonzero(signs == 0):
        settled = np.where(signs == 0, np.abs(Y), Y * signs)
        vote = Y[:, j] @ np.cos(settled @ np.sqrt(2 + np.arange(len(signs))))
        if abs(vote) <= SIGN_TIE * len(Y):
            vote = Y[np.argmax(np.abs(Y[:, j]) > 1e3 * SIGN_TIE), j]
        signs[j] = np.sign(vote) or 1
    return signs
