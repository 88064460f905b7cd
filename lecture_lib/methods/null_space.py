"""The bottom eigenvectors of RᵀR, for a sparse R whose rows sum to 0."""

from contextlib import suppress

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.linalg import ArpackNoConvergence, LinearOperator, eigsh, splu

from lecture_lib.methods.connectivity import closed_groups
from lecture_lib.methods.elimination import elimination_turns
from lecture_lib.methods.lanczos import DROWNED, lanczos
from lecture_lib.methods.paths import ring_sizes
from lecture_lib.support.arrays import Array
from lecture_lib.support.memory import free_memory, require_memory
from lecture_lib.support.progress import running_clock
from lecture_lib.support.threads import one_thread_pool

MOST_FACTOR_ENTRIES = 2e8
FLOATS_PER_ENTRY = 2.5  # An entry, its index, and room for the factors to be moved as they grow.
REMEDY = (
    "The factors grow steeply with intrinsic_dimension(X). Use a sample of the rows, and "
    "`transform` for the rest, or isomap(X, n_landmarks=100)."
)


def bottom_eigenpairs(R: csr_array, count: int) -> tuple[Array, Array]:
    """The `count` smallest eigenvalues after the constant vector's 0, and their eigenvectors."""
    n, vectors = R.shape[0], None
    with running_clock("LLE eigenvectors", n**3 / 100):
        if n > 2000:
            links = abs(R) + abs(R.T)
            widths = ring_sizes(links)
            if widths.max() > max(1000, n / 4):  # So wide a graph would fill the factors.
                vectors = _by_multiplying(R, count)
            if vectors is None:
                _require_room_for_factors(links, guess=4 * float(widths @ widths) + links.nnz)
        if vectors is None:
            vectors = _by_inverting(R, count)
    return np.sum((R @ vectors) ** 2, axis=0), vectors


def _by_inverting(R: csr_array, count: int) -> Array:
    """The bottom of RᵀR is the top of its pseudo-inverse, R⁺R⁺ᵀ.

    Factorising R, not RᵀR, keeps the factors sparser and twice as many digits.
    """
    n = R.shape[0]
    # Pinning one well-used point of the closed group makes R invertible.
    uses = np.bincount(R.indices, np.abs(R.data), n)
    pin = np.eye(1, n, int(np.argmax(uses * (closed_groups(R, directed=True) == 0))))[0]
    pinned = R.tocsc()
    pinned.setdiag(1 + pin)
    factors = splu(
        pinned, "MMD_AT_PLUS_A", 1e-3, relax=1, panel_size=4, options={"SymmetricMode": True}
    )
    unreachable = factors.solve(pin, "T")  # No R y has a part along this.
    unreachable /= np.linalg.norm(unreachable)

    found = np.full((1, n), n**-0.5)  # The constant vector, then each eigenvector.

    def invert(y: Array) -> Array:
        half = factors.solve(y - found @ y @ found, "T")
        whole = factors.solve(half - half @ unreachable * unreachable)
        return whole - found @ whole @ found

    while len(found) <= count:  # A huge value blurs those far below it, so they are sought again.
        values, vectors = lanczos(invert, n, count + 1 - len(found))
        clear = vectors.T[values >= DROWNED * values[0]]
        if len(clear) < len(values):  # To be taken out cleanly, they need all their digits.
            clear = np.array([invert(vector) for vector in clear])
        found = np.linalg.qr(np.vstack([found, clear]).T).Q.T
    return found[1:].T


@one_thread_pool()
def _by_multiplying(R: csr_array, count: int) -> Array | None:
    """Plain Lanczos, which succeeds only if the bottom eigenvalues are well clear of 0."""
    n, transposed = R.shape[0], R.T.tocsr()
    # Adding the mean lifts the constant vector's eigenvalue from 0 to above those wanted.
    lifted = LinearOperator((n, n), lambda y: transposed @ (R @ y) + 10 * y.mean(), dtype=float)
    start = np.random.default_rng(0).standard_normal(n)
    with suppress(ArpackNoConvergence):
        room, rounds = min(n, 40 + 2 * count), int(np.clip(n * n / 1e6, 20, 100))
        return eigsh(lifted, count, which="SA", v0=start, ncv=room, maxiter=rounds, tol=1e-9)[1]
    return None


def _require_room_for_factors(links: csr_array, guess: float) -> None:
    """Count the entries that the factors will have, unless a generous guess fits with ease."""
    if 2 * guess < min(MOST_FACTOR_ENTRIES, free_memory() / 8 / FLOATS_PER_ENTRY):
        return
    n, turn, entries = links.shape[0], elimination_turns(links), 0
    job = f"Factorising LLE's matrix for these {n:,} points"
    inherited: dict[int, set[int]] = {}
    for v, vertex in enumerate(np.argsort(turn)):
        # Eliminating v joins its later neighbours; the first of them inherits the others.
        own = turn[links.indices[links.indptr[vertex] : links.indptr[vertex + 1]]]
        later = inherited.pop(v, set())
        later.update(own[own > v].tolist())
        later.discard(v)
        if entries + len(later) ** 2 > MOST_FACTOR_ENTRIES:  # Those will fill a square.
            raise ValueError(f"{job} would take over {MOST_FACTOR_ENTRIES:,.0f} numbers. {REMEDY}")
        entries += 2 * len(later) + 1
        if later:
            heir = min(later)
            smaller, larger = sorted([inherited.get(heir, set()), later], key=len)
            larger |= smaller
            inherited[heir] = larger
    require_memory(FLOATS_PER_ENTRY * entries, job, REMEDY)
