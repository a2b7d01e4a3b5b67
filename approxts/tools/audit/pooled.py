"""A test of the sampler's average error, which sees what is too small for any one state."""

import math
from collections.abc import Sequence

import numpy as np
from scipy.special import stdtrit

from approxts.tools.audit.confidence import ERROR
from approxts.tools.audit.leaning import leaders, ranks
from approxts.tools.audit.probe import Probe


def errs_on_average(probes: Sequence[Probe]) -> bool:
    """Whether it picks some arm, the leading arm or high-ranking arms too often or too seldom.

    Each score lies in [0, 1], so Hoeffding's radius alone is exact for independent draws. The
    scatter among the states is added to it, and allows for any dependence within one.
    """
    errors, means = (np.array([getattr(p, name) for p in probes]) for name in ("error", "means"))
    leanings = [(errors * score(means)).sum(axis=1) for score in (leaders, ranks)]
    scores, states = np.column_stack([errors, *leanings]), len(probes)
    tail = ERROR / 2 / (2 * scores.shape[1])
    squared_ranges = max(1 / each.counts.sum() + each.exact_noise for each in probes) / states
    radius = math.sqrt(squared_ranges * math.log(1 / tail) / 2)
    scatter = -stdtrit(states - 1, tail) * scores.std(axis=0, ddof=1) / math.sqrt(states)
    return bool((abs(scores.mean(axis=0)) > radius + scatter).any())
