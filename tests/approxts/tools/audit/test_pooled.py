"""The test of a sampler's average error."""

import numpy as np

from approxts.tools.audit.pooled import errs_on_average
from approxts.tools.audit.probe import Probe


def test_the_pooled_test_is_hoeffdings_when_the_states_agree():
    """Its 4 scores have two tails each, which share half of the 1%."""
    radius = np.sqrt(np.log(8 / 0.005) / (2 * 200 * 2000))

    def errs(excess):
        counts = 2000 * np.array([0.5 + excess, 0.5 - excess])
        return errs_on_average([Probe(1, 1, counts, 2000, np.log([0.5] * 2), None, counts)] * 200)

    assert errs(1.01 * radius)
    assert not errs(0.99 * radius)
