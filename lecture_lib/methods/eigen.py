"""The leading eigenpairs of a symmetric matrix, and a rule for their signs."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

import numpy as np
from scipy.linalg import eigh
from scipy.linalg.blas import dsymv
from scipy.linalg.lapack import dgeqrf, dorgqr, dpotrf
from scipy.sparse.linalg import ArpackError, LinearOperator, eigsh

from lecture_lib.support.arrays import EPSILON, Array
from lecture_lib.support.memory import require_memory
from lecture_lib.support.progress import running_clock
from lecture_lib.support.threads import one_thread_pool

ACCURACY = 1e-9  # How far an eigenvector's product may stray, as a share of its eigenvalue.
SIGN_TIE = 1e-6


def leading_eigenpairs(matrix: Array, count: int) -> tuple[Array, Array]:
    """The `count` highest eigenvalues, falling, and their eigenvectors as columns."""
    n = len(matrix)

    def product(rows: Array) -> Array:
        if len(rows) > 6:
            return (matrix @ rows.T).T
        return np.array([dsymv(1, matrix.T, row) for row in rows])  # Reads one triangle only.

    with one_thread_pool(), running_clock("Eigenvectors", n * n * (100 + count)):
        steps = n // (4 * count + 4)  # More would cost what the dense route does.
        if steps >= 10 and (pairs := block_lanczos(product, n, count, steps)):
            return pairs
        job, remedy = f"Decomposing a {n:,} × {n:,} matrix", "Ask for fewer components."
        require_memory(n * n + 4 * n * count, job, remedy)
        if n > 200 + 10 * count and (pairs := _proven_by_arpack(matrix, count)):
            return pairs
        values = vectors = np.empty(0)
        if 8 * count < n:
            with suppress(np.linalg.LinAlgError):
                values, vectors = eigh(matrix, subset_by_index=(n - count, n - 1), driver="evx")
        if len(values) < count:  # Also where tied eigenvalues made the subset fail or fall short.
            require_memory(4 * n * n, job, remedy)
            values, vectors = np.linalg.eigh(matrix)
    return values[::-1][:count], vectors[:, ::-1][:, :count]


def _proven_by_arpack(matrix: Array, count: int) -> tuple[Array, Array] | None:
    """ARPACK is quick where eigenvalues crowd, but can miss a copy of a repeated one."""
    size = np.abs(matrix.diagonal()).max() or 1  # Its tolerance suits numbers near 1.
    scaled = LinearOperator(matrix.shape, partial(dsymv, 1 / size, matrix.T), dtype=float)
    try:
        values, vectors = eigsh(scaled, count, which="LA", tol=ACCURACY, maxiter=100, rng=0)
    except ArpackError:
        return None
    values, vectors = size * values[::-1], vectors[:, ::-1]
    # None was missed just if this, the last value less the unfound part, is positive definite.
    gap = (vectors * values) @ vectors.T
    gap -= matrix
    gap[np.diag_indices_from(gap)] += values[-1] * (1 + ACCURACY)
    _, failed = dpotrf(gap.T, lower=True, overwrite_a=True, clean=False)
    return None if failed else (values, vectors)


@one_thread_pool()
def block_lanczos(
    multiply: Callable[[Array], Array], n: int, count: int, steps: int
) -> tuple[Array, Array] | None:
    """The same for a matrix known only by `multiply(rows) = rows @ matrix`, if `steps` suffice.

    Repeated products span a small space that soon holds the leading eigenvectors. Starting
    from a block of vectors, not one, finds every copy of a repeated eigenvalue.
    """
    basis = np.empty((0, n))
    small = np.empty((0, 0))  # The matrix as seen from the basis; its lower triangle.
    block = np.random.default_rng(0).random((min(count + 1, n), n)) - 0.5
    next_check = 2 * len(block)
    for step in range(1, steps + 1):
        known = len(basis)
        require_memory(n * (known + 6 * len(block)), "Finding eigenvectors", "Ask for fewer.")
        block = _orthonormal(block)
        if known:  # Scaling the block up has also scaled up its rounding errors.
            block = _orthonormal(block - block @ basis.T @ basis)
        image = multiply(block)
        basis = np.concatenate([basis, block])
        small, earlier = np.zeros((len(basis), len(basis))), small
        small[:known, :known], small[known:] = earlier, image @ basis.T
        escaped = image - small[known:] @ basis
        if len(basis) >= min(next_check, n):
            spectrum, mixes = np.linalg.eigh(small)
            values, mix = spectrum[::-1][:count], mixes.T[::-1][:count].copy()
            size = np.abs(spectrum).max() or 1
            # A true eigenvector's product stays in the space; only the newest block can leave it.
            errors = np.linalg.norm(mix[:, known:] @ escaped / size, axis=1)
            worst = np.max(errors / (np.abs(values) / size + 100 * EPSILON / ACCURACY))
            if len(basis) == n or worst <= ACCURACY:
                return values, (mix @ basis).T
            if steps < n and step > 3 and worst > 3 * ACCURACY ** ((step / steps) ** 1.5):
                return None  # Too far behind to catch up in the steps that are left.
            next_check = int(1.15 * len(basis))
        block = escaped[: n - len(basis)]
    return None


def _orthonormal(rows: Array) -> Array:
    """np.linalg.qr(rows.T).Q.T, at a third of the cost on small blocks."""
    return dorgqr(*dgeqrf(rows.T)[:2])[0].T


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
