"""`density_divergence` gives D_α to the digits that were asked for."""

import itertools
import math
from decimal import Decimal
from fractions import Fraction
from functools import partial

import mpmath
import numpy as np

from constructions import formulas
from constructions.divergences import finite_divergence, outcome_divergence
from constructions.numerics.quadrature import density_divergence, lattice
from constructions.numerics.quadrature.integrand import Integrand
from constructions.numerics.quadrature.pieces import Piece, Point
from constructions.numerics.quadrature.rule import Rule
from constructions.numerics.quadrature.series import rest_of_series
from tests.helpers.limits import hold_limits
from tests.helpers.profiles import (
    REFUSED,
    bell,
    falling,
    integrals,
    only_roughly,
    plus,
    up_to,
    usual,
    with_a_lone_zero,
)


def test_quadrature(numeric):
    """Quadrature handles a density that is zero in part, a pole, and two variables."""

    def wide(x):
        return mpmath.mpf(1) / 4

    def narrow(x):
        return mpmath.mpf(x < 1)

    label = "D_α between two uniform laws, against its two-point form"
    for alpha in (0, 0.25):
        found = density_divergence(alpha, narrow, wide, [0, 1, 4])
        expected = finite_divergence(alpha, [1, 0], [0.25, 0.75])
        numeric.agree(label, found, expected, 1e-14, alpha=alpha)
    numeric.agree("a law against itself", density_divergence(2, wide, wide, [0, 1, 4]), 0, 0)
    for ramp in (lambda x: 2 * (x - 1), lambda x: 2 * (2 - x)):
        for alpha, known in {
            0.5: 4 - 8 * 2**0.5 / 3,
            1.25: 3.2 * (2**-0.25 / 0.75 - 1),
            2: math.inf,
            3: math.inf,
        }.items():
            found = density_divergence(alpha, lambda x: mpmath.mpf(1), ramp, [1, 2], digits=8)
            numeric.agree("a uniform law against a ramp", found, known, 1e-8, alpha=alpha)
    found = density_divergence(
        -1, lambda x, y: mpmath.mpf(1), lambda x, y: x + y, [0, 1], [0, 1], digits=6
    )
    numeric.agree("χ²/2 on the unit square against 1/12", found, 1 / 12, 1e-6)


def test_hard_integrands(numeric):
    """Quadrature follows tails that barely converge, or are too light to probe far."""
    line = [-mpmath.inf, mpmath.inf]

    def pareto(*powers):
        return lambda x: sum(a * x ** (-mpmath.mpf(a) - 1) for a in powers) / len(powers)

    # At α = 2, a mixture of Pareto laws a against the Pareto law b gives a sum of powers.
    for powers, b in (((1,), 1.9375), ((1, 1 + 1 / 64), 2 - 1 / 64)):
        pairs = list(itertools.product(powers, repeat=2))
        overlap = sum(a * c / (b * (a + c - b)) for a, c in pairs)
        found = density_divergence(2, pareto(*powers), pareto(b), [1, mpmath.inf], digits=6)
        numeric.agree("Pareto laws", found, (overlap / len(pairs) - 1) / 2, 1e-6, b=b)

    def half_normal(x):
        return 2 * mpmath.npdf(x, 1)

    # The term is about x²p/2, which falls only as x^(−17/16), long after q has left the floats.
    a = 2 + 1 / 16
    squares = a / (a - 2) - 2 * a / (a - 1) + 1
    expected = math.log(a) - (a + 1) / a + math.log(math.pi / 2) / 2 + squares / 2
    found = density_divergence(1, pareto(a), half_normal, [1, mpmath.inf], digits=3)
    numeric.agree("KL of a Pareto law from a half normal", found, expected, 1e-3)

    def gumbel(mode):
        return lambda x: mpmath.exp(mode - x - mpmath.exp(mode - x))

    found = density_divergence(1, gumbel(0), gumbel(1), line, digits=8)
    numeric.agree("KL of two Gumbel laws", found, math.e - 2, 1e-8)
    found = density_divergence(2, gumbel(0), gumbel(1), line, digits=8)
    numeric.agree("two Gumbel laws, whose term grows without limit", found, math.inf, 0)
    slow, fast = (lambda x, y: mpmath.exp(-x)), (lambda x, y: 2 * mpmath.exp(-2 * x))
    found = density_divergence(1, slow, fast, [0, mpmath.inf], [0, 1], digits=2)
    numeric.agree("KL of two exponentials on a half strip", found, 1 - math.log(2), 1e-2)
    left, right = (lambda x, y: mpmath.npdf(y)), (lambda x, y: mpmath.npdf(y, 1))
    found = density_divergence(1, left, right, [0, 1], line, digits=1)
    numeric.agree("KL of two normals on a whole strip", found, 0.5, 0.1)
    for alpha, p, overlap in (
        (0.5, lambda x, y: (1 - x) ** -0.96875 / 32, 32**-0.5 / 0.515625),
        (60, lambda x, y: 2 * x, 2**60 / 61),
    ):
        found = density_divergence(alpha, p, lambda x, y: 1, [0, 1], [0, 1], digits=1)
        numeric.agree(
            "a pole, or a vast term, on a square", found, (1 - overlap) / (alpha * (1 - alpha)), 0.1
        )


def normal(mean, spread):
    return lambda x: mpmath.npdf(x, mean, spread)


def test_the_edge_of_divergence(numeric):
    """A tail that only looks endless is followed to its end, and an endless one is called so."""
    half = [0, math.inf]

    def exponential(rate):
        return lambda x: rate * mpmath.exp(-mpmath.mpf(rate) * x)

    def spoilt(x):  # Past 10³⁸, its tail is 1/x⁴ and no longer 1/x².
        return 1 / (x * x + x**4 / mpmath.mpf(10) ** 76)

    def power(a):
        return lambda x: a * x ** (mpmath.mpf(a) - 1)

    cases = {
        "laws 10⁶⁰ wide": (1, exponential(2e-60), exponential(1e-60), half, math.log(2) - 0.5),
        "an α just short of diverging": (2 - 2**-40, exponential(1), exponential(2), half, 2**38),
        "a mass mostly past the floats": (1, power(1e-4), power(1), [0, 1], 9999 - math.log(1e4)),
        "a divergence 38 decades out": (4, lambda x: x**-2, spoilt, [1, math.inf], math.inf),
    }
    for case, (alpha, p, q, axis, known) in cases.items():
        found = density_divergence(alpha, p, q, axis, digits=3)
        numeric.agree("against the closed form", found, known, 1e-3, case=case)


def test_what_is_refused(numeric):
    """It gives no value where that would be wrong, and gives one in the nearest sound case."""

    def against_uniform(q, *axes, digits=2):
        return density_divergence(1, lambda *_: 1, q, *axes or [[0, 1]], digits=digits)

    def by_default(mass):
        def level(_):
            return mass

        return density_divergence(1, level, level, [0, 1])

    def step(x, *_):
        return 2 * (x < 0.5)

    def in_a_square(axis):
        return against_uniform(step, axis, [0, 1], digits=1)

    hold_limits(
        numeric,
        {
            "a mass that is not 1": (lambda mass: against_uniform(lambda _: mass), 1.009, 1.011),
            "the same, at the default of 15 digits": (by_default, 1 + 2**-50, 1 + 2**-49),
            "no breakpoint where q ends": (partial(against_uniform, step), [0, 0.5, 1], [0, 1]),
            "the same in two variables": (in_a_square, [0, 0.5, 1], [0, 1]),
        },
    )
    numeric.agree("a box on which q is 0", in_a_square([0, 0.5, 1]), math.inf, 0)


def test_a_zero_in_any_piece(numeric):
    """KL is infinite if q is 0 between two breakpoints, whichever two they are."""
    for gap in range(4):
        found = density_divergence(
            1, lambda x: 0.25, lambda x: (not gap <= x < gap + 1) / 3, range(5), digits=1
        )
        numeric.agree("KL of a uniform law from one with a gap", found, math.inf, 0, gap=gap)


def test_what_floats_can_show(numeric):
    """Densities in floats give 12 digits of a divergence. They cannot show that it is 0 or
    infinite, as their own rounding may have made it so. A law against itself needs no showing."""

    def in_floats(x):
        return 2 * float(x)

    def exact(x):
        return 2 * x

    def against(p, q):
        return density_divergence(1, p, q, [1, 2**0.5], digits=12)

    found = against(in_floats, lambda x: 1 + 2**0.5)
    expected = math.log(2 / (1 + 2**0.5)) + math.log(2) - 0.5
    numeric.agree("KL of a ramp from a level", found, expected, 1e-12)
    numeric.agree("a law against itself", against(in_floats, in_floats), 0, 0)

    def vouched(density, value):
        ctx = mpmath.MPContext()
        integrand = Integrand(ctx, ctx.one, density, lambda x: 1, 3)
        for x in range(1, 300):
            integrand(Point(ctx.mpf(x), 1, 0))
        integrand.vouch_for(ctx.mpf(value))

    hold_limits(
        numeric,
        {
            "zero": (partial(vouched, in_floats), 0.5, 0),
            "infinity": (partial(vouched, value=math.inf), exact, in_floats),
        },
    )


def test_several_variables_in_any_unit(numeric):
    """A lattice keeps its relative accuracy for a tiny divergence, and for a peak that its first
    nodes miss."""
    tilt = mpmath.mpf(2) ** -40

    def tilted(x, y):
        return 1 + tilt * (2 * x - 1)

    found = density_divergence(-1, lambda x, y: 1, tilted, [0, 1], [0, 1], digits=3)
    numeric.agree("χ²/2 of a slight tilt", found, tilt**2 / 6, 1e-3)
    p, q = (lambda x, y: mpmath.exp(-x / 1e9) / 1e9), (lambda x, y: mpmath.exp(-x / 2e9) / 2e9)
    found = density_divergence(1, p, q, [0, math.inf], [0, 1], digits=2)
    numeric.agree("KL of two wide exponentials", found, math.log(2) - 0.5, 1e-2)


def pieces(ctx):
    ends = (0, 1), (-3, 1e30), (2, math.inf), (-math.inf, 0), (-math.inf, math.inf)
    return [Piece(ctx, ctx.mpf(low), ctx.mpf(high)) for low, high in ends]


def test_coordinates(numeric):
    """Each change of variable covers its piece, and has the slope that it reports. That holds
    even at a distance from a breakpoint that is far below the breakpoint's last digit."""
    ctx = mpmath.MPContext()
    ctx.prec, step = 200, ctx.mpf(2) ** -70
    for piece in pieces(ctx):
        for s in map(ctx.mpf, (-800, -150, -0.5, 0.5, 150, 800)):
            slope = abs(piece.point(s + step).x - piece.point(s - step).x) / (2 * step)
            numeric.agree("the Jacobian", piece.point(s).jacobian, slope, 1e-30)
        moves = np.diff([piece.point(s).x for s in (-2, -0.9, -0.1, 0.2, 0.8, 3)])
        numeric.less("x moves one way", 0, moves * moves[0])
        far = {way: float(piece.point(800 * way).x) for way in (-1, 1)}
        numeric.agree("the ends", sorted(far.values()), [piece.low, piece.high], 0)
        for way, x in far.items():
            numeric.agree("it is unbounded", int(piece.is_unbounded(way)), int(math.isinf(x)), 0)
        for t in map(ctx.mpf, (-2, 0.5, 3)):
            here, after, before = (lattice.point(piece, t + move) for move in (0, step, -step))
            slope = abs(after.x - before.x) / (2 * step)
            numeric.agree("the Jacobian, in several variables", here.jacobian, slope, 1e-30)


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
            "p, q and the term, over their values at 2500 bits", ratios, 1, 1e-17, case=case
        )


def test_the_integrand_at_zeros(numeric):
    """Where a density is 0 the term is its limit, as it is for a finite law."""
    ctx, levels = mpmath.MPContext(), ((0, 0.75), (0.75, 0), (0, 0), (0.75, 0.75), (0.25, 0.75))
    point = Piece(ctx, -ctx.inf, ctx.inf).point(0)
    for alpha, (p, q) in itertools.product((-1, 0, 0.25, 0.5, 0.75, 1, 1.5), levels):
        *_, term = Integrand(ctx, ctx.mpf(alpha), lambda _: p, lambda _: q, 15)(point)
        numeric.agree("the term", term, outcome_divergence(alpha, p, q), 1e-14, alpha=alpha)


def test_ordinary_points_are_cheap(numeric):
    """A point of many bits uses up more of the limit of work. So where nothing cancels, 15 digits
    are worked in two machine words, even for a law against itself."""
    ctx, bits = mpmath.MPContext(), []

    def watched(x):
        bits.append(mpmath.mp.prec)
        return mpmath.exp(-x)

    for piece, s in itertools.product(pieces(ctx)[::2], (-1.5, 1.5)):
        for other in (watched, lambda x: 0, lambda x: 100):
            for laws in ((watched, other), (other, watched)):
                Integrand(ctx, ctx.mpf(0.5), *laws, 15)(piece.point(s))
    masses_only = Integrand(ctx, ctx.one, watched, lambda x: watched(x), 15)
    masses_only.is_infinite = True
    masses_only(Point(ctx.one, 1, 0))
    numeric.at_most("bits at an ordinary point", bits, 128)


def test_densities_as_users_write_them(numeric):
    """Floats, NumPy's numbers and fractions all serve. A value is not trusted if other code
    lowered mpmath's precision meanwhile, even if it then put it back."""
    laws = (lambda x: np.float64(3)), (lambda x: np.array([1.5 if x < 1 / 6 else 4.5]))
    axis = [0, Fraction(1, 6), Fraction(1, 3)]
    found = density_divergence(Decimal("0.25"), *laws, axis, digits=2)
    numeric.agree("two steps", found, finite_divergence(0.25, [0.5, 0.5], [0.25, 0.75]), 1e-2)
    # In floats these overflow or vanish far out, where they no longer matter.
    cauchy = [lambda x, s=s: s / math.pi / (s * s + float(x) ** 2) for s in (1, 2)]
    found = density_divergence(1, *cauchy, [-math.inf, math.inf], digits=3)
    numeric.agree("KL of two Cauchy laws, in floats", found, math.log(9 / 8), 1e-3)
    calls = itertools.count()

    def disturbed(x):
        if (call := next(calls)) == 0:
            mpmath.mp.prec = 10
        with mpmath.workprec(10 if call == 1 else mpmath.mp.prec):
            return mpmath.exp(x)

    ctx = mpmath.MPContext()
    with mpmath.workprec(53):  # or the change would outlast this check
        found, *_ = Integrand(ctx, ctx.one, disturbed, mpmath.exp, 15)(Point(ctx.one, 1, 0))
    numeric.agree("a disturbed e", found, math.e, 1e-15)


def panel_of(density, digits=3):
    """The panel of the whole line from s = 0 to 1, with `density` given as a function of s."""
    ctx = mpmath.MPContext()

    def in_x(x):
        return density(mpmath.asinh(x)) / mpmath.hypot(1, x)

    rule = Rule(Integrand(ctx, ctx.one, in_x, in_x, digits))
    panel = rule.panel(Piece(ctx, -ctx.inf, ctx.inf), ctx.zero, ctx.one)
    return panel.integrals[0], panel.errors[0]


def test_the_rule(numeric):
    """At 3 digits it is exact to degree 16, and at 15 digits to degree 36. Its error is the last
    three degrees' coefficients."""
    for digits, most in ((3, 16), (15, 36)):
        for degree in (1, 2, *range(most - 3, most + 1)):
            integral, error = panel_of(lambda s: 100 + mpmath.chebyt(degree, 2 * s - 1), digits)
            exact, is_last = 0 if degree % 2 else 1 / (1 - degree**2), int(degree > most - 3)
            numeric.agree("a Chebyshev polynomial's integral", integral - 100, exact, 1e-15, 1)
            numeric.agree("its error estimate", error, is_last, 1e-15, 1, degree=degree)


def test_a_peak_between_nodes(numeric):
    """A panel's error bound covers its true error, wherever in it a narrow peak hides, and
    whichever of the peak's sides is the steeper."""
    places = (0.003, 0.12, 0.26, 0.45, 0.55, 0.88, 0.997)  # nodes are up to 0.1 apart
    cases = [(place, 1000, 1000) for place in places]
    for place in (0.009, 0.0375, 0.45):  # each is just short of a node
        cases += [(place, 3000, math.inf), (1 - place, math.inf, 3000)]
    cases += [(0.45, 300, 30000), (0.55, 30000, 300)]
    for place, left, right in cases:

        def peak(s):
            return mpmath.exp(min(left * (s - place), right * (place - s)))

        integral, bound = panel_of(peak)
        error = abs(integral - (1 - peak(0)) / left - (1 - peak(1)) / right)
        numeric.at_most(
            "the error is within its bound", float(error), float(min(bound, 2)), place=place
        )
    for slope in (lambda s: mpmath.exp(-100 * s), lambda s: mpmath.exp(100 * (s - 1))):
        numeric.less("a steep slope is not taken for a peak", float(panel_of(slope)[1]), 1)


def test_tails(numeric):
    """In log distance, each kind of tail is summed, called infinite or refused, as it should be."""
    plain, slow = bell(0), falling(1e-3)

    def late(ctx, s):
        return plus(falling(1e-6), falling(2e-6), -0.375)(ctx, s) / 0.625

    def cut_off(low, high):
        return lambda ctx, s: ctx.inf if low < s < high else plain(ctx, s)

    def beyond_1(profile):
        return plus(plain, lambda ctx, s: profile(ctx, s) * ctx.exp(-(s**-8)) if s > 0 else 0)

    terms = {
        "a light tail, with a lone zero": (with_a_lone_zero(falling(0.05), 92), 1),
        "a narrow peak": (bell(3, 0.01), 1),
        "a tail that ends near the last sample": (falling(0.031), 1),
        "one that never ends": (slow, 1),
        "four that never end": (falling(1e-6, 2e-3, 5e-3, 0.01), 4),
        "a faint one that is far slower": (plus(plain, falling(1e-18), 0.1), 1.1),
        "a far peak": (bell(700, 10), 1),
        "a second peak, from a slope within 40 decades": (plus(plain, bell(150, 2)), 2),
        "a second peak, behind a tail": (plus(falling(0.1), bell(400, 15)), 2),
        "a light tail that goes out of reach": (up_to(30, plain), 1),
        "a slow one that does so far out": (up_to(410, falling(0.084)), 1),
        "a faint one that matters until the last samples": (plus(plain, falling(0.0085), 4e-9), 1),
        "a slow tail, with a lone zero near its end": (with_a_lone_zero(slow, 750), 1),
        "a level tail": (plus(plain, lambda ctx, s: 1e-40 * (s > 20)), math.inf),
        "a rising tail": (lambda ctx, s: ctx.exp(s), math.inf),
        "one that rises out of reach": (
            up_to(30, lambda ctx, s: ctx.exp(s + (s > 0) * s**2)),
            math.inf,
        ),
        "a slow fall to a level": (plus(slow, lambda ctx, s: 1e-9 * (s > 20)), math.inf),
        "infinite between the breakpoints": (cut_off(-12, 12), math.inf),
        "infinite on one side only": (cut_off(-1, 1000), REFUSED),
        "infinite from far out": (plus(slow, cut_off(200, 1000)), REFUSED),
        "infinite between two samples": (cut_off(0.5, 1), REFUSED),
        "infinite where nothing else matters": (cut_off(50, 70), REFUSED),
        "a tail that is out of reach too soon to tell": (up_to(4, falling(0.5)), REFUSED),
        "one that is out of reach at a closer look": (only_roughly(slow), REFUSED),
        "a peak past the last sample": (bell(2000, 100), REFUSED),
        "a tail that is no power law": (beyond_1(lambda ctx, s: s**-2), REFUSED),
    }
    cases = {case: ((usual, usual, term), known) for case, (term, known) in terms.items()}
    cases |= {
        "p never ends": ((slow, usual, usual), 1),
        "q never ends, and the term is infinite": ((usual, slow, lambda ctx, s: 1), math.inf),
        "all three peak before the first step": ((bell(0.27, 0.18),) * 3, 1),
        "all three peak narrowly, far out": ((bell(590, 2),) * 3, 1),
        "p does not integrate": ((lambda ctx, s: 1, usual, usual), REFUSED),
        "the term still rises, but so does q": ((usual, late, late), 1),
    }
    units = itertools.cycle((1e30, 1, 1e-30))
    for (case, (profiles, known)), side in itertools.product(cases.items(), (1, -1)):
        found = integrals(*profiles, side=side, unit=next(units))
        expected = REFUSED if known == REFUSED else [1, 1, known]
        numeric.agree("the three integrals", found, expected, 1e-5, case=case, side=side)
    # Only toward infinity are the steps short enough for this. Toward a breakpoint it is refused.
    found = integrals(usual, usual, up_to(53, falling(0.16)), side=1, unit=1)
    numeric.agree("the three integrals", found, 1, 1e-5, case="a slow tail, soon out of reach")


def test_the_sum_of_a_tail(numeric):
    """Nine terms of up to four geometric series give the rest, or show that it is infinite."""
    ctx = mpmath.MPContext()
    ctx.prec = 700

    def rest(*ratios, factor=lambda k: 1):
        terms = [factor(k) * ctx.fsum(ctx.mpf(r) ** k / 7 for r in ratios) for k in range(9)]
        return rest_of_series(ctx, terms)

    ratios = [ctx.mpf(r) for r in (1 - 2**-40, 0.5, 0.9, 0.01, 0.7)]
    for count in (1, 2, 3, 4):
        exact = ctx.fsum(r**9 / (1 - r) / 7 for r in ratios[:count])
        numeric.agree("the rest of a series", rest(*ratios[:count]), exact, 1e-100, count=count)
    numeric.agree(
        "with a log factor", rest(0.5, factor=lambda k: k + 1), 11 / ctx.mpf(256 * 7), 1e-100
    )
    numeric.agree("one that does not fall", [rest(1), rest(0.5, 1), rest(0.5, 1.01)], math.inf, 0)
    numeric.agree("one that rises steeply", rest(1e20, factor=lambda k: k + 1), math.inf, 0)
    numeric.agree("one of zeros", rest(0.5, factor=lambda k: 0), 0, 0)
    others = rest(*ratios), rest(0.5, factor=lambda k: 1 / ctx.mpf(k + 1)), rest(0.5, factor=bool)
    numeric.agree("series of other kinds that get a sum", sum(x is not None for x in others), 0, 0)


def test_orientation(numeric):
    """D_0 is KL(Q, P) and D_1 is KL(P, Q)."""
    slow, fast = (lambda x: mpmath.exp(-x)), (lambda x: 2 * mpmath.exp(-2 * x))
    with mpmath.workdps(40):
        for alpha, known in {0: mpmath.log(2) - 0.5, 1: 1 - mpmath.log(2), 2: mpmath.inf}.items():
            found = density_divergence(alpha, slow, fast, [0, 1, 10, mpmath.inf], digits=30)
            numeric.agree(
                "quadrature against the known D_α of two exponential laws",
                found,
                known,
                1e-30,
                alpha=alpha,
            )
