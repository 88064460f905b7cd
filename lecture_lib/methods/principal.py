"""Principal component analysis."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.linalg import qr

from lecture_lib.methods.eigen import SIGN_TIE, block_lanczos, leading_eigenpairs
from lecture_lib.methods.moments import center, spreads
from lecture_lib.support.arrays import EPSILON, Array, blocks, first_few, summary
from lecture_lib.support.checks import as_new_points, as_points, check_count, require_variety
from lecture_lib.support.memory import require_memory
from lecture_lib.support.progress import running_clock

DROWNED = 1e-7  # Squaring the data blurs eigenvalues below this share of the largest.
FEWER = "Ask for fewer components."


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
    centered, mean = center(as_points(X))
    scale = np.ones_like(mean)
    if standardize:
        scale = spreads(centered, X)
        centered /= scale
    eigenvalues, components = principal_axes(centered, n_components)  # Those of C.
    embedding = centered @ components.T
    if whiten:
        require_real_variance(X, eigenvalues, components, mean / scale)
        embedding /= np.sqrt(eigenvalues)
    total_variance = np.vdot(centered, centered) / (len(centered) - 1)
    shares = eigenvalues / total_variance
    return PCA(embedding, components, eigenvalues, shares, mean, scale, whiten)


def principal_axes(centered: Array, n_components: int | None) -> tuple[Array, Array]:
    """The leading eigenvalues of the covariance matrix, and its eigenvectors as rows."""
    require_variety(centered)
    n, D = centered.shape
    most = min(n - 1, D)
    d = most if n_components is None else n_components
    d = check_count("n_components", d, most, f"X has {n} rows and {D} columns")
    require_memory(3 * d * (n + D), "PCA", FEWER)
    with running_clock("PCA", n * D * most / 10):
        found = _axes_by_lanczos(centered, d) or _axes_by_gram(centered, d)
        squares, axes = found or _axes_by_svd(centered, d)
    # Each axis's largest loading is made positive; of several that tie, the first.
    size = np.abs(axes)
    largest = np.argmax(size >= (1 - SIGN_TIE) * size.max(axis=1, keepdims=True), axis=1)
    return squares / (n - 1), axes * np.sign(axes[np.arange(d), largest])[:, None]


def _axes_by_lanczos(centered: Array, d: int) -> tuple[Array, Array] | None:
    """A few axes of a large table, by repeated products, if that is the quicker way."""

    def multiply(rows: Array) -> Array:
        product = np.zeros_like(rows)
        for run in blocks(*centered.shape):  # Each run is used twice while it is in the cache.
            product += (centered[run] @ rows.T).T @ centered[run]
        return product

    steps = min(centered.shape) // (35 + 5 * d)  # More would cost what the Gram matrix does.
    pairs = block_lanczos(multiply, centered.shape[1], d, steps) if steps >= 10 else None
    return (pairs[0], pairs[1].T) if pairs and pairs[0][-1] > DROWNED * pairs[0][0] else None


def _axes_by_gram(centered: Array, d: int) -> tuple[Array, Array] | None:
    """From XᵀX or XXᵀ, whichever is smaller, if it holds the eigenvalues accurately."""
    n, D = centered.shape
    require_memory(min(n, D) ** 2, "PCA", "Use fewer rows or columns.")
    gram = centered.T @ centered if n >= D else centered @ centered.T
    squares, vectors = leading_eigenpairs(gram, d)
    varied = np.count_nonzero(gram.diagonal()) if n >= D else d  # Constant columns add exact 0s.
    if squares[:varied][-1] <= DROWNED * squares[0]:
        return None
    squares[varied:] = 0
    return squares, vectors.T if n >= D else (vectors / np.sqrt(squares)).T @ centered


def _axes_by_svd(centered: Array, d: int) -> tuple[Array, Array]:
    n, D = centered.shape
    require_memory(3 * n * D + 5 * min(n, D) ** 2, "PCA", FEWER)
    factor = qr(centered, mode="raw", check_finite=False)[1] if n > D else centered
    _, singular_values, axes = np.linalg.svd(factor, full_matrices=False)
    return singular_values[:d] ** 2, axes[:d]


def require_real_variance(X: ArrayLike, eigenvalues: Array, axes: Array, offset: Array) -> None:
    """Refuse components whose spread is no more than the rounding of the input."""
    stored = np.asarray(X).dtype
    precision = max(float(np.finfo(stored).eps), EPSILON) if stored.kind == "f" else EPSILON
    feature_sizes = np.sqrt(offset**2 + eigenvalues @ axes**2)
    noise = precision * np.linalg.norm(axes * feature_sizes, axis=1)
    empty = np.sqrt(eigenvalues) <= noise + 100 * EPSILON * np.sqrt(eigenvalues[0])
    if empty.any():
        usable = int(empty.argmax())
        raise ValueError(
            f"Component {usable + 1} has zero variance, up to rounding, so whitening would only "
            f"magnify noise. Use whiten=False, or n_components of at most {usable}."
        )
