import math
from fractions import Fraction

import mpmath
import numpy as np
import pytest
from mpmath import exp, inf, mpf, npdf

from approxts import InputError, density_divergence
from constructions.numerics.quadrature import integrand

LINE = [-inf, inf]
ORDERS = (-1e4, -3, -1e-12, 0, 0.3, 1 - 1e-15, 1, 2, 40)


def normal(mean, spread):
    return lambda x: npdf(x, mean, spread)


@mpmath.workdps(80)
def beta(a, b):
    total = mpmath.beta(a, b)
    return lambda x: x ** (mpf(a) - 1) * (1 - x) ** (mpf(b) - 1) / total


def student(degrees):
    with mpmath.workdps(40):
        total = mpmath.sqrt(degrees) * mpmath.beta(degrees / 2, 0.5)
    return lambda x: (1 + x * x / degrees) ** (-(mpf(degrees) + 1) / 2) / total


def from_overlap(order, log_overlap):
    """D_α from log ∫ p^α q^(1−α). At α = 0 and 1 it steps 10⁻¹¹⁰ inside."""
    order = mpf(order) + (order in (0, 1)) * (1 - 2 * order) * mpf(10) ** -110
    return -mpmath.expm1(log_overlap(order)) / (order * (1 - order))


@mpmath.workdps(500)
def between_normals(order, *parameters):
    m, s, n, t = map(mpf, parameters)

    def log_overlap(a):
        blend = a * t * t + (1 - a) * s * s
        if blend <= 0:
            return inf
        return mpmath.log(s ** (1 - a) * t**a / blend**0.5) - a * (1 - a) * (m - n) ** 2 / blend / 2

    return from_overlap(order, log_overlap)


@mpmath.workdps(160)
def between_betas(order, a, b, c, d):
    def log_overlap(w):
        x, y = w * a + (1 - w) * c, w * b + (1 - w) * d
        if min(x, y) <= 0:
            return inf
        return mpmath.log(mpmath.beta(x, y) / mpmath.beta(a, b) ** w / mpmath.beta(c, d) ** (1 - w))

    return from_overlap(order, log_overlap)


@mpmath.workdps(150)
def assert_digits(found, exact, digits):
    assert found == exact or abs(found / exact - 1) < mpf(10) ** -digits


@pytest.mark.parametrize(
    ("order", "laws", "axis", "digits"),
    [
        (40, (3, 1, 0, 1), [-inf, 0, 3, inf], 15),  # 3.582e3045, from a peak at 120
        (-1e6, (3, 1, 0, 1), LINE, 8),
        (1, (100, 1, 101, 1), LINE, 30),
        (1, (0, 1, 1, 1), LINE, 100),
        (2, (0, 1, 1e-200, 1), LINE, 8),
        (0.5, (1e9, 1e-3, 1e9, 2e-3), [-inf, 1e9, inf], 15),
        (0.5, (0, 1e60, 1e60, 1e60), LINE, 3),
        (4 / 3, (0, 2, 0, 1), LINE, 15),  # the last finite order
        (math.nextafter(4 / 3, 2), (0, 2, 0, 1), LINE, 15),
        (-1 / 8, (0, 1, 0, 3), LINE, 3),  # exactly on the boundary
    ],
)
def test_normals_at_the_edges(order, laws, axis, digits):
    found = density_divergence(order, normal(*laws[:2]), normal(*laws[2:]), axis, digits=digits)
    assert_digits(found, between_normals(order, *laws), digits)


@pytest.mark.parametrize(
    ("order", "shapes", "digits"),
    [
        (1, (0.5, 20.5, 1, 21), 8),  # 0.391588913474
        (1, (0.5, 20.5, 1, 21), 15),
        (1, (2, 1e-6, 1, 1), 8),  # its tail still rises at the limit of depth
        (2 - 2**-51, (1, 1, 1, 2), 8),
        (2, (1, 1, 1, 2), 8),
        (2 + 2**-50, (1, 1, 2, 1), 8),
    ],
)
def test_betas_at_the_edges(order, shapes, digits):
    found = density_divergence(order, beta(*shapes[:2]), beta(*shapes[2:]), [0, 1], digits=digits)
    assert_digits(found, between_betas(order, *shapes), digits)


@pytest.mark.parametrize("seed", range(len(ORDERS)))
def test_search_against_closed_forms(seed):
    rng, order = np.random.default_rng(seed), ORDERS[seed]
    digits = int(rng.choice([2, 8, 15]))
    spread, ratio = 10 ** rng.uniform([-4, -0.3], [4, 0.3])
    mean, other = spread * rng.normal(0, 5, 2)
    laws = mean, spread, other, spread * ratio
    found = density_divergence(order, normal(*laws[:2]), normal(*laws[2:]), LINE, digits=digits)
    assert_digits(found, between_normals(order, *laws), digits)
    shapes = (10 ** rng.uniform(-1, 2, 4)).tolist()
    found = density_divergence(order, beta(*shapes[:2]), beta(*shapes[2:]), [0, 1], digits=digits)
    assert_digits(found, between_betas(order, *shapes), digits)


def test_heavy_tails():
    with mpmath.workdps(30):  # KL is a second moment less an entropy
        v = mpf(2.5)
        entropy = (v + 1) / 2 * (mpmath.digamma((v + 1) / 2) - mpmath.digamma(v / 2))
        entropy += mpmath.log(v**0.5 * mpmath.beta(v / 2, 0.5))
        exact = (mpmath.log(2 * mpmath.pi) + v / (v - 2)) / 2 - entropy
    assert round(float(exact), 6) == 1.571178
    assert_digits(density_divergence(1, student(2.5), npdf, [-inf, 0, inf]), exact, 15)
    assert density_divergence(1, student(2), npdf, LINE, digits=3) == inf


def test_poles_and_zeros():
    whole, half = (lambda x: 1), (lambda x: 2 * (x < 0.5))
    assert density_divergence(1, whole, half, [0, 0.5, 1]) == inf
    assert_digits(density_divergence(0, whole, half, [0, 0.5, 1]), math.log(2), 15)
    cusp = (lambda x: 0.5), (lambda x: 0.75 * abs(x - 3) ** 0.5)
    assert_digits(density_divergence(2, *cusp, [2, 3, 4]), 1 / 6, 15)
    assert_digits(density_divergence(2, *cusp, [2, 4], digits=3), 1 / 6, 3)
    assert density_divergence(3, *cusp, [2, 3, 4]) == inf


def test_one_law_written_twice():
    same = lambda x: exp(-x * x / 2) / mpmath.sqrt(2 * mpmath.pi)  # noqa: E731
    assert density_divergence(2, npdf, same, LINE, digits=3) == 0


def test_orders_and_breakpoints_are_read_exactly():
    found = density_divergence(Fraction(1, 3), npdf, normal(1, 1), LINE, digits=25)
    with mpmath.workdps(40):
        assert_digits(found, between_normals(mpf(1) / 3, 0, 1, 1, 1), 25)
    found = density_divergence(
        1, lambda x: mpmath.sin(x) / 2, lambda x: 1 / mpmath.pi, [0, mpmath.pi]
    )
    assert_digits(found, math.log(math.pi) - 1, 14)


def test_two_and_three_variables():
    found = density_divergence(2, lambda x, y: 4 * x * y, lambda x, y: 1, [0, 1], [0, 1], digits=5)
    assert_digits(found, (16 / 9 - 1) / 2, 5)
    p, q = (lambda x, y: npdf(x, 1) * 2 * y), (lambda x, y: npdf(x) * 2 * y)
    found = density_divergence(8, p, q, LINE, [0, 1], digits=3)
    assert_digits(found, between_normals(8, 1, 1, 0, 1), 3)
    cube = [[0, 1]] * 3
    found = density_divergence(2, lambda x, y, z: 8 * x * y * z, lambda *_: 1, *cube, digits=1)
    assert_digits(found, (64 / 27 - 1) / 2, 1)
    halves = [0, 0.5, 1], [0, 1]
    assert density_divergence(1, lambda *_: 1, lambda x, y: 2 * (x < 0.5), *halves, digits=2) == inf


def test_work_is_limited(monkeypatch):
    monkeypatch.setattr(integrand, "MOST_WORK", 2000)
    for axes in ([[0, 1]], [[0, 1]] * 2):
        with pytest.raises(InputError, match="within the limit of 2000 points"):
            density_divergence(1, lambda x, *_: 1 + mpmath.sin(1e9 * x), lambda *_: 1, *axes)


def in_floats(spread):
    return lambda x: math.exp(-((x / spread) ** 2) / 2) / spread / math.sqrt(2 * math.pi)


def test_float_densities_give_a_few_digits():
    found = density_divergence(1, in_floats(1), in_floats(2), [-20, 20], digits=8)
    assert_digits(found, between_normals(1, 0, 1, 0, 2), 8)


@pytest.mark.parametrize(
    ("arguments", "digits", "message"),
    [
        ((1, lambda x: 2, lambda x: 1, [0, 1]), 5, "p must integrate to 1 to 5 digits, not 2"),
        (
            (1, npdf, lambda x: (npdf(x) + npdf(x, 1000, 0.001)) / 2, LINE),
            5,
            "q must integrate to 1",
        ),
        ((1, lambda x: 1 / x, lambda x: 1, [0, 1]), 2, "p must integrate to 1"),
        ((1, lambda x: 1, lambda x: 2 * (x < 0.5), [0, 1]), 5, "q is 0 near"),
        ((0, in_floats(1), in_floats(2), LINE), 5, "p is 0 near"),
        ((1, in_floats(1), in_floats(2), [-20, 20]), 15, "must be written with mpmath"),
        ((1, lambda x: -1, npdf, [0, 1]), 5, "p must be real and finite, and not negative"),
        ((1, npdf, lambda x: 1 / 0, [0, 1]), 5, "q raised ZeroDivisionError"),
        ((1, lambda x: 1, lambda x: 1, [0, 1]), 101, "limit of 100"),
        ((1, npdf, npdf, {0, 1}), 5, "not a set"),
        ((1, npdf, npdf, [0, math.nan]), 5, "increasing lists"),
        ((math.nan, npdf, npdf, LINE), 5, "alpha must be a finite number"),
        ((2, lambda x, y: 1, lambda x, y: 2 * x, [0, 1], [0, 1]), 1, "it is infinite, or"),
    ],
)
def test_refusals(arguments, digits, message):
    with pytest.raises(InputError, match=message):
        density_divergence(*arguments, digits=digits)
