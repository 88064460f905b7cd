"""Exercises for lesson 16, latent models and autoencoders."""

from collections.abc import Callable, Sequence

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes

import lecture_lib as ll
from lecture_lib.exercises.kit import Exercise, close, drawing, up_to_rotation, within
from lecture_lib.support.arrays import Array

READY_MADE = ("probabilistic_pca", "latent_model", "pca", "sklearn")
SMALL = np.array([[1.0, 2, 3], [2, 1, 1], [4, 5, 2], [5, 3, 7], [8, 4, 2]])
SMALL_W = np.array([[2.0], [1], [-1]])


def _models() -> list[tuple[Array, Array, Array, float]]:
    """Rows, and a model (m, W, σ²) that was not fitted to them."""
    rng = np.random.default_rng(16)
    return [
        (rng.normal(2, 3, (n, D)), rng.normal(size=D), rng.normal(size=(D, d)), sigma2)
        for n, D, d, sigma2 in [(9, 6, 2, 0.3), (20, 8, 3, 2.5)]
    ]


on_paper = Exercise(
    answer=(2, 9),
    same=within(0.01),
    mistakes={
        "You added the dropped eigenvalues. σ² is the noise in one direction: their mean.": (6, 5),
        "σ² is right. But part of the first eigenvalue is noise, which w₁ need not explain.": (
            2,
            11,
        ),
        "σ² is right, and that is the length of w₁. Give its square.": (2, 3),
        "Only D − d = 3 eigenvalues were dropped, so divide their sum by 3.": (1.2, 9.8),
    },
    hints=[
        "Three eigenvalues are dropped. What is their mean?",
        "The model's variance along $e_1$ is $\\lVert w_1 \\rVert^2 + \\sigma^2$.",
    ],
    explanation="$\\sigma^2 = (3 + 2 + 1)/3 = 2$ and $\\lVert w_1 \\rVert^2 = 11 - 2 = 9$. The "
    "model's eigenvalues are 11, 6, 2, 2 and 2, which have the same total as the data's.",
)


def fill_row(x: Array, m: Array, W: Array, sigma2: float) -> Array:
    seen = ~np.isnan(x)
    M = np.eye(W.shape[1]) + W[seen].T @ W[seen] / sigma2
    y = np.linalg.solve(M, W[seen].T @ (x - m)[seen] / sigma2)
    return np.where(seen, x, m + W @ y)


def _rows_with_gaps() -> list[tuple[Array, Array, Array, float]]:
    rows = [(np.where(np.arange(len(m)) % 3, X[0], np.nan), m, W, s) for X, m, W, s in _models()]
    return [(np.array([7, np.nan, 1]), np.array([1.0, 5, 2]), SMALL_W, 2.0), *rows]


def _by_conditioning(x: Array, m: Array, W: Array, sigma2: float, noise: float = 1) -> Array:
    seen, signal, Psi = ~np.isnan(x), W @ W.T, sigma2 * np.eye(len(m))
    weights = np.linalg.solve((signal + Psi)[seen][:, seen], (x - m)[seen])
    return m + (signal + noise * Psi)[:, seen] @ weights


def _from_all_rows(Xc: Array, W: Array, sigma2: float) -> Array:
    return W @ np.linalg.solve(W.T @ W + sigma2 * np.eye(W.shape[1]), W.T @ np.nan_to_num(Xc))


def _gaps_only(guess: Callable[..., Array]) -> Callable[..., Array]:
    return lambda x, *model: np.where(np.isnan(x), guess(x, *model), x)


gaps = Exercise(
    answer=fill_row,
    cases=_rows_with_gaps,
    off_limits=READY_MADE,
    also_right=[_by_conditioning],
    mistakes={
        "You treated each gap as if the mean had been observed there. Build M from the observed "
        "rows of W alone.": _gaps_only(lambda x, m, W, s: m + _from_all_rows(x - m, W, s)),
        "That is least squares, which ignores the prior on y. M also holds an identity matrix.": (
            lambda x, m, W, s: fill_row(x, m, W, 1e-10)
        ),
        "The gaps are right, but you changed the observed entries. Keep those as they were.": (
            lambda x, m, W, s: _by_conditioning(x, m, W, s, noise=0)
        ),
        "Add the mean back: the expected row is m + Wŷ.": (
            _gaps_only(lambda x, m, W, s: fill_row(x, m, W, s) - m)
        ),
    },
    hints=[
        "`seen = ~np.isnan(x)` marks the observed features, and `W[seen]` is $W_o$.",
        "Find $\\hat y$ from `W[seen]` and `(x - m)[seen]`, then use the whole of $W$ to predict.",
    ],
    explanation="The observed features obey the same model, with fewer rows in $W$. They give "
    "$\\hat y$, and $m + W\\hat y$ predicts the rest.",
)  # fmt: skip


def repaired_codes(Y: Array, W2: Array) -> Array:
    axes = np.linalg.svd(W2, full_matrices=False).Vh  # orthonormal, with the span of W2's rows
    return Y @ W2 @ axes.T


def _codes_and_decoders() -> list[tuple[Array, Array]]:
    rng = np.random.default_rng(16)
    drawn = [(rng.normal(size=(12, d)), rng.normal(size=(d, D))) for d, D in [(2, 5), (3, 7)]]
    return [(np.array([[0.0, 0], [1, 0], [0, 1]]), np.array([[2.0, 0, 0], [1, 1, 1]])), *drawn]


codes = Exercise(
    answer=repaired_codes,
    cases=_codes_and_decoders,
    same=up_to_rotation,
    off_limits=(*READY_MADE, "classical_mds"),
    also_right=[lambda Y, W2: Y @ np.linalg.cholesky(W2 @ W2.T)],
    mistakes={
        "Those are the codes as they were. The decoder stretches and shears them.": lambda Y, _: Y,
        "Those are the reconstructions, with D columns. Give each just d coordinates.": np.matmul,
        "That removes the stretch of each axis, but not the shear: the axes are not orthogonal.": (
            lambda Y, W2: Y * np.linalg.norm(W2, axis=1)
        ),
        "You projected onto the rows of W2, but they are not orthonormal.": (
            lambda Y, W2: Y @ W2 @ W2.T
        ),
        "Those columns all have length 1. Give each its singular value back.": (
            lambda Y, W2: np.linalg.svd(Y @ W2, full_matrices=False).U[:, : len(W2)]
        ),
    },
    hints=[
        "The reconstructions `Y @ W2` lie in the span of the $d$ rows of `W2`.",
        "Coordinates on orthonormal axes keep distances. The SVD of `W2` gives such axes.",
    ],
    explanation="Every reconstruction lies in the span of the decoder's rows, so its coordinates "
    "on an orthonormal basis of that span keep all distances. If the autoencoder has reached its "
    "least error, they are PCA's scores, rotated or reflected. A nonlinear decoder stretches each "
    "place differently, so no single matrix repairs its codes.",
)


def tied_gradient(X: Array, W: Array) -> Array:
    G = 2 * (X @ W @ W.T - X) / len(X)
    return G.T @ X @ W + X.T @ G @ W  # as decoder, and as encoder


def _outer(X: Array, W: Array) -> Array:
    return X.T @ (2 * (X @ W @ W.T - X) / len(X))


tied = Exercise(
    answer=tied_gradient,
    cases=lambda: [(SMALL, SMALL_W), *[(X, W) for X, _, W, _ in _models()]],
    same=lambda got, want, *_: close(got, want, tolerance=1e-4),  # admits finite differences
    also_right=[lambda X, W: (_outer(X, W) + _outer(X, W).T) @ W],
    mistakes={
        "The bug is still there. Follow every path by which W affects the loss.": (
            lambda X, W: _outer(X, W).T @ W
        ),
        "This is the gradient through the encoder alone. W is also the decoder.": (
            lambda X, W: _outer(X, W) @ W
        ),
        "W does act twice, but its two contributions are not equal. Work out the second.": (
            lambda X, W: 2 * _outer(X, W).T @ W
        ),
    },
    hints=[
        "Pretend that the encoder is another matrix $V$, so that $\\hat X = XVW^\\top$. Which "
        "of the two gradients does the code return?",
        "The gradient with respect to the codes $Y = XV$ is $GW$. Take it one layer further back.",
    ],
    explanation="A weight that is used in two places gets the sum of the two gradients: "
    "$G^\\top XW$ as the decoder, and $X^\\top GW$ as the encoder. Descent with the first alone "
    "can still lower the loss, so only a gradient check is sure to reveal the bug.",
)

_FA, _PPCA, _NETWORK = "factor analysis", "probabilistic PCA", "autoencoder"
choose = Exercise(
    answer=(_FA, _NETWORK, _PPCA),
    mistakes={
        "The first and last are exchanged. Which data has a different noise in each feature?": (
            _PPCA, _NETWORK, _FA,
        ),
        "Pictures of a moving arm lie on a curved manifold, which no linear model can follow.": (
            _FA, _PPCA, _NETWORK,
        ),
        "An autoencoder gives no probabilities, and would overfit 60 spectra.": (
            _FA, _NETWORK, _NETWORK,
        ),
        "Sixty spectra are few from which to learn 1,000 noise variances that are known to be "
        "equal.": (_FA, _NETWORK, _FA),
        "The tests differ in their units and their noise, and this model has one σ² for all.": (
            _PPCA, _NETWORK, _PPCA,
        ),
    },
    hints=[
        "Which models give a probability? Which can follow a curve?",
        "Of the two linear models, one has a single noise variance and the other has $D$.",
    ],
    explanation='`("factor analysis", "autoencoder", "probabilistic PCA")`. The tests need a '
    "noise variance each, and an answer that does not depend on units. The arm needs a nonlinear "
    "decoder, and has the data to train one. The spectra need a likelihood with few parameters.",
)  # fmt: skip


def fit_model(X: Array, d: int) -> tuple[Array, Array, float]:
    m = X.mean(axis=0)
    values, vectors = np.linalg.eigh((X - m).T @ (X - m) / len(X))  # rising order
    sigma2 = values[:-d].mean()
    return m, vectors[:, -d:] * np.sqrt(values[-d:] - sigma2), sigma2


def _same_model(
    got: tuple[Array, Array, float], want: tuple[Array, Array, float], *_: object
) -> bool:
    """W is fixed only up to a rotation, so compare WWᵀ."""
    (m, W, sigma2), V = got, want[1]
    same_W = np.shape(W) == V.shape and close(W @ np.transpose(W), V @ V.T)
    return same_W and close(m, want[0]) and close(sigma2, want[2])


def _fit(
    lengths: Callable[..., Array], noise: Callable[..., float] = np.mean, ddof: int = 0
) -> Callable[..., tuple[Array, Array, float]]:
    def fit(X: Array, d: int) -> tuple[Array, Array, float]:
        values, vectors = np.linalg.eigh(np.cov(X.T, ddof=ddof))
        sigma2 = noise(values[:-d])
        return X.mean(axis=0), vectors[:, -d:] * lengths(values[-d:], sigma2), sigma2

    return fit


def _root(values: Array, sigma2: float) -> Array:
    return np.sqrt(np.abs(values - sigma2))


build_fit = Exercise(
    answer=fit_model,
    cases=lambda: [(SMALL, 1), *[(X, W.shape[1]) for X, _, W, _ in _models()]],
    same=_same_model,
    off_limits=READY_MADE,
    mistakes={
        "Nearly: you divided by n − 1. The greatest likelihood needs n.": _fit(_root, ddof=1),
        "The columns of W are unit vectors. Give each its length.": _fit(lambda *_: np.ones(1)),
        "The columns of W are too long. Subtract σ² from each eigenvalue.": (
            _fit(lambda values, _: np.sqrt(values))
        ),
        "λ − σ² is a column's squared length. Take its root.": _fit(np.subtract),
        "σ² is the mean of the dropped eigenvalues, not their sum.": _fit(_root, np.sum),
    },
    hints=[
        "`np.linalg.eigh` gives rising eigenvalues, so the last $d$ columns are the ones to keep.",
        "Multiplying a $D \\times d$ matrix by $d$ numbers scales each column by one of them.",
    ],
    explanation="The order and signs of the columns do not matter, because only $WW^\\top$ "
    "enters the likelihood.",
)


def mean_log_likelihood(X: Array, m: Array, W: Array, sigma2: float) -> float:
    Sigma = W @ W.T + sigma2 * np.eye(len(m))
    distances = np.sum((X - m) * np.linalg.solve(Sigma, (X - m).T).T, axis=1)  # Mahalanobis²
    return -(len(m) * np.log(2 * np.pi) + np.linalg.slogdet(Sigma)[1] + distances.mean()) / 2


build_likelihood = Exercise(
    answer=mean_log_likelihood,
    cases=lambda: [(SMALL[:2], np.array([1.0, 0, 2]), SMALL_W, 2.0), *_models()],
    off_limits=(*READY_MADE, "stats"),
    mistakes={
        "That is the sum over the rows. Return the mean.": (
            lambda X, *model: len(X) * mean_log_likelihood(X, *model)
        ),
        "The constant D log 2π is missing.": (
            lambda X, m, W, s: mean_log_likelihood(X, m, W, s) + len(m) * np.log(2 * np.pi) / 2
        ),
        "You centred the rows on their own mean. Use the model's m.": (
            lambda X, m, W, s: mean_log_likelihood(X, X.mean(axis=0), W, s)
        ),
        "sigma2 is already a variance. Do not square it.": (
            lambda X, m, W, s: mean_log_likelihood(X, m, W, s**2)
        ),
        "The sign is wrong: that is the negative log-likelihood.": (
            lambda *inputs: -mean_log_likelihood(*inputs)
        ),
    },
    hints=[
        "Form $\\Sigma$. `np.linalg.slogdet(Sigma)[1]` is its log-determinant.",
        "`np.linalg.solve(Sigma, (X - m).T)` has $\\Sigma^{-1}(x_i - m)$ in column $i$.",
    ],
    explanation="`slogdet` is safer than `log(det(...))`: a product of hundreds of eigenvalues "
    "can be too small or too large for a float.",
)


def likelihood_plot(train: Array, held_out: Array, ds: Sequence[int]) -> Axes:
    fig, ax = plt.subplots()
    for name, rows in [("training", train), ("held out", held_out)]:
        ax.plot(ds, [mean_log_likelihood(rows, *fit_model(train, d)) for d in ds], label=name)
    ax.set(xlabel="latent variables, d", ylabel="mean log-likelihood")
    ax.legend()
    return ax


def _digits() -> list[tuple[Array, Array, list[int]]]:
    X = ll.datasets.digits().X
    return [(X[:100], X[1000:], [1, 10, 20, 30, 40])]


def _curves(ds: Sequence[int], *pairs: tuple[Array, Array]) -> Axes:
    scores = [(d, mean_log_likelihood(rows, *fit_model(X, d))) for X, rows in pairs for d in ds]
    return drawing.dots(np.array(scores))


build_plot = Exercise(
    answer=likelihood_plot,
    cases=_digits,
    same=drawing.same_points(),
    off_limits=READY_MADE,
    requires={
        "The curves are right. Now give each its own colour.": drawing.coloured,
        "The curves are right. Now label both axes.": drawing.labelled,
    },
    mistakes={
        "You fitted a second model to the held-out rows. Score them with the training model.": (
            lambda train, held_out, ds: _curves(ds, (train, train), (held_out, held_out))
        ),
        "That is the held-out curve. Add the one for the training rows.": (
            lambda train, held_out, ds: _curves(ds, (train, held_out))
        ),
    },
    hints=[
        "Begin with `fig, ax = plt.subplots()`, and end with `return ax`.",
        "`mean_log_likelihood(rows, *fit_model(train, d))` is one point of a curve.",
    ],
    explanation="Both curves use models that were fitted to `train` alone. The gap between them "
    "is the overfitting.",
)

build_reading = Exercise(
    answer=(10, "larger"),
    mistakes={
        "That is where the training curve is highest, as it always is at the largest d.": (
            40,
            "larger",
        ),
        "Close, but the held-out curve has already begun to fall there.": (20, "larger"),
        "The peak is right. But more rows estimate the weak directions better. Try it.": (
            10,
            "smaller",
        ),
        "The peak is right. But it depends on how well the directions are estimated. Try it.": (
            10,
            "the same",
        ),
    },
    hints=[
        "Read the highest point of the held-out curve.",
        "Call your `likelihood_plot` with the first 1,000 digits, and hold out the rest.",
    ],
    explanation='`(10, "larger")`. Held-out likelihood chooses the model that predicts best from '
    "the rows that you have. That is not the intrinsic dimension of the data.",
)
