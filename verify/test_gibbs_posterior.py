"""R(π) = E_π ℓ + KL(π, prior) is least at the Gibbs posterior, π ∝ prior·e^(−ℓ)."""

import numpy as np
import pytest
import sympy
from scipy.optimize import minimize_scalar

from constructions.divergences import finite_divergence
from constructions.posteriors.finite import FinitePosterior

from .helpers.divergences import generator
from .helpers.symbols import positive, real

pytestmark = pytest.mark.claim("gibbs-posterior")

PRIOR = FinitePosterior([[0.6], [0.4]], [0.25, 0.75])


def risk(weight, loss):
    return np.dot([weight, 1 - weight], loss) + finite_divergence(
        0, PRIOR.weights, [weight, 1 - weight]
    )


@pytest.mark.discharges(1)
def test_identity(symbolic):
    """At any θ, R(π) and KL(π, Gibbs) − log Z differ by a term that integrates to 0."""
    belief, prior = positive("belief"), positive("prior")  # the note's π, and the prior
    loss = real("loss")
    Z = positive("Z")
    gibbs = prior * sympy.exp(-loss) / Z
    symbolic.equal(
        "R(π) = KL(π, Gibbs) − log Z",
        belief * loss + prior * generator(0, belief / prior) - prior,
        gibbs * generator(0, belief / gibbs) - gibbs - belief * sympy.log(Z),
    )
    symbolic.trusts("The integral is linear.")


def test_against_an_optimiser(numeric):
    """Minimising R for ℓ = −w·log-likelihood finds the `gibbs` sampler's belief; w = 1 is Bayes."""
    for rate in (0.25, 1, 4):
        loss = -rate * np.log(PRIOR.atoms[:, 0])
        found = minimize_scalar(risk, bounds=(0, 1), args=(loss,), options={"xatol": 1e-10})
        numeric.agree(
            "an optimiser's minimiser of R against the Gibbs posterior",
            found.x,
            PRIOR.update(0, 1, rate).weights[0],
            tolerance=1e-6,
            rate=rate,
        )
    numeric.headline("an optimiser's minimiser of R against the Gibbs posterior")


def test_wording_of_the_post(numeric):
    """Maximising R misses the posterior, and the post's "KL" to prior·e^(−ℓ) can be negative."""
    grid = np.linspace(0, 1, 301)
    loss = -np.log(PRIOR.atoms[:, 0])
    risks = np.array([risk(weight, loss) for weight in grid])
    numeric.agree("argmax(−R) is the posterior", grid[risks.argmin()], 1 / 3, tolerance=1e-12)
    numeric.agree("argmax R is a point mass", grid[risks.argmax()], 1, tolerance=0)
    numeric.less("R < 0 for the constant loss −1", risk(0.25, [-1, -1]), 0)
