"""The stretch between two breakpoints, spread over a whole line."""

from typing import NamedTuple

from mpmath import MPContext, mpf


class Point(NamedTuple):
    x: mpf
    jacobian: mpf
    lost_bits: int  # that a density may lose in finding x's distance from a breakpoint


class Piece:
    """Its coordinate s is the log of a distance, so any power law at an end is exponential in s."""

    def __init__(self, ctx: MPContext, low: mpf, high: mpf) -> None:
        self.ctx, self.low, self.high = ctx, low, high
        self.finite_ends = [end for end in (low, high) if ctx.isfinite(end)]

    def is_unbounded(self, direction: int) -> bool:
        """Whether x goes to infinity as s does in this direction."""
        return len(self.finite_ends) < (2 if direction > 0 else 1)

    def point(self, s: mpf | float) -> Point:
        ctx, depth = self.ctx, int(1.45 * abs(s))
        if depth > 200 and self.is_unbounded(1 if s > 0 else -1):
            # mpmath is very slow at e^n for a huge integer n, so x² must keep a fractional part.
            with ctx.extraprec(depth):
                return self._point(s, 2 * depth)
        return self._point(s, depth + min(depth, 200))  # the second is for the likes of 1 − cos x

    def _point(self, s: mpf | float, lost_bits: int) -> Point:
        ctx = self.ctx
        if not self.finite_ends:
            return Point(ctx.sinh(s), ctx.cosh(s), lost_bits)
        if len(self.finite_ends) == 1:
            [end], jacobian = self.finite_ends, ctx.exp(s)
            offset = jacobian if end == self.low else -jacobian
        else:
            odds = ctx.exp(-abs(s))
            distance = (self.high - self.low) * odds / (1 + odds)
            end, offset = (self.low, distance) if s < 0 else (self.high, -distance)
            jacobian = distance / (1 + odds)
        hidden = max(0, ctx.mag(end) - ctx.mag(offset))
        x = ctx.fadd(end, offset, prec=ctx.prec + hidden)
        return Point(x, jacobian, max(lost_bits, hidden))

    def near(self, s: mpf | float) -> str:
        return f"near x = {self.ctx.nstr(self.point(s).x, 17)}"
