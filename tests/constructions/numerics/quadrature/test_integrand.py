"""The integrand keeps its digits at any point, within the stated limits."""

import itertools
import math
from functools import partial

import mpmath

from constructions import formulas
from constructions.divergences import outcome_divergence
from constructions.numerics.quadrature.integrand import Integrand
from constructions.numerics.quadrature.pieces import Piece, Point
from tests.helpers.limits import hold_limits


def level(*_):
    return 1


def integrand_of(p=level, q=None, alpha=0.25, digits=15):
    """It is called with the bits that a point loses. By default, a law is set against itself."""
    ctx = mpmath.MPContext()
    integrand = Integrand(ctx, ctx.mpf(alpha), p, q or p, digits)
    return lambda lost=0: integrand(Point(ctx.one, 1, lost))


def test_the_integrand_keeps_its_digits(numeric):
    """At one point, the term is right to the tolerance, whatever cancels there."""

    def near(x):
        return mpmath.exp(-x) * (1 + mpmath.mpf(10) ** -150 / 3)

    def falling(x):
        return mpmath.exp(-x)

    def versine(x):
        return 1 - mpmath.cos(x)

    cases = {
        "nearly equal densities": (2, falling, near, 0, 0.3),
        "a huge α": (1e40, falling, lambda x: mpmath.exp(-x / 3), 0, 0.3),
        "an α beside 1": (mpmath.fadd(1, 1e-90, exact=True), falling, mpmath.npdf, 0, 0.3),
        "a tiny α": (1e-90, falling, mpmath.npdf, 0, 0.3),
        "a tiny α, with nearly equal densities": (-1e-90, falling, near, 0, 0.3),
        "a huge log": (0.5, mpmath.npdf, lambda x: mpmath.npdf(x, 1), 0, 120),
        "a log past the floats": (1, falling, mpmath.npdf, 0, 709),
        "a huger log": (0.5, falling, lambda x: mpmath.exp(-mpmath.exp(x)), 0, 6),
        "1 − cos x near 0": (-1, versine, falling, 0, -130),
        "1 − cos(1/x) far out": (-1, lambda x: versine(1 / x), mpmath.sqrt, 0, 700),
        "1 − e^(−x) nearer to 0": (-1, lambda x: 1 - falling(x), falling, 0, -800),
        "a pole at a large breakpoint": (2, lambda x: 1 / (x / 1e60 - 1), mpmath.sqrt, 1e60, -3),
    }
    for case, (alpha, p, q, end, s) in cases.items():
        ctx = mpmath.MPContext()
        integrand = Integrand(ctx, ctx.convert(alpha), p, q, 15)
        point = Piece(ctx, ctx.mpf(end), ctx.inf).point(s)
        found = integrand(point)
        with mpmath.workprec(2500):
            x = mpmath.mpf(point.x)
            term = p(x) * formulas.generator(mpmath, mpmath.mpf(alpha), q(x) / p(x))
            ratios = [
                mpmath.mpf(value) / exact / point.jacobian
                for value, exact in zip(found, (p(x), q(x), term), strict=True)
            ]
        numeric.agree(
            "p, q and the term, over their values at 2500 bits",
            ratios,
            1,
            tolerance=1e-17,
            case=case,
        )


def test_the_integrand_at_zeros(numeric):
    """Where a density is 0 the term is its limit, as it is for a finite law."""
    ctx, levels = mpmath.MPContext(), ((0, 0.75), (0.75, 0), (0, 0), (0.75, 0.75), (0.25, 0.75))
    point = Piece(ctx, -ctx.inf, ctx.inf).point(0)
    for alpha, (p, q) in itertools.product((-1, 0, 0.25, 0.5, 0.75, 1, 1.5), levels):
        *_, term = Integrand(ctx, ctx.mpf(alpha), lambda _: p, lambda _: q, 15)(point)
        numeric.agree(
            "the term", term, outcome_divergence(alpha, p, q), tolerance=1e-14, alpha=alpha
        )


def test_ordinary_points_are_cheap(numeric):
    """A point of many bits uses up more of the limit of work. So where nothing cancels, 15 digits
    are worked in two machine words, even for a law against itself."""
    ctx, bits = mpmath.MPContext(), []

    def watched(x):
        bits.append(mpmath.mp.prec)
        return mpmath.exp(-x)

    ends = (0, 1), (2, math.inf), (-math.inf, math.inf)
    pieces = [Piece(ctx, ctx.mpf(low), ctx.mpf(high)) for low, high in ends]
    for piece, s in itertools.product(pieces, (-1.5, 1.5)):
        for other in (watched, lambda x: 0, lambda x: 100):
            for laws in ((watched, other), (other, watched)):
                Integrand(ctx, ctx.mpf(0.5), *laws, 15)(piece.point(s))
    masses_only = Integrand(ctx, ctx.one, watched, lambda x: watched(x), 15)
    masses_only.is_infinite = True
    masses_only(Point(ctx.one, 1, 0))
    numeric.at_most("bits at an ordinary point", bits, 128)


def test_the_limit_of_bits(numeric):
    """A point may have 8192 bits. At 15 digits, its value takes between one word and two."""
    hold_limits(numeric, {"bits that a point loses": (integrand_of(), 8192 - 128, 8192 - 64)})


def test_the_limit_of_work(numeric):
    """A point of b bits counts as 1 + (b/500)² points, and 200,000 are allowed."""

    def evaluate_at_8192_bits(times):
        point = integrand_of()
        for _ in range(times):
            point(lost=8192 - 128)

    most = int(200_000 / (1 + (8192 / 500) ** 2))
    hold_limits(numeric, {"points": (evaluate_at_8192_bits, most, most + 1)})


def test_densities_that_agree_to_390_digits_count_as_equal(numeric):
    for digit, share in ((390, 0.5), (392, 0)):
        gap = mpmath.mpf(10) ** -digit
        *_, term = integrand_of(level, lambda _: mpmath.fadd(1, gap, exact=True))()
        numeric.agree(
            "the term, over the gap's square", term / gap**2, share, tolerance=1e-15, digit=digit
        )


def test_results_that_rounding_may_have_made(numeric):
    """Densities in floats give at most 12 digits, and cannot show that a divergence is 0 or
    infinite. No densities can show that it lies between 0 and 10⁻⁶⁸⁰."""

    def in_floats(x):
        return 2 * float(x)

    def exact(x):
        return 2 * x

    def vouched(density, value, digits=3):
        ctx = mpmath.MPContext()
        integrand = Integrand(ctx, ctx.one, density, level, digits)
        for x in range(1, 300):
            integrand(Point(ctx.mpf(x), 1, 0))
        integrand.vouch_for(ctx.mpf(value))

    hold_limits(
        numeric,
        {
            "digits from floats": (partial(vouched, in_floats, 0.5), 12, 13),
            "zero": (partial(vouched, in_floats), 0.5, 0),
            "infinity": (partial(vouched, value=math.inf), exact, in_floats),
            "a tiny result": (partial(vouched, exact), "1.01e-680", "0.99e-680"),
        },
    )
