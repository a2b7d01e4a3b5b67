"""p, q and p · g_α(q/p) at a point, at whatever precision that point needs."""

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
P, Q, TERM = COMPONENTS = range(3)

PRECISION = SharedPrecision(mpmath.mp, "mpmath.mp.prec")
MOST_RETRIES, MOST_SPOILT = 12, 3000  # values lost to outside changes: at a point, and in all
MOST_WORK = 200_000  # points, with one of many bits counted as several
MOST_BITS = 2**13
MOST_MAGNITUDE_BITS = 2200  # of a log density; a normal's has 2048 at the largest float
PLACE_BITS = 96  # that a coordinate has beyond a value, for a peak far narrower than its place
EQUAL_BITS = 1300  # densities that agree so far are taken to be equal
LEAST_VALUE = "1e-680"  # below it, 100 digits would depend on those
MOST_FLOAT_DIGITS = 12
MOST_FLOAT_LEVELS = 256  # a density with more is no step function, so its floats are rounded


class OutOfReach(InputError):
    """A density's log is too large to keep its digits."""


class Integrand:
    def __init__(self, ctx: MPContext, alpha: mpf, p: Density, q: Density, digits: int) -> None:
        self.ctx, self.alpha, self.digits = ctx, alpha, digits
        self.bits = math.ceil(digits * math.log2(10)) + 32
        ctx.prec = self.bits + PLACE_BITS
        self.tolerance = ctx.mpf(10) ** -(digits + 2)
        self.is_infinite = False  # once it is set, the term is left out, as 0
        self._densities = {"p": p, "q": q}
        self._floats: dict[str, set[float]] = {"p": set(), "q": set()}
        self._work, self._last_closeness = 0.0, 0
        self._changes_before, self._spoilt = PRECISION.outside_changes, 0
        self._large_alpha_bits = max(0, ctx.mag(alpha))
        self._small_alpha_bits = 0 if alpha in (0, 1) else max(0, -ctx.mag(alpha * (1 - alpha)))

    def __call__(self, *points: Point) -> Values:
        """The three values, each times the Jacobian."""
        ctx, place = self.ctx, [mpmath.mp.make_mpf(point.x._mpf_) for point in points]
        least, lost = self.bits + self._large_alpha_bits, max(point.lost_bits for point in points)
        bits, needed = 0, least + lost + self._last_closeness + 8
        while bits < needed:
            bits = 64 * math.ceil(
                max(needed, bits + min(bits, 512)) / 64
            )  # mpmath caches by precision
            self._spend(bits)
            p, q = self._density("p", place, bits), self._density("q", place, bits)
            magnitude = max((abs(ctx.mag(x)).bit_length() for x in (p, q) if x), default=0)
            if magnitude > MOST_MAGNITUDE_BITS:
                raise OutOfReach(f"the densities are too small to work with {self._at(place)}")
            self._last_closeness = closeness = self._closeness(p, q)
            needed = least + max(lost, magnitude) + closeness
        if self.is_infinite or closeness == EQUAL_BITS:
            term = ctx.zero
        else:  # g_α cancels near u = 1, and near α = 0 or 1
            with ctx.workprec(needed + closeness + self._small_alpha_bits):
                term = self._term(p, q)
        jacobian = math.prod((point.jacobian for point in points[1:]), start=points[0].jacobian)
        return p * jacobian, q * jacobian, term * jacobian

    @contextmanager
    def sharper(self, bits: int) -> Iterator[None]:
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
        if value in (0, self.ctx.inf) and self._densities["p"] is not self._densities["q"]:
            self.refuse_floats()

    def refuse_floats(self) -> None:
        for name, levels in self._floats.items():
            if len(levels) > MOST_FLOAT_LEVELS:
                raise InputError(
                    f"{name} must be written with mpmath: it returns floats, which underflow, "
                    f"and give at most {MOST_FLOAT_DIGITS} digits"
                )

    def _spend(self, bits: int) -> None:
        if bits > MOST_BITS:
            raise OutOfReach(f"alpha and the axes are past the limit of {MOST_BITS} bits a point")
        self._work += 1 + (bits / 500) ** 2
        if self._work > MOST_WORK:
            self.refuse_floats()
            raise InputError(
                f"the integral did not converge within the limit of {MOST_WORK} points: "
                "put a breakpoint at each peak, jump and pole, or lower digits"
            )

    def _density(self, name: str, place: list[mpf], bits: int) -> mpf:
        """mpmath's functions put the precision back as they end, which can hide a change to it.

        So once other code has been seen to change it, a value counts only when it repeats.
        """
        seen = []
        for attempt in range(MOST_RETRIES):
            self._spoilt += attempt > 1
            if self._spoilt > MOST_SPOILT:
                break
            with PRECISION.at(bits):
                try:
                    value = self._densities[name](*place)
                except (ArithmeticError, ValueError, TypeError) as error:
                    if mpmath.mp.prec >= bits:
                        raise InputError(f"{name} raised {error!r} {self._at(place)}") from error
                    continue
                if mpmath.mp.prec < bits:
                    continue
                number = self._checked(name, value, place)
            if PRECISION.outside_changes == self._changes_before or number in seen:
                return number
            seen.append(number)
        raise PRECISION.refusal()

    def _checked(self, name: str, value: object, place: list[mpf]) -> mpf:
        if isinstance(value, np.generic | np.ndarray) and value.size == 1:
            value = value.item()
        if isinstance(value, float):
            self._floats[name].add(value)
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

    def _closeness(self, p: mpf, q: mpf) -> int:
        """The number of leading bits that they share."""
        if not p or not q or self.is_infinite or self._densities["p"] is self._densities["q"]:
            return 0
        if p == q:
            return EQUAL_BITS
        return min(EQUAL_BITS, max(0, self.ctx.mag(p) - self.ctx.mag(q - p)))

    def _term(self, p: mpf, q: mpf) -> mpf:
        alpha, ctx = self.alpha, self.ctx
        if p == q:
            return ctx.zero
        if p == 0:
            return q / alpha if alpha > 0 else ctx.inf
        if q == 0:
            return p / (1 - alpha) if alpha < 1 else ctx.inf
        return p * formulas.generator(ctx, alpha, q / p)
