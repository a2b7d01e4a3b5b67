"""Section 6: the conjugate Gaussian update is Bayes' rule."""

import numpy as np
import pytest
import sympy
from hypothesis import strategies as st
from scipy.special import ndtr
from scipy.stats import norm

from constructions import formulas
from constructions.posteriors.gaussian import GaussianPosterior

from .problems import EXACT, INDEPENDENT_GAP, SECTION_3, prior_of
from .ranges import GENERATORS, random_covariance, s, symmetric_matrix

pytestmark = pytest.mark.claim("gaussian-update")

# Past two arms the loop draws each mean. The third arm is too poor ever to be drawn as the best.
THREE_ARMS = {
    "bandit": SECTION_3["bandit"] | {"means": [0.6, 0.5, -100]},
    "prior": {"kind": "gaussian", "mean": [0.1, 0.9, -100], "covariance": np.eye(3) / 4},
}


def test_precisions_add(symbolic):
    """Λ′ = Λ + eeᵀ/σ² and Λ′μ′ = Λμ + e·y/σ², each multiplied through by Σ.

    An entry involves at most three arms, so three arms cover any number.
    """
    covariance, reward = symmetric_matrix(3), sympy.Symbol("y", real=True)
    mean, pulled = sympy.Matrix(sympy.symbols("m:3", real=True)), sympy.eye(3)[:, 0]
    new_mean, new_covariance = formulas.gaussian_update(mean, covariance, 0, reward, s)
    lift = sympy.eye(3) + covariance * pulled * pulled.T / s
    symbolic.equal("the quadratic term", lift * new_covariance, covariance)
    symbolic.equal("the linear term", lift * new_mean, mean + covariance * pulled * reward / s)


def test_square_root_update(numeric):
    """The update that runs equals the proved one, and its density obeys Bayes' rule."""

    @numeric.search(size=st.integers(1, 6), rng=GENERATORS)
    def _(size, rng):
        prior = GaussianPosterior(rng.normal(size=size), random_covariance(size, rng), 0.5)
        arm, reward, points = int(rng.integers(size)), rng.normal(), prior.sample(3, rng)
        updated = prior.update(arm, reward)
        mean, covariance = formulas.gaussian_update(
            sympy.Matrix(prior.mean), sympy.Matrix(prior.covariance), arm, reward, 0.25
        )
        numeric.agree("mean", updated.mean, np.array(mean, float)[:, 0], 1e-12, 1)
        numeric.agree("covariance", updated.covariance, np.array(covariance, float), 1e-12, 1)
        evidence = norm.logpdf(reward, prior.mean[arm], np.sqrt(prior.covariance[arm, arm] + 0.25))
        bayes = prior.log_density(points) + norm.logpdf(reward, points[:, arm], 0.5) - evidence
        numeric.agree("Bayes' rule", updated.log_density(points), bayes, 1e-12, 10)

    numeric.headline("Bayes' rule")


def test_compiled_loop(simulated):
    """After 8 uniform pulls, the loop picks the leader as often as the batch posterior does."""
    policy = EXACT | {"exploration": {"rate": 1, "decay": 0, "until": 8}}
    problems = {"independent": SECTION_3, "three arms": THREE_ARMS, "correlated": INDEPENDENT_GAP}
    for name, problem in problems.items():
        records, prior = simulated.trace(problem, policy, 10**5, [8, 9]), prior_of(problem)
        precision, pulls = np.linalg.inv(prior.covariance), records.pulls[:, 0]
        identity, noise = np.eye(prior.arms), prior.noise_sd**2
        covariances = np.linalg.inv(precision + pulls[:, None] * identity / noise)
        contrast = identity[0] - identity[1]
        across = covariances @ contrast
        leads = (across * (precision @ prior.mean + records.totals[:, 0] / noise)).sum(axis=1)
        followed = (records.pulls[:, 1, 0] > pulls[:, 0]) == (leads > 0)
        share = simulated.per_step(f"{name}: picks the leader", followed.astype(float), 1, 1)
        simulated.covers(share, ndtr(abs(leads) / np.sqrt(across @ contrast)).mean())
