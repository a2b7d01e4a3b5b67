"""Dependent draws: their effective size, and that an exact chain is not accused."""

from functools import partial

import numpy as np
import pytest
from scipy.signal import lfilter

from approxts import audit
from approxts.tools.audit.dependence import effective_draws
from approxts.tools.audit.loading import load_class
from benchmarks.audit.samplers import (
    Chain,
    bandit,
)
from benchmarks.audit.trials import live
from tests.approxts.tools.audit.cases import TWO
from tests.support import ROOT


@pytest.mark.parametrize("walkers", [1, 32])
@pytest.mark.parametrize("correlation", [0, 0.7, 0.95])
def test_effective_draws_of_a_chain(correlation, walkers):
    """An AR(1) chain's are n(1 − ρ)/(1 + ρ). At this length an estimate is good to about 7%."""
    kicks = np.random.default_rng(0).standard_normal((160_000 // walkers, walkers, 2))
    draws = lfilter([1], [1, -correlation], kicks, axis=0).reshape(-1, 2)
    expected = len(draws) * (1 - correlation) / (1 + correlation)
    assert effective_draws(draws, draws.argmax(axis=1)) == pytest.approx(expected, rel=0.25)


class Shuffled(Chain):
    def sample(self, n):
        return self.rng.permutation(super().sample(n))


@pytest.mark.parametrize(
    ("sampler", "expected"),
    [
        (partial(Chain, size=0.7), "consistent"),
        (partial(Chain, size=0.95), "consistent"),
        (partial(Shuffled, size=0.95), "consistent"),
        (partial(Chain, size=0.95, scale=0.5), "under-explores"),
        (partial(Chain, size=0.95, scale=2), "over-explores"),
    ],
)
def test_dependent_draws(sampler, expected):
    result = audit(TWO, sampler)
    assert result.diagnosis == expected
    assert result.effective_draws < 500
    assert f"effective size of about {result.effective_draws}" in result.evidence[0]


@pytest.mark.slow
def test_the_real_emcee_is_exact_until_its_likelihood_is_wrong():
    emcee = load_class(f"{ROOT}/examples/samplers/emcee_adapter.py:Emcee")

    class Overconfident(emcee):
        def update(self, arm, reward):
            for _ in range(4):
                super().update(arm, reward)

    short = bandit("gaussian", 2, 4)
    assert live(short, emcee, seed=0) == "consistent"
    assert live(short, Overconfident, seed=0) == "under-explores"
