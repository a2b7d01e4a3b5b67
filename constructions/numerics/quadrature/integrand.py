"""p, q and p · g_α(q/p) at a point, at whatever precision that point needs.

These are the three components that are integrated. The third is called the term, and its integral
is the divergence. The first two must integrate to 1, which shows that no peak was missed.
"""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeAlias

import mpmath
import numpy as np
from mpmath import MPContext, mpf

from constructions import formulas
from constructions.errors import InputError, quoted
from constructions.numerics.precision import SharedPrecision
from constructions.numerics.quadrature.pieces import Point

Density: TypeAlias = Callable[..., mpf | float]
Values: TypeAlias = tuple[mpf, mpf, mpf]
COMPONENTS = range(3)
P, Q, TERM = COMPONENTS

PRECISION = SharedPrecision(mpmath.mp)

MOST_WORK = 200_000  # points, with one of many bits counted as several
BITS_THAT_DOUBLE_WORK = 500
MOST_BITS = 2**13
MOST_MAGNITUDE_BITS = 2200  # of a log density; a normal's has 2048 at the largest float

SPARE_DIGITS = 2  # by which the tolerance is finer than the digits that were asked for
GUARD_BITS = 32
FIRST_TRY_SPARE_BITS = 8  # so that a density of ordinary size needs no second try
MOST_ADDED_BITS = 512  # from one try to the next, unless more are known to be needed
WORD_BITS = 64
PLACE_BITS = 96  # that a coordinate has beyond a value, for a peak far narrower than its place

EQUAL_BITS = 1300  # densities that agree to this many bits are taken to be equal
LEAST_VALUE = "1e-680"  # below it, a result's 100 digits would depend on bits past EQUAL_BITS
MOST_FLOAT_DIGITS = 12
MOST_FLOAT_LEVELS = 256  # a density with more is no step function, so its floats are rounded


class OutOfReach(InputError):
    """A point needs too many bits, or a density's log there is too large to keep its digits."""


class Integrand:
    """The three components as a function of a point, with a count of the work spent on them."""

    def __init__(self, ctx: MPContext, alpha: mpf, p: Density, q: Density, digits: int) -> None:
        self.ctx = ctx
        self.alpha = alpha
        self.digits = digits
        self.bits = math.ceil(digits * math.log2(10)) + GUARD_BITS
        ctx.prec = self.bits + PLACE_BITS
        self.tolerance = ctx.mpf(10) ** -(digits + SPARE_DIGITS)
        self.is_infinite = False  # once it is set, the term is left out, as 0
        self._densities = {"p": p, "q": q}
        self._is_one_density = p is q
        self._float_levels: dict[str, set[float]] = {"p": set(), "q": set()}
        self._work = 0.0
        self._last_shared_bits = 0  # a good guess for the next point, which is usually near
        self._large_alpha_bits = max(0, ctx.mag(alpha))
        self._small_alpha_bits = 0 if alpha in (0, 1) else max(0, -ctx.mag(alpha * (1 - alpha)))

    @property
    def wanted(self) -> tuple[int, ...]:
        """The components whose integrals are still needed."""
        return (P, Q) if self.is_infinite else (P, Q, TERM)

    @property
    def vanishing_density(self) -> str:
        """The name of the density whose zeros can make the term infinite."""
        return "q" if self.alpha > 0 else "p"

    def __call__(self, *points: Point) -> Values:
        """The three values, each times the Jacobian. There is one point for each axis."""
        p, q, needed_bits = self._accurate_densities(points)
        shared_bits = self._last_shared_bits
        if self.is_infinite or shared_bits == EQUAL_BITS:
            term = self.ctx.zero
        else:  # g_α cancels near u = 1, and near α = 0 or 1
            with self.ctx.workprec(needed_bits + shared_bits + self._small_alpha_bits):
                term = self._term(p, q)
        jacobian = points[0].jacobian
        for point in points[1:]:
            jacobian *= point.jacobian
        return p * jacobian, q * jacobian, term * jacobian

    @contextmanager
    def sharper(self, bits: int) -> Iterator[None]:
        """Give every value this many more bits, for a while."""
        self.bits += bits
        try:
            with self.ctx.extraprec(bits):
                yield
        finally:
            self.bits -= bits

    def vouch_for(self, value: mpf) -> None:
        """Refuse a result that the densities' own rounding may have made."""
        if 0 < value < self.ctx.mpf(LEAST_VALUE):
            raise InputError(f"the result is past the limit of {LEAST_VALUE}")
        if value in (0, self.ctx.inf) and not self._is_one_density:
            self.refuse_floats()

    def refuse_floats(self) -> None:
        """Refuse a density that has returned floats, unless it may be a step function."""
        for name, levels in self._float_levels.items():
            if len(levels) > MOST_FLOAT_LEVELS:
                raise InputError(
                    f"{name} must be written with mpmath: it returns floats, which underflow, "
                    f"and give at most {MOST_FLOAT_DIGITS} digits"
                )

    def _accurate_densities(self, points: tuple[Point, ...]) -> tuple[mpf, mpf, int]:
        """p, q and the bits that they need. Those depend on the values, so it may take tries."""
        place = [mpmath.mpmathify(point.x) for point in points]
        least = self.bits + self._large_alpha_bits
        lost = max(point.lost_bits for point in points)
        needed = least + lost + self._last_shared_bits + FIRST_TRY_SPARE_BITS
        bits = 0
        while bits < needed:
            bits = _next_precision(bits, needed)
            self._spend(bits)
            p = self._density("p", place, bits)
            q = self._density("q", place, bits)
            magnitude = max(self._magnitude_bits(p), self._magnitude_bits(q))
            if magnitude > MOST_MAGNITUDE_BITS:
                raise OutOfReach(f"the densities are too small to work with {self._at(place)}")
            self._last_shared_bits = self._shared_bits(p, q)
            needed = least + max(lost, magnitude) + self._last_shared_bits
        return p, q, needed

    def _spend(self, bits: int) -> None:
        """Count one evaluation at this precision against the limits."""
        if bits > MOST_BITS:
            raise OutOfReach(f"alpha and the axes are past the limit of {MOST_BITS} bits a point")
        self._work += 1 + (bits / BITS_THAT_DOUBLE_WORK) ** 2
        if self._work > MOST_WORK:
            self.refuse_floats()
            raise InputError(
                f"the integral did not converge within the limit of {MOST_WORK} points: "
                "put a breakpoint at each peak, jump and pole, or lower digits"
            )

    def _density(self, name: str, place: list[mpf], bits: int) -> mpf:
        """Call the user's density, with mpmath's global precision set to `bits`."""
        with PRECISION.at(bits):
            try:
                value = self._densities[name](*place)
            except (ArithmeticError, ValueError, TypeError) as error:
                raise InputError(f"{name} raised {error!r} {self._at(place)}") from error
            # A density that opens with a line such as `mp.dps = 15` would give too few digits.
            if mpmath.mp.prec < bits:
                raise InputError(
                    f"mpmath.mp.prec must stay fixed during the call, and {name} lowers it"
                )
            return self._checked(name, value, place)

    def _checked(self, name: str, value: object, place: list[mpf]) -> mpf:
        """What a density returned, as a finite number that is not negative."""
        if isinstance(value, np.generic | np.ndarray) and value.size == 1:
            value = value.item()
        if isinstance(value, float):
            self._float_levels[name].add(value)
            if self.digits > MOST_FLOAT_DIGITS:
                self.refuse_floats()
        try:
            number = self.ctx.convert(value)
        except (TypeError, ValueError):
            number = None
        if not isinstance(number, self.ctx.mpf) or not 0 <= number < self.ctx.inf:
            raise InputError(
                f"{name} must be real and finite, and not negative or NaN, but is "
                f"{quoted(value)} {self._at(place)}"
            )
        return number

    def _at(self, place: list[mpf]) -> str:
        return f"at {', '.join(self.ctx.nstr(x, 17) for x in place)}"

    def _magnitude_bits(self, density: mpf) -> int:
        """The length of the whole part of its log, which is what an exponential loses."""
        if density == 0:
            return 0
        return abs(self.ctx.mag(density)).bit_length()

    def _shared_bits(self, p: mpf, q: mpf) -> int:
        """The number of leading bits that cancel in q − p, where the term needs that difference."""
        if not p or not q or self.is_infinite or self._is_one_density:
            return 0
        if p == q:
            return EQUAL_BITS
        shared = self.ctx.mag(p) - self.ctx.mag(q - p)
        return min(EQUAL_BITS, max(0, shared))

    def _term(self, p: mpf, q: mpf) -> mpf:
        """p · g_α(q/p), or its limit where a density is 0."""
        ctx = self.ctx
        alpha = self.alpha
        if p == q:
            return ctx.zero
        if p == 0:
            return q / alpha if alpha > 0 else ctx.inf
        if q == 0:
            return p / (1 - alpha) if alpha < 1 else ctx.inf
        return p * formulas.generator(ctx, alpha, q / p)


def _next_precision(tried: int, needed: int) -> int:
    """The bits for the next try. They fill whole words, because mpmath caches by precision."""
    grown = tried + min(tried, MOST_ADDED_BITS)
    return WORD_BITS * math.ceil(max(needed, grown) / WORD_BITS)
