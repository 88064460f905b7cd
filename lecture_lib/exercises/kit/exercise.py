"""An exercise: it checks an answer by its behaviour, gives hints, and shows a solution."""

import copy
import traceback
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from typing import Any

import numpy as np
from IPython import get_ipython
from IPython.display import Markdown, display
from matplotlib.axes import Axes

from lecture_lib.exercises.kit.comparing import close
from lecture_lib.exercises.kit.describing import as_code, brief, kind, words_in
from lecture_lib.exercises.kit.drawing import unseen
from lecture_lib.exercises.kit.listing import listing
from lecture_lib.exercises.kit.verdict import ShownVerdict, Verdict
from lecture_lib.exercises.kit.watching import TooSlow, library_calls, time_limit

Case = tuple[Any, ...]

UNSOLVED = Verdict(
    "Not solved yet", "Replace the ... with your answer. For help, use .hint() or .solution()."
)


@dataclass(repr=False)
class Exercise:
    """With `cases` (a function that lists tuples of inputs) the reader hands in a function.

    Without, the reader hands in a value, and `answer` is that value or a function that works it
    out. `also_right` holds other answers to accept, and `mistakes` maps each diagnosis to the
    wrong answer that earns it; both are written in the same form as `answer`. `requires` maps a
    request to a test that an otherwise right result must pass. `off_limits` names the library
    functions and packages that would do the reader's work for them.
    """

    answer: Any
    hints: Sequence[str]
    explanation: str
    mistakes: Mapping[str, Any]
    cases: Callable[[], Sequence[Case]] | None = None
    same: Callable[..., bool] = close
    also_right: Sequence[Any] = ()
    requires: Mapping[str, Callable[[Any], bool]] = field(default_factory=dict)
    off_limits: Sequence[str] = ()
    seconds: float = 5
    failed_on: Case = field(default=(), init=False)  # the inputs behind the latest "Not quite"
    _hints_given: int = field(default=0, init=False)

    def check(self, attempt: Any) -> Verdict:
        """Judge an answer, and show the verdict wherever in a cell this is called."""
        verdict = self.judge(attempt)
        if get_ipython() is None:
            return verdict
        display(verdict)
        return ShownVerdict(verdict.status, verdict.message, verdict.example)

    def hint(self) -> None:
        """Show one more hint each time."""
        self._hints_given = min(self._hints_given + 1, len(self.hints))
        given = enumerate(self.hints[: self._hints_given], start=1)
        display(Markdown("\n\n".join(f"**Hint {i} of {len(self.hints)}.** {h}" for i, h in given)))

    def solution(self) -> None:
        """Show the worked solution."""
        display(Markdown(self.worked()))

    def worked(self) -> str:
        """The worked solution, as Markdown."""
        code = f"```python\n{listing(self.answer)}```\n\n" if callable(self.answer) else ""
        return code + self.explanation

    def __repr__(self) -> str:
        return "An exercise. Use .check(your_answer), .hint() or .solution()."

    def judge(self, attempt: Any) -> Verdict:
        """Whatever is wrong with an answer comes back as a message, not a traceback."""
        if _is_blank(attempt):
            return UNSOLVED
        if self.cases is None:
            if callable(attempt):
                return Verdict("Not quite", "This exercise asks for a value, not a function.")
            return self._compare([attempt], "")
        if not callable(attempt):
            return Verdict("Not quite", "Hand in the function itself, as check(f), not its result.")
        name, cases, results = getattr(attempt, "__name__", ""), self._inputs(), []
        name = name if name.isidentifier() else "your_function"
        try:
            with time_limit(self.seconds), library_calls() as called, np.errstate(all="ignore"):
                for case in cases:
                    results.append(attempt(*case))
        except Exception as error:
            if isinstance(error, NotImplementedError) or "ellipsis" in str(error):
                return UNSOLVED
            return self._fault(self._describe(error), name, min(len(results), len(cases) - 1))
        if borrowed := [word for word in self.off_limits if word in called]:
            message = f"Your function uses `{borrowed[0]}`, which does this job for you."
            return Verdict("Not quite", message + " Write the steps yourself.")
        return self._compare(results, name)

    def _compare(self, results: list[Any], name: str) -> Verdict:
        if all(map(_is_blank, results)):
            return UNSOLVED
        if name and all(result is None for result in results):
            return Verdict("Not quite", "Your function returns nothing. End it with a `return`.")
        wanted = self._results(self.answer)
        rights = chain([wanted], map(self._results, self.also_right))
        if any(self._agrees(results, right) for right in rights):
            for request, holds in self.requires.items():
                if not all(map(holds, results)):
                    return Verdict("Not quite", request)
            count = "both" if len(results) == 2 else f"all {len(results)}"
            tried = f"It works on {count} test inputs. " if len(results) > 1 else ""
            return Verdict(
                "Correct", tried + "Use .solution() to compare your reasoning with ours."
            )
        for diagnosis, mistake in self.mistakes.items():
            if self._agrees(results, self._results(mistake)):
                return Verdict("Not quite", diagnosis)
        if name:
            return self._wrong_function(results, wanted, name)
        return self._wrong_value(results[0], wanted[0])

    def _wrong_value(self, got: Any, want: Any) -> Verdict:
        if kind(got) != kind(want):
            return Verdict("Not quite", f"Your answer is {kind(got)}, but should be {kind(want)}.")
        allowed = words_in([want, *self.also_right, *self.mistakes.values()])
        if allowed and (unknown := words_in(got) - allowed):
            choices = ", ".join(f'"{word}"' for word in sorted(allowed))
            return Verdict("Not quite", f'"{min(unknown)}" is not one of the choices: {choices}.')
        return Verdict("Not quite", "That is not the answer, nor a common slip." + self._offer())

    def _wrong_function(self, results: list[Any], wanted: list[Any], name: str) -> Verdict:
        cases = self._inputs()
        failed = [
            i for i, case in enumerate(cases) if not self._matches(results[i], wanted[i], case)
        ]
        index = min(failed, key=lambda i: len(as_code(cases[i]) or "") or np.inf)  # the smallest
        got, want = results[index], wanted[index]
        if kind(got) != kind(want):
            return self._fault(
                f"It returns {kind(got)}, but should return {kind(want)}.", name, index
            )
        if isinstance(want, Axes):
            return Verdict(
                "Not quite", "Your plot does not show the points asked for." + self._offer()
            )
        outcome = f"\n# yours: {brief(got)}\n# ours:  {brief(want)}"
        return self._fault("Your function gives another result than ours.", name, index, outcome)

    def _fault(self, message: str, name: str, index: int, outcome: str = "") -> Verdict:
        """A verdict with a call that shows the fault again."""
        self.failed_on = self._inputs()[index]
        arguments = as_code(self.failed_on) or f"*exercises.{self._name()}.failed_on"
        return Verdict("Not quite", message, f"{name}({arguments}){outcome}")

    def _offer(self) -> str:
        return " Try .hint()." if self.hints else ""

    def _name(self) -> str:
        known = getattr(self.answer, "__globals__", {}).items()
        return next((name for name, value in known if value is self), "this_exercise")

    def _describe(self, error: Exception) -> str:
        if isinstance(error, TooSlow):
            return f"Your code was stopped after {self.seconds:g} seconds. Does every loop end?"
        frames = traceback.extract_tb(error.__traceback__)[1:]
        theirs = [frame for frame in frames if frame.filename == frames[0].filename]
        where = f" at the line `{theirs[-1].line}`" if theirs and theirs[-1].line else ""
        return f"Your code stopped{where} with {type(error).__name__}: {str(error).rstrip('.')}."

    def _inputs(self) -> Sequence[Case]:
        return copy.deepcopy(self._cases)

    @cached_property
    def _cases(self) -> Sequence[Case]:
        return self.cases() if self.cases else [()]

    def _results(self, answer: Any) -> list[Any]:
        with np.errstate(all="ignore"), unseen():
            return [answer(*case) if callable(answer) else answer for case in self._inputs()]

    def _matches(self, got: Any, want: Any, case: Case) -> bool:
        try:
            with np.errstate(all="ignore"):
                return bool(self.same(_real(got), _real(want), *case))
        except Exception:  # a result that cannot even be compared is simply not the same
            return False

    def _agrees(self, results: list[Any], wanted: list[Any]) -> bool:
        return all(map(self._matches, results, wanted, self._inputs()))


def _is_blank(value: Any) -> bool:
    return any(map(_is_blank, value)) if isinstance(value, tuple | list) else value is ...


def _real(value: Any) -> Any:
    """`np.linalg.eig` can return real numbers as complex ones, with rounding error for a part."""
    if isinstance(value, tuple):
        return tuple(map(_real, value))
    if isinstance(value, np.ndarray | complex) and np.iscomplexobj(value):
        z = np.asarray(value)
        return z.real[()] if np.abs(z.imag).max() <= 1e-6 * np.abs(z).max() else None
    return value
