"""Integration in two or three variables, by the double-exponential rule on ever finer lattices.

A lattice is filled outwards from the nodes that matter. So it follows a pole, a tail or a slope up
to a distant peak, and spends nothing elsewhere.
"""

import functools
import itertools
from collections import deque
from collections.abc import Iterator
from typing import TypeAlias

from mpmath import mpf

from constructions.errors import InputError
from constructions.numerics.quadrature.integrand import TERM, Integrand, Values
from constructions.numerics.quadrature.pieces import Piece, Point

Node: TypeAlias = tuple[tuple[Piece, float], ...]  # on each axis, a piece and a place t in it

SEEDS = (-2.0, -1.0, 0.0, 1.0, 2.0)  # the places t of the first nodes
OFFSETS = (0.1, 0.17, 0.29)  # keep nodes off round places and diagonals, where densities can vanish
DEEPEST_S = 2000  # a pole is followed to a distance of e^(−2000)
DEEPEST_T = 100  # a tail is followed to e^100
MARGIN = 10  # two lattices need agree only to this many tolerances, as the finer is far better


def integrate(integrand: Integrand, axes: list[list[Piece]]) -> list[mpf]:
    """The integrals of p, q and the divergence's term. This sets `integrand.is_infinite`."""
    lattice = Lattice(integrand, dimensions=len(axes))
    for box in itertools.product(*axes):
        lattice.seed(box)
    step = 1.0
    coarser = lattice.integrals(step)
    while True:  # the integrand's limit of work ends it
        step /= 2
        finer = lattice.integrals(step)
        if _agree(integrand, coarser, finer):
            return finer
        coarser = finer


class Lattice:
    """The nodes that have been evaluated. Halving the step keeps all of them."""

    def __init__(self, integrand: Integrand, dimensions: int) -> None:
        self.integrand = integrand
        self.dimensions = dimensions
        self.known: dict[Node, Values] = {}

        @functools.cache  # many nodes share each coordinate
        def point_on_axis(axis: int, piece: Piece, t: float) -> Point:
            return point(piece, integrand.ctx.mpf(t) + OFFSETS[axis])

        self._point_on_axis = point_on_axis

    def seed(self, box: tuple[Piece, ...]) -> None:
        """Evaluate a box's first nodes. D_α is infinite if the term is so at all of them."""
        terms = []
        for places in itertools.product(SEEDS, repeat=self.dimensions):
            node = tuple(zip(box, places, strict=True))
            terms.append(self._evaluate(node)[TERM])
        if all(term == self.integrand.ctx.inf for term in terms):
            self.integrand.is_infinite = True

    def integrals(self, step: float) -> list[mpf]:
        """The three integrals, on the lattice with this step."""
        self._fill(step)
        volume = step**self.dimensions
        return [self.integrand.ctx.fsum(column) * volume for column in self._columns()]

    def _fill(self, step: float) -> None:
        """Evaluate the neighbours of each node that matters, and then theirs, and so on."""
        integrand = self.integrand
        tops = [max(column) for column in self._columns()]
        cutoffs = [integrand.tolerance * top for top in tops]
        waiting = deque(self.known)
        while waiting:
            node = waiting.popleft()
            values = self.known[node]
            if values[TERM] == integrand.ctx.inf and not integrand.is_infinite:
                raise InputError(
                    f"{integrand.vanishing_density} is 0 on only a part of a box between "
                    "breakpoints: put them where its support ends"
                )
            if not any(values[component] > cutoffs[component] for component in integrand.wanted):
                continue
            for component in integrand.wanted:
                if values[component] > tops[component]:
                    tops[component] = values[component]
                    cutoffs[component] = integrand.tolerance * values[component]
            for neighbour in _neighbours(node, step):
                if neighbour not in self.known:
                    self._evaluate(neighbour)
                    waiting.append(neighbour)

    def _evaluate(self, node: Node) -> Values:
        points = [self._point_on_axis(axis, piece, t) for axis, (piece, t) in enumerate(node)]
        self.known[node] = self.integrand(*points)
        return self.known[node]

    def _columns(self) -> Iterator[tuple[mpf, ...]]:
        """Each component's values at all the nodes."""
        return zip(*self.known.values(), strict=True)


def point(piece: Piece, t: mpf) -> Point:
    """The point at t: double-exponential toward a finite end, exponential toward an infinite."""
    ctx = piece.ctx
    if len(piece.finite_ends) == 2:
        s = 2 * ctx.sinh(t)
        slope = 2 * ctx.cosh(t)
    elif len(piece.finite_ends) == 1:
        s = t - ctx.exp(-t)
        slope = 1 + ctx.exp(-t)
    else:
        s = t
        slope = 1
    if abs(s) > DEEPEST_S or abs(t) > DEEPEST_T:
        raise InputError(
            f"the integral did not converge {piece.near(s)}: it is infinite, or its tail is too "
            "heavy for more than one variable"
        )
    in_s = piece.point(s)
    return Point(in_s.x, in_s.jacobian * slope, in_s.lost_bits)


def _neighbours(node: Node, step: float) -> Iterator[Node]:
    for axis, (piece, t) in enumerate(node):
        for moved in (t - step, t + step):
            yield (*node[:axis], (piece, moved), *node[axis + 1 :])


def _agree(integrand: Integrand, coarser: list[mpf], finer: list[mpf]) -> bool:
    allowed = MARGIN * integrand.tolerance
    return all(
        abs(finer[component] - coarser[component]) <= allowed * finer[component]
        for component in integrand.wanted
    )
