"""Integrands given directly in the quadrature's own coordinate s, where a power law is e^(−a·s).

They cost far less than densities do, so many hard tails can be tried.
"""

import math

import mpmath

from constructions.errors import InputError
from constructions.numerics.quadrature import panels
from constructions.numerics.quadrature.integrand import Integrand, OutOfReach
from constructions.numerics.quadrature.pieces import Piece, Point
from constructions.numerics.quadrature.tails import Tail

DIGITS = 3
REFUSED = -1  # no integral is negative


class Line(Piece):
    """A piece whose x is s itself. Its upper end counts as infinite, and its lower as finite."""

    def point(self, s):
        return Point(self.ctx.mpf(s), jacobian=1, lost_bits=0)

    def is_unbounded(self, direction):
        return direction > 0


class Profiles(Integrand):
    """An integrand whose p, q and term are three given functions of a context and s."""

    def __init__(self, ctx, profiles):
        super().__init__(ctx, alpha=ctx.one, p=None, q=None, digits=DIGITS)
        self.profiles = profiles

    def __call__(self, point):
        p, q, term = (self.ctx.mpf(profile(self.ctx, point.x)) for profile in self.profiles)
        return p, q, self.ctx.zero if self.is_infinite else term


def usual(ctx, s):
    """A normal density in floats, for the integrals that a case is not about."""
    return math.exp(-(float(s) ** 2) / 2) / math.tau**0.5


def bell(centre, spread=1):
    """A normal density, with every digit in its tails."""
    return lambda ctx, s: ctx.exp(-(((s - centre) / spread) ** 2) / 2) / (spread * math.tau**0.5)


def falling(*rates):
    """A sum of tails e^(−rate·s), each cut off on the left so that it integrates to 1."""

    def profile(ctx, s):
        if s < -8:
            return 0
        cut_off = ctx.exp(-ctx.exp(-s)) if s < 300 else 1
        return cut_off * ctx.fsum(ctx.exp(-rate * s) / math.gamma(rate) for rate in rates)

    return profile


def plus(first, second, weight=1):
    """The first profile, plus a multiple of the second."""
    return lambda ctx, s: first(ctx, s) + weight * second(ctx, s)


def up_to(end, profile):
    """The profile, but out of reach beyond `end`, as if its logs were too large there."""

    def limited(ctx, s):
        if abs(s) > end:
            raise OutOfReach("too far")
        return profile(ctx, s)

    return limited


def only_roughly(profile):
    """The profile, but out of reach far out once a tail's sum asks for hundreds more bits."""
    return lambda ctx, s: up_to(100 if ctx.prec > 500 else math.inf, profile)(ctx, s)


def with_a_lone_zero(profile, beyond):
    """The profile, but 0 at the first place past `beyond` at which a tail is sampled."""
    ctx = mpmath.MPContext()
    tail = Tail(Profiles(ctx, [lambda ctx, s: 1] * 3), Line(ctx, -ctx.inf, ctx.inf), direction=1)
    tail.follow(tops=[1, 1, 1])
    place = min(s for s, _ in tail.samples if s > beyond)
    return lambda ctx, s: 0 if s == place else profile(ctx, s)


def integrals(p, q, term, side, unit):
    """The three integrals, with s times `side`, and with the term worked in another unit."""
    ctx = mpmath.MPContext()
    profiles = [
        lambda ctx, s: p(ctx, side * s),
        lambda ctx, s: q(ctx, side * s),
        lambda ctx, s: term(ctx, side * s) / unit,
    ]
    integrand = Profiles(ctx, profiles)
    try:
        *masses, value = panels.integrate(integrand, [Line(ctx, -ctx.inf, ctx.inf)])
    except InputError:
        return [REFUSED] * 3
    return [*masses, math.inf if integrand.is_infinite else value * unit]
