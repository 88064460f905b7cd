"""Lesson 13 in real JupyterLab, used in the ways that could save or show the wrong data."""

import re

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

import lecture_lib as ll
from tools.lab import NOTEBOOK, command, stop_kernel

expect.set_options(timeout=60_000)
LESSON = "13_your_own_data.ipynb"
NAMES = ["<b>", "$x_1$", "=1+1"]
ROWS = [
    f"$r_{i}$ <i>,{a:.3f},{b:.3f},{a + b:.3f}"
    for i, (a, b) in enumerate(np.random.default_rng(0).normal(size=(20, 2)))
]
TABLE = "\n".join([",".join(["name", *NAMES]), *ROWS])


@pytest.fixture
def page(lab_page):
    return lab_page


def cell_with(page, code):
    """Go to a cell, which JupyterLab may not draw until it is in view."""
    page.evaluate(
        f"""code => {{
            const notebook = {NOTEBOOK}.content;
            return notebook.scrollToItem(notebook.widgets.findIndex(
                cell => cell.model.type === 'code' && cell.model.sharedModel.source.includes(code)
            ), 'start');
        }}""",
        code,
    )
    return page.locator(".jp-CodeCell", has_text=code).locator(".jp-OutputArea")


def choose(page, file):
    with page.expect_file_chooser() as dialog:
        cell_with(page, "upload_box()").locator(".widget-upload").click()
    dialog.value.set_files(file)


def upload(page, text, name="mine.csv"):
    choose(page, {"name": name, "mimeType": "text/csv", "buffer": text.encode()})


def paste(page, path):
    field = cell_with(page, "upload_box()").get_by_label("or path")
    field.fill(str(path))
    field.press("Enter")


def says(page, text):
    expect(cell_with(page, "upload_box()").locator(".ll-upload")).to_contain_text(text)


def run_all(page):
    """Returns the text of every output, errors included."""
    command(page, "notebook:run-all-cells")
    page.wait_for_function(f"{NOTEBOOK}.sessionContext.session.kernel.status === 'idle'")
    return page.evaluate(
        f"""[...{NOTEBOOK}.content.model.cells].flatMap(cell => cell.outputs?.toJSON() ?? []).map(
            out => [out.name ?? '', out.ename ?? '', out.text ?? out.data?.['text/plain']].join(' ')
        ).join('\\n')"""
    )


def save(page, folder):
    panel = cell_with(page, "save_button")
    panel.get_by_role("button", name="Save").click()
    expect(panel).to_contain_text(re.compile(f"Saved .*{folder}"))


def written(lab):
    return {p.relative_to(lab.folder).as_posix() for p in lab.folder.glob("*-map*/*")}


def test_a_file_past_the_limit_of_one_message_arrives(page, lab, tmp_path):
    lab.open(page, LESSON)
    run_all(page)
    path = tmp_path / "large.csv"
    np.savetxt(path, np.random.default_rng(0).normal(size=(60_000, 20)), delimiter=",")
    assert path.stat().st_size > 30e6
    choose(page, path)
    says(page, "60,000 samples")
    expect(page.locator(".ll-sending")).to_be_empty()
    with path.open("wb") as file:
        file.truncate(251_000_000)
    choose(page, path)
    says(page, "over 250 MB")
    assert "UnusableFile" in run_all(page)
    upload(page, "")
    says(page, "is empty")


def test_every_result_is_of_the_file_that_the_box_describes(page, lab):
    lab.open(page, LESSON)
    run_all(page)

    # A good file is mapped, with its names as typed, and is saved under its own name.
    plants = lab.folder / "plants.csv"
    plants.write_text(TABLE, encoding="utf-8")
    paste(page, f'"{plants}"')
    says(page, ", ".join(NAMES))
    assert "plants.csv: 20 samples; 3 features; standardised." in run_all(page)
    expect(cell_with(page, "figures.corner").locator("th")).to_have_text(["row", *NAMES])
    expect(cell_with(page, "pca.rebuild").locator(".ll-screen p")).to_contain_text("<i>")
    assert not written(lab)
    save(page, "plants-map")
    save(page, "plants-map-2")
    assert plants.read_text(encoding="utf-8") == TABLE
    saved = written(lab)
    assert len(saved) == 10

    # A bad file stops every run, and the last file's map can be neither seen nor saved.
    upload(page, TABLE + "\nlast,1.5,2.o,3.5", "bad.csv")
    says(page, "'2.o'")
    expect(cell_with(page, "save_button").get_by_role("button", name="Save")).to_be_disabled()
    for _ in range(2):
        outputs = run_all(page)
        assert outputs.rstrip().endswith("UnusableFile") and "plants" not in outputs
    expect(cell_with(page, "box.data()")).to_contain_text("The file was refused")
    expect(cell_with(page, "box.data()")).not_to_contain_text("Traceback")

    # The column is moved on screen. The upload has replaced the path.
    box = cell_with(page, "upload_box()")
    expect(box.get_by_label("or path")).to_have_value("")
    box.locator("select[multiple]").first.select_option(label="$x_1$")
    box.get_by_role("button", name="Move to labels").click()
    says(page, "Labels, not features: $x_1$")
    box.get_by_label("colour by").select_option(label="$x_1$")
    expect(page.locator(".jp-OutputArea mjx-container")).to_have_count(0)
    assert "coloured by $x_1$. bad.csv: 21 samples" in run_all(page)

    # That colour does not outlive its file. Names in Chinese raise no warning.
    upload(page, TABLE.replace("<i>", "植物").replace("$x_1$", "高さ"), "植物.csv")
    says(page, "高さ")
    outputs = run_all(page)
    assert "all 20 rows. 植物.csv: 20 samples" in outputs and "stderr" not in outputs
    save(page, "植物-map")
    coordinates = ll.read_table(lab.folder / "植物-map" / "植物-coordinates.csv")
    assert coordinates.row_names[0] == "$r_0$ 植物"
    assert {name.partition("-")[0] for name in written(lab) - saved} == {"植物"}

    # A Windows path is not Python, so it needs no escapes.
    paste(page, r"C:\Users\me\plants.csv")
    says(page, re.compile(r"There is no file .*C:\\Users\\me\\plants.csv"))

    # Distances on a second sheet are read as distances.
    roads = ll.datasets.us_cities()
    with pd.ExcelWriter(lab.folder / "roads.xlsx") as book:
        pd.DataFrame(np.random.default_rng(0).random((9, 3))).to_excel(book, sheet_name="other")
        pd.DataFrame(roads.matrix, roads.names, roads.names).to_excel(book, sheet_name="km")
    paste(page, "roads.xlsx")
    says(page, "9 samples")
    box.get_by_label("sheet").select_option(label="km")
    says(page, "as a square")
    assert re.search("roads.xlsx: 10 samples; sheet km; distances. [Cc]lassical MDS", run_all(page))

    # After a restart the wines run, under their own name, and nothing is saved.
    saved = written(lab)
    command(page, "docmanager:save")
    page.evaluate(f"{NOTEBOOK}.sessionContext.restartKernel()")
    outputs = run_all(page)
    assert "wine: 178 samples" in outputs and "roads" not in outputs
    assert written(lab) == saved

    command(page, "docmanager:save")
    stop_kernel(page)
    lab.open(page, LESSON, reload=True)
    box = cell_with(page, "upload_box()")
    expect(box.locator(".jp-RenderedImage img")).to_be_visible()
    expect(box.locator(".jupyter-widgets:visible")).to_have_count(0)
