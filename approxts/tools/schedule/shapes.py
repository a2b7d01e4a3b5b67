"""The schedules that are searched. Each shape has one number: how many steps it forces in all."""

from collections.abc import Callable
from functools import partial
from typing import TypeAlias

import numpy as np
from scipy.optimize import brentq

from approxts.simulation.experiments.policy import Exploration

# Given the number of steps to force and the horizon: a schedule.
Shape: TypeAlias = Callable[[float, int], Exploration]

SAMPLED_STEPS = 200  # from which the sum of a schedule's chances is estimated


def burst(forced: float, horizon: int) -> Exploration:
    """Force every step at first, and none afterwards."""
    until = min(horizon, max(1, round(forced)))
    return Exploration(rate=1, decay=0, until=until)


def two_digits(value: float) -> float:
    """Round to two significant digits, for a number that a person will read or type."""
    return float(f"{value:.2g}")


def _falling(forced: float, horizon: int, *, decay: float, log: bool) -> Exploration:
    """The schedule with this `decay` and `log` whose chances add up to about `forced`."""
    steps = np.unique(np.geomspace(1, horizon, SAMPLED_STEPS).round())

    def excess(log_rate: float) -> float:
        chances = Exploration(rate=np.exp(log_rate), decay=decay, log=log).probabilities(steps)
        # The trapezoid rule counts only half of the first step and of the last.
        total = np.trapezoid(chances, steps) + (chances[0] + chances[-1]) / 2
        return float(total - forced)

    highest = np.log(2 * horizon)  # This log rate forces every step.
    lowest = -2 * highest - 10  # This one forces far less than one step in all.
    rate = np.exp(brentq(excess, lowest, highest)) if excess(highest) > 0 else horizon
    return Exploration(rate=two_digits(rate), decay=decay, log=log)


# Each tends to 0 and has an infinite sum, as Theorem 3 asks.
OPEN_ENDED: tuple[Shape, ...] = (
    partial(_falling, decay=1, log=False),  # c/t
    partial(_falling, decay=1, log=True),  # (c log t)/t
    partial(_falling, decay=0.5, log=False),  # c/√t
)
