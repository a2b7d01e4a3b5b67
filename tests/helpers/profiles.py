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
    def point(self, s):
        return Point(self.ctx.mpf(s), 1, 0)

    def is_unbounded(self, direction):
        return direction > 0


class Profiles(Integrand):
    def __init__(self, ctx, profiles):
        super().__init__(ctx, ctx.one, None, None, DIGITS)
        self.profiles = profiles

    def __call__(self, point):
        p, q, term = (self.ctx.mpf(profile(self.ctx, point.x)) for profile in self.profiles)
        return p, q, self.ctx.zero if self.is_infinite else term


def usual(ctx, s):
    """A normal density in floats, for the integrals that a case is not about."""
    return math.exp(-(float(s) ** 2) / 2) / math.tau**0.5


def bell(centre, spread=1):
    """It integrates to 1."""
    return lambda ctx, s: ctx.exp(-(((s - centre) / spread) ** 2) / 2) / (spread * math.tau**0.5)


def falling(*rates):
    """Each rate's share integrates to 1, and is under e^(−e^(−s)) on the left."""

    def profile(ctx, s):
        if s < -8:
            return 0
        return ctx.exp(-ctx.exp(-s) if s < 300 else 0) * ctx.fsum(
            ctx.exp(-rate * s) / math.gamma(rate) for rate in rates
        )

    return profile


def plus(first, second, weight=1):
    return lambda ctx, s: first(ctx, s) + weight * second(ctx, s)


def up_to(end, profile):
    """Beyond `end`, its logs are too large to work with."""

    def limited(ctx, s):
        if abs(s) > end:
            raise OutOfReach("too far")
        return profile(ctx, s)

    return limited


def only_roughly(profile):
    """Far out, it is past the limit of bits once a tail's sum asks for hundreds more."""
    return lambda ctx, s: up_to(100 if ctx.prec > 500 else math.inf, profile)(ctx, s)


def with_a_lone_zero(profile, beyond):
    """It is 0 at just one place: the first past `beyond` at which a tail is sampled."""
    ctx = mpmath.MPContext()
    tail = Tail(Profiles(ctx, [lambda ctx, s: 1] * 3), Line(ctx, -ctx.inf, ctx.inf), 1)
    tail.follow([1, 1, 1])
    place = min(s for s, _ in tail.samples if s > beyond)
    return lambda ctx, s: 0 if s == place else profile(ctx, s)


def integrals(p, q, term, side, unit):
    """The three integrals, with s times `side`, and with the term worked in another unit."""
    ctx = mpmath.MPContext()
    turned = [lambda ctx, s, each=each: each(ctx, side * s) for each in (p, q, term)]
    integrand = Profiles(ctx, [*turned[:2], lambda ctx, s: turned[2](ctx, s) / unit])
    try:
        *masses, value = panels.integrate(integrand, [Line(ctx, -ctx.inf, ctx.inf)])
    except InputError:
        return [REFUSED] * 3
    return [*masses, math.inf if integrand.is_infinite else value * unit]
