"""The export command, on the shipped lessons and on an instructor's own."""

import re
from pathlib import Path

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from PIL import Image

from lecture_lib.course import edition
from lecture_lib.course.cli import main
from lecture_lib.course.export import outputs
from lecture_lib.course.lessons import shipped_lessons
from lecture_lib.course.running import WIDGET_TYPE, read_lesson

FIGURES = Path(__file__).parents[2] / "figures"
(PCA,) = (path for path in shipped_lessons() if path.stem == "04_pca")

PROBLEM = "**Problem 1.** Sum $2+2$.\n\n<details><summary>Worked answer</summary> SECRET </details>"


@pytest.fixture
def mine(tmp_path):
    (tmp_path / "mine").mkdir()
    return tmp_path / "mine"


def export(kind, source, *options):
    main(["export", kind, str(source.parent / kind), "--from", str(source), *options])
    return source.parent / kind


def save(path, *cells):
    nbformat.write(new_notebook(cells=list(cells)), path)


def figure_cell(source, name):
    return new_code_cell(source, metadata={"tags": [f"figure:{name}"]})


def tagged(tag, source):
    return new_markdown_cell(source, metadata={"tags": [tag]})


def typed(kind, source):
    return new_markdown_cell(source, metadata={"slideshow": {"slide_type": kind}})


def page(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


def snapshot(folder):
    files = (path for path in folder.rglob("[!.]*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def test_the_figures_folder_is_in_step_with_the_lessons(tmp_path, capsys):
    main(["export", "figures", str(tmp_path / "figures")])
    fresh, committed = snapshot(tmp_path / "figures"), snapshot(FIGURES)
    for files in fresh, committed:  # A clone may have given its text other line ends.
        for name in (name for name in files if not name.endswith(".png")):
            files[name] = files[name].replace(b"\r\n", b"\n")
    stale = [name for name in fresh | committed if fresh.get(name) != committed.get(name)]
    assert stale == [], "Run: .uv/bin/uv run lecture-lib export figures figures"
    assert b"CC BY-SA 3.0" in fresh["assets/licences/LICENSE.md"]
    for name in (name for name in fresh if name.endswith(".png")):
        assert name.encode() in fresh["index.html"] and name.encode() in fresh["README.md"]
        with Image.open(FIGURES / name) as picture:
            assert max(picture.width / 1280, picture.height / 720) > 0.9, f"{name} is too small"
    assert re.findall(".*left out.*", capsys.readouterr().out) == []


def test_edited_prose_is_exported_without_a_run_or_stale_outputs(mine, monkeypatch):
    monkeypatch.setattr(outputs, "run_lesson", lambda *args, **options: pytest.fail("It ran."))
    lesson = read_lesson(PCA)
    lesson.cells[0].source = "# My own title"
    lesson.cells.append(new_code_cell(""))
    for cell in lesson.cells[:-1]:
        if cell.cell_type == "code":
            cell.outputs = [new_output("stream", text="an old result")]
    nbformat.write(lesson, mine / PCA.name)
    before = snapshot(mine)

    exported = page(export("site", mine, "--stills") / "04_pca.html")
    assert exported.title.text == "My own title" and "an old result" not in exported.text
    # Every PNG file starts with these characters, in base64.
    assert len(exported.select("img")) == PCA.read_text(encoding="utf-8").count("iVBORw0KGgo") > 0
    assert snapshot(mine) == before


def test_changed_code_is_run_and_every_kind_of_picture_comes_out(mine, tmp_path):
    (mine / "number.txt").write_bytes(b"21")
    stale = new_code_cell("print(2 * int(open('number.txt').read()))")
    stale.outputs = [
        new_output("stream", text="an old result"),
        new_output("display_data", data={WIDGET_TYPE: {"model_id": "gone"}}),
    ]
    save(
        mine / PCA.name,
        stale,
        figure_cell("import matplotlib.pyplot as plt\nplt.plot([1, 2]);", "a-line"),
        figure_cell("from lecture_lib.explorers import pca\npca.turn_the_line()", "explorer"),
    )
    deck = page(export("slides", mine, "--stills") / "04_pca.html")
    assert deck.select_one(".output_stdout").text.strip() == "42"
    assert len(deck.select(".ll-slide img")) == 2 and "widget-view" not in str(deck)
    pictures = sorted((export("figures", mine) / "04_pca").iterdir())
    assert [path.name for path in pictures] == ["a-line.png", "explorer.png"]
    with Image.open(pictures[0]) as picture:
        assert picture.width > 1000


def test_extra_notebooks_are_linked_and_their_names_stay_text(mine):
    Image.new("RGB", (4, 4)).save(mine / "photo.png")
    links = "[on](été%20%232.ipynb#Two) [gone](data.csv) [out](https://example.org/a.ipynb)"
    save(mine / "a.ipynb", new_markdown_cell(f"# `<b>` & co\n\n{links} ![A photo](photo.png)"))
    save(mine / "été #2.ipynb", new_markdown_cell("## One"), new_markdown_cell("## Two"))
    (mine / "._a.ipynb").write_bytes(b"\0")
    site = export("site", mine)
    first, second = page(site / "a.html"), "%C3%A9t%C3%A9%20%232.html"
    targets = [link["href"] for link in first.select("main a, a[rel=next]")]
    assert targets == [f"{second}#Two", "https://example.org/a.ipynb", second]
    assert first.img["src"].startswith("data:image/png")
    assert "<b>` & co" in page(site / "index.html").select_one(".lessons a").text
    assert len(page(export("slides", mine) / "été #2.html").select("section")) == 2


@pytest.mark.parametrize(
    "kind, cell, problem",
    [
        ("site", new_code_cell("undefined"), "NameError"),
        ("slides", new_code_cell("import os; os._exit(1)"), "Python died"),
        ("site", new_markdown_cell("![A](attachment:a.png)"), "a.png is lost"),
        ("figures", figure_cell("", "../up"), "cannot name a file"),
        ("site", new_markdown_cell('<img src="attachment:b.png">'), "b.png is lost"),
        ("problems", tagged("problem", "Sum. <details> 4"), "do not pair up"),
        ("problems", tagged("problem", "Sum. 4 </details> <details>"), "do not pair up"),
        ("problems", new_code_cell("1", metadata={"tags": ["problem"]}), "only Markdown"),
    ],
)
def test_a_broken_lesson_is_named_and_the_last_export_stays(mine, kind, cell, problem):
    (mine / PCA.name).write_bytes(PCA.read_bytes())
    save(mine / "98_sums.ipynb", tagged("problem", PROBLEM))
    before = snapshot(export(kind, mine, "--stills"))
    save(mine / "99_mine.ipynb", new_markdown_cell("# Mine"), cell)
    with pytest.raises(SystemExit, match=rf"99_mine.ipynb, cell 2 .*{re.escape(problem)}"):
        export(kind, mine, "--stills")
    assert snapshot(mine.parent / kind) == before


@pytest.mark.parametrize("text", ["", "[]", '{"cells": [', '{"nbformat": 4, "cells": 3}'])
def test_an_unreadable_notebook_is_named(mine, text):
    (mine / "bad.ipynb").write_text(text, encoding="utf-8")
    with pytest.raises(SystemExit, match="bad.ipynb: not a readable notebook"):
        export("site", mine)


def test_other_mistakes_get_a_message(mine):
    with pytest.raises(SystemExit, match="no notebooks in .*mine"):
        export("site", mine)
    save(mine / "mine.ipynb", new_markdown_cell("![A photo](gone.png)"))
    with pytest.raises(SystemExit, match="mine.ipynb shows gone.png"):
        export("site", mine)
    save(mine / "index.ipynb", new_markdown_cell("# Mine"))
    with pytest.raises(SystemExit, match="index.ipynb would replace"):
        export("site", mine)
    with pytest.raises(SystemExit, match="No cell has a tag"):
        export("figures", mine)
    with pytest.raises(SystemExit, match="No cell has the tag problem"):
        export("problems", mine)
    (mine.parent / "slides").touch()
    with pytest.raises(SystemExit, match="slides is a file"):
        export("slides", mine)


def test_a_skipped_slide_takes_its_notes_with_it(mine):
    cells = [
        ("skip", "# Dropped title"), ("notes", "lost"),
        ("slide", "## One"), ("notes", "first"), ("skip", "### Exercise"), ("notes", "second"),
        ("skip", "## Dropped"), ("skip", "its figure"), ("notes", "lost"), ("notes", "lost"),
        ("slide", "## Two"), ("skip", "an aside"), ("notes", "third"),
    ]  # fmt: skip
    save(mine / "a.ipynb", *(typed(*cell) for cell in cells))
    slides = page(export("slides", mine) / "a.html").select("section")
    words = [slide.text.split() for slide in slides]
    assert words == [["One", "first", "second"], ["Two", "third"]]


def test_what_is_left_out_is_named(mine, capsys):
    code = "import ipywidgets, IPython.display as d\ndisplay(ipywidgets.Text(), d.Javascript('1'))"
    save(mine / "a.ipynb", new_markdown_cell("# A\n[data](data.csv)"), new_code_cell(code))
    save(mine / "Untitled.ipynb", new_code_cell(""))
    save(mine / "glossary.ipynb", new_markdown_cell("# Terms"), tagged("formulas", "$x$"))
    save(mine / "prose.ipynb", typed("skip", "# Prose"))
    assert {path.stem for path in export("slides", mine).glob("*.html")} == {"index", "a"}
    said = capsys.readouterr().out
    for name in ["Untitled", "glossary.ipynb: no deck", "data.csv", "a widget", "javascript"]:
        assert name in said
    (mine / "a.ipynb").unlink()
    pages = {path.stem for path in export("site", mine).glob("*.html")}
    assert pages == {"index", "glossary", "prose"}


def test_the_shipped_lessons_never_replace_your_own_unasked(mine, tmp_path, monkeypatch):
    save(mine / PCA.name, tagged("figure:mine", "# Mine"))
    slides = export("slides", mine)
    before = snapshot(slides)
    attempts = [(mine, "new"), (tmp_path, "mine/new"), (tmp_path, "slides"), (slides, ".")]
    for place, folder in attempts:
        monkeypatch.chdir(place)
        with pytest.raises(SystemExit, match="Say which to export"):
            main(["export", "slides", folder])
    assert snapshot(slides) == before and not (mine / "new").exists()


def test_an_export_of_unknown_origin_is_not_replaced_unasked(mine, tmp_path, monkeypatch):
    save(mine / "own.ipynb", new_markdown_cell("# My own"))
    folder = export("slides", mine)
    (folder / ".lecture-lib-origin").unlink()  # as 0.1.0 left it
    before = snapshot(folder)
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SystemExit, match="does not record which lessons"):
        main(["export", "slides", str(folder)])
    assert snapshot(folder) == before
    assert export("slides", mine) == folder and (folder / ".lecture-lib-origin").exists()


def test_an_untouched_copy_needs_no_from(mine, monkeypatch):
    for path in shipped_lessons():
        (mine / path.name).write_bytes(path.read_bytes())
    save(mine / "Untitled.ipynb")
    monkeypatch.chdir(mine)
    main(["export", "figures", "out"])
    assert (mine / "out" / "index.html").is_file()


@pytest.mark.parametrize(
    "source",
    [
        PROBLEM,
        "Sum $2+2$. <details><summary>Worked answer</summary> So\n\nSECRET\n\n</details>",
        "Sum $2+2$.\n<DETAILS open><summary>A</summary><details>b</details> SECRET</DETAILS>",
        "(a) Guess.\n\n<details>SECRET</details>\n\n(b) Sum $2+2$.\n\n<details>SECRET</details>",
        "Sum $2+2$. <!-- SECRET -->\n\n<details>\n\n![SECRET](attachment:a.png)\n\n</details>",
    ],
)
def test_answers_are_in_the_key_and_nowhere_among_the_sheets(mine, source):
    problem = tagged("problem", source)
    problem.attachments = {"a.png": {"image/png": "SECRET"}}
    save(mine / "a.ipynb", new_markdown_cell("# A"), new_code_cell("never_run"), problem)
    save(mine / "b.ipynb", new_markdown_cell("# No problems"))
    folder = export("problems", mine)
    links = [link["href"] for link in page(folder / "index.html").select("a")]
    assert links == ["sheets/a.html", "key/a.html"]
    sheet, key = (page(folder / link) for link in links)
    assert "Sum $2+2$." in sheet.text and "Sum $2+2$." in key.text
    assert "SECRET" in str(key.select("details[open]")) and not sheet.select("details")
    assert not any(b"SECRET" in file for file in snapshot(folder / "sheets").values())


@pytest.mark.parametrize(
    "formula",
    [
        "$|x|$", "$a*b*c$", "$a_1 + b_1$", "$a<b$ and $b>c$", r"$\{x\}$", r"\$5 or \$6",
        r"\begin{pmatrix} 1 & 2 \\ 3 & 4 \end{pmatrix}", r"$$\|x\|$$", "$[a](b)$",
    ],
)  # fmt: skip
def test_a_formula_reaches_the_page_as_typed_wherever_it_stands(mine, formula):
    places = ["| a | b |\n|-|-|\n| X | c |", "- X", "## X", "<details><summary>X</summary>"]
    cells = [new_markdown_cell(place.replace("X", formula)) for place in [*places, "`X`"]]
    save(mine / "a.ipynb", *cells)
    body = page(export("site", mine) / "a.html").main
    shown = [body.select_one(tag).text for tag in ("td", "li", "h2", "summary", "code")]
    assert shown == [formula] * 5


def test_a_lesson_of_an_earlier_edition_keeps_its_figures_until_its_code_is_edited(mine):
    picture = '<img alt="A dot" src="data:image/png;base64,AAAA">'
    cell = figure_cell("a_helper_that_is_gone()", "dot")
    cell.execution_count = 1
    cell.outputs = [new_output("display_data", data={"text/html": picture})]
    lesson = new_notebook(cells=[cell])
    edition.record(lesson)
    nbformat.write(lesson, mine / PCA.name)
    assert page(export("slides", mine) / "04_pca.html").img["alt"] == "A dot"
    assert (export("figures", mine) / "04_pca" / "dot.png").read_bytes() == bytes(3)
    cell.source += " + 1"
    nbformat.write(lesson, mine / PCA.name)
    with pytest.raises(SystemExit, match="lecture-lib update` on its folder"):
        export("slides", mine)
