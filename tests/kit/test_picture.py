"""How a figure is shown and stored."""

import base64
import io

import matplotlib.pyplot as plt
import numpy as np
import pytest
from nbformat.v4 import new_code_cell, new_notebook
from PIL import Image

from lecture_lib import plots
from lecture_lib.course.running import run_lesson
from lecture_lib.plots.saving import save_figure


def test_a_pyplot_figure_is_stored_once_as_an_image_with_its_alt_text(tmp_path):
    code = """
import matplotlib.pyplot as plt
from lecture_lib import plots
plt.plot([1, 2])
plots.show("A rising line")"""
    lesson = run_lesson(new_notebook(cells=[new_code_cell(code)]), tmp_path / "a.ipynb")
    (output,) = lesson.cells[0].outputs
    assert set(output.data) == {"image/png", "text/plain"}
    assert output.data["text/plain"] == "Figure: A rising line"
    pixels = Image.open(io.BytesIO(base64.b64decode(output.data["image/png"]))).width
    width = round(pixels * 90 / 160)
    assert output.metadata == {"image/png": {"width": width, "alt": "A rising line"}}


@pytest.mark.parametrize("projection", [None, "3d"])
def test_nothing_is_cut_off(projection, tmp_path):
    ax = plt.figure(figsize=(3, 2)).add_subplot(projection=projection)
    ax.plot([1e5, 2e5], [1e5, 3e5], label="A legend outside")
    if projection:
        ax.set_zlabel("Height", color="red", labelpad=30)
    else:
        ax.set_xlabel("A label that is a good deal wider than the whole figure", color="red")
        ax.legend(loc=(1.1, 0))
    picture = plots.show("A line")
    for file in (io.BytesIO(picture.png()), save_figure(tmp_path / "line.png", picture)):
        pixels = np.asarray(Image.open(file).convert("RGB"))
        assert ((pixels[..., 0] > 200) & (pixels[..., 1] < 60)).any()
        assert pixels[[0, -1]].min() > 240 and pixels[:, [0, -1]].min() > 240


def test_the_palette_is_true_to_a_colourful_figure():
    figure, (ax,) = plots.panels()
    x, y, c = np.random.default_rng(0).random((3, 3000))
    ax.scatter(x, y, c=c)
    picture = plots.Picture(figure, "Dots")
    stored = np.asarray(Image.open(io.BytesIO(picture.png())).convert("RGB"), dtype=int)
    exact = np.asarray(Image.open(picture.drawn("png", 160)).convert("RGB"))
    assert len(np.unique(exact.reshape(-1, 3) @ [1, 256, 256**2])) > 10_000
    assert np.abs(stored - exact).mean() < 3 and (stored[0] == 255).all()


def test_show_says_what_is_missing():
    plt.close("all")
    with pytest.raises(ValueError, match="no figure to show"):
        plots.show("Nothing")
    with pytest.raises(TypeError, match="in words"):
        plots.show(plots.panels()[0])
