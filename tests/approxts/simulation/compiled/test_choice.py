"""Picking the largest value, and picking by weight."""

import numpy as np

from approxts.simulation.compiled import choice, stream
from tests.helpers.compiled import (
    repeated,
)
from verify.helpers.draws import DRAWS


def test_ties(simulated):
    """The largest value is picked, with ties shared evenly, and weights are followed."""
    source = stream.stream_from(simulated.rng)
    single_leaders = [1, 2], [2, 1], [-1, -5, -2], [-3, -2, -1]
    for values in (*single_leaders, [-np.inf] * 2, [4, 0, 4], [0, 7, 3, 7, 7]):
        picks = repeated(choice.largest, DRAWS, np.array(values, float), source, kind=int)
        counts, leaders = np.bincount(picks, minlength=len(values)), np.equal(values, max(values))
        simulated.frequencies(f"the largest of {values}", counts, leaders / leaders.sum())
    with simulated.near_miss("one of three tied arms picked 40% of the time"):
        simulated.frequencies("the largest", counts, [0, 0.4, 0, 0.3, 0.3])
    weights = np.array([0, 0.5, 0, 3, 1.5, 0])
    picks = repeated(choice.weighted_index, DRAWS, weights, source, kind=int)
    simulated.frequencies("weighted picks", np.bincount(picks, minlength=6), weights / 5)
