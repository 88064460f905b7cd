"""Principal component analysis."""

from dataclasses import dataclass
from itertools import count

import numpy as np
from numpy.typing import ArrayLike
from scipy.linalg import qr
from scipy.linalg.blas import dsymv

from lecture_lib.methods.centering import Centered, center
from lecture_lib.methods.eigen import SIGN_TIE, leading_eigenpairs
from lecture_lib.methods.lanczos import FEWER, lanczos
from lecture_lib.support.arrays import EPSILON, Array, first_few, summary
from lecture_lib.support.checks import as_new_points, check_count, require_variety
from lecture_lib.support.memory import require_memory
from lecture_lib.support.progress import running_clock

DROWNED = 1e-7  # Squaring the data blurs eigenvalues below this share of the largest.


@dataclass(frozen=True, eq=False, repr=False)
class PCA:
    """The coordinates y = A(x − m), with A as `components` and m as `mean`."""

    embedding: Array  # n × d
    components: Array  # d × D, orthonormal rows
    eigenvalues: Array  # The variance along each component, falling.
    explained_variance_ratio: Array
    mean: Array
    scale: Array  # What each feature was divided by: 1 unless standardised.
    whitened: bool

    def transform(self, X: ArrayLike) -> Array:
        """The coordinates of new rows."""
        X = as_new_points(X, len(self.mean))
        Y = (X - self.mean) @ (self.components / self.scale).T
        return Y / np.sqrt(self.eigenvalues) if self.whitened else Y

    def inverse_transform(self, Y: ArrayLike) -> Array:
        """The rows, in the original units, that have these coordinates."""
        Y = as_new_points(Y, len(self.components), "Y")
        Y = Y * np.sqrt(self.eigenvalues) if self.whitened else Y
        return Y @ (self.components * self.scale) + self.mean

    def __repr__(self) -> str:
        shares = self.explained_variance_ratio
        detail = f"{shares.sum():.1%} of the variance ({first_few(shares, '.1%')})"
        return summary("PCA", self.embedding, detail)


def pca(
    X: ArrayLike, n_components: int | None = None, *,
    standardize: bool = False, whiten: bool = False,
) -> PCA:  # fmt: skip
    """Project the rows onto the directions in which they vary most."""
    centered = Centered(X, standardize)  # X − m.
    eigenvalues, components = principal_axes(centered, n_components)  # Those of C.
    embedding = centered @ components.T
    if whiten:
        require_real_variance(X, centered, eigenvalues, components)
        embedding /= np.sqrt(eigenvalues)
    shares = eigenvalues / centered.total_variance
    mean, scale = centered.mean, centered.scale
    return PCA(embedding, components, eigenvalues, shares, mean, scale, whiten)


def principal_axes(centered: Centered, n_components: int | None) -> tuple[Array, Array]:
    """The leading eigenvalues of the covariance matrix, and its eigenvectors as rows."""
    require_variety(centered.rows)
    n, D = centered.rows.shape
    most = min(n - 1, D)
    d = most if n_components is None else n_components
    d = check_count("n_components", d, most, f"X has {n} rows and {D} columns")
    require_memory(3 * d * (n + D), "PCA", FEWER)
    with running_clock("PCA", n * D * most / 10):
        squares, axes = _axes_by_gram(centered, d) or _axes_by_svd(center(centered.rows)[0], d)
    # Each axis's largest loading is made positive; of several that tie, the first.
    size = np.abs(axes)
    largest = np.argmax(size >= (1 - SIGN_TIE) * size.max(axis=1, keepdims=True), axis=1)
    return squares / (n - 1), axes * np.sign(axes[np.arange(d), largest])[:, None]


def _axes_by_gram(centered: Centered, d: int) -> tuple[Array, Array] | None:
    """From XᵀX or XXᵀ, whichever is smaller, if it holds the eigenvalues accurately."""
    n, D = centered.rows.shape
    size, varied, steps = min(n, D), d, count()
    if size > 200 + 40 * d:  # Forming the matrix costs about as much as size / 20 products.

        def multiply(vector: Array) -> Array:
            if next(steps) < max(20 + 4 * d, size / 50):
                return centered.gram_times(vector)
            return dsymv(1, centered.gram.T, vector)  # So slow a search repays forming it.

        squares, vectors = lanczos(multiply, size, d)
    else:
        squares, vectors = leading_eigenpairs(centered.gram, d)
        if n >= D:  # Constant columns add exact 0s.
            varied = np.count_nonzero((centered.gram.diagonal() != 0) | (centered.rest != 0))
    if squares[:varied][-1] <= DROWNED * (squares[0] + n * centered.rest @ centered.rest / 10):
        return None
    squares[varied:] = 0
    if n >= D:
        return squares, vectors.T
    return squares, ((vectors - vectors.mean(axis=0)) / np.sqrt(squares)).T @ centered.rows


def _axes_by_svd(centered: Array, d: int) -> tuple[Array, Array]:
    n, D = centered.shape
    require_memory(3 * n * D + 5 * min(n, D) ** 2, "PCA", FEWER)
    factor = qr(centered, mode="raw", check_finite=False)[1] if n > D else centered
    _, singular_values, axes = np.linalg.svd(factor, full_matrices=False)
    return singular_values[:d] ** 2, axes[:d]


def require_real_variance(
    X: ArrayLike, centered: Centered, eigenvalues: Array, axes: Array
) -> None:
    """Refuse components whose spread is no more than the rounding of the input."""
    stored = np.asarray(X).dtype
    precision = max(float(np.finfo(stored).eps), EPSILON) if stored.kind == "f" else EPSILON
    feature_sizes = np.sqrt((centered.mean / centered.scale) ** 2 + eigenvalues @ axes**2)
    noise = precision * np.linalg.norm(axes * feature_sizes, axis=1)
    empty = np.sqrt(eigenvalues) <= noise + 100 * EPSILON * np.sqrt(eigenvalues[0])
    if empty.any():
        usable = int(empty.argmax())
        raise ValueError(
            f"Component {usable + 1} has zero variance, up to rounding, so whitening would only "
            f"magnify noise. Use whiten=False, or n_components of at most {usable}."
        )
