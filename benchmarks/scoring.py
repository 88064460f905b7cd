"""How often the scorecard is right, and how long it takes.

    python benchmarks/scoring.py [development | held-out | time] [SAMPLES]

A verdict is right if it matches the truth in every stated respect: structure or none, a linear or
a curved map, d, and clusters. It is hedged if it says "cannot tell", if it says that there may be
clusters, or if it is mistaken but its range for d or its rival reading holds the truth. Any other
is wrong, even one that only overlooks clusters.
"""

import sys
import time
from collections import Counter

import numpy as np
import scoring_held_out
import scoring_students
from scoring_cases import BASIC, FURTHER, Kinds, Truth, cells, logged, table

import lecture_lib as ll
from lecture_lib.scoring.structure import BENT, TORN, UNITS

STUDENTS, HELD_OUT = (
    {make.__name__.replace("_", " "): (truth, make) for make, truth in module.KINDS}
    for module in (scoring_students, scoring_held_out)
)
SETS = {"development": BASIC | FURTHER | STUDENTS, "held-out": HELD_OUT}


def mark(card: ll.Scorecard, truth: Truth) -> str:
    structure, choice = card.structure, card.choice
    if structure.found is None:
        return "hedged"
    if structure.found != truth.found:
        return "hedged" if structure.rival == UNITS else "wrong"
    low, high = structure.dimensions or (0, -1)
    curved = choice.n_neighbors is not None
    # A rival reading excuses a mistake only if it is the true one.
    unrolled = structure.rival == BENT and truth.curved
    torn = structure.rival == TORN and not truth.curved
    respects = [  # Is it right, and if not, did the verdict allow for the truth?
        (truth.clusters in (None, structure.clusters), structure.clusters is None or torn),
        (truth.curved in (None, curved), unrolled or torn),
        (
            not truth.d or choice.n_components in truth.d,
            unrolled or torn or any(low <= d <= high for d in truth.d),
        ),
    ]
    allowed = [stated for right, stated in respects if not right]
    return "right" if not allowed else "hedged" if all(allowed) else "wrong"


def accuracy(kinds: Kinds, samples: int) -> None:
    """Print each verdict that is not right, and the totals."""
    marks: Counter[str] = Counter()
    for name, (truth, make) in kinds.items():
        for seed in range(samples):
            card = ll.scorecard(make(np.random.default_rng(seed)), seed=seed)
            marks[result := mark(card, truth)] += 1
            if result != "right":
                print(f"{result}: {name}, sample {seed}: {card.verdict}")
    totals = ", ".join(f"{marks[result]} {result}" for result in ("right", "hedged", "wrong"))
    print(f"{len(kinds)} kinds, {marks.total()} verdicts: {totals}")


def timings() -> None:
    """Processor time of the scorecard, and of placing every row by its choice."""
    counts = cells(np.random.default_rng(0), 3000, 2000, 6)
    cases = {
        "wine, standardised": ll.standardize(ll.datasets.wine().X),
        "noise": ll.datasets.noise(1780, 13),
        "roll": ll.datasets.swiss_roll(1000),
        "roll, fifty times": ll.datasets.swiss_roll(50_000),
        "clusters (k over 300)": ll.datasets.clusters(1000),
        "digits": ll.datasets.digits(),
        "faces": ll.datasets.faces(),
        "counts, standardised": ll.standardize(counts),
        "counts, logged": logged(counts),
        "cosine table of those": table(logged(counts)[:1000], "cosine"),
    }
    print("| Data | n × D | `scorecard`, s | `embed`, s | Verdict |\n|---|---|---|---|---|")
    for name, data in cases.items():
        start = time.process_time()
        card = ll.scorecard(data)
        scored = time.process_time()
        card.embed()
        times = f"{scored - start:.1f} | {time.process_time() - scored:.2f}"
        n, D = card.data.X.shape
        print(f"| {name} | {n:,} × {D:,} | {times} | {card.verdict} |")


if __name__ == "__main__":
    job = sys.argv[1] if len(sys.argv) > 1 else "time"
    if job == "time":
        timings()
    else:
        accuracy(SETS[job], int(sys.argv[2]) if len(sys.argv) > 2 else 5)
