"""The α-divergence between general densities, by high-precision quadrature.

Our own arithmetic has a context of its own. Only the densities see mpmath's global precision.
"""

from collections.abc import Sequence
from decimal import Decimal
from itertools import pairwise
from numbers import Rational

import mpmath
from mpmath import MPContext, mpf

from constructions.errors import InputError, quoted
from constructions.numerics import listings
from constructions.numerics.quadrature import lattice, panels
from constructions.numerics.quadrature.integrand import MOST_BITS, PRECISION, Density, Integrand
from constructions.numerics.quadrature.pieces import Piece

MOST_DIGITS = 100


def density_divergence(
    alpha: float, p: Density, q: Density, *axes: Sequence[float], digits: int = 15
) -> mpf:
    """D_α(P, Q) to `digits` significant digits, for densities in one to three variables.

    Each axis lists its breakpoints, ends included. Put one at every jump, pole and separate peak.
    The result is refused unless it converges and both densities integrate to 1.

    >>> from mpmath import inf, npdf
    >>> p, q = (lambda x: npdf(x, 100, 1)), (lambda x: npdf(x, 101, 1))
    >>> round(float(density_divergence(1, p, q, [-inf, 100, inf])), 12)
    0.5
    """
    if digits not in range(1, MOST_DIGITS + 1):
        raise InputError(
            f"digits must be an integer from 1 to the limit of {MOST_DIGITS}, not {quoted(digits)}"
        )
    if not callable(p) or not callable(q):
        raise InputError("p and q must be functions")
    if not 1 <= len(axes) <= 3:
        raise InputError("axes must be one to three increasing lists of at least two breakpoints")
    ctx = MPContext()
    order = _exactly(ctx, alpha)
    if not ctx.isfinite(order):
        raise InputError(f"alpha must be a finite number, not {quoted(alpha)}")
    pieces = [_pieces(ctx, axis) for axis in axes]
    integrand = Integrand(ctx, order, p, q, int(digits))
    with PRECISION.at(integrand.bits):
        if len(axes) == 1:
            *masses, value = panels.integrate(integrand, pieces[0])
        else:
            *masses, value = lattice.integrate(integrand, pieces)
    ctx.dps = digits + 5
    for name, mass in zip("pq", masses, strict=True):
        if not abs(mass - 1) <= ctx.mpf(10) ** -digits:
            raise InputError(
                f"{name} must integrate to 1 to {digits} digits, not {ctx.nstr(mass, digits + 2)}: "
                "normalise it, put a breakpoint at each peak and jump, or lower digits"
            )
    value = ctx.inf if integrand.is_infinite else +value
    integrand.vouch_for(value)
    return mpmath.mp.make_mpf(value._mpf_)


def _pieces(ctx: MPContext, axis: Sequence[float]) -> list[Piece]:
    listed = listings.in_order("each axis", axis)
    ends = [_exactly(ctx, end) for end in listed] if hasattr(listed, "__len__") else []
    if len(ends) < 2 or not all(low < high for low, high in pairwise(ends)):
        raise InputError("axes must be one to three increasing lists of at least two breakpoints")
    return [Piece(ctx, low, high) for low, high in pairwise(ends)]


def _exactly(ctx: MPContext, value: object) -> mpf:
    """A real number to more bits than any point is given, or NaN for anything else."""
    with ctx.workprec(2 * MOST_BITS):
        try:
            if isinstance(value, mpmath.mp.constant):  # such as π, which follows the precision
                return ctx.make_mpf(value.func(ctx.prec, "n"))
            if isinstance(value, Rational):
                return ctx.mpf(int(value.numerator)) / int(value.denominator)
            number = ctx.convert(str(value).lower() if isinstance(value, Decimal) else value)
        except (TypeError, ValueError, AttributeError):
            return ctx.nan
    return number if isinstance(number, ctx.mpf) else ctx.nan
