"""Whether the name and the size fit a live sampler's fault."""

from functools import partial

import numpy as np
import pytest

from approxts import audit
from benchmarks.audit.samplers import (
    FAULTS,
    Exact,
    Miscounting,
    Rescaled,
    Shifted,
    bandit,
)
from benchmarks.audit.trials import live
from tests.approxts.tools.audit.cases import COINS, TWO


@pytest.mark.parametrize("fault", FAULTS)
def test_known_faults(fault):
    name, sampler = FAULTS[fault]
    assert live(TWO, sampler, seed=0) == name


def test_many_rare_coins_counted_four_times():
    tables = bandit("bernoulli", 50)
    tables["bandit"]["means"] = np.linspace(0.02, 0.06, 50)
    result = audit(tables, partial(Miscounting, size=4), draws=500)
    assert result.diagnosis == "under-explores"
    assert "particles" not in " ".join(result.advice)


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
