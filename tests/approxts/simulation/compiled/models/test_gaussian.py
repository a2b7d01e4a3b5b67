"""The independent and the correlated Gaussian models, against the batch posterior."""

import itertools

import numpy as np
import pytest
from scipy import stats

from approxts.simulation.compiled import stream
from approxts.simulation.compiled.models import correlated, independent, model_of
from constructions.posteriors.gaussian import GaussianPosterior
from tests.helpers.batch import HARD_PRIORS, assert_is_batch_posterior
from tests.helpers.compiled import NOISE_SD, POWERS, draw_correlated, history, replay, replayed
from verify.helpers import oracle
from verify.helpers.draws import DRAWS, follows_closely, whitened
from verify.helpers.normal_laws import random_covariance

ARMS = (2, 3, 8, 9, 19)  # on both sides of the vector width, which is 8


def gaussian_case(rng, model, arms, power):
    """A packed state, and the batch posterior that it should be."""
    mean, covariance = rng.normal(size=arms), random_covariance(arms, rng)
    if model is independent:
        covariance = np.diag(np.diag(covariance))
    problem = {"bandit": {"noise_sd": NOISE_SD}, "prior": {"mean": mean, "covariance": covariance}}
    pulled, rewards, pulls, totals = history(rng, arms)
    count = len(pulled) if power else 0
    prior = GaussianPosterior(mean, covariance, NOISE_SD)
    if model is correlated:  # any square root will do, and Section 6.2's is not triangular
        prior.root = prior.root @ stats.ortho_group.rvs(arms, random_state=rng)
    state = replayed(prior, pulled[:count], rewards[:count], power)
    [mean], [covariance] = oracle.gaussian_posterior(problem, power * pulls, power * totals)
    return state, mean, covariance


def test_gaussian_updates(numeric):
    """Rank-one updates give the batch posterior, its mean-field spreads and its pairwise odds."""
    for model, arms, power in itertools.product((independent, correlated), ARMS, (0.0, *POWERS)):
        state, mean, covariance = gaussian_case(numeric.rng, model, arms, power)
        rows, at = state[:, :arms], {"arms": arms, "power": power}
        # The covariances' condition numbers are below 10³.
        numeric.agree(
            "mean against the batch posterior",
            rows[independent.MEAN],
            mean,
            tolerance=1e-11,
            scale=1,
            **at,
        )
        variances = 1 / np.diag(np.linalg.inv(covariance))
        for found in (rows[independent.VARIANCE], rows[independent.SPREAD] ** 2):
            numeric.agree("mean-field variances", found, variances, tolerance=1e-11)
        if model is correlated:
            root = rows[correlated.ROOT :]
            numeric.agree(
                "covariance", root.T @ root, covariance, tolerance=1e-11, scale=covariance.max()
            )
        lead = np.eye(arms)[-1] - np.eye(arms)[0]
        expected = stats.norm.logcdf(lead @ mean / np.sqrt(lead @ covariance @ lead))
        numeric.agree(
            "log Π(M_k > M₁)",
            model.log_beats(state, arms - 1, 0),
            expected,
            tolerance=1e-9,
            scale=1,
        )


def test_a_vague_prior(numeric):
    """With a prior 10⁹ times as wide as the noise, the correlated update loses no digits."""
    prior = {"mean": np.array([0, 1.0]), "covariance": np.array([[1e8, 9e7], [9e7, 1e8]])}
    problem = {"bandit": {"noise_sd": 1e-5}, "prior": prior}
    start = GaussianPosterior(prior["mean"], prior["covariance"], 1e-5)
    state = replayed(start, np.array([1, 0]), np.array([0.5, 0.6]), 1.0)
    _, [covariance] = oracle.gaussian_posterior(problem, np.ones((1, 2)), np.array([[0.6, 0.5]]))
    far_off = GaussianPosterior([1e12, 0], np.eye(2) * 1e40, 1).update(0, 0.6)
    numeric.agree(
        "the mean after one reward, from a prior mean of 10¹²",
        far_off.mean[0],
        0.6,
        tolerance=1e-12,
    )
    root, label = state[correlated.ROOT :, :2], "covariance against the batch posterior"
    numeric.agree(label, root.T @ root, covariance, tolerance=1e-12, scale=covariance.max())


def test_correlated_draws(simulated):
    """Whitened by the batch posterior, draws of 3 and of 19 means are independent normals."""
    source = stream.stream_from(simulated.rng)
    for arms, scale in ((3, 1.0), (19, 0.5)):
        state, mean, covariance = gaussian_case(simulated.rng, correlated, arms, 1.0)
        draws = np.empty((DRAWS, arms))
        draw_correlated(state, scale, draws, source)
        standard = whitened(draws, mean, scale**2 * covariance)
        label = f"{arms} arms, whitened"
        follows_closely(simulated, f"{label}: the last", standard[:, -1], stats.norm())
        follows_closely(
            simulated, f"{label}: the sum", standard.sum(axis=1), stats.norm(0, arms**0.5)
        )
        follows_closely(
            simulated, f"{label}: the norm", (standard**2).sum(axis=1), stats.chi2(arms)
        )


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
