"""R(π) = E_π ℓ + KL(π, prior) is least at the Gibbs posterior, π ∝ prior·e^(−ℓ)."""

import numpy as np
import pytest
import sympy
from scipy.optimize import minimize_scalar

from constructions.divergence import finite_divergence
from constructions.posteriors.finite import FinitePosterior

from .ranges import d, u, unit, v

pytestmark = pytest.mark.claim("gibbs-posterior")

PRIOR = FinitePosterior([[0.6], [0.4]], [0.25, 0.75])


def risk(weight, loss):
    return np.dot([weight, 1 - weight], loss) + finite_divergence(
        0, PRIOR.weights, [weight, 1 - weight]
    )


def test_identity(symbolic):
    """R(π) = KL(π, Gibbs) − log Z."""
    belief, prior, losses = unit(u), unit(v), sympy.symbols("l:2", real=True)
    tilted = prior * sympy.exp(-losses[0]), (1 - prior) * sympy.exp(-losses[1])
    total = belief * losses[0] + (1 - belief) * losses[1] + d(sympy, 0, prior, belief)
    symbolic.equal(
        "the risk", total, d(sympy, 0, tilted[0] / sum(tilted), belief) - sympy.log(sum(tilted))
    )
    symbolic.trusts("The integral is linear, which carries the identity to any model.")


def test_against_an_optimiser(numeric):
    """Minimising R for ℓ = −w·log-likelihood finds the `gibbs` sampler's belief; w = 1 is Bayes."""
    for rate in (0.25, 1, 4):
        loss = -rate * np.log(PRIOR.atoms[:, 0])
        found = minimize_scalar(risk, bounds=(0, 1), args=(loss,), options={"xatol": 1e-10})
        numeric.agree(
            "the minimiser", found.x, PRIOR.update(0, 1, rate).weights[0], 1e-6, rate=rate
        )
    numeric.headline("the minimiser")


def test_wording_of_the_post(numeric):
    """Maximising R misses the posterior, and the post's "KL" to prior·e^(−ℓ) can be negative."""
    grid, loss = np.linspace(0, 1, 301), -np.log(PRIOR.atoms[:, 0])
    risks = np.array([risk(weight, loss) for weight in grid])
    numeric.agree("argmax(−R) is the posterior", grid[risks.argmin()], 1 / 3, 1e-12)
    numeric.agree("argmax R is a point mass", grid[risks.argmax()], 1, 0)
    numeric.less("R < 0 for the constant loss −1", risk(0.25, [-1, -1]), 0)
