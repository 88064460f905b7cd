"""Classical multidimensional scaling."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from lecture_lib.methods.centering import center_both_ways
from lecture_lib.methods.eigen import axis_signs, leading_eigenpairs
from lecture_lib.support.arrays import EPSILON, Array, first_few, summary
from lecture_lib.support.checks import as_distances, as_points, check_count
from lecture_lib.support.memory import require_memory
from lecture_lib.support.progress import running_clock


@dataclass(frozen=True, eq=False, repr=False)
class ClassicalMDS:
    """A map whose dot products come as near as they can to `gram`."""

    embedding: Array  # n × d
    eigenvalues: Array  # The leading d. One that is not positive gives a column of zeros.
    gram: Array  # B, the n × n dot products that the distances imply.

    @cached_property
    def spectrum(self) -> Array:
        """All n eigenvalues, falling. Negative ones show that the table is not Euclidean."""
        n = len(self.gram)
        require_memory(n * n, "The whole spectrum", "Use `eigenvalues`, or fewer items.")
        with running_clock("Spectrum", n**3):
            return without_noise(np.linalg.eigvalsh(self.gram).astype(float)[::-1], n)

    def __repr__(self) -> str:
        detail = f"eigenvalues {first_few(self.eigenvalues)}"
        return summary("Classical MDS", self.embedding, detail)


def classical_mds(
    distances: ArrayLike, n_components: int = 2, *, check_input: bool = True
) -> ClassicalMDS:
    """Find coordinates from a table of distances alone."""
    squared = np.square(as_distances(distances) if check_input else distances)
    n = len(squared)
    d = check_count("n_components", n_components, n - 1, f"there are {n} items")
    B = double_center(squared, overwrite=True)
    eigenvalues, vectors = leading_eigenpairs(B, d)
    eigenvalues = without_noise(eigenvalues, n)
    embedding = vectors * np.sqrt(np.maximum(eigenvalues, 0))  # Clamp, then scale.
    return ClassicalMDS(embedding * axis_signs(embedding), eigenvalues, B)


def double_center(squared: ArrayLike, *, overwrite: bool = False) -> Array:
    """B = −½ H S H: the dot products, about their mean, of points with squared distances S."""
    B = np.asarray(squared, float) if overwrite else as_points(squared, "squared").copy()
    if B.shape != B.T.shape:
        raise ValueError(f"squared must be n × n, not {B.shape}. Use pairwise_distances(X) ** 2.")
    return center_both_ways(B, -0.5)


def without_noise(eigenvalues: Array, n: int) -> Array:
    """Set to 0 the eigenvalues of an n × n matrix that rounding alone could account for."""
    noise = (100 + np.sqrt(n)) * EPSILON * np.abs(eigenvalues).max()
    return np.where(np.abs(eigenvalues) > noise, eigenvalues, 0.0)
