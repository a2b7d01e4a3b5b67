"""Replaying a log's posterior, and exact sampling's pulls from it."""

import numpy as np
import pytest

from approxts import InputError, audit_log
from approxts.simulation.experiments.reader import load
from benchmarks.audit.samplers import (
    Exact,
    bandit,
)
from benchmarks.audit.trials import log_of
from tests.approxts.tools.audit.logs.cases import COINS
from tests.support import (
    BETA,
    DEVIATIONS,
    FINITE,
    GAUSSIAN,
    experiment,
)

CORRELATED = experiment(
    GAUSSIAN, bandit={"means": "prior"}, prior={"mean": [0] * 3, "covariance": np.eye(3) + 0.9}
)
LINEAR = experiment(GAUSSIAN, bandit={"means": "prior"}) | {
    "prior": {
        "kind": "linear",
        "features": [[1, 0], [0, 1], [-1, -1]],
        "mean": [0, 0],
        "covariance": np.eye(2),
    }
}


@pytest.mark.parametrize("batch", [1, 7])
@pytest.mark.parametrize(
    "tables", [experiment(GAUSSIAN), experiment(BETA), experiment(FINITE), CORRELATED, LINEAR]
)
def test_expected_pulls_are_the_sum_of_the_best_arm_laws(tables, batch):
    log, posterior = log_of(tables, "exact", 30, seed=0), load(tables).environment.example
    laws = []
    for row, (arm, reward) in enumerate(zip(log["arm"], log["reward"], strict=True)):
        laws.append(laws[-1] if row % batch else np.exp(posterior.arm_log_probabilities()))
        posterior = posterior.update(arm, reward)
    names = {"bandit": tables["bandit"] | {"names": [*range(posterior.arms)]}}
    expected = audit_log(tables | names, log, batch=batch).table()["expected"]
    deviation = np.sqrt((np.array(laws) * (1 - np.array(laws))).sum(axis=0) / 200)
    assert (abs(expected - np.sum(laws, axis=0)) <= DEVIATIONS * deviation + 0.01).all()


def test_a_longer_log_continues_the_same_test():
    log = log_of(COINS, Exact, 600, seed=0)
    short, long = (audit_log(COINS, (log["arm"][:n], log["reward"][:n])) for n in (450, 600))
    shared = len(short.log10_evidence) - 1
    assert short.log10_evidence[:shared] == pytest.approx(long.log10_evidence[:shared], abs=1e-9)


def test_so_does_one_that_brings_new_names():
    tables = bandit("bernoulli", 20)
    log = log_of(tables, Exact, 50, seed=0)
    names = np.array([f"arm {arm}" for arm in log["arm"]])
    short, long = (audit_log(tables, (names[:n], log["reward"][:n])) for n in (10, 50))
    assert len({*names[:10]}) < len({*names})
    assert short.log10_evidence == pytest.approx(long.log10_evidence[:10], abs=1e-9)


def test_a_reward_that_the_prior_rules_out():
    tables = experiment(FINITE, bandit={"means": "prior"}, prior={"atoms": [[0, 0.5], [0, 0.7]]})
    with pytest.raises(InputError, match="does not fit the log's step 2"):
        audit_log(tables, ([1, 0], [1, 1]))
