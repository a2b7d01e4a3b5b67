"""log p(x) − ELBO = KL(q, posterior), which is D_0, the error that Theorem 3 budgets."""

import numpy as np
import pytest
import sympy
from scipy.stats import norm

from constructions.divergence import gaussian_divergence
from constructions.posteriors.gaussian import Gaussian, GaussianPosterior

from .ranges import d, u, unit, v

pytestmark = pytest.mark.claim("elbo")


def test_identities(symbolic):
    """Both identities hold outcome by outcome; here they are summed over two outcomes."""
    q, prior = ([unit(x), 1 - unit(x)] for x in (u, v))
    likelihood = sympy.symbols("l:2", positive=True)
    joint = [weight * each for weight, each in zip(prior, likelihood, strict=True)]
    elbo = sum(x * sympy.log(y / x) for x, y in zip(q, joint, strict=True))
    fit = sum(x * sympy.log(y) for x, y in zip(q, likelihood, strict=True))
    symbolic.equal(
        "the gap is D_0", sympy.log(sum(joint)) - elbo, d(sympy, 0, joint[0] / sum(joint), q[0])
    )
    symbolic.equal("ELBO = fit − KL(q, prior)", elbo, fit - d(sympy, 0, prior[0], q[0]))
    symbolic.trusts("The integral is linear, which carries the identities to any model.")


def test_gaussian_model(numeric):
    """For one Gaussian arm, the ELBO by quadrature falls short of the log evidence by D_0."""
    nodes, weights = np.polynomial.hermite_e.hermegauss(3)  # exact for quadratics
    mean, spread, reward = 0.3, 0.4, 0.7
    x = mean + spread * nodes
    logs = norm.logpdf(x, 0.1, 0.5) + norm.logpdf(reward, x, 0.2) - norm.logpdf(x, mean, spread)
    gap = norm.logpdf(reward, 0.1, np.hypot(0.5, 0.2)) - weights @ logs / weights.sum()
    posterior = GaussianPosterior([0.1], [[0.25]], 0.2).update(0, reward)
    numeric.agree(
        "the gap", gaussian_divergence(0, posterior, Gaussian([mean], [[spread**2]])), gap, 1e-12
    )
    numeric.headline("the gap")
