"""Lanczos's method: a few eigenpairs of a symmetric matrix, from its products with vectors."""

from collections.abc import Callable, Iterator

import numpy as np
from scipy.linalg.blas import dnrm2
from scipy.linalg.lapack import dstevd

from lecture_lib.support.arrays import EPSILON, Array
from lecture_lib.support.memory import require_memory
from lecture_lib.support.threads import one_thread_pool

Product = Callable[[Array], Array]

ACCURACY = 1e-9  # How far an eigenvector's product may stray, as a share of its eigenvalue.
RISK = 1e-6  # The chance of overlooking a copy of a repeated eigenvalue.
NOISE = 100 * EPSILON  # What rounding may add to a product, as a share of the largest.
DROWNED = 1e-7  # An eigenvalue this share of the largest still has nine good digits.
FEWER = "Ask for fewer components."


@one_thread_pool()
def lanczos(multiply: Product, n: int, count: int) -> tuple[Array, Array]:
    """The `count` highest eigenvalues, falling, and their eigenvectors as columns.

    Repeated products of a random vector span a small space that soon holds the leading
    eigenvectors, but only one for each eigenvalue. So search again, at right angles to what
    has been found, until nothing higher turns up.
    """
    rng, values, vectors = np.random.default_rng(0), np.empty(0), np.empty((0, n))
    while more := _search(multiply, rng.uniform(-1, 1, n), count, values, vectors):
        values, vectors = np.concatenate([values, more[0]]), np.concatenate([vectors, more[1]])
        highest = np.argsort(-values)[:count]
        values, vectors = values[highest], vectors[highest]
    return values, vectors.T


def _search(
    multiply: Product, start: Array, count: int, known: Array, known_vectors: Array
) -> tuple[Array, Array] | None:
    """Further eigenpairs that belong among the highest `count`, if there are any."""
    noise = NOISE * np.abs(known).max(initial=0)
    to_beat = known[-1] + ACCURACY * abs(known[-1]) + noise if len(known) == count else -np.inf
    could_repeat = known[known > to_beat].min(initial=np.inf)
    enough = np.sqrt(len(start)) / RISK  # A random start holds about 1 / √n of any vector.
    next_check = 3 if len(known) else 2 * count + 2
    for basis, diagonal, beside in _steps(multiply, start, known_vectors):
        k, escaped = len(basis), beside[-1]
        noise = max(noise, NOISE * abs(diagonal[-1]), NOISE * escaped)
        if k < next_check and escaped > noise:
            continue
        spectrum, mixes, _ = dstevd(diagonal, beside[: max(k - 1, 1)])
        new = min(count, int(np.count_nonzero(spectrum > to_beat)))
        values, mixes = spectrum[-max(new, 1) :], mixes[:, -max(new, 1) :]
        # A true eigenvector's product stays in the space; only the newest vector's can leave.
        errors, allowed = escaped * abs(mixes[-1]), ACCURACY * abs(values) + noise
        if (errors <= allowed).all():
            return (values, mixes.T @ basis) if new else None
        # The steps so far magnify a hidden copy by a known factor. Would it have shown by now?
        if not new and np.log((could_repeat - spectrum) / beside).sum() > np.log(enough):
            break
        next_check = k + 1 + int(k * np.log10(np.max(errors / allowed)) / (25 if new else 50))
    return None


def _steps(multiply: Product, vector: Array, basis: Array) -> Iterator[tuple[Array, Array, Array]]:
    """Multiply again and again, each time adding to the basis what is new in the product.

    Seen from the added vectors, the matrix has only a diagonal and a line on each side of it.
    Yields all three. The last number beside is how much of the last product was new.
    """
    first, n = basis.shape
    diagonal, beside = np.empty(n), np.empty(n)
    vector = vector - basis @ vector @ basis
    for i in range(first, n):
        if i == len(basis):
            require_memory(n * (2 * i + 32), "Finding eigenvectors", FEWER)
            basis = np.concatenate([basis, np.empty((i + 32, n))])
        vector = multiply(np.divide(vector, dnrm2(vector), out=basis[i]))
        diagonal[i] = vector @ basis[i]
        for earlier in basis[max(i - 1, 0) : i + 1], basis[: i + 1]:
            vector -= earlier @ vector @ earlier  # The second pass removes only rounding.
        beside[i] = dnrm2(vector) if i < n - 1 else 0
        yield basis[first : i + 1], diagonal[first : i + 1], beside[first : i + 1]
