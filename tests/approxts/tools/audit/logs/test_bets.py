"""The bets are fair under Thompson sampling, which bounds the test's error."""

import itertools
import math

import numpy as np
import pytest

from approxts.tools.audit.logs.bets import MOST_SEGMENTS, bet
from approxts.tools.audit.logs.replay import Replay


def mean_wealth(edges, distortion):
    """Exactly, over two rows with two rivals each. The second row's law depends on the first."""
    total = 0
    for first, second in itertools.product(itertools.product((0, 1), repeat=3), repeat=2):
        chance = 1
        for (logged_arm, *rivals), p in ((first, 0.3), (second, (0.1, 0.8)[first[0]])):
            chance *= (1 - p - distortion, p + distortion)[logged_arm]
            chance *= math.prod((1 - p, p)[arm] for arm in rivals)
        drawn, segments = np.eye(2)[[first, second]], len(edges) - 1
        pulls, due = (
            np.add.reduceat(each, edges[:-1]) for each in (drawn[:, 0], drawn[:, 1:].mean(1))
        )
        forecast = np.array([[0.6, 0.4], [[0.9, 0.1], [0.3, 0.7]][first[0]]])[:segments]
        replay = Replay(np.array(edges), pulls, due, np.full(segments, 2), forecast, forecast)
        total += chance * math.exp(bet(replay).log_wealth[-1])
    return total


def test_the_bets_are_fair_under_thompson_sampling_and_win_otherwise():
    staked = 1 / 2 + 1 / (2 * MOST_SEGMENTS)
    assert mean_wealth([0, 1, 2], 0) == pytest.approx(staked, rel=1e-12)
    assert mean_wealth([0, 2], 0) < 1 / 2
    assert mean_wealth([0, 1, 2], 0.15) > staked * 1.001
