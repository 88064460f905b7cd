"""The kernels of `lecture-lib start`, which get ready while the reader is still on the title."""

import gc
from importlib import import_module

from jupyter_client.kernelspec import KernelSpec

from lecture_lib.course.running import ThisPythonOnly

# The slowest imports of a lesson. None changes a setting, so other notebooks run as usual.
LIBRARIES = ["matplotlib.pyplot", "anywidget", "sklearn.manifold"]
ENVIRONMENT = {
    # By default, after each product OpenBLAS's threads spin for 2**28 cycles on the browser's core.
    "OPENBLAS_THREAD_TIMEOUT": "20",
    # On Linux, keep freed arrays' memory for the next ones: fresh pages are slow.
    "MALLOC_MMAP_THRESHOLD_": str(2**25),
    "MALLOC_TRIM_THRESHOLD_": str(2**26),
}


class ReadyKernels(ThisPythonOnly):
    """Each kernel loads this module as an IPython extension."""

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        spec = super().get_kernel_spec(kernel_name)
        spec.argv = [*spec.argv, f"--ext={__name__}"]
        spec.env = spec.env | ENVIRONMENT
        return spec


def load_ipython_extension(_shell: object) -> None:
    for library in LIBRARIES:
        import_module(library)
    gc.freeze()  # or every full collection would walk through all of them
