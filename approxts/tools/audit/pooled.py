"""A test of the sampler's average error, which sees what is too small for any one state."""

import math
from collections.abc import Sequence

import numpy as np
from scipy.special import stdtrit

from approxts.tools.audit.confidence import ERROR
from approxts.tools.audit.leaning import leaders, ranks
from approxts.tools.audit.probe import Probe
from constructions.numerics.inputs import Array


def errs_on_average(probes: Sequence[Probe]) -> bool:
    """Whether a sampler picks some arm, the leader or high-ranking arms too often or too seldom.

    Each score lies in [0, 1], so Hoeffding's radius alone is exact for independent draws. The
    scatter among the states is added to it, and allows for any dependence within one.
    """
    scores = _excess_scores(probes)
    states, tests = scores.shape
    # This test has half of the audit's error, which the two tails of each score share.
    tail = ERROR / 2 / (2 * tests)
    squared_ranges = max(1 / each.counts.sum() + each.exact_noise for each in probes) / states
    radius = math.sqrt(squared_ranges * math.log(1 / tail) / 2)
    quantile = -stdtrit(states - 1, tail)
    scatter = quantile * scores.std(axis=0, ddof=1) / math.sqrt(states)
    return bool((abs(scores.mean(axis=0)) > radius + scatter).any())


def _excess_scores(probes: Sequence[Probe]) -> Array:
    """For each state: each arm's excess share, the leading arms', and the excess rank."""
    errors = np.array([each.error for each in probes])
    means = np.array([each.means for each in probes])
    on_leaders = (errors * leaders(means)).sum(axis=1)
    in_rank = (errors * ranks(means)).sum(axis=1)
    return np.column_stack([errors, on_leaders, in_rank])
