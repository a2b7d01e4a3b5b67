"""The test of a log's pulls: its error bound, and what it finds."""

import itertools
import math
from functools import partial

import numpy as np
import pytest

from approxts import BetaPosterior, InputError, audit_log, finite_divergence
from approxts.simulation.experiments.reader import load
from approxts.tools.audit.logs.bets import MOST_BLOCKS, bet
from approxts.tools.audit.logs.replay import Replay
from benchmarks.audit.samplers import FAULTS, Exact, Late, bandit
from benchmarks.audit.trials import log_of
from tests.support import BETA, DEVIATIONS, FINITE, GAUSSIAN, experiment

TEN, COINS = bandit("gaussian", 10), bandit("bernoulli", 4)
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


def mean_wealth(edges, distortion):
    """Exactly, over two rows with two rivals each. The second row's law depends on the first."""
    total = 0
    for first, second in itertools.product(itertools.product((0, 1), repeat=3), repeat=2):
        chance = 1
        for (logged_arm, *rivals), p in ((first, 0.3), (second, (0.1, 0.8)[first[0]])):
            chance *= (1 - p - distortion, p + distortion)[logged_arm]
            chance *= math.prod((1 - p, p)[arm] for arm in rivals)
        drawn, blocks = np.eye(2)[[first, second]], len(edges) - 1
        pulls, due = (
            np.add.reduceat(each, edges[:-1]) for each in (drawn[:, 0], drawn[:, 1:].mean(1))
        )
        forecast = np.array([[0.6, 0.4], [[0.9, 0.1], [0.3, 0.7]][first[0]]])[:blocks]
        replay = Replay(np.array(edges), pulls, due, np.full(blocks, 2), forecast, forecast)
        total += chance * math.exp(bet(replay).log_wealth[-1])
    return total


def test_the_bets_are_fair_under_thompson_sampling_and_win_otherwise():
    staked = 1 / 2 + 1 / (2 * MOST_BLOCKS)
    assert mean_wealth([0, 1, 2], 0) == pytest.approx(staked, rel=1e-12)
    assert mean_wealth([0, 2], 0) < 1 / 2
    assert mean_wealth([0, 1, 2], 0.15) > staked * 1.001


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
    assert abs(result.onset - (last_pull + 1)) <= 3  # a block is 3 rows there, at most
    assert 300 < result.detected < 350
    assert result.starved == ["0"]
    assert audit_log(COINS, {key: each[:300] for key, each in log.items()}).starved == []


def test_a_batch_that_is_meant_is_no_fault():
    log = log_of(TEN, partial(Late, size=(19, 0)), 400, seed=0)
    assert audit_log(TEN, log).lag == 20
    assert audit_log(TEN, log, batch=20).diagnosis == "consistent"
    assert audit_log(TEN, log, batch=10).diagnosis != "consistent"


def test_saved_draws_are_held_to_the_last_refresh():
    log = log_of(COINS, partial(Late, size=(19, 0)), 19, seed=0)
    draws = BetaPosterior([1] * 4, [1] * 4).sample(4000, np.random.default_rng(0))
    assert audit_log(COINS, log, saved_draws=draws, batch=20).diagnosis == "consistent"
    assert audit_log(COINS, log, saved_draws=draws).diagnosis != "consistent"


def test_saved_draws_bound_the_divergence_and_can_show_what_the_pulls_do_not():
    log, rng = log_of(COINS, Exact, 40, seed=0), np.random.default_rng(1)
    posterior, exact, narrow, laws = BetaPosterior([1] * 4, [1] * 4), {}, {}, []
    for step, (arm, reward) in enumerate(zip(log["arm"], log["reward"], strict=True), 1):
        posterior = posterior.update(arm, reward)
        if step in (10, 40):
            sharper = BetaPosterior(4 * posterior.a, 4 * posterior.b)
            exact[step], narrow[step] = posterior.sample(4000, rng), sharper.sample(4000, rng)
            laws.append([np.exp(each.arm_log_probabilities()) for each in (posterior, sharper)])
    assert audit_log(COINS, log, saved_draws=exact).diagnosis == "consistent"
    result = audit_log(COINS, log, saved_draws=narrow)
    assert (result.diagnosis, result.steps, result.onset) == ("under-explores", [10, 40], None)
    for alpha, table in zip(result.alphas, result.divergence, strict=True):
        for (_, low, high), (p, q) in zip(table, laws, strict=True):
            assert 0 < low < finite_divergence(alpha, p / p.sum(), q / q.sum()) < high


def test_arms_that_were_never_pulled_are_starved():
    """Arm 0 pays half the time, so exact sampling would give the others most of the pulls."""
    result = audit_log(COINS, ([0] * 100, [1, 0] * 50))
    assert (result.onset, result.starved) == (1, ["1", "2", "3"])


def test_a_reward_that_the_prior_rules_out():
    tables = experiment(FINITE, bandit={"means": "prior"}, prior={"atoms": [[0, 0.5], [0, 0.7]]})
    with pytest.raises(InputError, match="does not fit the log's step 2"):
        audit_log(tables, ([1, 0], [1, 1]))
