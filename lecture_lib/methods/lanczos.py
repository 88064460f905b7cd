"""Lanczos's method: a few eigenpairs of a symmetric matrix, from its products with vectors."""

from collections.abc import Callable

import numpy as np
from scipy.linalg.blas import dnrm2
from scipy.linalg.lapack import dstevd

from lecture_lib.support.arrays import EPSILON, Array
from lecture_lib.support.memory import require_memory
from lecture_lib.support.threads import one_thread_pool

Product = Callable[[Array], Array]

ACCURACY = 1e-9  # How far an eigenvector's product may stray, as a share of its eigenvalue.
RISK = 1e-6  # The chance of overlooking a copy of a repeated eigenvalue.
FEWER = "Ask for fewer components."


@one_thread_pool()
def lanczos(multiply: Product, n: int, count: int) -> tuple[Array, Array]:
    """The `count` highest eigenvalues, falling, and their eigenvectors as columns.

    One search sees a repeated eigenvalue only once. So search again, at right angles to
    what has been found, until nothing higher turns up.
    """
    rng, values, vectors = np.random.default_rng(0), np.empty(0), np.empty((0, n))
    while len(values) < n and (more := _search(multiply, rng, count, values, vectors)):
        values, vectors = np.concatenate([values, more[0]]), np.concatenate([vectors, more[1]])
        highest = np.argsort(-values)[:count]
        values, vectors = values[highest], vectors[highest]
    return values, vectors.T


def _search(
    multiply: Product, rng: np.random.Generator, count: int, known: Array, basis: Array
) -> tuple[Array, Array] | None:
    """Eigenpairs that belong among the `known` ones, whose eigenvectors start the basis.

    Repeated products span a small space that soon holds the leading eigenvectors. Seen from
    an orthonormal basis of that space, the matrix has only three diagonals.
    """
    first, n = basis.shape
    size = np.abs(known).max(initial=0)
    to_beat = known[-1] + ACCURACY * abs(known[-1]) if first == count else -np.inf
    to_beat += 100 * EPSILON * size
    could_repeat = known[known > to_beat].min(initial=np.inf)
    diagonal, beside, next_check = np.empty(n), np.empty(n), 3 if first else 2 * count + 2
    step = rng.random(n) - 0.5
    step -= basis @ step @ basis
    for k, newest in enumerate(range(first, n), 1):
        if newest == len(basis):
            require_memory(n * (2 * newest + 32), "Finding eigenvectors", FEWER)
            basis = np.concatenate([basis, np.empty((newest + 32, n))])
        step = multiply(np.divide(step, dnrm2(step), out=basis[newest]))
        diagonal[k - 1] = step @ basis[newest]
        for earlier in basis[max(newest - 1, 0) : newest + 1], basis[: newest + 1]:
            step -= earlier @ step @ earlier  # The second pass removes only rounding.
        beside[k - 1] = escaped = dnrm2(step) if newest < n - 1 else 0
        size = max(size, abs(diagonal[k - 1]), escaped)
        if k < next_check and escaped > 100 * EPSILON * size:
            continue
        spectrum, mixes, _ = dstevd(diagonal[:k], beside[: max(k - 1, 1)])
        new = min(count, np.count_nonzero(spectrum > to_beat))
        values, mixes = spectrum[-max(new, 1) :], mixes[:, -max(new, 1) :]
        # A true eigenvector's product stays in the space; only the newest vector's can leave.
        errors, allowed = escaped * abs(mixes[-1]), ACCURACY * abs(values) + 100 * EPSILON * size
        if (errors <= allowed).all():
            return (values, mixes.T @ basis[first : newest + 1]) if new else None
        # The steps so far would have magnified a hidden copy by this many powers of e.
        if not new and np.log((could_repeat - spectrum) / beside[:k]).sum() > np.log(n**0.5 / RISK):
            break
        next_check = k + 1 + int(k * np.log10(np.max(errors / allowed)) / (50 if first else 25))
    return None
