"""Keeping numpy's and scipy's linear algebra from fighting over the cores."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from threadpoolctl import LibController, ThreadpoolController


@contextmanager
def one_thread_pool() -> Iterator[None]:
    """Hold scipy's own BLAS to one thread, and leave the cores to numpy's.

    Installed by pip, each has its own pool of threads, which spin while they wait. A loop that
    calls the two in turn then runs up to a hundred times slower.
    """
    before = [(library, library.num_threads) for library in _scipys_own_blas()]
    for library, _ in before:
        library.set_num_threads(1)
    try:
        yield
    finally:
        for library, threads in before:
            library.set_num_threads(threads)


@cache
def _scipys_own_blas() -> list[LibController]:
    libraries = ThreadpoolController().select(user_api="blas").lib_controllers
    return [
        library
        for library in libraries
        if {"scipy", "scipy.libs"} & set(Path(library.filepath).parts[-3:])
    ]
