import math

import numpy as np
import pytest

from approxts import BetaPosterior, FinitePosterior, Gaussian, GaussianPosterior, InputError
from constructions.posteriors import after_pulls, best_arms
from tests.helpers.batch import HARD_PRIORS, assert_is_batch_posterior
from tests.support import DEVIATIONS


@pytest.mark.parametrize("name", HARD_PRIORS)
def test_collapsing_covariance_equals_the_batch_posterior(name):
    prior, rng = HARD_PRIORS[name], np.random.default_rng(0)
    for steps in (1, 3000):
        state, arms, rewards = prior, rng.integers(prior.arms, size=steps), rng.normal(size=steps)
        for arm, reward in zip(arms, rewards, strict=True):
            state = state.update(arm, reward)
        assert_is_batch_posterior(prior, arms, rewards, state.mean, state.root)


def test_draws_after_many_pulls_have_the_posterior_covariance():
    state, rng, n = (
        GaussianPosterior([0, 0], [[1, 0.9], [0.9, 1]], 1),
        np.random.default_rng(0),
        10**5,
    )
    for arm in rng.random(1000) < 0.01:
        state = state.update(int(arm), rng.normal())
    whitened = state.whiten((state.sample(n, rng) - state.mean).T)
    assert np.cov(whitened) == pytest.approx(np.eye(2), abs=DEVIATIONS * math.sqrt(2 / n))


@pytest.mark.parametrize(
    "prior",
    [
        GaussianPosterior([0.2, 0.4], [[1, 0.5], [0.5, 2]], 0.3),
        BetaPosterior([1, 2], [3, 0.5]),
        FinitePosterior([[0.6, 0.5], [0.3, 0.9]], [0.3, 0.7]),
        FinitePosterior([[0.6, 0.5], [0.3, 0.9]], [0.3, 0.7], noise_sd=0.5),
    ],
)
def test_pulls_can_be_pooled_and_leave_the_prior_alone(prior):
    before, state = prior.mean.copy(), prior
    for arm, reward in ((0, 1), (1, 0), (0, 0), (0, 1)):
        state = state.update(arm, reward)
    assert state.mean == pytest.approx(after_pulls(prior, np.array([3, 1]), np.array([2, 0])).mean)
    assert (prior.mean == before).all()


def test_ties_are_shared_equally_in_any_order():
    atoms, weights = np.array([[0.5, 0.5, 0.1], [0.2, 0.7, 0.7], [0.9, 0.1, 0.1]]), [0.5, 0.3, 0.2]
    for order in ([0, 1, 2], [2, 0, 1], [1, 0, 2]):
        state, rng = FinitePosterior(atoms[:, order], weights), np.random.default_rng(0)
        expected = np.array([0.45, 0.4, 0.15])[order]
        assert np.exp(state.arm_log_probabilities()) == pytest.approx(expected)
        shares = np.bincount(best_arms(state.sample(10**5, rng), rng)) / 10**5
        assert shares == pytest.approx(expected, abs=DEVIATIONS * 0.5 / math.sqrt(10**5))


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda: Gaussian([0, 0], [[1, 2], [2, 1]]), "covariance must be positive definite"),
        (lambda: Gaussian([0, 0], [[2, 2], [2, 2]]), "covariance must be positive definite"),
        (lambda: Gaussian([0, 0], [[1, 0.5], [0, 1]]), "covariance must be symmetric"),
        (lambda: Gaussian([0, 0], [[1]]), "covariance must be 2 by 2"),
        (lambda: Gaussian([math.nan], [[1]]), "mean must be finite"),
        (lambda: GaussianPosterior([0], [[1]], 0), "noise_sd must be positive"),
        (
            lambda: GaussianPosterior([0], [[1]], 1).update(-1, 0),
            "arm must be an integer from 0 to 0",
        ),
        (lambda: GaussianPosterior([0], [[1]], 1).update(0, math.nan), "reward must be a finite"),
        (lambda: BetaPosterior([1, 0], [1, 1]), "a must be positive"),
        (
            lambda: BetaPosterior([1e20] * 2, [1e20] * 2).log_region_masses(),
            "a and b must be at most",
        ),
        (lambda: BetaPosterior([1], [1]).update(0, 2), "reward must lie in"),
        (lambda: FinitePosterior([[0.5], [0.6]], [0.5, 0.6]), "weights must sum to 1, not 1.1"),
        (lambda: FinitePosterior([[1.5]], [1]), "atoms must lie in"),
        (lambda: FinitePosterior([[1.0]], [1]).update(0, 0), "must be possible under some atom"),
    ],
)
def test_bad_input(build, message):
    with pytest.raises(InputError, match=message):
        build()
