"""Clenshaw and Curtis's rule on one panel of a piece, with a bound on its error."""

from typing import NamedTuple

from mpmath import mpf

from constructions.errors import InputError
from constructions.numerics.quadrature.integrand import TERM, Integrand
from constructions.numerics.quadrature.pieces import Piece

LEAST_DEGREE = 16
STEEP = 16  # a peak this many times its neighbour is not resolved
MOST_GAP_RATIO = 3  # between neighbouring gaps of the nodes


class Panel(NamedTuple):
    """A stretch of s within a piece, with each component's integral over it and its error."""

    piece: Piece
    low: mpf
    high: mpf
    integrals: list[mpf]
    errors: list[mpf]


class Rule:
    """The nodes and weights on [0, 1], of a degree that suits the integrand's digits."""

    def __init__(self, integrand: Integrand) -> None:
        self.integrand = integrand
        ctx = integrand.ctx
        degree = max(LEAST_DEGREE, 2 * (integrand.digits + 3))
        cosines = [ctx.cospi(ctx.mpf(j) / degree) for j in range(2 * degree)]

        # The rule integrates the Chebyshev series through the values. Odd orders integrate to 0.
        even_orders = range(0, degree + 1, 2)
        moments = [1 / ctx.mpf(1 - order * order) for order in even_orders]
        rows = [_coefficient_row(cosines, order) for order in even_orders]
        self.weights = [ctx.fdot(moments, column) for column in zip(*rows, strict=True)]
        # The series' last three coefficients measure its error.
        self.last_rows = [_coefficient_row(cosines, degree - back) for back in (2, 1, 0)]

        nodes = [(1 - cosine) / 2 for cosine in cosines[: degree + 1]]
        # A node beyond each end shows a peak that lies beside that end.
        self.nodes = [-nodes[1], *nodes, 1 + nodes[1]]

    def panel(self, piece: Piece, low: mpf, high: mpf) -> Panel:
        """Integrate over s from `low` to `high`."""
        ctx = self.integrand.ctx
        width = high - low
        places = [low + width * node for node in self.nodes]
        samples = [self.integrand(piece.point(s)) for s in places]
        for s, sample in zip(places, samples, strict=True):
            if sample[TERM] == ctx.inf:
                raise vanishing(self.integrand, piece, s)

        integrals = []
        errors = []
        for values in zip(*samples, strict=True):
            inner = values[1:-1]
            integrals.append(width * ctx.fdot(self.weights, inner))
            unresolved = max(abs(ctx.fdot(row, inner)) for row in self.last_rows)
            errors.append(width * max(unresolved, _hidden_peak(values)))
        return Panel(piece, low, high, integrals, errors)


def vanishing(integrand: Integrand, piece: Piece, s: mpf | float) -> InputError:
    """The refusal of a zero that starts between breakpoints, which may be only rounding."""
    return InputError(
        f"{integrand.vanishing_density} is 0 {piece.near(s)}, but not from one breakpoint "
        "to the next: put one where its support ends, or write it with mpmath so that it cannot "
        "round to 0"
    )


def _coefficient_row(cosines: list[mpf], order: int) -> list[mpf]:
    """The weights that take the values at the nodes to the Chebyshev coefficient of this order.

    `cosines` holds cos(πj/n) over a whole period, where n is the rule's degree.
    """
    period = len(cosines)
    degree = period // 2
    scale = degree if 0 < order < degree else period
    row = []
    for j in range(degree + 1):
        visits = 2 if 0 < j < degree else 1  # a period passes each inner node twice
        row.append(cosines[j * order % period] * visits / scale)
    return row


def _hidden_peak(values: tuple[mpf, ...]) -> mpf | int:
    """How high the function may rise between nodes, if its log is concave there."""
    height = 0
    for left, middle, right in zip(values, values[1:], values[2:], strict=False):
        if middle < left or middle < right:
            continue
        lowest = min(left or middle, right or middle)  # a zero says nothing about the log's slope
        if middle > STEEP * lowest:
            height = max(height, middle * (middle / lowest) ** MOST_GAP_RATIO)
    return height
