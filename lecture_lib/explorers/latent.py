"""Explorers for lesson 16, latent models and autoencoders."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from scipy.linalg import subspace_angles

import lecture_lib as ll
from lecture_lib.explorers.kit import Explorer, menu, slider, steps
from lecture_lib.methods.autoencoder import forward, training
from lecture_lib.methods.latent_model import log_density, posterior
from lecture_lib.plots import marks, panels
from lecture_lib.plots.lessons.latent import INK_AND_GAPS
from lecture_lib.plots.style import BLUE, COLOURS, GREY, INK, MARKERS, ORANGE, PALE, RED, literal

MOST_PICTURES = 1000


def fit_by_hand() -> Explorer:
    """Which line and which noise make the penguins' flippers and bills most probable?"""
    X = ll.datasets.penguins().X[:, [2, 0]]
    Xc, best = X - X.mean(axis=0), ll.probabilistic_pca(X, 1).score(X)
    rng = np.random.default_rng(0)
    y, noise = rng.normal(size=(len(X), 1)), rng.normal(size=X.shape)
    turn = np.linspace(0, 2 * np.pi, 80)
    circle = np.column_stack([np.cos(turn), np.sin(turn)])

    figure, (made, real) = panels(2, height=3.7, sharey=True)
    for ax, title in [(made, "drawn from the model"), (real, "real penguins")]:
        ax.set(xlim=(-45, 45), ylim=(-28, 28), aspect="equal", title=title)
        ax.set_xlabel("flipper length, centred (mm)")
    made.set_ylabel("bill length, centred (mm)")
    real.plot(*Xc.T, ".", color=GREY, markersize=5)

    def draw(angle: int, length: float, sigma: float) -> str:
        W = length * np.array([[np.cos(np.radians(angle))], [np.sin(np.radians(angle))]])
        on_line = y @ W.T
        drawn = on_line + sigma * noise
        marks.segments(made, on_line[:25], drawn[:25], color=RED, linewidth=1.4, zorder=3)
        made.plot(*drawn.T, ".", color=GREY, markersize=5)
        made.plot(*on_line.T, ".", color=BLUE, markersize=4)
        ellipse = 2 * circle @ np.linalg.cholesky(W @ W.T + sigma**2 * np.eye(2)).T
        for ax in (made, real):
            ax.plot(*ellipse.T, color=ORANGE)
        score = log_density(Xc, W, np.full(2, sigma**2)).mean()
        return f"Mean log-likelihood of the real penguins: {score:.3f}. The highest is {best:.3f}."

    return Explorer(
        figure,
        draw,
        alt="Points drawn along a line and then moved by noise, inside the model's ellipse. "
        "Beside them, the real penguins with the same ellipse.",
        exported={"angle": [0, 15, 30, 60, 90, 105, 150]},
        angle=slider("Angle of w", 0, 180, 40),
        length=slider("Length of w", 0, 20, 16, 0.5),
        sigma=slider("Noise, σ", 0.5, 12, 6, 0.5),
    )


def fill_the_gaps() -> Explorer:
    """What do the pixels that are left say about those that were erased?"""
    twos = ll.datasets.twos().X / 255
    train, unseen = twos[:400], twos[400:]
    models = {d: ll.probabilistic_pca(train, d) for d in (1, 2, 5, 10, 20, 40, 80)}
    chance = np.random.default_rng(0).random(784)
    erased = {f"{share:.0%} at random": chance < share for share in (0.7, 0.9)}
    erased |= {"the lower half": np.arange(784) >= 392, "everything": chance >= 0}

    figure, axes = panels(4, height=2.7)
    titles = ["given", "filled in", "the truth", "uncertainty"]
    for ax, title in zip(axes, titles, strict=True):
        ax.set_title(title)
    scale = axes[3].imshow(np.full((28, 28), np.nan), vmin=0.05, vmax=0.3)
    figure.colorbar(scale, label="standard deviation", shrink=0.7, extend="max")

    def draw(d: int, pattern: str, row: int) -> str:
        model, gaps, truth = models[d], erased[pattern], unseen[row]
        given = np.where(gaps, np.nan, truth)
        filled = model.fill([given])[0].clip(0, 1)
        W, psi = model.loadings, model.noise_variance
        _, M = posterior((given - model.mean)[~gaps], W[~gaps], psi[~gaps])
        spread = np.where(gaps, np.sqrt(np.vecdot(W @ np.linalg.inv(M), W) + psi), np.nan)
        for ax, image in zip(axes, [given, filled, truth], strict=False):
            marks.grey_image(ax, image.reshape(28, 28), cmap=INK_AND_GAPS, vmin=0, vmax=1)
        marks.grey_image(axes[3], spread.reshape(28, 28), cmap=scale.cmap, norm=scale.norm)
        by_model, by_mean = (np.mean((x - truth)[gaps] ** 2) ** 0.5 for x in (filled, model.mean))
        return (
            f"Root-mean-square error in the gaps: {by_model:.2f}. The model expects "
            f"{np.mean(spread[gaps] ** 2) ** 0.5:.2f}. The mean picture would give {by_mean:.2f}."
        )

    return Explorer(
        figure,
        draw,
        alt="A handwritten 2 with pixels erased; the same with the gaps filled by the model; "
        "the true picture; and the model's standard deviation for each pixel.",
        d=steps("Latent variables, d", list(models), 40),
        pattern=menu("Erase", list(erased)),
        row=slider("Picture", 0, len(unseen) - 1, 0),
    )


def train_linear() -> Explorer:
    """Does a linear autoencoder find the wines' principal components?"""
    wine = ll.datasets.wine()
    X, cultivars = ll.standardize(wine.X), wine.labels["cultivar"]
    pca, n_steps = ll.pca(X, 2), 200
    A = pca.components
    least = np.mean(np.sum((X - pca.embedding @ A) ** 2, axis=1))
    runs = [list(training(X, 2, 0, n_steps, seed)) for seed in range(5)]
    errors = [[np.sum((forward(at, X)[-1] - X) ** 2) / len(X) for at in run] for run in runs]

    figure, (codes, plane, curve) = panels(3, height=3.6)
    codes.set(xlim=(-6, 6), ylim=(-6, 6), aspect="equal", xlabel="$y_1$", ylabel="$y_2$")
    codes.set_title("codes, by cultivar")
    looks = list(zip(np.unique(cultivars), COLOURS, MARKERS, strict=False))
    for name, colour, marker in looks:
        codes.plot([], [], marker, color=colour, label=name.removeprefix("cultivar "))
    codes.legend(loc="upper right", handlelength=0.7, labelspacing=0.1, borderaxespad=0.2)
    plane.set(xlim=(-1.6, 1.6), ylim=(-1.6, 1.6), aspect="equal", title="the decoder's axes")
    plane.set(xlabel="along $e_1$", ylabel="along $e_2$")
    marks.segments(plane, -2 * np.eye(2), 2 * np.eye(2), color=PALE, linewidth=1.5)
    curve.axhline(least, color=GREY, linestyle="--", label="PCA")
    curve.set(xlim=(0, n_steps), ylim=(0, 1.1 * np.max(errors)), xlabel="step")
    curve.set_title("reconstruction error")
    curve.legend(loc="lower right")

    def draw(step: int, seed: int) -> str:
        layers = runs[seed][step]
        Y, axes = forward(layers, X)[1], layers[1].W
        for name, colour, marker in looks:
            codes.plot(*Y[cultivars == name].T, marker, color=colour, markersize=3.5)
        for end, colour in zip(axes @ A.T, [INK, RED], strict=True):
            plane.plot([0, end[0]], [0, end[1]], "-o", color=colour, markevery=[1])
        curve.plot(errors[seed][: step + 1], "-o", color=BLUE, markevery=[step])
        tilt = np.degrees(subspace_angles(axes.T, A.T).max())
        apart = np.degrees(np.arccos(axes[0] @ axes[1] / np.linalg.norm(axes, axis=1).prod()))
        return (
            f"Error {errors[seed][step]:.1f}; PCA's is {least:.1f}. The decoder's plane is "
            f"{tilt:.0f}° from PCA's, and its two axes are {apart:.0f}° apart."
        )

    return Explorer(
        figure,
        draw,
        alt="The wines' two-number codes; the decoder's two axes, projected onto PCA's plane; "
        "and the reconstruction error, which falls to PCA's during training.",
        play="step",
        step=slider("Step", 0, n_steps, 10, 2),
        seed=menu("Random start", range(len(runs)), 1),
    )


def walk_the_plane(data: ll.Dataset | None = None, *, seed: int = 0) -> Explorer:
    """Which picture does each point of the latent plane decode to? By default, hands."""
    data = (data or ll.datasets.hands(400).take(slice(300))).sample(MOST_PICTURES)
    if data.image_shape is None:
        raise ValueError("This explorer decodes pictures. Read some with ll.read_images(folder).")
    X, shape = data.X, data.image_shape
    pca = ll.pca(X, min(40, len(X) - 1, X.shape[1]))
    network = ll.autoencoder(pca.embedding, 2, n_steps=800, seed=seed)
    low, span = network.embedding.min(axis=0), np.ptp(network.embedding, axis=0)
    places = 100 * (network.embedding - low) / span
    shades = {"vmin": X.min(), "vmax": X.max()}

    figure, (plane, decoded, nearest) = panels(3, height=3.6, width_ratios=[1.25, 1, 1])
    plane.set(xlim=(-24, 124), ylim=(-24, 124), title="the latent plane")
    plane.set(xlabel="$y_1$ (% of its range)", ylabel="$y_2$ (% of its range)")
    name, values = next(iter(data.labels.items()), ("", np.array([""])))
    if values.dtype.kind in "iuf":
        figure.colorbar(
            plane.scatter(places[:, 0], places[:, 1], c=values, s=12), label=literal(name)
        )
    else:
        plane.plot(*places.T, ".", color=GREY)
    decoded.set_title("decoded from the cross")
    nearest.set_title("the circled picture")

    def draw(across: int, up: int) -> str:
        place = np.array([across, up])
        picture = pca.inverse_transform(network.inverse_transform([low + span * place / 100]))
        distances = np.linalg.norm(places - place, axis=1)
        i = distances.argmin()
        plane.plot(*places[i], "o", color=INK, markersize=10, fillstyle="none")
        plane.plot(*place, "+", color=RED, markersize=16, markeredgewidth=3)
        marks.grey_image(decoded, picture.reshape(shape), **shades)
        marks.grey_image(nearest, X[i].reshape(shape), **shades)
        if distances[i] <= 10:
            return "The nearest training code (circled) is within 10% of the range."
        return f"No training code is within {int(distances[i])}% of the range: the decoder guesses."

    def move(ax: Axes, x: float, y: float) -> dict[str, Any]:
        return {"across": round(x), "up": round(y)} if ax is plane else {}

    return Explorer(
        figure,
        draw,
        alt="The training pictures' two-number codes, with a cross among them; the picture that "
        "the decoder makes from the cross; and the training picture whose code is nearest.",
        on_click=move,
        across=slider("y₁", -20, 120, 75),
        up=slider("y₂", -20, 120, 50),
    )
