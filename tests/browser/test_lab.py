"""The course as a student meets it, in real JupyterLab."""

import pytest
from nbconvert import LatexExporter
from playwright.sync_api import expect

from tools.lab import NOTEBOOK, command, stop_kernel, write_notebook

expect.set_options(timeout=60_000)
PIXELS = """image => {
    const canvas = Object.assign(document.createElement('canvas'), {width: 300, height: 120});
    canvas.getContext('2d').drawImage(image, 0, 0, 300, 120);
    return canvas.toDataURL();
}"""
DOT = """from lecture_lib.explorers import Explorer, slider
from lecture_lib.plots import panels
def dot():
    figure, (ax,) = panels()
    ax.set(xlim=(0, 10), ylim=(0, 10))
    def draw(x):
        ax.plot(x, 5, "o", markersize=40)
        return f"The dot is at {x}."
    return Explorer(figure, draw, alt="A dot", play="x", x=slider("Place", 0, 10, 2))
"""


@pytest.fixture
def page(lab_page):
    return lab_page


def run_cell(page, lab, name, *codes):
    write_notebook(lab.folder / name, *[(None, code) for code in codes])
    lab.open(page, name)
    command(page, "notebook:run-all-cells")


def test_an_explorer_is_live_just_as_long_as_its_kernel(page, lab):
    run_cell(page, lab, "dot.ipynb", DOT + "dot()")
    live, still = page.locator(".ll-screen img"), page.locator(".jp-RenderedImage img")

    def expect_only(picture):
        expect(picture).to_be_visible()
        expect(page.get_by_alt_text("A dot").locator("visible=true")).to_have_count(1)
        expect(page.locator(".jp-OutputArea p:visible", has_text="The dot is")).to_have_count(1)
        expect(page.get_by_text("model not found").locator("visible=true")).to_have_count(0)

    expect_only(live)
    before = live.evaluate(PIXELS)
    page.get_by_role("slider", name="Place").press("ArrowRight")
    expect(page.locator(".ll-screen p")).to_have_text("The dot is at 3.")
    live.evaluate("image => image.decode()")
    assert live.evaluate(PIXELS) != before

    command(page, "docmanager:save")
    lab.open(page, "dot.ipynb", reload=True)  # the kernel lives on
    expect_only(live)
    page.evaluate(f"{NOTEBOOK}.sessionContext.restartKernel()")
    expect_only(still)
    command(page, "notebook:run-all-cells")
    expect_only(live)
    command(page, "docmanager:save")
    stop_kernel(page)
    expect_only(still)
    lab.open(page, "dot.ipynb", reload=True)
    expect_only(still)
    expect(page.locator(".ll-note")).to_contain_text("Run All Cells")

    latex, files = LatexExporter().from_filename(str(lab.folder / "dot.ipynb"))
    assert len(files["outputs"]) == 1 and "The dot is at 2." in latex


def test_a_rerun_frees_the_old_explorer_but_not_one_that_was_kept(page, lab):
    count = """import gc
gc.collect()
kinds = [type(thing).__name__ for thing in gc.get_objects()]
print(kinds.count("Figure"), kinds.count("Screen"), gc.get_freeze_count() <= frozen)"""
    first = "import gc\nfrozen = gc.get_freeze_count()\n" + DOT + "kept = dot()\nkept"
    run_cell(page, lab, "reruns.ipynb", first, "kept", "dot()", count)

    def counts_after(*indices):
        for index in (*indices, 3):
            page.evaluate(f"{NOTEBOOK}.content.activeCellIndex = {index}")
            command(page, "notebook:run-cell")
        return page.evaluate(f"{NOTEBOOK}.model.cells.get(3).toJSON().outputs[0].text").split()

    early = counts_after(1, *[2] * 4)  # IPython itself holds the last three results
    assert counts_after(1, *[2] * 4) == early and early[2] == "True"
    first = page.locator(".jp-CodeCell").first
    first.get_by_role("slider").press("ArrowRight")
    expect(first.locator(".ll-screen p")).to_have_text("The dot is at 3.")


def test_a_picture_has_the_pixels_that_the_screen_shows_and_keeps_its_frame(page, lab):
    run_cell(page, lab, "sized.ipynb", DOT + "dot().set(x=7)")
    image = page.locator(".ll-screen img")
    for width in (624, 768):
        page.locator(".ll-explorer").evaluate(f"box => box.style.width = '{width}px'")
        shown = image.evaluate("image => image.clientWidth")
        assert width - 10 < shown <= width
        expect(image).to_have_js_property("naturalWidth", shown)
    expect(page.locator(".ll-screen p")).to_have_text("The dot is at 7.")


def test_a_kernel_starts_with_the_libraries_loaded_but_no_names_or_style(page, lab):
    code = """import sys, matplotlib
print("sklearn" in sys.modules, "np" in dir(), matplotlib.rcParams["axes.spines.top"])
matplotlib.pyplot.plot([1, 2]);"""
    run_cell(page, lab, "ready.ipynb", code)
    expect(page.locator(".jp-RenderedText")).to_have_text("True False True")
    expect(page.locator(".jp-RenderedImage img")).to_be_visible()


def test_a_cloud_turns_by_mouse_and_by_keyboard(page, lab):
    code = """
import lecture_lib as ll
from lecture_lib.explorers.kit import Turntable
Turntable(ll.datasets.swiss_roll(300).X, alt="A roll")"""
    run_cell(page, lab, "turntable.ipynb", code)
    canvas = page.locator("canvas[aria-label='A roll']")
    views = [canvas.evaluate(PIXELS)]
    canvas.drag_to(canvas, target_position={"x": 300, "y": 200})
    views.append(canvas.evaluate(PIXELS))
    canvas.press("ArrowUp")
    assert len({*views, canvas.evaluate(PIXELS)}) == 3


def test_clicks_and_errors_reach_the_read_out_as_plain_text(page, lab):
    code = """
from lecture_lib.explorers.kit import Explorer, slider
from lecture_lib.plots import panels
figure, (ax,) = panels()
ax.set_xlim(0, 10)
Explorer(figure, lambda x: f"<b>$x_1$ {10 // (6 - x)}", alt="Axes",
         on_click=lambda ax, x, y: {"x": round(x)}, x=slider("Place", 0, 10, 0))"""
    run_cell(page, lab, "clicks.ipynb", code)
    readout = page.locator(".ll-screen p")
    expect(readout).to_have_text("<b>$x_1$ 1")
    page.locator(".ll-screen img").click()
    expect(readout).to_have_text("<b>$x_1$ 10")
    page.get_by_role("slider", name="Place").press("ArrowRight")
    expect(readout).to_contain_text("ZeroDivisionError")


def test_nbgrader_adds_nothing_to_a_lesson(page, lab):
    """The homework extra installs its extensions."""
    lab.open(page, "00_start_here.ipynb")
    expect(page.locator(".lm-MenuBar-itemLabel", has_text="Kernel")).to_be_visible()
    assert page.locator(".lm-MenuBar-itemLabel", has_text="Nbgrader").count() == 0
    assert "Validate" not in page.locator(".jp-NotebookPanel-toolbar").inner_text()


def test_the_kernel_shows_as_busy_with_a_slow_control(page, lab):
    slow = DOT.replace(
        "ax.plot(x,", "while x == 3 and not os.path.exists('go'): pass\n        ax.plot(x,"
    )
    run_cell(page, lab, "slow.ipynb", f"import os\n{slow}dot()")
    indicator = page.locator(".jp-Notebook-ExecutionIndicator")
    expect(page.locator(".ll-screen img")).to_be_visible()
    expect(indicator).to_have_attribute("data-status", "idle")
    page.get_by_role("slider", name="Place").press("ArrowRight")
    expect(indicator).to_have_attribute("data-status", "busy")
    (lab.folder / "go").touch()
    expect(indicator).to_have_attribute("data-status", "idle")
