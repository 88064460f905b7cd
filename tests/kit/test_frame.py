import io

import numpy as np
import pytest
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.font_manager import FontProperties
from PIL import Image

from lecture_lib.explorers.kit import Explorer, Turntable, slider, steps
from lecture_lib.explorers.kit.controls import nearest_step
from lecture_lib.explorers.kit.renderer import Renderer
from lecture_lib.plots import marks, panels


@pytest.fixture
def explorer():
    figure, (ax,) = panels()
    ax.set(xlim=(0, 10), ylim=(0, 10))

    def draw(x, reach):
        ax.plot(x, 10 / (9 - x), "o", markersize=40)
        ax.set(xlim=(0, reach), title=f"at {x}")
        return f"x is {x}"

    return Explorer(figure, draw, alt="A dot", x=slider("x", 0, 9, 2), reach=slider("r", 5, 20, 10))


@pytest.mark.parametrize("values", [{"x": 7}, {"reach": 20}])
@pytest.mark.parametrize(("shown", "drawn"), [(1152, 1152), (3000, 1152), (768, 768), (20, 576)])
def test_a_quick_frame_equals_a_full_redraw(explorer, values, shown, drawn):
    explorer.set(**values).screen._handle_custom_msg({"pixels": shown}, [])
    quick = np.asarray(Image.open(io.BytesIO(explorer.screen.image)), dtype=int)
    assert quick.shape[1] == drawn
    renderer = Renderer(*explorer.figure.bbox.size, explorer.figure.dpi)
    explorer.figure.draw(renderer)
    full = np.asarray(renderer.buffer_rgba())[..., :3]
    assert np.abs(quick - full).max() < 40  # JPEG's error; a stale mark would differ by over 200


@pytest.mark.parametrize("text", ["Ågy|", "W" * 12, "—‰‱—", " "])
@pytest.mark.parametrize("alpha", [None, 0.4])
def test_copied_text_looks_like_matplotlibs_own(text, alpha):
    def drawn(renderer):
        np.asarray(renderer.buffer_rgba())[:] = 255
        pen = renderer.new_gc()
        pen.set_foreground("teal")
        pen.set_alpha(alpha)
        renderer.draw_text(pen, 12, 50, text, FontProperties(size=14), 0)
        return np.asarray(renderer.buffer_rgba(), dtype=int)

    assert np.abs(drawn(Renderer(400, 80, 120)) - drawn(RendererAgg(400, 80, 120))).max() <= 3


def test_an_error_shows_and_then_clears(explorer):
    assert explorer.set(x=9).screen.failed
    assert explorer.screen.readout.startswith("ZeroDivisionError")
    assert not explorer.set(x=3).screen.failed


def test_an_unknown_control_is_refused(explorer):
    with pytest.raises(ValueError, match="no control 'y'"):
        explorer.set(y=1)


@pytest.mark.parametrize(
    ("typed", "index"),
    [("all", 3), ("0.001", 0), (" 900 ", 2), ("1,000", 2), ("1e9", 2), ("", 1), ("nan", 1)],
)
def test_typing_picks_the_step_so_named_or_the_nearest(typed, index):
    control = steps("n", {"1e-3": 0.001, "5%": 5, "1,000 points": 1000, "all": None}, 5)
    assert nearest_step(control, typed) == index


def test_a_turntable_needs_three_columns():
    with pytest.raises(ValueError, match="ll.pca"):
        Turntable(np.eye(5), alt="")


def test_turning_keeps_lengths_and_handedness():
    assert np.linalg.det(marks.seen_from(np.eye(3), 40, 25)) == pytest.approx(1)
    np.testing.assert_allclose(marks.seen_from(np.array([[1, 2, 3]]), 0, 0), [[1, 3, -2]])
