"""One end of a piece: how far the integrand matters, and the sum of what lies beyond."""

from itertools import pairwise

from mpmath import mpf

from constructions.errors import InputError
from constructions.numerics.quadrature.integrand import (
    COMPONENTS,
    TERM,
    Integrand,
    OutOfReach,
    Values,
)
from constructions.numerics.quadrature.pieces import Piece
from constructions.numerics.quadrature.rule import Rule, vanishing
from constructions.numerics.quadrature.series import FLAT, MOST_POWERS, rest_of_series

CENTRE = 0.1  # off s = 0, which is a round x, where a density may have a lone zero
PROBED, DEEPEST = 92, 840  # in s: 40 decades, and past the range of floats
LONGEST_STEP = 40
CENTRAL = 10
NEGLIGIBLE = 1e-6  # of the tolerance, for a tail against the highest sample
SHARP_BITS = 600


class Tail:
    def __init__(self, integrand: Integrand, piece: Piece, direction: int) -> None:
        self.integrand, self.piece, self.direction = integrand, piece, direction
        self.samples: list[tuple[float, Values]] = [(CENTRE, integrand(piece.point(CENTRE)))]
        self._ended = False
        while abs(self.samples[-1][0]) < PROBED and not self._ended:
            self._step()

    def top(self, component: int) -> mpf:
        return max(values[component] for _, values in self.samples)

    def is_void(self) -> bool:
        """Whether the term is infinite all through the middle of the piece."""
        infinity = self.integrand.ctx.inf
        return all(values[TERM] == infinity for s, values in self.samples if abs(s) < CENTRAL)

    def follow(self, tops: list[mpf]) -> None:
        """Sample outwards until nothing matters, or to the limit."""
        while not self._ended and (self._mattering(-1, tops) or self._mattering(-2, tops)):
            self._step()
            s, values = self.samples[-1]
            if values[TERM] == self.integrand.ctx.inf:
                raise vanishing(self.integrand, self.piece, s)
            if self._mattering(-1, tops):
                tops[:] = map(max, tops, values)

    def reach(self, tops: list[mpf]) -> float:
        """The s up to which panels are needed."""
        last = len(self.samples) - 1
        if self._mattering(last, tops):
            return self.samples[-2][0]  # a panel looks a little beyond its end
        needed = max((i for i in range(1, last) if self._mattering(i, tops)), default=0)
        return self.samples[needed + 1][0]

    def remainder(self, rule: Rule, tops: list[mpf]) -> list[mpf]:
        """The integrals beyond the reach. This sets `integrand.is_infinite` if the term's is."""
        integrand, ctx = self.integrand, self.integrand.ctx
        sums = [ctx.zero] * len(COMPONENTS)
        with integrand.sharper(SHARP_BITS):
            if TERM in self._mattering(-1, tops) and self._grows():
                integrand.is_infinite = True
            if not (slow := self._mattering(-1, tops)):
                return sums
            reach, count = ctx.mpf(self.reach(tops)), 2 * MOST_POWERS + 1
            edges = ctx.linspace(2 * reach / 3, reach, count + 1)
            panels = [rule.panel(self.piece, *sorted(ends)) for ends in pairwise(edges)]
            for component in COMPONENTS:  # the reach is a sample short, so all may have a share
                terms = [panel.integrals[component] for panel in panels]
                smooth = panels[-1].errors[component] <= integrand.tolerance * terms[-1]
                rest = rest_of_series(ctx, terms) if smooth else None
                if rest is not None and rest < ctx.inf:
                    sums[component] = rest
                elif rest is not None and component == TERM:
                    integrand.is_infinite = True
                elif component in slow or component in self._mattering(-2, tops):
                    raise self._too_slow(component)
        return sums

    def _step(self) -> None:
        # Short steps toward infinity, where the cost of a density such as Gumbel's can explode.
        s = self.samples[-1][0]
        share = 6 if self.piece.is_unbounded(self.direction) else 3
        s += self.direction * min(max(1.5, abs(s) / share), LONGEST_STEP)
        self._ended = abs(s) >= DEEPEST
        s = min(max(s, -DEEPEST), DEEPEST)
        try:
            self.samples.append((s, self.integrand(self.piece.point(s))))
        except OutOfReach:
            if len(self.samples) < 3:
                raise
            self._ended = True

    def _mattering(self, index: int, tops: list[mpf]) -> list[int]:
        """The components that rise at this sample, or whose tail from it on is not negligible."""
        (before, earlier), (s, values) = self.samples[index - 1], self.samples[index]
        cutoff = NEGLIGIBLE * self.integrand.tolerance

        def matters(component: int) -> bool:
            value, last = values[component], earlier[component]
            if not 0 < value < last:
                return value > 0
            least_slope = (1 - value / last) / abs(s - before)
            return value > cutoff * tops[component] * least_slope

        wanted = COMPONENTS[:TERM] if self.integrand.is_infinite else COMPONENTS
        return [component for component in wanted if matters(component)]

    def _grows(self) -> bool:
        """Whether the term does not fall over the last samples, and shows no sign of turning."""
        ctx, places = self.integrand.ctx, [s for s, _ in self.samples[-4:]]
        try:
            rows = [self.integrand(self.piece.point(s)) for s in places]
        except OutOfReach:
            return False
        if len(rows) < 4 or not all(row[TERM] for row in rows):
            return False
        # A density that has yet to fall may be a wide one, whose term will fall with it.
        if any(0 < rows[-2][component] <= rows[-1][component] for component in COMPONENTS[:TERM]):
            return False
        slopes = [
            ctx.log(far[TERM] / near[TERM]) / abs(ctx.mpf(end) - start)
            for (start, near), (end, far) in pairwise(zip(places, rows, strict=True))
        ]
        return min(slopes) > -FLAT and slopes[-1] > 0.99 * slopes[0] - FLAT

    def _too_slow(self, component: int) -> InputError:
        place = self.piece.near(self.samples[-1][0])
        if component == TERM:
            return InputError(
                f"the integral did not converge: {place}, its tail is neither negligible nor a sum "
                "of power laws, so it may be infinite"
            )
        return InputError(
            f"{'pq'[component]} must integrate to 1, but {place} its tail is neither negligible "
            "nor a sum of integrable power laws"
        )
