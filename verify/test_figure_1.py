"""Figure 1: the Gaussian closest to a mixture of two, as α varies."""

import math

import numpy as np
import pytest
from scipy.integrate import quad
from scipy.special import ndtr, softmax
from scipy.stats import norm

from constructions import formulas
from constructions.projection import ALPHAS, closest_gaussian, log_mixture

pytestmark = pytest.mark.claim("figure-1")

WEIGHTS, MEANS, SPREADS = np.array([[0.65, 0.35], [-2, 2.5], [0.6, 0.8]])  # as the note states
REACH = 18  # past 7 deviations of the widest fit, and short of where a density underflows


def test_one_mode_or_both(numeric):
    """For α ≤ 0 the fit leaves out the smaller mode. For α ≥ ½ it has both within 2 deviations."""
    numeric.agree(
        "the figure's values of α, against the note's", ALPHAS, [-2, 0, 0.5, 1, 4], tolerance=0
    )
    for alpha in ALPHAS:
        mean, spread = closest_gaussian(alpha)
        reach = abs(MEANS - mean) / spread
        if alpha <= 0:
            numeric.less(
                "the fit sits on the larger mode",
                [reach[0], ndtr(-reach[1])],
                [1, 1e-6],
                alpha=alpha,
            )
        else:
            numeric.less("the fit covers both modes", reach, 2, alpha=alpha)
        label = f"standard deviation of the closest Gaussian at α = {alpha}"
        numeric.record(
            label,
            spread,
            relative=1e-5,
            against="the larger mode has 0.6, and the whole mixture 2.25",
        )
    numeric.headline("standard deviation of the closest Gaussian at α = 0")


def test_moments_at_alpha_1(numeric):
    """The search lands on the mixture's own mean and variance."""
    mean = WEIGHTS @ MEANS
    spread = np.sqrt(WEIGHTS @ (SPREADS**2 + MEANS**2) - mean**2)
    # A minimum found to 10⁻¹³ in value is placed to about the square root of that.
    numeric.agree(
        "the fit at α = 1 against the mixture's moments",
        closest_gaussian(1),
        [mean, spread],
        tolerance=1e-6,
        scale=1,
    )


def test_moments_of_the_blend(numeric):
    """At a minimum with α ≠ 0, Q has the mean and variance of p^α q^(1−α), once normalised.

    At α = 0, log p − log q is uncorrelated with x and x² under Q.
    """
    x = np.linspace(-25, 25, 4001)
    log_p = np.logaddexp.reduce(np.log(WEIGHTS) + norm.logpdf(x[:, None], MEANS, SPREADS), axis=1)
    numeric.agree("the mixture's log density against SciPy", log_mixture(x), log_p, tolerance=1e-12)
    for alpha in (-2, -1, 0.5, 1, 1.5, 2, 4):
        mean, spread = closest_gaussian(alpha)
        blend = softmax(alpha * log_p + (1 - alpha) * norm.logpdf(x, mean, spread))
        moments = blend @ x, np.sqrt(blend @ (x - blend @ x) ** 2)
        numeric.agree(
            "the fit against those moments",
            [mean, spread],
            moments,
            tolerance=1e-5,
            scale=1,
            alpha=alpha,
        )
    standard = norm(*closest_gaussian(0))
    z = (x - standard.mean()) / standard.std()
    excess = log_p - standard.logpdf(x)
    slopes = softmax(standard.logpdf(x)) * excess @ np.column_stack([z, z**2 - 1])
    numeric.agree(
        "the slopes of KL(Q,Π) at the fit for α = 0", slopes, [0, 0], tolerance=1e-5, scale=1
    )


def test_the_fit_is_a_minimum(numeric):
    """By independent quadrature, moving either parameter raises the divergence."""
    components = list(zip(WEIGHTS, MEANS, SPREADS, strict=True))

    def density(x, mean, spread):
        return math.exp(-(((x - mean) / spread) ** 2) / 2) / (spread * math.sqrt(2 * math.pi))

    def divergence(alpha, mean, spread):
        """Its least and greatest value, by QUADPACK's estimate of its own error."""

        def term(x):
            p = sum(weight * density(x, *shape) for weight, *shape in components)
            return p * formulas.generator(math, alpha, density(x, mean, spread) / p)

        value, error = quad(term, -REACH, REACH, points=MEANS, epsabs=1e-11, epsrel=1e-11)
        return value - error, value + error

    for alpha in ALPHAS:
        fit = np.array(closest_gaussian(alpha))
        _, at_most = divergence(alpha, *fit)
        for step in 0.01 * np.vstack([np.eye(2), -np.eye(2)]):
            at_least, _ = divergence(alpha, *(fit + step))
            numeric.less("no neighbour is closer", at_most, at_least, alpha=alpha)
