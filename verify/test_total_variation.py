"""Section 5.1's intuition: under KL(Q̄, Π̄) < ε, total variation vanishes as Π̄ concentrates."""

import numpy as np
import pytest
from hypothesis import strategies as st
from scipy.special import ndtr

from constructions.approximations import scaled
from constructions.bounds import max_wrong_probability
from constructions.divergences import finite_divergence
from constructions.posteriors.gaussian import Gaussian

from .helpers.strategies import RNGS

pytestmark = pytest.mark.claim("total-variation")


def test_best_arm_laws(numeric):
    """Total variation is at most q_max(δ), which tends to 0."""

    label = "TV ≤ q_max(δ) at α = 0, on searched laws with δ down to 10⁻¹⁰⁰"

    @numeric.search(arms=st.integers(2, 10), decades=st.floats(0.1, 100), rng=RNGS)
    def _(arms, decades, rng):
        delta = 10**-decades
        p = np.append(1 - delta, delta * rng.dirichlet(np.ones(arms - 1)))
        q = rng.dirichlet(np.ones(arms))
        q_max = max_wrong_probability(0, finite_divergence(0, p, q), delta)
        numeric.at_most(label, abs(p - q).sum() / 2, q_max, slack=1e-9)

    numeric.headline(label)


def test_not_for_the_laws_of_the_means(numeric):
    """Between Z and Π themselves, total variation stays constant however narrow Π is."""
    crossing = np.sqrt(2 * np.log(0.3) / (1 - 0.3**-2))  # where the two densities are equal
    distance = 2 * (ndtr(crossing / 0.3) - ndtr(crossing))
    grid, spacing = np.linspace(-10, 10, 20001, retstep=True)
    for spread in (1, 1e-3, 1e-6):
        posterior = Gaussian([0], [[spread**2]])
        p, z = (
            np.exp(law.log_density(spread * grid[:, None]))
            for law in (posterior, scaled(posterior, 0.3))
        )
        # The kinks of |p − z| leave the trapezoid rule an error of the order of spacing².
        numeric.agree(
            "TV(Z,Π) by integration, at spreads down to 10⁻⁶",
            abs(p - z).sum() * spread * spacing / 2,
            distance,
            tolerance=10 * spacing**2,
        )
    numeric.record("TV(Z,Π) for one arm", distance, against="the same at every spread")
