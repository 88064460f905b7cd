"""The choice by trustworthiness, corrected where ranks alone are known to mislead."""

from lecture_lib.scoring.judge import Judge
from lecture_lib.scoring.structure import Structure, count_axes_above_noise, last_axis_has_shape
from lecture_lib.scoring.trials import (
    MOST_DIMENSIONS,
    NEIGHBOR_COUNTS,
    Trial,
    best_of_each,
    choose,
    winner,
)
from lecture_lib.support.arrays import Array

FAITHFUL = 0.97  # Below this trustworthiness, a map mixes up many neighbours.


def decide(
    structure: Structure, trials: list[Trial], judge: Judge, X: Array
) -> tuple[Structure, Trial, list[str]]:
    """What was found, the map to use, and a note on any correction."""
    most = trials[-1].n_components
    for_a_look = best_of_each(trials, min(2, most))[0]
    if not structure.found:
        return structure, for_a_look, []
    choice = choose(trials)
    d, D = choice.n_components, X.shape[1]

    # Ranks hardly notice a single cut.
    first, last = choice.embedding[:, 0].argmin(), choice.embedding[:, 0].argmax()
    if d == 1 < most and judge.rank(int(first), int(last)) < judge.n / 10:
        note = "The two ends of the best line are neighbours: it may be a loop, cut open."
        return structure, winner(trials, 2), [note]

    # Ranks reward a map for keeping noise, and cannot see how far apart clusters lie.
    clear = count_axes_above_noise(X)
    unbends = choice.n_neighbors in NEIGHBOR_COUNTS  # Any other k was forced by a graph in pieces.
    too_few = not unbends and d < clear <= MOST_DIMENSIONS and choice.trustworthiness < FAITHFUL
    if too_few or 0 < clear < d:
        note = f"After component {clear} the variance drops to a level floor, taken for noise."
        return structure, best_of_each(trials, clear)[0], [note]

    # A small gain from one more axis is not noise if that axis parts two layers, as of a torus.
    if choice.trustworthiness < FAITHFUL and d < most:
        roomier = winner(trials, d + 1)
        if roomier.trustworthiness > 0.99 and last_axis_has_shape(roomier.embedding):
            return structure, roomier, ["With one axis fewer, the data is folded onto itself."]

    # Heavy tails and repeated measurements also bring neighbours close, but save no axes.
    if structure.by_neighbors_alone and d > 4 and d >= 0.75 * D:
        evidence = f"{structure.evidence} But the best map needs {d} of the {D} axes."
        return Structure(False, evidence), for_a_look, []
    return structure, choice, []
