"""The schedules that are searched. Each shape has one number: how many steps it forces in all."""

from collections.abc import Callable
from functools import partial
from typing import TypeAlias

import numpy as np
from scipy.optimize import brentq

from approxts.simulation.experiments.policy import Exploration

Shape: TypeAlias = Callable[[float, int], Exploration]  # from the forced steps and the horizon


def burst(forced: float, horizon: int) -> Exploration:
    """Force every step at first, and none afterwards."""
    return Exploration(rate=1, decay=0, until=min(horizon, max(1, round(forced))))


def _falling(decay: float, log: bool, forced: float, horizon: int) -> Exploration:
    steps = np.unique(np.geomspace(1, horizon, 200).round())

    def excess(log_rate: float) -> float:
        chances = Exploration(rate=np.exp(log_rate), decay=decay, log=log).probabilities(steps)
        return float(np.trapezoid(chances, steps) + (chances[0] + chances[-1]) / 2 - forced)

    most = np.log(2 * horizon)  # which forces every step
    rate = np.exp(brentq(excess, -2 * most - 10, most)) if excess(most) > 0 else horizon
    return Exploration(rate=float(f"{rate:.2g}"), decay=decay, log=log)


# c/t, (c log t)/t and c/√t: they tend to 0 and have an infinite sum, as Theorem 3 asks.
OPEN_ENDED: tuple[Shape, ...] = (
    partial(_falling, 1, False),
    partial(_falling, 1, True),
    partial(_falling, 0.5, False),
)
