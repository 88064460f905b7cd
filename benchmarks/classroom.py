"""Times the course as people meet it: the start command, Run All, every control and every check.

    python -m benchmarks.classroom            every lesson
    python -m benchmarks.classroom 04 08      some lessons
    python -m benchmarks.classroom --write    every lesson, into docs/performance.md as well
    python -m benchmarks.classroom --dense    on a screen with twice the pixels each way

Each control's presses go to the error stream.
"""

import argparse
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from statistics import median

from playwright.sync_api import ElementHandle, Page

from benchmarks.page import heading, row, write_section
from tools.lab import (
    NOTEBOOK,
    Lab,
    close_notebooks,
    command,
    new_page,
    offline_browser,
    started_lab,
    write_notebook,
)

PRESSES = 6
KERNEL = f"{NOTEBOOK}.sessionContext.session.kernel"
CONTROLS = {
    "slider": ".noUi-handle",
    "menu": ".ll-explorer select",
    "checkbox": ".widget-checkbox input",
    "click": ".ll-screen img[style*=crosshair]",
    "Play": ".widget-play button:first-child",
}
LABEL = "c => c.closest('.widget-inline-hbox')?.querySelector('label')?.textContent ?? ''"
SPOTS = [(0.2, 0.4), (0.25, 0.65), (0.15, 0.55), (0.7, 0.4), (0.8, 0.6), (0.3, 0.3)]

TURN_AT_ENDS = """control => {
    const [now, low, high] = control.options
        ? [control.selectedIndex, 0, control.length - 1]
        : [control.ariaValueNow, control.ariaValueMin, control.ariaValueMax];
    return now === null ? null : now === high ? 'ArrowLeft' : now === low ? 'ArrowRight' : null;
}"""

# From a key, a click or a step of Play until the new picture has loaded, by the browser's clock.
# The answer is null if the kernel falls idle and no picture comes.
WATCH = """control => {
    const cell = control.closest('.jp-Cell'), kernel = KERNEL, over = new AbortController();
    const options = {capture: true, signal: over.signal};
    let start, timer;
    const steps = new MutationObserver(() => start ??= performance.now());
    steps.observe(cell, {subtree: true, attributeFilter: ['aria-valuenow']});
    for (const kind of ['keydown', 'click'])
        addEventListener(kind, event => start ??= event.timeStamp, options);
    window.answered = new Promise(done => {
        const answer = () => start && done(performance.now() - start);
        cell.addEventListener('load', answer, options);
        let idle = 0;
        timer = setInterval(() => {
            idle = kernel.status === 'idle' ? idle + 1 : 0;
            if (idle === 4) done(null);
        }, 100);
    }).finally(() => {
        over.abort();
        steps.disconnect();
        clearInterval(timer);
    });
}""".replace("KERNEL", KERNEL)

# Runs Python in the lesson's kernel, and gives the value of its variable `result`.
ASK = """async code => {
    const request = {code, silent: true, user_expressions: {result: 'result'}};
    const {content} = await KERNEL.requestExecute(request).done;
    if (content.status !== 'ok') throw Error(content.traceback.join('\\n'));
    return JSON.parse(content.user_expressions.result.data['text/plain']);
}""".replace("KERNEL", KERNEL)

# The unknown mistake does all the work of the right answer, and then matches nothing.
TIME_CHECKS = """
import time
from lecture_lib.exercises import Exercise

def check_times(exercise):
    right = exercise.answer
    unknown = (lambda *inputs: [right(*inputs), "?"]) if exercise.cases else "?"
    for answer in (right, list(exercise.mistakes.values())[-1], unknown):
        answer = answer() if callable(answer) and not exercise.cases else answer
        started = time.perf_counter()
        exercise.check(answer)
        yield time.perf_counter() - started

result = [max(check_times(e)) for e in vars(exercises).values() if isinstance(e, Exercise)]
"""

# Lesson 04's first explorer, as it is usually written: a new figure on every move.
PLAIN_INTERACT = """
import matplotlib.pyplot as plt
import numpy as np
from ipywidgets import interact
import lecture_lib as ll

points = ll.datasets.penguins().X[:, [2, 0]]
points = points - points.mean(axis=0)

@interact(angle=(0, 180))
def turn_the_line(angle=70):
    u = np.array([np.cos(np.radians(angle)), np.sin(np.radians(angle))])
    shadows = np.outer(points @ u, u)
    figure, (cloud, graph) = plt.subplots(1, 2, figsize=(9.6, 3.9), dpi=120)
    cloud.plot(*np.stack([points, shadows, np.nan * points], axis=1).reshape(-1, 2).T, lw=0.6)
    cloud.plot(*points.T, ".", *shadows.T, ".")
    cloud.set(aspect="equal", xlim=(-35, 35), ylim=(-35, 35), xlabel="flipper", ylabel="bill")
    graph.plot(angle, np.var(points @ u), "o", angle, np.var(points - shadows, 0).sum(), "s")
    graph.set(xlim=(0, 180), ylim=(0, 300), xlabel="angle", ylabel="variance")
    plt.show()
"""


@dataclass
class Timing:
    """In seconds, except that a control is its kind and its presses, in ms."""

    opening: float
    run_all: float
    controls: list[tuple[str, list[float]]]
    checks: list[float]


def moves(page: Page, kind: str, control: ElementHandle) -> Iterator[Callable[[], None]]:
    """What a reader does to the control, one press at a time."""
    if kind == "click":
        box = control.bounding_box()
        assert box is not None
        for across, down in SPOTS:
            spot = box["x"] + across * box["width"], box["y"] + down * box["height"]
            yield partial(page.mouse.click, *spot)
    elif kind == "Play":
        page.keyboard.press("Space")
        yield from [lambda: None] * PRESSES
        page.keyboard.press("Space")
    else:
        key, pressed = "Space" if kind == "checkbox" else "ArrowRight", []
        for _ in range(PRESSES):
            key = control.evaluate(TURN_AT_ENDS) or key
            pressed.append(key)
            yield partial(page.keyboard.press, key)
        ahead = pressed.count("ArrowRight") - pressed.count("ArrowLeft")
        for _ in range(abs(ahead)):  # back to the opening setting, for the next control's sake
            page.keyboard.press("ArrowLeft" if ahead > 0 else "ArrowRight")


def press_times(page: Page, kind: str, control: ElementHandle) -> list[float]:
    """Milliseconds for each press that changes the picture."""
    control.evaluate("control => (control.scrollIntoView({block: 'center'}), control.focus())")
    page.wait_for_timeout(200)
    times = []
    for move in moves(page, kind, control):
        control.evaluate(WATCH)
        move()
        times.append(page.evaluate("answered"))
        page.wait_for_timeout(40)
    return [time for time in times if time is not None]


def time_lesson(page: Page, lab: Lab, name: str) -> Timing:
    started = time.perf_counter()
    lab.open(page, name)
    ready = time.perf_counter()
    command(page, "notebook:run-all-cells")
    timing = Timing(ready - started, time.perf_counter() - ready, [], [])
    page.wait_for_timeout(2000)  # as long as a reader takes to reach the first control
    for kind, selector in CONTROLS.items():
        for control in page.query_selector_all(f".jp-Notebook {selector}"):
            if times := press_times(page, kind, control):
                timing.controls.append((kind, times))
            label = control.evaluate(LABEL)
            print(name[:2], kind, label, [round(t) for t in times], file=sys.stderr)
    if name[0].isdigit():
        timing.checks = page.evaluate(ASK, TIME_CHECKS)
    close_notebooks(page)
    return timing


def summary(controls: list[list[float]]) -> list[str]:
    """How many there are, the median one, the slowest one, and the slowest single press."""
    medians = [median(times) for times in controls]
    figures = len(controls), median(medians), max(medians), max(map(max, controls))
    return [f"{figure:.0f}" for figure in figures]


def report(page: Page, lab: Lab, numbers: list[str]) -> Iterator[str]:
    """The lines of the report, as they become known."""
    names = [path.name for path in sorted(lab.folder.glob("[0-9]*.ipynb"))]
    columns = "Controls", "Median (ms)", "Slowest control (ms)", "Slowest press (ms)"
    yield from heading("Lesson", "Open (s)", "Run All (s)", *columns, "Slowest check (s)")
    controls = []
    for name in (name for name in names if not numbers or name[:2] in numbers):
        timing = time_lesson(page, lab, name)
        controls += timing.controls
        presses = summary([times for _, times in timing.controls])
        title = name.removesuffix(".ipynb")
        yield row(
            title,
            f"{timing.opening:.1f}",
            f"{timing.run_all:.1f}",
            *presses,
            f"{max(timing.checks):.2f}",
        )
    yield from heading("Kind", *columns)
    for kind in CONTROLS:
        if own := [times for each, times in controls if each == kind]:
            yield row(kind, *summary(own))
    yield row("**all**", *summary([times for _, times in controls]))
    write_notebook(lab.folder / "plain.ipynb", (None, PLAIN_INTERACT))
    ((_, plain),) = time_lesson(page, lab, "plain.ipynb").controls
    yield row("plain `interact`", *summary([plain]))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("numbers", nargs="*", help="of lessons, such as 04")
    parser.add_argument("--write", action="store_true", help="replace the tables in the docs")
    parser.add_argument("--dense", action="store_true", help="twice the pixels each way")
    settings = parser.parse_args()
    if settings.write and (settings.numbers or settings.dense):
        parser.error("--write needs every lesson, on the usual screen")
    with offline_browser() as browser, new_page(browser, 1 + settings.dense) as (page, _refused):
        started = time.perf_counter()
        with started_lab() as lab:
            lab.open(page, "00_start_here.ipynb")
            seconds = time.perf_counter() - started
            lines = [f"`start` takes {seconds:.1f} s, until lesson 00's kernel is ready."]
            print(lines[0])
            close_notebooks(page)
            for line in report(page, lab, settings.numbers):
                print(line, flush=True)
                lines.append(line)
    if settings.write:
        write_section("classroom.py", lines)


if __name__ == "__main__":
    main()
