"""What an explorer's read-out says can be seen in its picture."""

import re

import numpy as np
import pytest

import lecture_lib as ll
from lecture_lib.explorers import covariance, lle, mds, selection


@pytest.mark.parametrize("point", [0, 1, 400, 799])
def test_the_largest_weight_fits_on_its_axis(point):
    explorer = lle.one_patch().set(point=point, k=4, reg=1e-9)
    least, most = map(float, re.findall(r"-?\d+\.\d+", explorer.screen.readout)[:2])
    low, high = explorer.figure.axes[2].get_ylim()
    assert low < least <= most < high


def test_every_kept_component_is_on_the_chart():
    explorer = selection.variance_or_separation().set(table="wine", threshold=0.02)
    assert ", 13." in explorer.screen.readout
    for ax in explorer.figure.axes:
        bars, (low, high) = ax.patches[0].get_data().edges.reshape(-1, 2), ax.get_xlim()
        assert len(bars) == 13 and low < bars.min() and bars.max() < high
        numbers = {int(text.get_text()): text.get_position()[0] for text in ax.texts}
        assert numbers == pytest.approx({j: bars[j - 1].mean() for j in (1, 5, 10)})


def test_the_count_of_stuck_starts_is_what_the_menu_holds():
    explorer = mds.stress_descent()
    explorer.set(step=explorer.controls["step"].max)
    readouts = [explorer.set(seed=seed).screen.readout for seed in range(10)]
    stuck = [text for text in readouts if "is 0.072" not in text]
    assert stuck and all("a local minimum" in text for text in stuck)
    assert all(f"worse minimum: {len(stuck)} of 10" in text for text in readouts)


def test_a_played_round_shows_its_own_guess_and_an_exact_one_scores_100():
    spy, game = covariance.guess_the_correlation(), covariance.guess_the_correlation()
    for turn in range(1, 11):
        shown = spy.set(turn=turn).set(locked=True).figure.axes[0].get_title().split(" = ")[1]
        game.set(turn=turn, guess=float(shown)).set(locked=True)
        assert game.screen.readout.startswith("100 points")
    game.set(turn=1, guess=-1).set(turn=10)
    assert game.figure.axes[1].get_title() == f"your guess: r = {shown}"


@pytest.mark.parametrize("label", [np.arange(40.0), np.array(["a", "b"] * 20)])
def test_the_colour_key_goes_with_the_map(label):
    X = np.random.default_rng(0).normal(size=(40, 3)) + 100 * (np.arange(40) // 20)[:, None]
    explorer = lle.choose_k(ll.Dataset.from_array(X, labels={"kind": label}))
    (key,) = explorer.figure.legends + explorer.figure.axes[2:]
    assert "no embedding" in explorer.screen.readout and not key.get_visible()
    assert "no embedding" not in explorer.set(k=30).screen.readout and key.get_visible()
    assert explorer.figure.bbox.contains(*key.get_window_extent().max)
