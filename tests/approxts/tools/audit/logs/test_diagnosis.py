"""What a log's pulls show: the fault, its first step and the starved arms."""

import numpy as np
import pytest

from approxts import audit_log
from benchmarks.audit.samplers import (
    FAULTS,
    Exact,
    bandit,
)
from benchmarks.audit.trials import log_of
from tests.approxts.tools.audit.logs.cases import (
    COINS,
)


@pytest.mark.parametrize("fault", [None, *FAULTS])
def test_known_faults(fault):
    """One log cannot always tell a bias from greed, but then it must say so."""
    name, sampler = FAULTS.get(fault, ("consistent", Exact))
    tables = bandit("bernoulli", 10)
    result = audit_log(tables, log_of(tables, sampler, 1000, seed=0))
    doubts = name == "biased" and "a bias for or against one arm" in " ".join(result.evidence)
    assert doubts or ("lags" if result.lag else result.diagnosis) == name


def test_the_step_and_the_starved_arm():
    class Dropping(Exact):
        pulls = 0

        def update(self, arm, reward):
            super().update(arm, reward)
            self.pulls += 1

        def sample(self, n):
            return super().sample(n) - np.array([self.pulls >= 300, 0, 0, 0])

    log = log_of(COINS, Dropping, 500, seed=0)
    result = audit_log(COINS, log)
    last_pull = np.flatnonzero(log["arm"] == 0)[-1] + 1
    assert abs(result.onset - (last_pull + 1)) <= 3  # a segment is 3 rows there, at most
    assert 300 < result.detected < 350
    assert result.starved == ["0"]
    assert audit_log(COINS, {key: each[:300] for key, each in log.items()}).starved == []


def test_arms_that_were_never_pulled_are_starved():
    """Arm 0 pays half the time, so exact sampling would give the others most of the pulls."""
    result = audit_log(COINS, ([0] * 100, [1, 0] * 50))
    assert (result.onset, result.starved) == (1, ["1", "2", "3"])
