"""The exported slides and site, opened from disk with no network."""

import re
from pathlib import Path

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_markdown_cell, new_notebook
from PIL import Image
from playwright.sync_api import expect

from lecture_lib.course.cli import main
from lecture_lib.course.export import export
from lecture_lib.course.lessons import shipped_lessons
from lecture_lib.course.running import read_lesson

expect.set_options(timeout=60_000)
FAULTS = Path(__file__).with_name("overflow.js").read_text(encoding="utf-8")
EVERY_SLIDE = f"""() => Object.fromEntries(Reveal.getSlides().flatMap((section, index) => {{
    Reveal.slide(index);
    const faults = ({FAULTS})(section.querySelector('.ll-slide'));
    return faults.length ? [[index + 1, faults]] : [];
}}))"""
TYPESET = "MathJax.startup.promise.then(() => null)"
UNTYPESET = """() => [...document.querySelectorAll('.rendered_html')].flatMap(part => {
    const copy = part.cloneNode(true);
    copy.querySelectorAll('mjx-container, code, pre, .tex2jax_ignore').forEach(e => e.remove());
    const failed = part.querySelectorAll('merror, mtext[mathcolor="red"]');
    const dollars = copy.textContent.match(/.{0,20}(\\$|\\\\begin).{0,20}/g) ?? [];
    return [...dollars, ...[...failed].map(formula => formula.outerHTML)];
})"""


def cell(kind, source, *tags):
    metadata = {"slideshow": {"slide_type": kind}, "tags": list(tags)}
    return new_markdown_cell(source, metadata=metadata)


def fold(summary, text):
    return f"<details><summary>{summary}</summary> {text} </details>\n"


def bullets(count):
    return "\n".join(f"- Point {number}" for number in range(1, count + 1))


def formulas(count):
    entry = r"**Variance.** The mean squared distance. $$s^2 = \frac1{n-1} \sum_i (x_i - m)^2$$"
    return "## Formulas\n\n" + "\n\n".join([entry] * count) + "\n\n$$" + "x + " * 40 + "y$$"


MATHS = r"""## Maths in $\R$
\begin{aligned} a &= b \\ c &< d \end{aligned}

\begin{pmatrix} 1 & 2 \\ 3 & 4 \end{pmatrix}

| Size | Of |
|---|---|
| $|x|$ | \\(\R\\) |"""
QUESTION = "Which is least?\n\n" + fold("$a<b$", "No: $b>c$.") + fold("$|x|$", "Yes.")
OWN = {
    "talk": [
        cell("skip", r"$\newcommand{\R}{\mathbb{R}}$"),
        cell("slide", MATHS),
        cell("notes", "Ask about $x^2$.\n\n" + fold("Answer", "It is positive.")),
        cell("slide", '## Logo\n<img width="120" alt="A logo" src="logo.png">'),
        cell("slide", "## Crowded\n" + bullets(13)),
        cell("slide", "## Wide\n```\n" + "wide " * 40 + "end\n```"),
        cell("slide", "## Long\n" + bullets(40)),
        cell("skip", QUESTION, "question"),
        cell("skip", "**Problem 1.** In $\\R$.\n" + fold("Worked answer", "$y$"), "problem"),
    ],
    "glossary": [
        cell("skip", "# Terms"),
        cell("skip", formulas(8), "formulas"),
        cell("skip", formulas(36), "formulas"),
    ],
}


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    return tmp_path_factory.mktemp("my exports")


@pytest.fixture(scope="module")
def site(exported):
    main(["export", "site", str(exported / "site"), "--stills"])
    return exported / "site"


@pytest.fixture(scope="module")
def own(exported):
    """Exports an instructor's notebooks to own/slides, own/site and own/problems."""
    (folder := exported / "own").mkdir()
    Image.new("RGB", (600, 300), "teal").save(folder / "logo.png")
    for name, cells in OWN.items():
        nbformat.write(new_notebook(cells=cells), folder / f"{name}.ipynb")
    for kind in ("slides", "site", "problems"):
        export(kind, folder / kind, folder)


@pytest.fixture
def visit(page, exported):
    """Opens a page. The test fails on any script error or missing file."""
    problems = []
    page.on("pageerror", lambda error: problems.append(error.message))
    page.on("requestfailed", lambda request: problems.append(request.url))

    def visit(kind, name):
        page.goto((exported / kind / f"{name}.html").as_uri())
        page.evaluate(TYPESET)
        if kind.endswith("slides"):
            page.wait_for_selector(".reveal.ready")

    yield visit
    assert problems == []


def printed_pages(page, **options):
    return len(re.findall(rb"/Type\s*/Page\b", page.pdf(prefer_css_page_size=True, **options)))


def slide_count(path):
    cells = read_lesson(path).cells
    return sum(cell.metadata.get("slideshow", {}).get("slide_type") == "slide" for cell in cells)


def test_every_slide_fits_and_prints_on_a_page_of_its_own(page, visit, exported):
    export("slides", exported / "slides", stills=True)
    faults = {}
    for path in filter(slide_count, shipped_lessons()):
        last = path
        visit("slides", path.stem)
        assert page.evaluate("Reveal.getTotalSlides()") == slide_count(path)
        assert page.locator("details:visible, .input:visible").count() == 0
        assert page.locator(".ll-slide[style*=crowded]").count() == 0, path.name
        if found := page.evaluate(EVERY_SLIDE):
            faults[path.stem] = found
    assert printed_pages(page) == slide_count(last)
    assert faults == {}


def test_an_instructors_deck_loses_nothing(page, visit, own):
    visit("own/slides", "talk")
    assert page.evaluate(UNTYPESET) == []
    expect(page.locator(".present mjx-container:visible")).to_have_count(5)
    assert page.locator("img").evaluate("image => image.width") == 120
    assert list(page.evaluate(EVERY_SLIDE)) == ["5"]  # only the long slide scrolls
    assert printed_pages(page) == 6  # and it runs on to a second page


def test_the_speaker_sees_notes_and_answers_that_the_room_does_not(page, visit, own):
    visit("own/slides", "talk")
    with page.expect_popup() as opened:
        page.keyboard.press("s")
    notes = opened.value.locator(".speaker-controls-notes .value")
    expect(notes.get_by_text("It is positive")).to_be_visible()
    expect(notes.locator("svg:visible, math:visible")).to_have_count(1)
    assert "Ask about" not in page.locator("section.present").inner_text()


def test_the_site_folds_hints_and_a_solution_beneath_every_exercise(site):
    for path in shipped_lessons():
        lesson = BeautifulSoup((site / f"{path.stem}.html").read_bytes(), "html.parser")
        checks = [c for c in lesson.select(".code_cell") if "ll-verdict" in str(c)]
        unsolved = path.read_text(encoding="utf-8").count("<strong>Not solved yet")
        helps = [[s.text for s in h.select("summary")] for h in lesson.select(".celltag_help")]
        assert len(helps) == unsolved + len(checks), path.name
        assert helps or ".check(" not in path.read_text(encoding="utf-8")
        assert all(labels[0] == "Hint 1" and labels[-1] == "Solution" for labels in helps)
        folds = lesson.select("main details")
        assert all(fold.text.strip() != fold.summary.text.strip() for fold in folds)
        assert not any(fold.has_attr("open") for fold in folds)


def test_the_site_reads_from_end_to_end_on_a_phone(page, visit, site):
    page.set_viewport_size({"width": 390, "height": 844})
    visit("site", "index")
    expect(page.locator(".lessons a")).to_have_count(len(shipped_lessons()))
    onward, untypeset = page.locator(".lessons a").first, {}
    for path in shipped_lessons():
        onward.click()
        page.wait_for_url(f"**/{path.stem}.html")
        page.locator("details").evaluate_all("all => all.forEach(fold => fold.open = true)")
        page.evaluate(TYPESET)
        assert page.evaluate("document.documentElement.scrollWidth") == 390, path.name
        assert page.locator(".sections a").count() == page.locator("main h2").count() > 0
        assert page.locator("a[href*='.ipynb']:not([href^=http]), img:not([alt])").count() == 0
        if found := page.evaluate(UNTYPESET):
            untypeset[path.stem] = found
        onward = page.locator("a[rel=next]")
    expect(onward).to_have_count(0)
    assert untypeset == {}


def test_a_choice_opens_its_reply_by_keyboard(page, visit, own):
    visit("own/site", "talk")
    assert page.evaluate(UNTYPESET) == []
    first, second = page.locator(".celltag_question details").all()
    expect(first.locator("svg:visible")).to_have_count(1)
    first.locator("summary").focus()
    page.keyboard.press("Enter")
    expect(first.locator("svg:visible")).to_have_count(2)
    assert "Yes" not in second.inner_text()
    page.keyboard.press("Tab")
    page.keyboard.press("Space")
    assert "Yes" in second.inner_text()


def test_formulas_and_problems_print(page, visit, own):
    visit("own/site", "glossary")
    assert [printed_pages(page, format=paper) for paper in ("A4", "Letter")] == [3, 3]
    page.evaluate("window.print = () => {}; null")
    page.get_by_role("button", name="Print only the formulas").click()
    assert printed_pages(page) == 2
    for kind, count in [("sheets", 1), ("key", 2)]:
        visit(f"own/problems/{kind}", "talk")
        assert page.evaluate(UNTYPESET) == []
        expect(page.locator(".celltag_problem svg:visible")).to_have_count(count)
        assert printed_pages(page) == 1
