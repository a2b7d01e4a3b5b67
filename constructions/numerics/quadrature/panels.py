"""Integration in one variable, by halving panels until every relative error is small."""

from itertools import pairwise

from mpmath import mpf

from constructions.errors import InputError
from constructions.numerics.quadrature.integrand import COMPONENTS, PLACE_BITS, TERM, Integrand
from constructions.numerics.quadrature.pieces import Piece
from constructions.numerics.quadrature.rule import Panel, Rule, vanishing
from constructions.numerics.quadrature.tails import CENTRE, NEGLIGIBLE, Tail

# The first panels' edges are at |s| = FIRST_EDGE, at WIDENING times that, and so on.
FIRST_EDGE = 2.5
WIDENING = 3
LEAST_WIDENING = 1.5  # of the last edge, so that the last panel is no sliver


def integrate(integrand: Integrand, pieces: list[Piece]) -> list[mpf]:
    """The integrals of p, q and the divergence's term. This sets `integrand.is_infinite`."""
    rule = Rule(integrand)
    tails = [Tail(integrand, piece, direction) for piece in pieces for direction in (-1, 1)]
    _look_for_zeros(integrand, tails)

    tops = [_top(tails, component) for component in COMPONENTS]
    remainders = []
    for tail in tails:
        tail.follow(tops)
        remainders.append(tail.remainder(rule, tops))

    panels = []
    for tail in tails:
        panels += _first_panels(rule, tail, tail.reach(tops))
    totals = _settled_totals(rule, panels, remainders)
    # The tails were cut off relative to the highest sample, which a spike would make far too high.
    if any(NEGLIGIBLE * tops[component] > totals[component] for component in integrand.wanted):
        raise InputError("axes need more breakpoints: the integrand has an isolated spike")
    return totals


def _top(tails: list[Tail], component: int) -> mpf:
    """A component's highest sample."""
    return max(sample.values[component] for tail in tails for sample in tail.samples)


def _look_for_zeros(integrand: Integrand, tails: list[Tail]) -> None:
    """D_α is infinite if the term is so throughout a piece. In only a part, that is refused."""
    for left, right in zip(tails[::2], tails[1::2], strict=True):
        if left.is_void() and right.is_void():
            integrand.is_infinite = True
            return
    for tail in tails:
        for s, values in tail.samples:
            if values[TERM] == integrand.ctx.inf:
                raise vanishing(integrand, tail.piece, s)


def _first_panels(rule: Rule, tail: Tail, reach: float) -> list[Panel]:
    """Panels that widen from the middle of a piece out to `reach`."""
    edges = [CENTRE, reach]
    distance = FIRST_EDGE
    while LEAST_WIDENING * distance < abs(reach):
        edges.append(tail.direction * distance)
        distance *= WIDENING
    ends = sorted(rule.integrand.ctx.mpf(edge) for edge in edges)
    return [rule.panel(tail.piece, low, high) for low, high in pairwise(ends)]


def _settled_totals(rule: Rule, panels: list[Panel], remainders: list[list[mpf]]) -> list[mpf]:
    """The sums over the panels and the remainders, once the panels are fine enough."""
    integrand = rule.integrand
    while True:  # the integrand's limit of work ends it
        parts = remainders + [panel.integrals for panel in panels]
        totals = [integrand.ctx.fsum(column) for column in zip(*parts, strict=True)]
        shares = _error_shares(integrand, panels, totals)
        if not shares:
            return totals
        panels = [part for panel in panels for part in _refined(rule, panel, shares)]


def _error_shares(integrand: Integrand, panels: list[Panel], totals: list[mpf]) -> dict[int, mpf]:
    """For each component whose error is still too large, the error that one panel may have."""
    shares = {}
    for component in integrand.wanted:
        error = integrand.ctx.fsum(panel.errors[component] for panel in panels)
        allowed = integrand.tolerance * totals[component]
        if error > allowed:
            shares[component] = allowed / len(panels)
    return shares


def _refined(rule: Rule, panel: Panel, shares: dict[int, mpf]) -> list[Panel]:
    """The panel itself if its errors are within their shares, and otherwise its two halves."""
    if all(panel.errors[component] <= share for component, share in shares.items()):
        return [panel]
    middle = (panel.low + panel.high) / 2
    if panel.high - panel.low < 2.0**-PLACE_BITS:
        rule.integrand.refuse_floats()
        raise InputError(
            f"axes need a breakpoint {panel.piece.near(middle)}, where the integral does not settle"
        )
    return [rule.panel(panel.piece, panel.low, middle), rule.panel(panel.piece, middle, panel.high)]
