"""The compiled pieces on extreme shapes and priors, and across calls."""

import numpy as np
import pytest
from scipy import stats

from approxts import BetaPosterior, GaussianPosterior, Problem
from approxts.simulation.compiled import stream
from approxts.simulation.compiled.models import beta, correlated, independent, model_of
from approxts.simulation.experiments.reader import load
from approxts.simulation.loops.compiled_loop import run_compiled
from approxts.simulation.loops.records import Records
from tests.helpers.batch import HARD_PRIORS, assert_is_batch_posterior
from tests.helpers.compiled import repeated, replay
from tests.support import GAUSSIAN, LEAST_P_VALUE, experiment


def fresh():
    return stream.stream_from(np.random.default_rng(0))


@pytest.mark.parametrize(
    "shapes", [([1, 1.5, 40], [1, 2, 35]), ([0.001, 0.003, 2], [0.002, 0.5, 900])]
)
def test_beta_arms(shapes):
    posterior, count = BetaPosterior(*shapes), 10**6
    arms = repeated(beta.draw_arm, count, beta.pack(posterior), fresh())
    expected = count * np.exp(posterior.arm_log_probabilities())
    assert stats.chisquare(np.bincount(arms.astype(int)), expected).pvalue > LEAST_P_VALUE


def test_a_second_call_of_the_loop_continues_the_stream():
    """Runs that each have their own prior are one call each, and must not share their noise."""
    loaded, truths = load(experiment(GAUSSIAN)), np.array([[0.6, 0.5]] * 2)
    policy, stop = loaded.policies[0], np.zeros(1, bool)
    problem = Problem(2, loaded.environment.example, noise_sd=0.2)
    together, apart = (Records.empty(np.array([20]), 2, 2) for _ in range(2))
    run_compiled(policy, problem, truths, together, fresh(), stop)
    shared = fresh()
    for run in range(2):
        run_compiled(policy, problem, truths[:1], apart.rows(run, 1), shared, stop)
    assert (apart.totals == together.totals).all()
    assert (apart.totals[0] != apart.totals[1]).any()


def test_packed_precisions_are_the_inverse_covariances_diagonal():
    # The inverse of [[2, 1, 0], [1, 3, 1], [0, 1, 4]] has cofactors 11, 8 and 5 over 18.
    prior = GaussianPosterior([0, 0, 0], [[2, 1, 0], [1, 3, 1], [0, 1, 4]], noise_sd=1)
    precisions = correlated.pack(prior)[independent.PRECISION, :3]
    assert precisions == pytest.approx(np.array([11, 8, 5]) / 18, rel=1e-14)


@pytest.mark.parametrize("name", HARD_PRIORS)
@pytest.mark.parametrize("steps", [1, 10**6])
def test_rank_one_updates_equal_the_batch_posterior(name, steps):
    prior, rng = HARD_PRIORS[name], np.random.default_rng(0)
    arms, rewards = rng.integers(prior.arms, size=steps), rng.normal(0, prior.noise_sd, steps)
    model = model_of(prior)
    state = model.pack(prior)
    replay(model, state, arms, rewards, 1.0)
    rows = state[:, : prior.arms]
    root = np.diag(rows[independent.SPREAD]) if prior.independent else rows[correlated.ROOT :].T
    assert_is_batch_posterior(prior, arms, rewards, rows[independent.MEAN], root)
