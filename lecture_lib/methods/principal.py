"""Principal component analysis."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from lecture_lib.methods.centering import Centered, center
from lecture_lib.methods.eigen import SIGN_TIE, leading_eigenpairs
from lecture_lib.methods.lanczos import DROWNED, FEWER, lanczos
from lecture_lib.support.arrays import EPSILON, Array, first_few, summary
from lecture_lib.support.checks import as_new_points, check_count, require_variety
from lecture_lib.support.memory import require_memory
from lecture_lib.support.progress import running_clock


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
    axes *= np.sign(axes[np.arange(d), largest])[:, None]
    return squares / (n - 1), np.ascontiguousarray(axes)


def _axes_by_gram(centered: Centered, d: int) -> tuple[Array, Array] | None:
    """From XᵀX or XXᵀ, whichever is smaller. None if that cannot be made accurate."""
    n, D = centered.rows.shape
    if min(n, D) > 200 + 40 * d:
        squares, vectors = lanczos(centered.gram_product(patience=20 + 4 * d), min(n, D), d)
    else:
        squares, vectors = leading_eigenpairs(centered.gram, d)
    # Squaring the data blurs what is far smaller than its largest spread, or than its mean.
    blur = DROWNED * (squares[0] + n * centered.rest @ centered.rest / 10)
    clear = int(np.count_nonzero(squares > blur))
    if clear < d == D:
        _sharpen(centered, squares, vectors, clear)
    elif clear < d:
        return None
    if n >= D:
        return squares, vectors.T
    return squares, ((vectors - vectors.mean(axis=0)) / np.sqrt(squares)).T @ centered.rows


def _sharpen(centered: Centered, squares: Array, vectors: Array, clear: int) -> None:
    """Redo, in place and from the data itself, every eigenpair after the first `clear`."""
    strong, weak = vectors[:, :clear], vectors[:, clear:]
    if np.count_nonzero(centered.gram.any(axis=0) | (centered.rest != 0)) == clear:
        squares[clear:] = 0  # They are the constant columns.
        return
    faint = center(centered @ weak)[0]
    leak = faint.T @ centered.rows @ strong / squares[:clear]  # Of the strong axes into the weak.
    strong[:], weak[:] = strong + weak @ leak, weak - strong @ leak.T
    squares[clear:], turn = _axes_by_svd(center(centered @ weak)[0], weak.shape[1])
    weak[:] = weak @ turn.T


def _axes_by_svd(centered: Array, d: int) -> tuple[Array, Array]:
    n, D = centered.shape
    require_memory(3 * n * D + 5 * min(n, D) ** 2, "PCA", FEWER)
    factor = np.linalg.qr(centered, mode="r") if n > D else centered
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
