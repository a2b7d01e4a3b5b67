"""All the arms' masses, from one grid, agree with separate integrals."""

import contextlib

import mpmath
import numpy as np
import pytest
from scipy import stats
from scipy.special import logsumexp

from approxts import (
    BetaPosterior,
    Gaussian,
)
from constructions.numerics.masses import gaussian_masses, shared_grid
from tests.helpers.limits import hold_limits
from tests.helpers.masses import assert_logs


def test_five_gaussians_of_very_different_widths():
    means, spreads = np.array([0.6, 0.5, 0.4, 0.9, 0.2]), np.array([0.001, 0.02, 0.05, 0.5, 0.1])
    found = Gaussian(means, np.diag(spreads**2)).arm_log_probabilities()
    for arm in (1, 3):

        def integrand(x, arm=arm):
            below = mpmath.fprod(mpmath.ncdf(x, means[j], spreads[j]) for j in range(5) if j != arm)
            return 1e6 * mpmath.npdf(x, means[arm], spreads[arm]) * below

        mass = mpmath.quad(integrand, [0.59, 0.597, 0.6, 0.603, 0.61, 0.7, 1, 2, 6]) / 1e6
        assert found[arm] == pytest.approx(float(mpmath.log(mass)), abs=1e-6)


def test_eighty_arms_against_a_plain_grid():
    a, b = np.random.default_rng(0).uniform([[10], [3000]], [[30], [5000]], (2, 80))
    x, step = np.linspace(1e-4, 0.03, 1000, retstep=True)
    for posterior, law in (
        (BetaPosterior(a, b), stats.beta(a, b)),
        (Gaussian(a / b, np.diag(a / b**2)), stats.norm(a / b, a**0.5 / b)),
    ):
        cdfs = law.logcdf(x[:, None])
        logs = law.logpdf(x[:, None]) + cdfs.sum(axis=1, keepdims=True) - cdfs
        assert_logs(posterior.arm_log_probabilities(), logsumexp(logs, axis=0, b=step))


def test_the_limits_of_independent_arms(numeric):
    """Arms may be 10¹⁵⁰ deviations apart, and their grid may hold 2·10⁷ values."""

    def apart(distance):
        return gaussian_masses.independent(np.array([3, 3, 3 + distance]), np.ones(3))

    def starts_a_grid(arms):
        def marginals(origins, offsets):
            raise StopIteration  # it was let in, which is all that is asked

        with contextlib.suppress(StopIteration):
            shared_grid.resolve(marginals, np.zeros((2, 3)), arms)

    most = 2 * 10**7 // (2 * 17)  # panels of 17 nodes
    cases = {"distance": (apart, 0.99e150, 1.01e150), "values": (starts_a_grid, most, most + 1)}
    hold_limits(numeric, cases)
    # Either twin need only pass the leader, and their difference has variance 2.
    numeric.agree("the twins' log masses", apart(0.99e150)[:2], -(0.99e150**2) / 4, tolerance=1e-10)
