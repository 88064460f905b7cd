"""Each kind of control at the keyboard, in the notebook and on a slide."""

import nbformat
import pytest
from playwright.sync_api import expect

from tools.lab import NOTEBOOK, close_notebooks, command, write_notebook

expect.set_options(timeout=60_000)
EXPLORER = """
from lecture_lib.explorers import Explorer, menu, slider, steps, switch
from lecture_lib.plots import panels
figure, (ax,) = panels(height=2)
ax.set_xlim(0, 10)
Explorer(figure, lambda **values: " ".join(f"{k}={v};" for k, v in values.items()), alt="Axes",
    play="x", on_click=lambda ax, x, y: {"x": round(x)},
    x=slider("Place", 0, 100, 0), k=steps("Count", [3, 5, 8, 12, 20], 5),
    city=menu("City", ["Athens", "Bern", "Dover", "Dublin"]), on=switch("Lit"))"""
TURNTABLE = """
import lecture_lib as ll
from lecture_lib.explorers.kit import Turntable
Turntable(ll.datasets.swiss_roll(50).X, alt="A roll")"""
CELLS = [
    ("slide", "## Explorer"),
    (None, EXPLORER),
    ("slide", "## Turntable"),
    (None, TURNTABLE),
    ("slide", "## Upload"),
    (None, "from lecture_lib.explorers.own_data import upload_box\nupload_box()"),
    ("slide", "## Question\n\n<details><summary>Answer</summary>\n\nForty-two\n\n</details>"),
]
EDITING_KEYS = "b x m a d d z 1 y Shift+M Control+Shift+ArrowUp Control+Shift+Minus Alt+Enter"
CONTENTS = f"""() => {NOTEBOOK}.content.widgets.map(cell =>
    [cell.model.type, cell.model.sharedModel.getSource(), cell.rendered ?? null])"""
ACTIVE = f"{NOTEBOOK}.content.activeCellIndex"


@pytest.fixture(scope="module", params=["notebook", "slide"])
def place(request, lab, lab_tab):
    """A page on which the cells have run, and a function that brings one into view."""
    page, name = lab_tab, f"{request.param}.ipynb"
    write_notebook(lab.folder / name, *CELLS)
    lab.open(page, name)
    page.set_default_timeout(30_000)
    command(page, "notebook:run-all-cells")
    if request.param == "slide":
        command(page, "deck:start")
        expect(page.locator(".ll-slide")).to_be_visible()

    def go_to(index):
        page.evaluate(f"{ACTIVE} = {index}")
        cell = page.locator(".jp-Notebook .jp-Cell").nth(index)
        cell.scroll_into_view_if_needed()
        return cell

    yield page, go_to, lab.folder / name
    command(page, "deck:stop")
    close_notebooks(page)


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)


def test_a_slider_takes_arrows_after_a_drag(place):
    page, go_to, _ = place
    cell = go_to(1)
    handle = cell.get_by_role("slider", name="Place")
    handle.drag_to(cell.locator(".widget-readout").first)
    expect(cell.locator(".ll-screen p")).to_contain_text("x=100;")
    press(page, "ArrowLeft ArrowDown")
    expect(cell.locator(".ll-screen p")).to_contain_text("x=98;")


def test_a_stepped_slider_takes_arrows_and_typed_numbers(place):
    page, go_to, _ = place
    cell = go_to(1)
    readout, box = cell.locator(".ll-screen p"), cell.locator(".ll-steps .widget-readout")
    cell.get_by_role("slider", name="Count").press("ArrowRight")
    expect(readout).to_contain_text("k=8;")
    for typed, k in [("12", 12), ("19", 20), ("many", 20), ("3", 3)]:
        box.click()
        press(page, "Control+a")
        page.keyboard.type(typed + "\n")
        expect(readout).to_contain_text(f"k={k};")
        expect(box).to_have_text(str(k))


def test_a_menu_a_switch_play_and_the_picture_answer(place):
    page, go_to, _ = place
    cell = go_to(1)
    readout = cell.locator(".ll-screen p")
    cell.get_by_role("slider", name="Count").focus()
    press(page, "Tab Tab ArrowDown")
    expect(readout).to_contain_text("city=Bern;")
    press(page, "d d")
    expect(readout).to_contain_text("city=Dublin;")
    press(page, "Tab Space")
    expect(readout).to_contain_text("on=True;")
    cell.locator(".ll-screen img").click()
    expect(readout).to_contain_text("x=5;")
    cell.locator(".widget-play button").first.press("Space")
    expect(readout).not_to_contain_text("x=5;")
    press(page, "Enter")
    expect(cell.locator(".widget-play .fa-play")).to_be_visible()


def test_the_turntable_turns_and_the_chooser_opens(place):
    page, go_to, _ = place
    canvas = go_to(3).locator("canvas")
    before = canvas.evaluate("canvas => canvas.toDataURL()")
    canvas.click()
    press(page, "ArrowRight ArrowDown")
    assert canvas.evaluate("canvas => canvas.toDataURL()") != before
    assert page.evaluate(ACTIVE) == 3
    with page.expect_file_chooser():
        go_to(5).get_by_role("button", name="Upload").press("Enter")


def test_a_folded_answer_opens_by_key_and_survives_quick_clicks(place):
    page, go_to, _ = place
    cell = go_to(6)
    summary, answer = cell.locator("summary"), cell.locator("details p")
    summary.press("Enter")
    expect(answer).to_be_visible()
    press(page, "Space")
    expect(answer).to_be_hidden()
    summary.click(click_count=3)
    expect(answer).to_be_visible()


@pytest.mark.parametrize(
    ("index", "selector"),
    [
        (1, ".noUi-handle"),
        (1, ".ll-steps .noUi-handle"),
        (1, "select"),
        (1, "[type=checkbox]"),
        (1, ".widget-play button"),
        (1, ".ll-screen img"),
        (3, "canvas"),
        (5, ".widget-upload"),
        (6, "summary"),
    ],
)
def test_no_key_edits_and_saving_works(place, index, selector):
    page, go_to, path = place
    before = page.evaluate(CONTENTS)
    go_to(index).locator(selector).first.focus()
    press(page, EDITING_KEYS)
    page.evaluate(f"mark => {NOTEBOOK}.model.setMetadata('mark', mark)", selector)
    press(page, "Control+s")
    page.wait_for_function(f"!{NOTEBOOK}.model.dirty")
    assert page.evaluate(CONTENTS) == before
    assert nbformat.read(path, as_version=4).metadata.mark == selector


def test_shift_enter_runs_the_cell_and_moves_on(place):
    page, go_to, _ = place
    cell = go_to(1)
    cell.get_by_role("slider", name="Place").press("ArrowRight")
    press(page, "Shift+Enter")
    page.wait_for_function(f"{ACTIVE} === 2")
    expect(cell.locator(".ll-screen p")).to_have_text("x=0; k=5; city=Athens; on=False;")
