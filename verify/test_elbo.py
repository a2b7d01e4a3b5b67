"""log p(x) − ELBO = KL(q, posterior), which is D_0, the error that Theorem 3 budgets."""

import numpy as np
import pytest
import sympy
from scipy.stats import norm

from constructions.divergences import gaussian_divergence
from constructions.posteriors.gaussian import Gaussian, GaussianPosterior

from .helpers.divergences import generator
from .helpers.symbols import positive

pytestmark = pytest.mark.claim("elbo")


@pytest.mark.discharges(1)
def test_identities(symbolic):
    """At any θ, each identity's two sides differ by a term that integrates to 0."""
    q = positive("q")
    prior = positive("prior")
    likelihood = positive("likelihood")
    evidence = positive("evidence")
    elbo = q * sympy.log(prior * likelihood / q)
    posterior = prior * likelihood / evidence
    gap = q * sympy.log(evidence) - elbo
    symbolic.equal("the gap is D_0", gap, posterior * generator(0, q / posterior) + q - posterior)
    fit = q * sympy.log(likelihood)
    symbolic.equal(
        "ELBO = fit − KL(q, prior)", elbo, fit - prior * generator(0, q / prior) - q + prior
    )
    symbolic.trusts("The integral is linear.")


def test_gaussian_model(numeric):
    """For one Gaussian arm, the ELBO by quadrature falls short of the log evidence by D_0."""
    nodes, weights = np.polynomial.hermite_e.hermegauss(3)  # exact for quadratics
    mean = 0.3
    spread = 0.4
    reward = 0.7
    x = mean + spread * nodes
    logs = norm.logpdf(x, 0.1, 0.5) + norm.logpdf(reward, x, 0.2) - norm.logpdf(x, mean, spread)
    gap = norm.logpdf(reward, 0.1, np.hypot(0.5, 0.2)) - weights @ logs / weights.sum()
    label = "D_0 against log evidence less ELBO by quadrature, for one Gaussian arm"
    posterior = GaussianPosterior([0.1], [[0.25]], 0.2).update(0, reward)
    numeric.agree(
        label,
        gaussian_divergence(0, posterior, Gaussian([mean], [[spread**2]])),
        gap,
        tolerance=1e-12,
    )
    numeric.headline(label)
