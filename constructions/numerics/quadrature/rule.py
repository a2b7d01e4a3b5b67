"""Clenshaw and Curtis's rule on one panel of a piece, with a bound on its error."""

from typing import NamedTuple

from mpmath import mpf

from constructions.errors import InputError
from constructions.numerics.quadrature.integrand import TERM, Integrand
from constructions.numerics.quadrature.pieces import Piece

STEEP = 16  # a peak this many times its neighbour is not resolved


class Panel(NamedTuple):
    piece: Piece
    low: mpf
    high: mpf
    integrals: list[mpf]
    errors: list[mpf]


class Rule:
    def __init__(self, integrand: Integrand) -> None:
        self.integrand, ctx = integrand, integrand.ctx
        n = 2 * max(8, integrand.digits + 3)
        cosines = [ctx.cospi(ctx.mpf(j) / n) for j in range(2 * n)]

        def coefficient(k: int) -> list[mpf]:
            """From the values at the nodes to the k-th Chebyshev coefficient."""
            scale = n if 0 < k < n else 2 * n
            return [
                cosines[j * k % (2 * n)] * (2 if 0 < j < n else 1) / scale for j in range(n + 1)
            ]

        moments = [1 / ctx.mpf(1 - k * k) for k in range(0, n + 1, 2)]
        columns = zip(*map(coefficient, range(0, n + 1, 2)), strict=True)
        self.weights = [ctx.fdot(moments, column) for column in columns]
        self.last_coefficients = [coefficient(k) for k in (n - 2, n - 1, n)]
        nodes = [(1 - cosine) / 2 for cosine in cosines[: n + 1]]
        # A node beyond each end shows a peak that lies beside that end.
        self.nodes = [-nodes[1], *nodes, 1 + nodes[1]]

    def panel(self, piece: Piece, low: mpf, high: mpf) -> Panel:
        ctx, width = self.integrand.ctx, high - low
        places = [low + width * node for node in self.nodes]
        rows = [self.integrand(piece.point(s)) for s in places]
        for s, row in zip(places, rows, strict=True):
            if row[TERM] == ctx.inf:
                raise vanishing(self.integrand, piece, s)
        integrals, errors = [], []
        for values in zip(*rows, strict=True):
            inner = values[1:-1]
            integrals.append(width * ctx.fdot(self.weights, inner))
            unresolved = max(abs(ctx.fdot(row, inner)) for row in self.last_coefficients)
            errors.append(width * max(unresolved, _hidden_peak(values)))
        return Panel(piece, low, high, integrals, errors)


def _hidden_peak(values: tuple[mpf, ...]) -> mpf | int:
    """How high the function may rise between nodes, if its log is concave there."""
    height = 0
    for left, top, right in zip(values, values[1:], values[2:], strict=False):
        if left <= top >= right:
            lowest = min(left or top, right or top)
            if top > STEEP * lowest:  # neighbouring gaps differ by at most threefold
                height = max(height, top * (top / lowest) ** 3)
    return height


def vanishing(integrand: Integrand, piece: Piece, s: mpf | float) -> InputError:
    """A zero that starts between breakpoints may be only the density's rounding."""
    return InputError(
        f"{'q' if integrand.alpha > 0 else 'p'} is 0 {piece.near(s)}, but not from one breakpoint "
        "to the next: put one where its support ends, or write it with mpmath so that it cannot "
        "round to 0"
    )
