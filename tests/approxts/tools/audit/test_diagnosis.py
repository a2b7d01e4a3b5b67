"""The audit's verdict on a live sampler: dependent draws, and whether the name fits the fault."""

from functools import partial

import numpy as np
import pytest
from scipy.signal import lfilter
from scipy.special import logit

from approxts import audit
from approxts.tools.audit.dependence import effective_draws
from approxts.tools.audit.loading import load_class
from approxts.tools.audit.pooled import errs_on_average
from approxts.tools.audit.probe import Probe
from benchmarks.audit.samplers import (
    FAULTS,
    Chain,
    Exact,
    Late,
    Rescaled,
    Reweighted,
    Shifted,
    bandit,
)
from benchmarks.audit.trials import live
from tests.support import ROOT

EXAMPLE = ROOT / "examples/section-3.toml"
TWO, COINS = bandit("gaussian", 2, 60), bandit("bernoulli", 3, 30)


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


def test_the_pooled_test_is_hoeffdings_when_the_states_agree():
    """Its 4 scores have two tails each, which share half of the 1%."""
    radius = np.sqrt(np.log(8 / 0.005) / (2 * 200 * 2000))

    def errs(excess):
        counts = 2000 * np.array([0.5 + excess, 0.5 - excess])
        return errs_on_average([Probe(1, 1, counts, 2000, np.log([0.5] * 2), None, counts)] * 200)

    assert errs(1.01 * radius)
    assert not errs(0.99 * radius)


@pytest.mark.parametrize("fault", FAULTS)
def test_known_faults(fault):
    name, sampler = FAULTS[fault]
    assert live(TWO, sampler, seed=0) == name


def test_many_rare_coins_counted_four_times():
    tables = bandit("bernoulli", 50)
    tables["bandit"]["means"] = np.linspace(0.02, 0.06, 50)
    result = audit(tables, partial(Reweighted, size=4), draws=500)
    assert result.diagnosis == "under-explores"
    assert "particles" not in " ".join(result.advice)


@pytest.mark.parametrize("transform", [lambda draws: 10 * draws, logit])
@pytest.mark.parametrize(("weight", "expected"), [(1, "consistent"), (4, "under-explores")])
def test_an_increasing_transform_changes_only_the_remark_on_scale(transform, weight, expected):
    class Transformed(Reweighted):
        def sample(self, n):
            return transform(super().sample(n))

    plain, other = (
        audit(COINS, partial(each, size=weight), draws=500) for each in (Reweighted, Transformed)
    )
    assert plain.diagnosis == other.diagnosis == expected
    assert (plain.size, plain.effective_draws) == (other.size, other.effective_draws)
    assert np.array_equal(plain.divergence, other.divergence)
    assert "not on the scale of the means" in " ".join(other.evidence)
    assert "not on the scale of the means" not in " ".join(plain.evidence)


def test_a_lag_is_named_and_slow_learning_is_not_a_lag():
    late = audit(EXAMPLE, partial(Late, size=(19, 0)), runs=2)
    assert late.lag == 12  # it is probed at steps 13 and 22
    assert late.diagnosis != "biased"
    assert "because it lags" in late.summary()
    assert "prior" not in " ".join(late.advice)
    assert audit(EXAMPLE, "exact:batch=20", runs=2).lag == 12
    assert audit(EXAMPLE, partial(Reweighted, size=0.25), runs=2).lag is None


def test_one_that_never_learns_is_not_said_to_lag():
    result = audit(TWO, partial(Late, size=(1000, 0)))
    assert (result.diagnosis, result.lag) == ("over-explores", None)
    assert "It learns nothing" in " ".join(result.evidence)


def test_one_bad_state_is_a_slight_error():
    class Blip(Exact):
        calls = 0

        def sample(self, n):
            Blip.calls += n > 1  # each state is probed twice
            return super().sample(n) + np.array([0.3 * (Blip.calls in (1, 2)), 0])

    blip, broken = audit(TWO, Blip), audit(TWO, partial(Rescaled, size=0.3))
    assert "at 1 of" in blip.evidence[0]
    assert "slight" in blip.evidence[1]
    assert "slight" in blip.advice[0]
    assert "slight" not in " ".join(broken.evidence + broken.advice)


def test_size_is_the_share_of_choices_that_differ():
    class FirstArmOnly(Exact):
        def sample(self, n):
            return np.tile([1.0, 0, 0], (n, 1))

    observed, _ = audit(COINS, FirstArmOnly, horizon=1).size
    assert observed == pytest.approx(2 / 3, abs=0.006)  # 5 deviations of 20 × 8000 exact draws


def test_a_small_pool_is_called_erratic_and_a_steady_shift_is_not():
    class Pool(Exact):
        pool = None

        def update(self, arm, reward):
            super().update(arm, reward)
            self.pool = None

        def sample(self, n):
            self.pool = super().sample(30) if self.pool is None else self.pool
            return self.rng.choice(self.pool, n)

    assert "erratic" in audit(TWO, Pool).evidence[2]
    assert "picks arm 1 too often" in audit(TWO, partial(Shifted, size=(0, 0.2))).evidence[2]


def test_a_reversed_sign_is_not_called_exploration():
    class Reversed(Exact):
        def sample(self, n):
            return -super().sample(n)

    result = audit(COINS, Reversed, draws=500)
    assert result.diagnosis == "biased"
    assert "lowest means" in result.evidence[2]
