"""One independent arm's chance of being best is right, and the shared grid agrees with it."""

import itertools
import math
from fractions import Fraction

import flint
import mpmath
import numpy as np
import pytest
from flint import arb
from hypothesis import strategies as st
from scipy import stats
from scipy.special import log_ndtr

from approxts import BetaPosterior, Gaussian
from constructions.numerics.masses import beta_logits, gaussian_masses
from constructions.numerics.masses.one_arm import (
    BETA,
    NORMAL,
    log_best_mass,
    log_beta_cdf,
    log_beta_density,
    log_beta_exceeds,
    log_normal_cdf,
)
from constructions.numerics.terms import log_complement
from tests.helpers.masses import assert_logs, one_by_one
from verify.helpers.normal_laws import normal_tail

SHAPES = st.floats(-2, 5).map(lambda power: 10**power)


def test_normal_tails(numeric):
    """log Φ and log(1 − p) keep their digits, from p near 1 to 3000 deviations out."""
    for x in [*np.linspace(-40, 8, 193).tolist(), -100, -3000]:
        with mpmath.workdps(60):
            expected = mpmath.log(mpmath.ncdf(x))
        # Rounding x/√2 moves erfc by x² units in the last place. For x < 0 the log undoes that.
        tolerance = 2.0**-52 * (4 + 2 * max(x, 0) ** 2)
        numeric.agree("log Φ against mpmath", log_normal_cdf(x), expected, tolerance)
    for log_p in (-np.logspace(-30, 2.5, 66)).tolist():
        with mpmath.workdps(200):
            expected = mpmath.log(1 - mpmath.exp(log_p))
        numeric.agree("log(1 − p) against mpmath", log_complement(log_p), expected, tolerance=1e-15)
    numeric.agree("log(1 − p) against mpmath", log_complement(0.0), -math.inf, tolerance=0)
    state = Gaussian([41, 1], [[1, 0.75], [0.75, 1.5]])
    expected = 0, float(normal_tail(40).log())
    numeric.agree(
        "log masses, 40 deviations apart",
        state.log_region_masses(),
        expected,
        tolerance=1e-14,
        scale=1,
    )


def test_beta_marginals(numeric):
    """Both routes to a Beta's log density and log CDF keep 10 digits, at any logit.

    For a whole b, the CDF is a sum of b positive terms.
    """
    for a, b in ((1e-3, 1), (0.5, 3), (7, 40), (1999, 2), (2001, 5), (2500, 2100), (1e6, 30)):
        for y in np.log(a / b) + np.array([-900, -40, -2, -0.7, -0.01, 0.01, 0.5, 30, 700]):
            with flint.ctx.workprec(1500):
                x, rest = 1 / (1 + arb(-y).exp()), 1 / (1 + arb(y).exp())
                gammas = (arb(a) + b).lgamma() - arb(a).lgamma() - arb(b).lgamma()
                density = float(a * x.log() + b * rest.log() + gammas)
                total = arb(1)
                for k in range(b - 1, 0, -1):
                    total = 1 + total * rest * (arb(a) + k - 1) / k
                below = a * x.log() + total.log()
                cdfs = float(below), float((-below.expm1()).log())
            for shapes, at, cdf in (((a, b), y, cdfs[0]), ((b, a), -y, cdfs[1])):
                arrays = np.array([*shapes, at])[:, None]
                found = log_beta_density(*shapes, at), *beta_logits.log_density(*arrays)
                numeric.agree(
                    "log density", found, density, tolerance=1e-10, scale=1, shapes=shapes, y=at
                )
                found = log_beta_cdf(*shapes, at), *beta_logits.log_cdf(*arrays)
                if math.isfinite(cdf):
                    numeric.agree(
                        "log CDF", found, cdf, tolerance=1e-10, scale=1, shapes=shapes, y=at
                    )


def test_beta_cdfs_at_the_limits(numeric):
    """They keep their digits with a shape of 10¹⁰ beside a small one, and with two tiny shapes."""
    cases = [(a, b, math.log(a / b)) for a in (2.5e9, 1e10) for b in (0.25, 2.5)]
    cases += [(1e-40, 1e-43, 0), (1e-43, 1e-40, 50), (1e-12, 1e-15, 50), (1e-9, 1e-50, 5)]
    for (a, b, centre), offset in itertools.product(cases, (-2, -1, 0.3, 2)):
        y = centre + offset
        with mpmath.workdps(80):
            above = mpmath.betainc(b, a, 0, 1 / (1 + mpmath.exp(y)), regularized=True)
            cdfs = mpmath.log(1 - above), mpmath.log(above)
        for arguments, cdf in (((a, b, y), cdfs[0]), ((b, a, -y), cdfs[1])):
            found = beta_logits.log_cdf(*np.array(arguments)[:, None])
            numeric.agree("log CDF", found, cdf, tolerance=1e-10, scale=1, arguments=arguments)
            # The compiled route promises five digits with shapes below 10⁻⁶.
            found, scale = log_beta_cdf(*arguments), 1e5 if b < 1e-6 else 1
            numeric.agree(
                "log CDF, compiled", found, cdf, tolerance=1e-10, scale=scale, arguments=arguments
            )


def test_two_beta_arms(numeric):
    """For whole shapes, P(X > Y) compares two order statistics, so it can be counted exactly."""
    cases = [
        (1, 1, 1, 1),
        (7, 4, 3, 5),
        (3, 5, 7, 4),
        (2, 1, 9, 1),
        (3, 900, 900, 3),
        (3, 2200, 2200, 3),
        (300, 700, 320, 650),
    ]
    for a, b, c, d in cases:
        ways = sum(math.comb(a + c - 1, j) * math.comb(b + d - 1, a + b - 1 - j) for j in range(a))
        first = Fraction(ways, math.comb(a + b + c + d - 2, a + b - 1))
        counted = [math.log(p.numerator) - math.log(p.denominator) for p in (first, 1 - first)]
        state = BetaPosterior([a, c], [b, d])
        # Log-gammas as large as 10⁴ cancel.
        for found in (state.log_region_masses(), state.arm_log_probabilities()):
            numeric.agree(
                "two Beta arms' log masses against counting",
                found,
                counted,
                tolerance=1e-11,
                scale=1,
            )


def test_quadrature_at_any_scale(numeric):
    """On two arms the general quadrature gives the closed forms to 6 digits of the mass, however
    small it is and however the arms' scales differ."""

    @numeric.search(a=SHAPES, b=SHAPES, c=SHAPES, d=SHAPES)
    def _(a, b, c, d):
        found = log_best_mass(BETA, np.array([a, c]), np.array([b, d]), 0)
        numeric.agree(
            "ratio of Beta masses",
            math.exp(found - log_beta_exceeds(a, b, c, d)),
            1,
            tolerance=1e-6,
        )

    @numeric.search(lead=st.floats(-60, 60), decades=st.floats(-5, 5))
    def _(lead, decades):
        spreads = np.array([3, 10**decades])
        found = log_best_mass(NORMAL, np.array([1 + lead * math.hypot(*spreads), 1]), spreads, 0)
        numeric.agree(
            "ratio of Gaussian masses", math.exp(found - stats.norm.logcdf(lead)), 1, tolerance=1e-6
        )


def test_a_cliff_in_the_tail(numeric):
    """A narrow arm cuts off a wide one's tail. The one-arm rule sees that, wherever the cut is."""
    for place, spread in itertools.product(np.linspace(3, 5, 81), (1e-4, 1e-3)):
        found = log_best_mass(NORMAL, np.array([place, 0]), np.array([1, spread]), 0)
        expected = log_ndtr(place / math.hypot(1, spread))
        numeric.agree(
            "the wide arm's log mass", found, expected, tolerance=1e-6, scale=1, place=place
        )


def test_masses_over_many_decades(numeric):
    """The shared grid and the one-arm rule agree, however far apart the arms' places and scales.

    Each promises 6 digits of a mass, or 12 of a log beyond 10⁶.
    """
    rng, label = numeric.rng, "log masses, by two rules"
    for decades in range(-1, 11):
        means, spreads = 10.0**decades * rng.normal(size=4), 10 ** rng.uniform(-3, 3, 4)
        (a, b), unit = 10 ** rng.uniform(-3, 8, (2, 3)), 2.0 ** rng.integers(-60, 60)
        for state, *law in (
            (Gaussian(unit * means, np.diag((unit * spreads) ** 2)), NORMAL, means, spreads),
            (BetaPosterior(a, b), BETA, a, b),
        ):
            apart = [log_best_mass(*law, arm) for arm in range(state.arms)]
            numeric.agree(label, state.arm_log_probabilities(), apart, tolerance=2e-12, scale=1e6)


def random_shapes(seed):
    least_power = (-50, -6, 0, 6)[seed % 4]
    return (10 ** np.random.default_rng(seed).uniform(least_power, 10, 4)).tolist()


@pytest.mark.parametrize(
    ("a", "b", "c", "d"),
    [
        (1e-50, 1e10, 1e10, 1e-50),
        (1e10, 1e-50, 3e9, 1e10),
        (1e-50, 1e-50, 2e-50, 1),
        (3e9, 1e10, 1e9, 2),
        (1e-4, 0.3, 1e-3, 1e5),
        (1e-40, 1e-25, 1e-20, 1),  # the arm with the larger mean nearly always loses
        (40, 1e-9, 2e7, 0.5),
        *map(random_shapes, range(40)),
    ],
)
def test_beta_masses_out_to_the_limits(a, b, c, d):
    """Beta(c, 1) has the CDF x^c, so X beats several such arms with probability E X^(Σc)."""

    @mpmath.workdps(150)
    def exact(*powers):
        moment = mpmath.beta(a + mpmath.fsum(powers), b) / mpmath.beta(a, b)
        return [mpmath.log(moment), mpmath.log(1 - moment)]

    assert_logs(BetaPosterior([a, c], [b, 1]).log_region_masses(), exact(c))
    assert_logs([log_beta_exceeds(a, b, c, 1), log_beta_exceeds(c, 1, a, b)], exact(c))
    shapes = np.array([[a, c, d], [b, 1, 1]])
    order = [2, 0, 1]
    found = BetaPosterior(*shapes).arm_log_probabilities()
    assert_logs(found[0], exact(c, d)[0])
    assert_logs(BetaPosterior(*shapes[:, order]).arm_log_probabilities(), found[order])
    # The compiled route scales a tiny shape's tail from one of 10⁻⁶, which costs about that much.
    error = 1e-5 if shapes.min() < 1e-6 else 1e-6
    apart = one_by_one(BETA, *shapes)
    assert_logs(apart[0], exact(c, d)[0], error)
    assert_logs(apart, found, error)


def test_arms_with_extreme_shapes(numeric):
    """The one-arm rule and the shared grid agree where every shape is tiny, and where each arm has
    one near 10¹⁰. No mass is above 1, even by rounding."""
    rng = numeric.rng
    tiny, lopsided = ((-50, -50), (-10, -10)), ((9.3, -1), (10, 1))  # ranges of log₁₀ (a, b)
    for powers, scale in ((tiny, 1e5), (lopsided, 1e4)):  # five digits are promised, or six
        for _ in range(8):
            a, b = 10 ** rng.uniform(*powers, (3, 2)).T
            apart = [log_best_mass(BETA, a, b, arm) for arm in range(3)]
            found = BetaPosterior(a, b).arm_log_probabilities()
            numeric.agree(
                "log masses, by two rules", found, apart, tolerance=1e-10, scale=scale, a=a, b=b
            )
    for lead in np.linspace(9, 40, 30):
        logs = [
            log_best_mass(NORMAL, np.array([lead, 0]), np.array([1, spread]), 0)
            for spread in (1, 0.01)
        ]
        # Beside a far wider arm, the trapezoid rule overshoots by 5·10⁻⁹.
        logs.append(log_best_mass(NORMAL, np.array([100 * lead, 0]), np.array([1, 100]), 0))
        logs.append(log_beta_exceeds(lead**2, 1, 1, lead**2))
        numeric.at_most("the log of a near certainty", logs, 0)


def test_narrow_arms_beside_a_wide_one(numeric):
    """Arms far narrower than the floats near their means have the masses that points would."""
    cases = (1e-8, 0), (1e-14, 0), (1e-16, -(2.0**30)), (1e-60, 2.0**30)
    for (spread, shift), unit in itertools.product(cases, (2.0**-100, 1, 2.0**100)):
        means = unit * (np.array([0.625, 0.5, 0]) + shift)
        spreads = unit * np.array([spread, spread, 1])
        upset = log_ndtr(-0.125 / spread / 2**0.5) + log_ndtr(0.5625)
        expected = [log_ndtr(0.625), upset, log_ndtr(-0.625)]
        state = Gaussian(means, np.diag(spreads**2))
        apart = [log_best_mass(NORMAL, means, spreads, arm) for arm in range(3)]
        for found in (state.arm_log_probabilities(), apart):
            numeric.agree("log masses", found, expected, tolerance=1e-10, scale=1e4, spread=spread)
        assert_logs(gaussian_masses.correlated(means, np.diag(spreads)), expected, 1e-3)
    # The leader's log density is 0 at its peak, where a relative tolerance in logs would vanish.
    means, spreads = np.array([0, -100, -101]), np.array([math.tau**-0.5, 1, 1])
    apart = [log_best_mass(NORMAL, means, spreads, arm) for arm in range(3)]
    found = Gaussian(means, np.diag(spreads**2)).arm_log_probabilities()
    numeric.agree("log masses", found, apart, tolerance=1e-10, scale=1e4)
    # Twins that are lower than the highest mean, and the highest is wide.
    state = Gaussian([-5, -5, 0.5, 1e-3], np.diag([1e-40, 1e-40, 1, 1e-2]))
    twin = log_ndtr(-5.5) + log_ndtr(-50.01) - math.log(2)
    numeric.agree("log masses", state.arm_log_probabilities()[:2], twin, tolerance=1e-10, scale=1e4)
