"""Tuning how much a shape of schedule forces, by simulation.

Too little forcing usually looks best, because the stuck runs that it costs are rare. So each round
has more runs than the last, looks further above the leader than below it, and drops nothing for
good. At the end the forcing is raised by what the runs could still have missed.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, TypeAlias

import numpy as np

from approxts.simulation.experiments.policy import Exploration
from approxts.tools.schedule.shapes import OPEN_ENDED, Shape, burst
from constructions.numerics.inputs import Array

# Given schedules and a number of runs: each schedule's final regrets in that many new runs.
Measure: TypeAlias = Callable[[Sequence[Exploration], int], Array]


class Round(NamedTuple):
    """A round of the search: its share of the runs, and its rungs, counted from the leader's."""

    share: float
    offsets: tuple[int, ...]


RUNGS_PER_DOUBLING = 4  # Rung i forces 2^(i/4) steps.
SURVEY_SHARE = 0.1  # of the runs, for a first look at every doubling
CLIMB = Round(share=0.25, offsets=(-2, 0, 2, 4, 6, 8))
NARROWING = (
    Round(share=0.5, offsets=(-2, 0, 2, 4)),
    Round(share=0.6, offsets=(-2, 0, 2)),
    Round(share=0.9, offsets=(-1, 0, 1)),
)
SHAPE_SHARE = 0.05  # of the runs, for a look at each shape that is not always tuned
TUNING_SHARES = SURVEY_SHARE + CLIMB.share + sum(each.share for each in NARROWING)
USUAL_SHARES = 2 * TUNING_SHARES + SHAPE_SHARE * (len(OPEN_ENDED) - 1)
CLEAR_LEAD = 3  # standard errors
FEWEST_RUNS = 2  # that give a standard error


class Tuned(NamedTuple):
    """A schedule, and its regret as the search saw it, which flatters it."""

    exploration: Exploration
    forced: float  # the expected number of forced steps
    regret: float
    error: float

    def clearly_beats(self, other: "Tuned") -> bool:
        """Whether its regret is the lower by `CLEAR_LEAD` standard errors."""
        return other.regret - self.regret > CLEAR_LEAD * math.hypot(self.error, other.error)


def search(measure: Measure, horizon: int, runs: int) -> tuple[Exploration, Exploration]:
    """The best schedule for this horizon, and the best that never stops.

    A forced pull costs the same at any step, and teaches a posterior most if it is early. So the
    shape that forces earlier is kept unless another clearly beats it.
    """
    cut_off = tune(burst, measure, horizon, runs)
    lasting = _best_open_ended(measure, horizon, runs)
    best = lasting if lasting.clearly_beats(cut_off) else cut_off
    return best.exploration, lasting.exploration


def _best_open_ended(measure: Measure, horizon: int, runs: int) -> Tuned:
    """Tune the first shape, and any other that clearly leads at the same amount of forcing."""
    first_shape, *other_shapes = OPEN_ENDED
    best = tune(first_shape, measure, horizon, runs)
    for shape in other_shapes:
        exploration = shape(best.forced, horizon)
        [regrets] = measure([exploration], max(FEWEST_RUNS, round(SHAPE_SHARE * runs)))
        untuned = Tuned(exploration, best.forced, regrets.mean(), _standard_error(regrets))
        if untuned.clearly_beats(best):
            rival = tune(shape, measure, horizon, runs)
            if rival.clearly_beats(best):
                best = rival
    return best


def tune(shape: Shape, measure: Measure, horizon: int, runs: int) -> Tuned:
    """Find how many steps `shape` should force."""
    ladder = _Ladder(shape, measure, horizon, runs)
    leader = ladder.survey()
    leader = ladder.climb(leader)
    for narrowing in NARROWING:
        leader = ladder.play(narrowing, leader)

    error = ladder.cautious_error(leader)
    forced = _forced_steps(leader)
    step_cost = ladder.mean(ladder.top) / horizon
    if step_cost:
        # Spend that error on more forcing. Twice as much about squares the chance of a stuck run.
        forced += min(forced, error / step_cost)
    return Tuned(shape(forced, horizon), forced, ladder.mean(leader), error)


class _Ladder:
    """The amounts of forcing for one shape, as rungs, with all the regrets seen on each."""

    def __init__(self, shape: Shape, measure: Measure, horizon: int, runs: int) -> None:
        self.shape = shape
        self.measure = measure
        self.horizon = horizon
        self.runs = runs
        self.top = math.ceil(RUNGS_PER_DOUBLING * math.log2(horizon))  # It forces every step.
        self.seen: dict[int, Array] = {}

    def mean(self, rung: int) -> float:
        """The mean of all the regrets seen on a rung."""
        return float(self.seen[rung].mean())

    def survey(self) -> int:
        """Try every doubling, and return the leader."""
        doublings = range(0, self.top + RUNGS_PER_DOUBLING, RUNGS_PER_DOUBLING)
        return self._leader_among(doublings, SURVEY_SHARE)

    def climb(self, leader: int) -> int:
        """Move up until the leader is below the highest rung of a round, and return it."""
        while True:
            highest = leader + max(CLIMB.offsets)
            winner = self.play(CLIMB, leader)
            # A lucky start can be far too low, so every rung above stays in the race.
            contenders = [rung for rung in self.seen if rung >= winner]
            leader = min(contenders, key=self.mean)
            if leader < highest:
                return leader

    def play(self, plan: Round, leader: int) -> int:
        """Try a round's rungs around `leader`, and return the best of them."""
        return self._leader_among([leader + offset for offset in plan.offsets], plan.share)

    def cautious_error(self, rung: int) -> float:
        """The standard error, had one more run been as bad as any on this rung or below it."""
        worst = max(regrets.max() for other, regrets in self.seen.items() if other <= rung)
        missed = (worst - self.mean(rung)) / len(self.seen[rung])
        return math.hypot(_standard_error(self.seen[rung]), missed)

    def _leader_among(self, rungs: Iterable[int], share: float) -> int:
        tried = sorted({min(max(rung, 0), self.top) for rung in rungs})
        schedules = [self.shape(_forced_steps(rung), self.horizon) for rung in tried]
        runs_each = max(FEWEST_RUNS, round(share * self.runs / len(tried)))
        for rung, regrets in zip(tried, self.measure(schedules, runs_each), strict=True):
            self.seen[rung] = np.append(self.seen.get(rung, []), regrets)
        return min(tried, key=self.mean)


def _forced_steps(rung: int) -> float:
    return 2 ** (rung / RUNGS_PER_DOUBLING)


def _standard_error(regrets: Array) -> float:
    return float(regrets.std(ddof=1) / math.sqrt(len(regrets)))
