"""The α-divergence between general densities, by high-precision quadrature."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any, TypeAlias

import mpmath

from constructions import formulas, inputs
from constructions.errors import InputError

Density: TypeAlias = Callable[..., Any]


def density_divergence(
    alpha: float, p: Density, q: Density, *axes: Sequence[float], digits: int = 15
) -> Any:
    """D_α(P, Q) as an mpmath number, for densities in one to three variables.

    Each axis lists its breakpoints, ends included. Put one at every peak and jump: quadrature
    can miss a peak, so the result is refused unless both densities integrate to 1. The value is
    infinite if the integrand is, or, in one variable, if it is not integrable at a breakpoint.

    >>> from mpmath import inf, npdf
    >>> p, q = (lambda x: npdf(x, 100, 1)), (lambda x: npdf(x, 101, 1))
    >>> round(float(density_divergence(1, p, q, [-inf, 100, inf])), 12)
    0.5
    """
    alpha = inputs.number("alpha", alpha)
    if not 1 <= len(axes) <= 3 or not all(_increasing(axis) for axis in axes):
        raise InputError("axes must be one to three increasing lists of at least two breakpoints")
    tolerance = mpmath.mpf(10) ** -inputs.positive("digits", digits)

    def integrand(*point: Any) -> Any:
        with mpmath.extraprec(mpmath.mp.prec + 64):  # g_α cancels near u = 1 and α = 0 or 1
            return _term(mpmath.mpf(alpha), p(*point), q(*point))

    with mpmath.workdps(digits + 5):
        for name, density in (("p", p), ("q", q)):
            mass = mpmath.quad(density, *axes)
            if not abs(mass - 1) <= tolerance:
                raise InputError(
                    f"{name} must integrate to 1 to {digits} digits, not {mass}: "
                    "normalise it, put a breakpoint at each peak and jump, or lower digits"
                )
        if len(axes) == 1 and _diverges(integrand, axes[0]):
            return mpmath.inf
        value, error = mpmath.quad(integrand, *axes, error=True)
        if value != mpmath.inf and not error <= tolerance * max(1, value):
            raise InputError("axes need more breakpoints: the integral did not converge")
        return value


def _increasing(axis: Sequence[float]) -> bool:
    return len(axis) >= 2 and all(left < right for left, right in pairwise(axis))


def _term(alpha: Any, p: Any, q: Any) -> Any:
    if not (p >= 0 and q >= 0):
        raise InputError("p and q must not be negative or NaN")
    if p == q:
        return mpmath.mpf(0)
    if p == 0:
        return q / alpha if alpha > 0 else mpmath.inf
    if q == 0:
        return p / (1 - alpha) if alpha < 1 else mpmath.inf
    return p * formulas.generator(mpmath, alpha, mpmath.mpf(q) / p)


def _diverges(integrand: Density, axis: Sequence[float]) -> bool:
    """Whether the mass per decade fails to shrink, 20 to 40 decades towards some breakpoint."""
    with mpmath.workdps(120):
        for left, right in pairwise(axis):
            for end, inward in ((left, 1), (right, -1)):
                if mpmath.isinf(end):
                    distances = [mpmath.mpf(10) ** power for power in (20, 40)]
                    near, far = (d * integrand(-inward * d) for d in distances)
                else:
                    distances = [mpmath.mpf(10) ** power for power in (-20, -40)]
                    near, far = (d * integrand(end + inward * d) for d in distances)
                if far > 0 and far >= near * (1 - 1e-6):
                    return True
    return False
