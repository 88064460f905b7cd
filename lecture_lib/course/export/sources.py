"""The lessons to export, each with outputs that belong to its code."""

import re
from dataclasses import dataclass
from pathlib import Path

import nbformat
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import NotebookNode

from lecture_lib.course.lessons import shipped_lessons
from lecture_lib.course.running import drop_widgets, read_lesson, run_lesson

CELL_SECONDS = 300


@dataclass(frozen=True)
class Lesson:
    path: Path
    notebook: NotebookNode

    @property
    def page(self) -> str:
        return f"{self.path.stem}.html"

    @property
    def title(self) -> str:
        return self._opening()[0]

    @property
    def summary(self) -> str:
        """The sentence beneath the title, as Markdown."""
        return self._opening()[1]

    def fault(self, index: int, problem: str) -> ValueError:
        """An error that says where the problem is."""
        first_line = self.notebook.cells[index].source.strip().partition("\n")[0][:60]
        return ValueError(f"{self.path.name}, cell {index + 1} ({first_line}): {problem}")

    def _opening(self) -> tuple[str, str]:
        prose = (cell.source for cell in self.notebook.cells if cell.cell_type == "markdown")
        found = re.search(r"^# +(.+)\s*^([^#\n].*|)", next(prose, "") + "\n", re.MULTILINE)
        return (found[1].strip(), found[2]) if found else (self.path.stem, "")


def load_lessons(folder: Path | None) -> list[Lesson]:
    """The notebooks in `folder`, or else the shipped ones, in order. No file is changed."""
    shipped = {path.name: path for path in shipped_lessons()}
    paths = list(shipped.values()) if folder is None else sorted(folder.glob("[!.]*.ipynb"))
    if not paths:
        raise FileNotFoundError(f"There are no notebooks in {folder}. Name the lessons' folder.")
    lessons = [Lesson(path, _read_checked(path)) for path in paths]
    for number, lesson in enumerate(lessons, start=1):
        print(f"[{number}/{len(lessons)}] {lesson.path.name}", flush=True)
        original: NotebookNode | None = lesson.notebook
        if folder is not None:
            path = shipped.get(lesson.path.name)
            original = read_lesson(path) if path else None
        if original is None or not _borrow_outputs(lesson.notebook, original):
            print("  its code is new or changed: running it", flush=True)
            _run(lesson)
        drop_widgets(lesson.notebook)
    return lessons


def _read_checked(path: Path) -> NotebookNode:
    try:
        notebook = read_lesson(path)
        nbformat.validate(notebook, relax_add_props=True)
    except Exception as error:  # nbformat raises many kinds, depending on what is malformed
        steps = list(getattr(error, "absolute_path", []))
        where = f", cell {steps[1] + 1}" if steps[:1] == ["cells"] and steps[1:] else ""
        reason = str(error).partition("\n")[0][:200]
        raise ValueError(
            f"{path.name}{where}: not a readable notebook ({reason}). Mend it, or move it away."
        ) from error
    return notebook


def _borrow_outputs(notebook: NotebookNode, original: NotebookNode) -> bool:
    """Take the shipped lesson's outputs, if they come from one clean run of the same code.

    A working copy's own outputs are never used: they may be older than its code.
    """
    ours, theirs = _code_cells(notebook), _code_cells(original)
    if (
        [cell.source for cell in ours] != [cell.source for cell in theirs]
        or [cell.execution_count for cell in theirs] != list(range(1, len(theirs) + 1))
        or any(output.output_type == "error" for cell in theirs for output in cell.outputs)
    ):
        return False
    for cell, twin in zip(ours, theirs, strict=True):
        cell.outputs = twin.outputs
    return True


def _code_cells(notebook: NotebookNode) -> list[NotebookNode]:
    return [cell for cell in notebook.cells if cell.cell_type == "code" and cell.source.strip()]


def _run(lesson: Lesson) -> None:
    started: list[int] = []
    for cell in lesson.notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = []  # or a cell that has been emptied would keep its old picture
    try:
        run_lesson(
            lesson.notebook,
            lesson.path,
            timeout=CELL_SECONDS,
            extra_arguments=["--InlineBackend.figure_formats=['retina']"],  # sharp pictures
            on_cell_execute=lambda cell, cell_index: started.append(cell_index),
        )
    except CellExecutionError as error:
        problem = f"{error.ename}: {error.evalue}\nMend that cell, then export again."
        raise lesson.fault(started[-1], problem) from error
    except CellTimeoutError as error:
        raise lesson.fault(started[-1], f"it ran for over {CELL_SECONDS} seconds.") from error
    except DeadKernelError as error:
        raise lesson.fault(started[-1], "Python died, perhaps for lack of memory.") from error
