"""The stretch between two breakpoints, spread over a whole line."""

from typing import NamedTuple

from mpmath import MPContext, mpf

BITS_PER_UNIT = 1.45  # of s, which is a natural log: a little over 1/log 2
DEEP_BITS = 200


class Point(NamedTuple):
    """A place on one axis."""

    x: mpf
    jacobian: mpf
    lost_bits: int  # that a density may lose in finding x's distance from a breakpoint


class Piece:
    """The stretch from `low` to `high`, either of which may be infinite.

    Its coordinate s is the log of a distance, so any power law at an end is exponential in s.
    """

    def __init__(self, ctx: MPContext, low: mpf, high: mpf) -> None:
        self.ctx = ctx
        self.low = low
        self.high = high
        self.finite_ends = [end for end in (low, high) if ctx.isfinite(end)]

    def is_unbounded(self, direction: int) -> bool:
        """Whether x goes to infinity as s does in this direction."""
        if len(self.finite_ends) == 1:  # s rises away from the finite end, whichever it is
            return direction > 0
        return not self.finite_ends

    def point(self, s: mpf | float) -> Point:
        """The point whose coordinate is s."""
        depth = int(BITS_PER_UNIT * abs(s))
        direction = 1 if s > 0 else -1
        if depth > DEEP_BITS and self.is_unbounded(direction):
            # mpmath is very slow at e^n for a huge integer n, so x² must keep a fractional part.
            with self.ctx.extraprec(depth):
                return self._point(s, lost_bits=2 * depth)
        # A density such as 1 − cos x cancels to second order, and so loses the depth twice.
        return self._point(s, lost_bits=depth + min(depth, DEEP_BITS))

    def near(self, s: mpf | float) -> str:
        """The place of s in words, for a message."""
        return f"near x = {self.ctx.nstr(self.point(s).x, 17)}"

    def _point(self, s: mpf | float, lost_bits: int) -> Point:
        ctx = self.ctx
        if not self.finite_ends:
            return Point(ctx.sinh(s), ctx.cosh(s), lost_bits)
        end, offset, jacobian = self._from_nearest_end(s)
        # The sum gets more bits, so that an offset far below the end's last digit is kept.
        hidden_bits = max(0, ctx.mag(end) - ctx.mag(offset))
        x = ctx.fadd(end, offset, prec=ctx.prec + hidden_bits)
        return Point(x, jacobian, max(lost_bits, hidden_bits))

    def _from_nearest_end(self, s: mpf | float) -> tuple[mpf, mpf, mpf]:
        """The nearest finite end, x's offset from it, and the Jacobian."""
        if len(self.finite_ends) == 1:
            [end] = self.finite_ends
            distance = self.ctx.exp(s)
            offset = distance if end == self.low else -distance
            return end, offset, distance
        odds = self.ctx.exp(-abs(s))
        distance = (self.high - self.low) * odds / (1 + odds)
        jacobian = distance / (1 + odds)
        if s < 0:
            return self.low, distance, jacobian
        return self.high, -distance, jacobian
