"""Run All of lesson 13 in JupyterLab, on counts of 3,000 genes (the rows) in 2,000 cells.

Run `python -m benchmarks.own_data` from the top folder, on a quiet machine. It needs Chromium.
"""

import time

import numpy as np
import pandas as pd
import psutil

from tools.lab import NOTEBOOK, command, new_page, offline_browser, started_lab

GENES, CELLS, TYPES = 3000, 2000, 6
OUTPUTS = f"JSON.stringify([...{NOTEBOOK}.content.model.cells].map(cell => cell.outputs?.toJSON()))"


def counts() -> pd.DataFrame:
    """Poisson counts from several types of cell, each cell sequenced to its own depth."""
    rng = np.random.default_rng(0)
    rates = rng.lognormal(-1, 1, (GENES, 1)) * rng.lognormal(0, 0.5, (GENES, TYPES))
    X = rng.poisson(rates[:, rng.integers(TYPES, size=CELLS)] * rng.lognormal(0, 0.4, CELLS))
    return pd.DataFrame(X).rename(index="gene {}".format, columns="cell {}".format)


def main() -> None:
    with started_lab() as lab, offline_browser() as browser, new_page(browser) as (page, _):
        counts().to_csv(lab.folder / "counts.csv")
        lesson = lab.folder / "13_your_own_data.ipynb"
        chosen = "upload_box('counts.csv', samples='columns')"
        lesson.write_text(lesson.read_text("utf-8").replace("upload_box()", chosen), "utf-8")
        lab.open(page, lesson.name)
        kernel = next(
            child
            for child in psutil.Process().children(recursive=True)
            if "ipykernel_launcher" in child.cmdline()
        )
        start, used = time.perf_counter(), sum(kernel.cpu_times()[:2])
        command(page, "notebook:run-all-cells")
        page.wait_for_function(f"{NOTEBOOK}.sessionContext.session.kernel.status === 'idle'")
        seconds, used = time.perf_counter() - start, sum(kernel.cpu_times()[:2]) - used
        outputs = page.evaluate(OUTPUTS)
    if '"ename"' in outputs or f"counts.csv: {CELLS:,} samples" not in outputs:
        raise RuntimeError("The lesson did not reach its figure of the counts.")
    print(f"Run All: {seconds:.1f} s, of which the kernel's processor time was {used:.1f} s")


if __name__ == "__main__":
    main()
