"""Integration in two or three variables, by the double-exponential rule on ever finer lattices.

A lattice is filled outwards from the nodes that matter. So it follows a pole, a tail or a slope up
to a distant peak, and spends nothing elsewhere.
"""

import functools
import itertools
from collections.abc import Iterator
from typing import TypeAlias

from mpmath import mpf

from constructions.errors import InputError
from constructions.numerics.quadrature.integrand import COMPONENTS, TERM, Integrand, Values
from constructions.numerics.quadrature.pieces import Piece, Point

Node: TypeAlias = tuple[tuple[Piece, float], ...]  # on each axis, a piece and a place t in it

SEEDS = (-2.0, -1.0, 0.0, 1.0, 2.0)
OFFSETS = (0.1, 0.17, 0.29)  # keep nodes off round places and diagonals, where densities can vanish
DEEPEST = 2000  # in a piece's own coordinate
MARGIN = 10  # two lattices need agree only to this many tolerances, as the finer is far better


def integrate(integrand: Integrand, axes: list[list[Piece]]) -> list[mpf]:
    """The integrals of p, q and the divergence's term. This sets `integrand.is_infinite`."""
    ctx, known = integrand.ctx, dict[Node, Values]()

    @functools.cache
    def on_axis(axis: int, piece: Piece, t: float) -> Point:
        return point(piece, ctx.mpf(t) + OFFSETS[axis])

    def values(node: Node) -> Values:
        if node not in known:
            known[node] = integrand(*(on_axis(axis, *place) for axis, place in enumerate(node)))
        return known[node]

    for cell in itertools.product(*axes):
        seeds = itertools.product(*([(piece, t) for t in SEEDS] for piece in cell))
        if {values(node)[TERM] == ctx.inf for node in seeds} == {True}:
            integrand.is_infinite = True
    wanted = COMPONENTS[:TERM] if integrand.is_infinite else COMPONENTS
    step, last = 1.0, None
    while True:  # the integrand's limit of work ends it
        tops = [max(row[component] for row in known.values()) for component in COMPONENTS]
        cutoffs, waiting = [integrand.tolerance * top for top in tops], list(known)
        for node in waiting:
            row = known[node]
            if row[TERM] == ctx.inf and not integrand.is_infinite:
                raise InputError(
                    f"{'q' if integrand.alpha > 0 else 'p'} is 0 on only a part of a box between "
                    "breakpoints: put them where its support ends"
                )
            if any(row[component] > cutoffs[component] for component in wanted):
                for component in wanted:
                    if row[component] > tops[component]:
                        tops[component] = row[component]
                        cutoffs[component] = integrand.tolerance * row[component]
                for neighbour in _neighbours(node, step):
                    if neighbour not in known:
                        values(neighbour)
                        waiting.append(neighbour)
        totals = [
            ctx.fsum(column) * step ** len(axes) for column in zip(*known.values(), strict=True)
        ]
        if last and all(
            abs(totals[component] - last[component])
            <= MARGIN * integrand.tolerance * totals[component]
            for component in wanted
        ):
            return totals
        step, last = step / 2, totals


def _neighbours(node: Node, step: float) -> Iterator[Node]:
    for axis, (piece, t) in enumerate(node):
        for moved in (t - step, t + step):
            yield (*node[:axis], (piece, moved), *node[axis + 1 :])


def point(piece: Piece, t: mpf) -> Point:
    """Double-exponential toward a finite end, and exponential toward an infinite one."""
    ctx = piece.ctx
    if len(piece.finite_ends) == 2:
        s, slope = 2 * ctx.sinh(t), 2 * ctx.cosh(t)
    elif piece.finite_ends:
        s, slope = t - ctx.exp(-t), 1 + ctx.exp(-t)
    else:
        s, slope = t, 1
    if abs(s) > DEEPEST or abs(t) > DEEPEST / 20:
        raise InputError(
            f"the integral did not converge {piece.near(s)}: it is infinite, or its tail is too "
            "heavy for more than one variable"
        )
    in_s = piece.point(s)
    return in_s._replace(jacobian=in_s.jacobian * slope)
