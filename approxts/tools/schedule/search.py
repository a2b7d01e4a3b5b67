"""Tuning how much a shape of schedule forces, by simulation.

Too little forcing usually looks best, because the stuck runs that it costs are rare. So each round
has more runs than the last, looks further above the leader than below it, and drops nothing for
good. At the end the forcing is raised by what the runs could still have missed.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, TypeAlias

import numpy as np

from approxts.simulation.experiments.policy import Exploration
from approxts.tools.schedule.shapes import OPEN_ENDED, Shape, burst
from constructions.numerics.inputs import Array

# For each schedule, the final regret in so many new runs.
Measure: TypeAlias = Callable[[Sequence[Exploration], int], Array]

RUNGS = 4  # to each doubling: rung i forces 2^(i/4) steps
SURVEY_SHARE = 0.1  # of the runs, for a first look at every doubling
# Each later round's share of the runs, and the rungs that it tries, counted from the leader's.
CLIMB_SHARE, CLIMB = 0.25, (-2, 0, 2, 4, 6, 8)
ROUNDS = ((0.5, (-2, 0, 2, 4)), (0.6, (-2, 0, 2)), (0.9, (-1, 0, 1)))
SHAPE_SHARE = 0.05  # for a look at each other shape
TUNING_SHARES = SURVEY_SHARE + CLIMB_SHARE + sum(share for share, _ in ROUNDS)
USUAL_SHARES = 2 * TUNING_SHARES + SHAPE_SHARE * (len(OPEN_ENDED) - 1)
CLEAR_LEAD = 3  # standard errors


class Tuned(NamedTuple):
    exploration: Exploration
    forced: float  # steps, in expectation
    regret: float  # as the search saw it, which flatters it
    error: float

    def clearly_beats(self, other: "Tuned") -> bool:
        return other.regret - self.regret > CLEAR_LEAD * math.hypot(self.error, other.error)


def search(measure: Measure, horizon: int, runs: int) -> tuple[Exploration, Exploration]:
    """The best schedule for this horizon, and the best that never stops.

    A forced pull costs the same at any step, and teaches a posterior most if it is early. So the
    shape that forces earlier is kept unless another clearly beats it.
    """
    cut_off = tune(burst, measure, horizon, runs)
    lasting = tune(OPEN_ENDED[0], measure, horizon, runs)
    for shape in OPEN_ENDED[1:]:
        exploration = shape(lasting.forced, horizon)
        [regrets] = measure([exploration], max(2, round(SHAPE_SHARE * runs)))
        if Tuned(exploration, lasting.forced, regrets.mean(), _error(regrets)).clearly_beats(
            lasting
        ):
            rival = tune(shape, measure, horizon, runs)
            lasting = rival if rival.clearly_beats(lasting) else lasting
    return (lasting if lasting.clearly_beats(cut_off) else cut_off).exploration, lasting.exploration


def tune(shape: Shape, measure: Measure, horizon: int, runs: int) -> Tuned:
    top = math.ceil(RUNGS * math.log2(horizon))  # which forces every step
    seen: dict[int, Array] = defaultdict(lambda: np.empty(0))

    def mean(rung: int) -> float:
        return float(seen[rung].mean())

    def lead_among(rungs: Iterable[int], share: float) -> int:
        tried = sorted({min(max(rung, 0), top) for rung in rungs})
        schedules = [shape(2 ** (rung / RUNGS), horizon) for rung in tried]
        found = measure(schedules, max(2, round(share * runs / len(tried))))
        for rung, regrets in zip(tried, found, strict=True):
            seen[rung] = np.append(seen[rung], regrets)
        return min(tried, key=mean)

    leader = lead_among(range(0, top + RUNGS, RUNGS), SURVEY_SHARE)
    highest = leader
    while leader >= highest:  # a lucky start can be far too low, so all above stay in the race
        highest = leader + CLIMB[-1]
        leader = lead_among((leader + offset for offset in CLIMB), CLIMB_SHARE)
        leader = min((rung for rung in seen if rung >= leader), key=mean)
    for share, offsets in ROUNDS:
        leader = lead_among((leader + offset for offset in offsets), share)
    # The error if one more run had been as bad as any seen with this much forcing or less.
    worst = max(regrets.max() for rung, regrets in seen.items() if rung <= leader)
    regret = mean(leader)
    error = math.hypot(_error(seen[leader]), (worst - regret) / len(seen[leader]))
    # Spend that error on more forcing. Twice as much about squares the chance of getting stuck.
    forced, step_cost = 2 ** (leader / RUNGS), mean(top) / horizon
    forced += min(forced, error / step_cost) if step_cost else 0
    return Tuned(shape(forced, horizon), forced, regret, error)


def _error(regrets: Array) -> float:
    return float(regrets.std(ddof=1) / math.sqrt(len(regrets)))
