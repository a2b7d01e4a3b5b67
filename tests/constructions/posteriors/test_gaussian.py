"""Gaussian laws keep their digits through many updates, and in any units."""

import math

import numpy as np
import pytest
from scipy import stats

from constructions.posteriors.gaussian import Gaussian, GaussianPosterior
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


def test_arms_in_any_units(numeric):
    """Each arm may have its own unit, however far apart they are."""
    for _ in range(10):
        mean, points = numeric.rng.normal(size=4), numeric.rng.normal(size=(2, 4))
        root, units = (
            np.eye(4) + numeric.rng.uniform(-0.2, 0.2, (4, 4)),
            2.0 ** np.arange(-300, 400, 200),
        )
        root[np.triu_indices(4, 1)] *= 1e-12  # a poor pivot, unless each row is in its own unit
        law = Gaussian.from_root(units * mean, units[:, None] * root[::-1])
        plain = stats.multivariate_normal(mean, (root @ root.T)[::-1, ::-1])
        numeric.agree(
            "log density",
            law.log_density(units * points),
            plain.logpdf(points),
            tolerance=1e-12,
            scale=1e3,
        )
    # A vast arm is barely correlated with a tiny one, whose digits it must not swamp.
    root, units = np.array([[1, 0, 0], [1e-15, 1, 0], [1e-15, 0.5, 1]]), np.array([1e-20, 1, 1e20])
    law = Gaussian.from_root(np.zeros(3), units[:, None] * root)
    expected = stats.multivariate_normal(cov=root @ root.T).logpdf(points[:, :3])
    numeric.agree(
        "log density", law.log_density(units * points[:, :3]), expected, tolerance=1e-12, scale=1e3
    )
