"""One end of a piece: how far the integrand matters, and the sum of what lies beyond.

Throughout, `tops` holds each component's highest sample over all the tails.
"""

from itertools import pairwise
from typing import NamedTuple

from mpmath import mpf

from constructions.errors import InputError
from constructions.numerics.quadrature.integrand import (
    COMPONENTS,
    TERM,
    Integrand,
    OutOfReach,
    P,
    Q,
    Values,
)
from constructions.numerics.quadrature.pieces import Piece
from constructions.numerics.quadrature.rule import Panel, Rule, vanishing
from constructions.numerics.quadrature.series import FLAT, MOST_POWERS, rest_of_series

# Places and distances in s.
CENTRE = 0.1  # off s = 0, which is a round x, where a density may have a lone zero
CENTRAL = 10  # the middle of a piece reaches this far
PROBED = 92  # every tail is sampled this far, which is 40 decades
DEEPEST = 840  # none is sampled farther than this, which is past the range of floats
SHORTEST_STEP = 1.5
LONGEST_STEP = 40

LEAST_SAMPLES = 3  # a tail that is out of reach sooner cannot be judged
TREND_SAMPLES = 4
STEADY = 0.99  # a slope that keeps this share of itself shows no sign of turning
NEGLIGIBLE = 1e-6  # of the tolerance, for a tail against the highest sample
SHARP_BITS = 600  # added while a tail is summed, since fitting its power laws cancels heavily


class Sample(NamedTuple):
    """The integrand at one place of a tail."""

    s: float
    values: Values


class Tail:
    """Samples of the integrand from the middle of a piece outwards, in the direction −1 or +1."""

    def __init__(self, integrand: Integrand, piece: Piece, direction: int) -> None:
        self.integrand = integrand
        self.piece = piece
        self.direction = direction
        self.samples = [self._sample(CENTRE)]
        self._ended = False
        while abs(self.samples[-1].s) < PROBED and not self._ended:
            self._step()

    def is_void(self) -> bool:
        """Whether the term is infinite all through the middle of the piece."""
        infinity = self.integrand.ctx.inf
        return all(values[TERM] == infinity for s, values in self.samples if abs(s) < CENTRAL)

    def follow(self, tops: list[mpf]) -> None:
        """Sample outwards until nothing matters, or to the limit. This updates `tops`."""
        # Two samples are asked, as one alone may have hit a lone zero.
        while not self._ended and (self._mattering(-1, tops) or self._mattering(-2, tops)):
            self._step()
            s, values = self.samples[-1]
            if values[TERM] == self.integrand.ctx.inf:
                raise vanishing(self.integrand, self.piece, s)
            if self._mattering(-1, tops):
                for component in COMPONENTS:
                    tops[component] = max(tops[component], values[component])

    def reach(self, tops: list[mpf]) -> float:
        """The s up to which panels are needed."""
        last = len(self.samples) - 1
        if self._mattering(last, tops):
            return self.samples[-2].s  # a panel looks a little beyond its end
        needed = max((i for i in range(1, last) if self._mattering(i, tops)), default=0)
        return self.samples[needed + 1].s

    def remainder(self, rule: Rule, tops: list[mpf]) -> list[mpf]:
        """The integrals beyond the reach. This sets `integrand.is_infinite` if the term's is."""
        integrand = self.integrand
        sums = [integrand.ctx.zero] * len(COMPONENTS)
        with integrand.sharper(SHARP_BITS):
            if TERM in self._mattering(-1, tops) and self._grows():
                integrand.is_infinite = True
            slow = self._mattering(-1, tops)
            if not slow:
                return sums
            panels = self._last_panels(rule, self.reach(tops))
            for component in COMPONENTS:  # the reach is a sample short, so all may have a share
                rest = self._sum_beyond(panels, component)
                if rest is not None and rest < integrand.ctx.inf:
                    sums[component] = rest
                elif rest is not None and component == TERM:
                    integrand.is_infinite = True
                elif component in slow or component in self._mattering(-2, tops):
                    raise self._too_slow(component)
        return sums

    def _last_panels(self, rule: Rule, reach: float) -> list[Panel]:
        """Equal panels over the last third of the reach, enough to fit a series and to test it."""
        ctx = self.integrand.ctx
        end = ctx.mpf(reach)
        count = 2 * MOST_POWERS + 1
        edges = ctx.linspace(2 * end / 3, end, count + 1)
        return [rule.panel(self.piece, *sorted(ends)) for ends in pairwise(edges)]

    def _sum_beyond(self, panels: list[Panel], component: int) -> mpf | None:
        """A component's integral beyond these panels, or None if it is no sum of power laws."""
        integrals = [panel.integrals[component] for panel in panels]
        if panels[-1].errors[component] > self.integrand.tolerance * integrals[-1]:
            return None
        return rest_of_series(self.integrand.ctx, integrals)

    def _sample(self, s: float) -> Sample:
        return Sample(s, self.integrand(self.piece.point(s)))

    def _step(self) -> None:
        """Take one more sample, or find that the tail has ended."""
        s = self.samples[-1].s
        # Short steps toward infinity, where the cost of a density such as Gumbel's can explode.
        divisor = 6 if self.piece.is_unbounded(self.direction) else 3
        length = min(max(SHORTEST_STEP, abs(s) / divisor), LONGEST_STEP)
        s += self.direction * length
        if abs(s) >= DEEPEST:
            s = self.direction * DEEPEST
            self._ended = True
        try:
            self.samples.append(self._sample(s))
        except OutOfReach:
            if len(self.samples) < LEAST_SAMPLES:
                raise
            self._ended = True

    def _mattering(self, index: int, tops: list[mpf]) -> list[int]:
        """The components that rise at this sample, or whose tail from it on is not negligible."""
        previous = self.samples[index - 1]
        sample = self.samples[index]
        cutoff = NEGLIGIBLE * self.integrand.tolerance

        def matters(component: int) -> bool:
            value = sample.values[component]
            before = previous.values[component]
            if value == 0:
                return False
            if value >= before:
                return True
            # If it keeps falling at this rate, its integral from here is below value/least_slope.
            least_slope = (1 - value / before) / abs(sample.s - previous.s)
            return value > cutoff * tops[component] * least_slope

        return [component for component in self.integrand.wanted if matters(component)]

    def _grows(self) -> bool:
        """Whether the term does not fall over the last samples, and shows no sign of turning."""
        try:  # they are taken again, at the present precision
            samples = [self._sample(s) for s, _ in self.samples[-TREND_SAMPLES:]]
        except OutOfReach:
            return False
        if len(samples) < TREND_SAMPLES or any(values[TERM] == 0 for _, values in samples):
            return False
        # A density that has yet to fall may be a wide one, whose term will fall with it.
        for density in (P, Q):
            if 0 < samples[-2].values[density] <= samples[-1].values[density]:
                return False
        slopes = [self._log_slope(near, far) for near, far in pairwise(samples)]
        never_falls = min(slopes) > -FLAT
        is_steady = slopes[-1] > STEADY * slopes[0] - FLAT
        return never_falls and is_steady

    def _log_slope(self, near: Sample, far: Sample) -> mpf:
        """The outward slope of the term's log between two samples."""
        ctx = self.integrand.ctx
        return ctx.log(far.values[TERM] / near.values[TERM]) / abs(ctx.mpf(far.s) - near.s)

    def _too_slow(self, component: int) -> InputError:
        place = self.piece.near(self.samples[-1].s)
        if component == TERM:
            return InputError(
                f"the integral did not converge: {place}, its tail is neither negligible nor a sum "
                "of power laws, so it may be infinite"
            )
        name = "p" if component == P else "q"
        return InputError(
            f"{name} must integrate to 1, but {place} its tail is neither negligible "
            "nor a sum of integrable power laws"
        )
