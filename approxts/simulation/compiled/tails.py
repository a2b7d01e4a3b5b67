"""Shortcuts for a posterior that has settled, as it has for most of a long run."""

import math
from collections.abc import Callable

from approxts.simulation.compiled.compiler import inlined
from approxts.simulation.compiled.model import State

LOG_UNDERFLOW = -746.0  # below this, exp gives 0


@inlined
def quick_exp(log_ratio: float) -> float:
    """exp, without a call to the C library where the answer is 1 or underflows to 0."""
    if log_ratio == 0:
        return 1.0
    if log_ratio < LOG_UNDERFLOW:
        return 0.0
    return math.exp(log_ratio)


@inlined
def quick_log(total: float) -> float:
    """log, without a call to the C library where the answer is 0."""
    return 0.0 if total == 1 else math.log(total)


def union_bound(
    arms: Callable[[State], int], lead: Callable[[State, int, int], tuple[float, float]]
) -> Callable[[State, int], float]:
    """A model's `log_not_best_at_most`, by summing a tail bound over the other arms.

    `lead(state, arm, other)` is the mean of M_arm − M_other, and a sub-Gaussian variance for it.
    If that mean is positive, the other arm wins with chance at most exp(−mean²/2·variance).
    """

    @inlined
    def log_not_best_at_most(state: State, arm: int) -> float:
        closest = math.inf  # the smallest lead, in squared deviations
        for other in range(arms(state)):
            if other != arm:
                mean, variance = lead(state, arm, other)
                squared_lead = mean * mean / variance if mean > 0 else 0.0
                closest = min(closest, squared_lead)
        rivals = arms(state) - 1
        log_rivals = math.log(rivals) if rivals > 1 else 0.0
        return log_rivals - closest / 2

    return log_not_best_at_most


@inlined
def columns(state: State) -> int:
    """The number of arms, in a state with a column for each."""
    return state.shape[1]
