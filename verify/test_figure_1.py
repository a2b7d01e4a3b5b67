"""Figure 1: the Gaussian closest to a mixture of two, as α varies."""

import mpmath
import numpy as np
import pytest
from scipy.special import ndtr

from constructions.projection import ALPHAS, MIXTURE, closest_gaussian
from constructions.quadrature import density_divergence

pytestmark = pytest.mark.claim("figure-1")

WEIGHTS, MEANS, SPREADS = np.transpose(MIXTURE)


def test_one_mode_or_both(numeric):
    """For α ≤ 0 the fit leaves out the smaller mode. For α ≥ ½ it has both within 2 deviations."""
    for order in ALPHAS:
        mean, spread = closest_gaussian(order)
        reach = abs(MEANS - mean) / spread
        if order <= 0:
            numeric.less(
                "sits on the larger mode", [reach[0], ndtr(-reach[1])], [1, 1e-6], alpha=order
            )
        else:
            numeric.less("covers both modes", reach, 2, alpha=order)
        numeric.record(f"standard deviation at α = {order}", spread, 1e-5)
    numeric.headline("standard deviation at α = 1")


def test_moments_at_alpha_1(numeric):
    """The search lands on the mixture's own mean and variance."""
    mean = WEIGHTS @ MEANS
    spread = np.sqrt(WEIGHTS @ (SPREADS**2 + MEANS**2) - mean**2)
    # A minimum found to 10⁻¹³ in value is placed to about the square root of that.
    numeric.agree("the moments", closest_gaussian(1), [mean, spread], 1e-6, 1)


def test_the_fit_is_a_minimum(numeric):
    """By independent quadrature, moving either parameter raises the divergence."""

    def mixture(x):
        return sum(mpmath.mpf(str(weight)) * mpmath.npdf(x, *shape) for weight, *shape in MIXTURE)

    def error(order, mean, spread):
        breakpoints = [-30, -2, 2.5, 30]
        return density_divergence(
            order, mixture, lambda x: mpmath.npdf(x, mean, spread), breakpoints, digits=8
        )

    for order in numeric.size((0, 4), ALPHAS):
        fit = np.array(closest_gaussian(order))
        moved = [error(order, *(fit + step)) for step in 0.01 * np.vstack([np.eye(2), -np.eye(2)])]
        numeric.less("no neighbour is closer", error(order, *fit), moved, alpha=order)
