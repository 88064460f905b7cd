import gc
import os

import pytest

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # each core has a worker of its own
collect_ignore = ["tests/course/saved-by-0.1.0"]  # inputs to the update, not lessons to validate


def pytest_configure():
    """On a desktop pyplot would open windows. MPLBACKEND would reach the kernels too."""
    import matplotlib  # only now: it loads numpy, which reads the number of threads once

    from lecture_lib.course.kernel import ENVIRONMENT

    matplotlib.use("agg")
    os.environ.update(ENVIRONMENT)  # it makes the workers and their kernels quicker too


@pytest.hookimpl(wrapper=True)
def pytest_runtest_setup(item):
    """A progress bar appears only on a slow computer, so nbval's kernels start without them."""
    with pytest.MonkeyPatch.context() as patch:
        if item.path.suffix == ".ipynb":
            patch.setenv("TQDM_DISABLE", "1")
        return (yield)


def pytest_collection_finish():
    """Spare every full garbage collection a walk through the libraries and the list of tests."""
    gc.freeze()
