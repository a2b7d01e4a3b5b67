"""The numerical methods answer right up to each limit that the note states, and refuse past it."""

import contextlib
import itertools
import math
from functools import partial

import mpmath
import numpy as np
from flint import arb
from flint import ctx as arb_context

from constructions.numerics import balls
from constructions.numerics.masses import gaussian_masses, shared_grid
from constructions.numerics.quadrature import density_divergence, lattice
from constructions.numerics.quadrature.integrand import Integrand
from constructions.numerics.quadrature.pieces import Piece, Point
from tests.helpers.limits import hold_limits, refuses


def level(*_):
    return 1


def integrand_of(p=level, q=None, alpha=0.25, digits=15):
    """It is called with the bits that a point loses. By default, a law is set against itself."""
    ctx = mpmath.MPContext()
    integrand = Integrand(ctx, ctx.mpf(alpha), p, q or p, digits)
    return lambda lost=0: integrand(Point(ctx.one, 1, lost))


def whole_bits(digits):
    return (10**digits).bit_length()


def test_a_hundred_digits(numeric):
    """The most digits that may be asked for are all right, and each request has two to spare."""
    uniform, steps = level, lambda x: mpmath.mpf(3 if x < 0.25 else 1) / 1.5
    ctx = mpmath.MPContext()
    for digits in (1, 15, 100):
        integrand = Integrand(ctx, ctx.one, uniform, steps, digits)
        numeric.agree("the tolerance", integrand.tolerance, 10.0 ** -(digits + 2), 1e-15)
    with mpmath.workdps(120):
        found = density_divergence(1, uniform, steps, [0, 0.25, 1], digits=100)
        numeric.agree("KL of two steps", found, mpmath.log(27 / 16) / 4, 1e-100)


def test_the_limit_of_bits(numeric):
    """A point may have 8192 bits: its digits, 40 more, those of a large α, and those it loses."""
    cases = {}
    for digits, (alpha, alpha_bits) in itertools.product((1, 15, 100), ((0.25, 0), (-1000, 10))):
        spare = 8192 - whole_bits(digits) - 40 - alpha_bits
        point = integrand_of(alpha=alpha, digits=digits)
        cases[f"{digits} digits at α = {alpha}"] = point, spare, spare + 1
    hold_limits(numeric, cases)


def test_the_bits_that_a_point_takes(numeric):
    """A point takes the fewest 64-bit words that hold its bits, and those that p and q share.
    If the first try is short, the next has twice the bits, or 512 more."""
    tried = []

    def watched(_):
        tried.append(mpmath.mp.prec)
        return 1

    for lost, shared in itertools.product(range(64), (0, 1, 70)):
        other = mpmath.fadd(1, 2**-shared, exact=True) if shared else 1000
        point = integrand_of(watched, lambda _: other)
        point(lost)
        tried.clear()
        point(lost)  # by now, it expects that many shared bits
        needed = whole_bits(15) + 40 + lost + shared
        numeric.agree("bits, in one try", tried, [needed + -needed % 64], 0, lost=lost)
    for lost, expected in ((0, [128, 256]), (550, [640, 1152])):
        tried.clear()
        integrand_of(watched, lambda _: 1 + 2**-50)(lost)
        numeric.agree("bits, in two tries", tried, expected, 0, lost=lost)


def test_the_bits_that_a_place_loses(numeric):
    """At distance e^(−s) from an end, a density may lose 1.45·s bits, and up to 200 more. Past 200
    bits toward infinity, it may lose twice as many."""
    ctx = mpmath.MPContext()
    half_line = Piece(ctx, ctx.zero, ctx.inf)
    found = [half_line.point(s).lost_bits for s in (0.5, -21, 21, -401, 401)]
    numeric.agree("bits lost", found, [0, 60, 60, 781, 1162], 0)


def test_the_limit_of_work(numeric):
    """A point of b bits counts as 1 + (b/500)² points, and 200,000 are allowed."""
    point, dear, cheap = integrand_of(digits=1), 1 + (8192 / 500) ** 2, 1 + (64 / 500) ** 2
    count, left = divmod(200_000, dear)
    for _ in range(int(count)):
        point(8100)
    answered = sum(not refuses(point, 0) for _ in range(100))
    numeric.agree("cheap points after 742 dear ones", answered, left // cheap, 0)


def test_the_limits_of_values(numeric):
    """Densities may be as small as 2^(−2²²⁰⁰), may differ first in their 1300th bit, and may be
    floats up to 12 digits. At more, they may be steps of 256 levels."""

    def tiny(power):
        return integrand_of(lambda _: mpmath.ldexp(0.5, -power))()

    def in_floats(levels, digits):
        values = itertools.count(2.0)
        point = integrand_of(lambda _: next(values), level, digits=digits)
        for _ in range(levels):
            point()

    hold_limits(
        numeric,
        {
            "a tiny density": (tiny, 2**2200 - 1, 2**2200),
            "digits from floats": (partial(in_floats, 300), 12, 13),
            "levels of a step": (partial(in_floats, digits=13), 256, 257),
        },
    )
    for bit, share in ((1299, 0.5), (1300, 0)):
        gap = mpmath.ldexp(1, -bit)
        *_, term = integrand_of(level, lambda _: mpmath.fadd(1, gap, exact=True))()
        numeric.agree("the term, over the gap's square", term / gap**2, share, 1e-15, bit=bit)


def test_the_limits_of_disturbance(numeric):
    """Once other code changes mpmath's precision, a value counts when it repeats. That may take
    12 tries at a point, and 3000 tries past the second in all."""

    def disturbed(spoilt_tries):
        script = iter([spoilt for count in spoilt_tries for spoilt in [True] * count + [False] * 2])

        def density(_):
            if next(script):
                mpmath.mp.prec = 10
            return 1

        point = integrand_of(density, lambda _: 1000)
        with mpmath.workprec(53):  # or the change would outlast this check
            for _ in spoilt_tries:
                point()

    hold_limits(
        numeric,
        {
            "at one point": (disturbed, [10], [11]),
            "in all": (disturbed, [10] * 300, [10] * 300 + [1]),
        },
    )


def test_the_reach_in_several_variables(numeric):
    """A lattice follows a tail to e¹⁰⁰, and a pole to e⁻²⁰⁰⁰."""
    ctx = mpmath.MPContext()
    line, unit = Piece(ctx, -ctx.inf, ctx.inf), Piece(ctx, ctx.zero, ctx.one)
    hold_limits(
        numeric,
        {
            "a tail": (partial(lattice.point, line), 100, 100.01),
            "a pole": (lambda s: lattice.point(unit, -math.asinh(s / 2)), 1999.9, 2000.1),
        },
    )


def test_the_limits_of_balls(numeric):
    """An enclosure starts with 32 spare bits, and doubles them up to 2²⁰. It repeats a try that
    other code disturbs, up to 8 times."""

    def needing(bits):
        return lambda: arb(1) if arb_context.prec >= bits else arb(1, 1)

    def disturbed(times):
        tries = itertools.count()

        def compute():
            if next(tries) >= times:
                return arb(1)
            arb_context.prec = 10
            return arb(1, 1)

        with arb_context.workprec(53):  # or the change would outlast this check
            balls.enclose(compute, 32)

    hold_limits(
        numeric,
        {
            "bits asked for": (partial(balls.enclose, needing(0)), 2**20 - 32, 2**20 - 31),
            "bits needed": (lambda bits: balls.enclose(needing(bits), 32), 2**20, 2**20 + 1),
            "disturbed tries": (disturbed, 8, 9),
        },
    )
    tried = list(balls.refinements(lambda: arb_context.prec, 50, 400))
    numeric.agree("the bits of each try", tried, [50, 100, 200, 400], 0)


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
    numeric.agree("the twins' log masses", apart(0.99e150)[:2], -(0.99e150**2) / 4, 1e-10)


def test_the_limits_of_correlated_arms(numeric, monkeypatch):
    """There may be 100 correlated arms, and 5·10⁸ draws over all of them. By then the estimated
    error must be half of what is promised.

    So many would take a minute. A stand-in for each orthant counts its draws and makes none.
    """

    def settle(arms, work, error=1):
        class Counted:
            """It has that error until one doubling, and then none."""

            def __init__(self, rows, bounds):
                self.work = work / arms / 2

            def error(self):
                return error * (self.work < work / arms)

            def double(self):
                self.work *= 2

        monkeypatch.setattr(gaussian_masses, "Orthant", Counted)
        gaussian_masses.settled_orthants(np.zeros(arms), np.eye(arms), cheap_work=0)

    hold_limits(
        numeric,
        {
            "arms": (partial(settle, work=1), 100, 101),
            "draws": (partial(settle, 4), 5 * 10**8, 5 * 10**8 + 1),
            **{
                f"the error on {arms} arms": (partial(settle, arms, 10**9), error, 1.001 * error)
                for arms, error in ((3, 5e-4), (10, 5e-4), (11, 5e-3), (100, 5e-3))
            },
        },
    )
