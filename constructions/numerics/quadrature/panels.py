"""Integration in one variable, by halving panels until every relative error is small."""

from itertools import pairwise

from mpmath import mpf

from constructions.errors import InputError
from constructions.numerics.quadrature.integrand import COMPONENTS, PLACE_BITS, TERM, Integrand
from constructions.numerics.quadrature.pieces import Piece
from constructions.numerics.quadrature.rule import Panel, Rule, vanishing
from constructions.numerics.quadrature.tails import CENTRE, NEGLIGIBLE, Tail

FIRST_WIDTH, WIDENING = 2.5, 3


def integrate(integrand: Integrand, pieces: list[Piece]) -> list[mpf]:
    """The integrals of p, q and the divergence's term. This sets `integrand.is_infinite`."""
    ctx, rule = integrand.ctx, Rule(integrand)
    tails = [Tail(integrand, piece, direction) for piece in pieces for direction in (-1, 1)]
    _look_for_zeros(integrand, tails)
    tops = [max(tail.top(component) for tail in tails) for component in COMPONENTS]
    remainders = []
    for tail in tails:
        tail.follow(tops)
        remainders.append(tail.remainder(rule, tops))
    panels = [panel for tail in tails for panel in _first_panels(rule, tail, tail.reach(tops))]
    while True:
        parts = remainders + [panel.integrals for panel in panels]
        totals = [ctx.fsum(column) for column in zip(*parts, strict=True)]
        wanted = COMPONENTS[:TERM] if integrand.is_infinite else COMPONENTS
        unsettled = {
            component: allowed / len(panels)
            for component in wanted
            if ctx.fsum(panel.errors[component] for panel in panels)
            > (allowed := integrand.tolerance * totals[component])
        }
        if not unsettled:
            break
        panels = [part for panel in panels for part in _refined(rule, panel, unsettled)]
    if any(NEGLIGIBLE * tops[component] > totals[component] for component in wanted):
        raise InputError("axes need more breakpoints: the integrand has an isolated spike")
    return totals


def _look_for_zeros(integrand: Integrand, tails: list[Tail]) -> None:
    """D_α is infinite if the term is so throughout a piece."""
    if any(
        left.is_void() and right.is_void()
        for left, right in zip(tails[::2], tails[1::2], strict=True)
    ):
        integrand.is_infinite = True
        return
    for tail in tails:
        for s, values in tail.samples:
            if values[TERM] == integrand.ctx.inf:
                raise vanishing(integrand, tail.piece, s)


def _first_panels(rule: Rule, tail: Tail, reach: float) -> list[Panel]:
    edges, distance = [CENTRE], FIRST_WIDTH
    while 1.5 * distance < abs(reach):
        edges.append(tail.direction * distance)
        distance *= WIDENING
    ends = sorted(map(rule.integrand.ctx.mpf, [*edges, reach]))
    return [rule.panel(tail.piece, low, high) for low, high in pairwise(ends)]


def _refined(rule: Rule, panel: Panel, allowed: dict[int, mpf]) -> list[Panel]:
    if all(panel.errors[component] <= share for component, share in allowed.items()):
        return [panel]
    middle = (panel.low + panel.high) / 2
    if panel.high - panel.low < 2.0**-PLACE_BITS:
        rule.integrand.refuse_floats()
        raise InputError(
            f"axes need a breakpoint {panel.piece.near(middle)}, where the integral does not settle"
        )
    return [rule.panel(panel.piece, panel.low, middle), rule.panel(panel.piece, middle, panel.high)]
