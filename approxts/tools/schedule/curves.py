"""The regret curves that measure a policy's schedules, from which its plot is made."""

from typing import NamedTuple

from approxts.simulation.curves import Curves
from approxts.tools.schedule.effect import Effect

# The names of the curves. Every policy has the first two.
PLAIN = "unforced"
BEST = "best found"
LASTING = "open-ended"
OWN = "its own"
CURVE_NAMES = (PLAIN, BEST, LASTING, OWN)


class PolicyCurves(NamedTuple):
    """One policy's regret under each of its schedules, and what that shows."""

    name: str
    curves: Curves
    effect: Effect
    break_even: int | None


def final_mean(curves: Curves, name: str) -> tuple[float, float]:
    """The mean regret at the horizon on the curve `name`, and its standard error."""
    row = curves.names.index(name)
    return float(curves.regret[row, -1]), float(curves.stderr[row, -1])
