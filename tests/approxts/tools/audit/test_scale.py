"""Draws that are on another scale than the means."""

from functools import partial

import numpy as np
import pytest
from scipy.special import logit

from approxts import audit
from benchmarks.audit.samplers import (
    Miscounting,
)
from tests.approxts.tools.audit.cases import COINS


@pytest.mark.parametrize("transform", [lambda draws: 10 * draws, logit])
@pytest.mark.parametrize(("weight", "expected"), [(1, "consistent"), (4, "under-explores")])
def test_an_increasing_transform_changes_only_the_remark_on_scale(transform, weight, expected):
    class Transformed(Miscounting):
        def sample(self, n):
            return transform(super().sample(n))

    plain, other = (
        audit(COINS, partial(each, size=weight), draws=500) for each in (Miscounting, Transformed)
    )
    assert plain.diagnosis == other.diagnosis == expected
    assert (plain.size, plain.effective_draws) == (other.size, other.effective_draws)
    assert np.array_equal(plain.divergence, other.divergence)
    assert "not on the scale of the means" in " ".join(other.evidence)
    assert "not on the scale of the means" not in " ".join(plain.evidence)
