"""Showing that long work is under way."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from threading import Event, Thread
from time import monotonic
from typing import TypeVar

from tqdm import tqdm

Step = TypeVar("Step")

QUIET_SECONDS = 4.0


class Bar(tqdm):
    monitor_interval = 0  # No watching thread: under a memory limit, each thread counts.


def progress(steps: Sequence[Step], label: str) -> Iterator[Step]:
    """The same steps, with a progress bar if they turn out to take a while."""
    deadline = monotonic() + QUIET_SECONDS
    for done, step in enumerate(steps):
        if monotonic() >= deadline:
            yield from Bar(steps[done:], label, len(steps), initial=done, leave=False)
            return
        yield step


@contextmanager
def running_clock(label: str, operations: float) -> Iterator[None]:
    """Show the time passing during work whose steps cannot be counted beforehand."""
    if operations < 1e8:
        yield
        return
    finished = Event()

    def tick() -> None:
        style = "{desc}: {elapsed}"
        with Bar(desc=label, bar_format=style, delay=QUIET_SECONDS, leave=False) as clock:
            while not finished.wait(0.25):
                clock.update()

    ticker = Thread(target=tick, daemon=True)
    ticker.start()
    try:
        yield
    finally:
        finished.set()
        ticker.join()
