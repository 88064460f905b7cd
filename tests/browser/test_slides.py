"""The lessons presented in real JupyterLab. SLIDE_SHOTS names a folder for screenshots."""

import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

from lecture_lib.course.lessons import shipped_lessons
from lecture_lib.course.running import read_lesson
from tools.lab import NOTEBOOK, command, write_notebook

expect.set_options(timeout=60_000)
LECTURES = [path for path in shipped_lessons() if path.match("[01]*") and not path.match("13*")]
FAULTS = Path(__file__).with_name("overflow.js").read_text(encoding="utf-8")
DRAWN = """number => document.querySelector('.ll-slide').dataset.page === number &&
    [...document.querySelectorAll('.ll-slide .jp-deck-mod-onscreen')].every(cell =>
    (cell.matches('.jp-CodeCell') || cell.querySelector('.jp-RenderedMarkdown > *'))
    && !cell.innerText.includes('$')
    && (!cell.querySelector('.ll-still') || cell.querySelector('.ll-screen img, canvas'))
    && [...cell.querySelectorAll('img')].every(image => image.complete))"""
NEXT_FRAMES = """async () => {
    await document.fonts.ready;
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
}"""
SHOWING = f"""() => {NOTEBOOK}.content.widgets.flatMap((cell, index) =>
    cell.node.checkVisibility() ? [index] : [])"""
INSPECT = f"""async () => {{
    await ({NEXT_FRAMES})();
    const slide = document.querySelector('.ll-slide');
    const unwanted = [...slide.querySelectorAll('.jp-Editor, .ll-still')].filter(
        part => part.checkVisibility({{visibilityProperty: true}}) && part.offsetHeight);
    return [({SHOWING})(), unwanted.length, ({FAULTS})(slide)];
}}"""
SLIDER = """from lecture_lib.explorers import Explorer, slider
from lecture_lib.plots import panels
Explorer(panels()[0], lambda x: f"x is {x}", alt="Axes", x=slider("Place", 0, 10, 5))"""
STORED = f"""() => {NOTEBOOK}.model.toJSON().cells.map(cell => [cell.source, cell.metadata])"""


@pytest.fixture
def page(lab_page):
    return lab_page


def slides_of(path):
    """The numbers of the cells that belong on each slide."""
    slides = []
    for index, cell in enumerate(read_lesson(path).cells):
        kind = cell.metadata.get("slideshow", {}).get("slide_type")
        if kind == "slide":
            slides.append([])
        if kind not in ("notes", "skip"):
            slides[-1].append(index)
    return slides


def present(page, lab, name):
    lab.open(page, name)
    command(page, "notebook:run-all-cells")
    page.locator("[data-command='deck:toggle']:visible").first.click()
    expect(page.locator(".jp-Deck .ll-slide")).to_be_visible()
    return page.locator(".ll-slide")


def faults_by_slide(page, lab, name):
    faults, slides = {}, slides_of(lab.folder / name)
    present(page, lab, name)
    for number, cells in enumerate(slides, start=1):
        page.wait_for_function(DRAWN, arg=f"{number} / {len(slides)}")
        showing, code_or_stills, found = page.evaluate(INSPECT)
        if folder := os.environ.get("SLIDE_SHOTS"):
            page.screenshot(path=Path(folder, f"{Path(name).stem}-{number:02}.png"))
        assert (showing, code_or_stills) == (cells, 0)
        if found:
            faults[number] = found
        page.keyboard.press("ArrowRight")
    return faults


@pytest.mark.parametrize("path", LECTURES, ids=lambda path: path.stem)
def test_every_slide_fits_with_its_explorer_live(page, lab, path):
    assert faults_by_slide(page, lab, path.name) == {}


def test_a_crowded_slide_is_noticed(page, lab):
    write_notebook(
        lab.folder / "crowded.ipynb",
        ("slide", "## Fits\n\n$$x^2$$"),
        ("slide", "## Too long\n\n" + "- a point\n" * 14),
        ("slide", "## Too wide"),
        (None, "print('wide ' * 40)"),
        ("slide", "## Squeezed\n\n" + "- a point\n" * 5),
        (None, "from lecture_lib.plots import *\nPicture(panels()[0], 'Axes')"),
    )
    faults = faults_by_slide(page, lab, "crowded.ipynb")
    assert {number: found[0].split()[0] for number, found in faults.items()} == {
        2: "overflows:",
        3: "overflows:",
        4: "picture",
    }


def test_keys_move_the_slider_or_the_slide_but_never_both(page, lab):
    write_notebook(
        lab.folder / "keys.ipynb",
        ("slide", "# Keys"),
        ("slide", "## A slider"),
        ("notes", "### Not for the room"),
        (None, SLIDER),
        ("slide", "## The end"),
        ("skip", "1 + 1"),
    )
    slide = present(page, lab, "keys.ipynb")

    def press(keys, number):
        for key in keys.split():
            page.keyboard.press(key)
        expect(slide).to_have_attribute("data-page", f"{number} / 3")

    press("Space ArrowDown ArrowRight", 3)
    press("Home d d b PageDown", 2)
    readout = slide.locator(".ll-screen p")
    before = readout.inner_text()
    slide.get_by_role("slider").click()
    press("ArrowRight ArrowRight ArrowUp", 2)
    expect(readout).not_to_have_text(before)
    press("PageDown", 3)
    press("ArrowLeft", 2)
    slide.get_by_role("slider").click()
    press("Escape Shift+Space", 1)
    page.get_by_role("button", name="Next slide").click()
    command(page, "notebook:run-cell-and-select-next")  # which is the speaker's note
    press("", 2)
    assert page.evaluate(SHOWING) == [1, 3]
    page.set_viewport_size({"width": 1024, "height": 768})
    page.evaluate(NEXT_FRAMES)
    assert slide.bounding_box()["width"] == pytest.approx(1024)
    menu = "document.elementFromPoint(60, 12).closest('.lm-MenuBar, .jp-Toolbar')"
    assert page.evaluate(menu) is None, "a click above the slide would reach an unseen menu"

    page.keyboard.press("Escape")
    expect(slide).to_have_count(0)
    expect(page.get_by_role("heading", name="Not for the room")).to_be_visible()
    assert page.evaluate(f"{NOTEBOOK}.content.widgets.length") == 6


def test_a_show_unfolds_what_it_needs_and_edits_nothing(page, lab):
    write_notebook(
        lab.folder / "folded.ipynb",
        ("slide", "## Folded"),
        (None, SLIDER),
        ("slide", "## Half edited"),
        *[("slide", f"## Part {number}") for number in range(3, 10)],
    )
    lab.open(page, "folded.ipynb")
    command(page, "notebook:run-all-cells")
    page.evaluate(f"{NOTEBOOK}.content.widgets[0].headingCollapsed = true")
    page.get_by_role("heading", name="Half edited").dblclick()
    before = page.evaluate(STORED)
    command(page, "deck:start")
    slide = page.locator(".ll-slide")
    slide.get_by_role("heading", name="Half edited").dblclick()
    slide.get_by_role("heading", name="Half edited").click(button="right")
    for key in ["Enter", "x", "Backspace", "Control+Shift+ArrowUp", "Alt+Enter", "Control+Shift+C"]:
        page.keyboard.press(key)
    expect(slide.get_by_role("heading", name="Half edited")).to_be_visible()
    expect(page.locator(".lm-Menu:visible, .jp-ModalCommandPalette:visible")).to_have_count(0)
    page.get_by_role("button", name="Previous slide").click()
    expect(slide.locator(".ll-screen img")).to_be_visible()

    page.keyboard.press("o")
    expect(page.locator(".ll-overview button")).to_have_count(9)
    for key in ["ArrowRight", "ArrowRight", "Enter"]:
        page.keyboard.press(key)
    expect(slide).to_have_attribute("data-page", "3 / 9")
    page.get_by_role("button", name="All slides").click()
    page.get_by_role("button", name="Part 9").click()
    expect(slide).to_have_attribute("data-page", "9 / 9")
    for key in ["Shift+Enter", "o", "Escape"]:
        page.keyboard.press(key)
    expect(slide).to_have_attribute("data-page", "9 / 9")
    page.get_by_role("button", name="Leave the show").click()
    expect(slide).to_have_count(0)
    assert page.evaluate(STORED) == before
    expect(page.locator(".ll-screen img")).to_be_hidden()
