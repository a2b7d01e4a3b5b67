"""The compiled loop. It is specialised to a model and a sampler, and knows neither."""

import functools
import math
import threading
from collections.abc import Callable
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from approxts.simulation.bandits.problem import Problem
from approxts.simulation.bandits.rewards import RewardLaw
from approxts.simulation.compiled.choice import uniform_index
from approxts.simulation.compiled.compiler import entry_point, inlined, subroutine
from approxts.simulation.compiled.intrinsics import stack_matrix, unlikely
from approxts.simulation.compiled.lanes import aligned_copy
from approxts.simulation.compiled.model import State
from approxts.simulation.compiled.models import AnyModel, model_of
from approxts.simulation.compiled.rewards import DRAW_REWARD, DrawReward
from approxts.simulation.compiled.stream import Stream, copy_stream, uniform
from approxts.simulation.experiments.policy import Policy
from approxts.simulation.loops.batches import empty_pools, hold, take
from approxts.simulation.loops.records import Records
from approxts.simulation.samplers.base import AnyRun, Routines, Run, Sampler
from constructions.numerics.inputs import Array
from constructions.posteriors import Posterior

PLAIN, APPROXIMATE_SAMPLE, APPROXIMATE_UPDATE = range(3)
MODES = ("approximate", "approximate-sample", "approximate-update")
PULLS, TOTALS = range(2)  # the rows of a run's tally
# A step's work can grow as the square of the arms, so with many it checks after every step.
WORK_BETWEEN_STOP_CHECKS = 4096

_building = threading.Lock()


class Rules(NamedTuple):
    rate: float
    decay: float
    last_factor: float  # max(1, log T) if the schedule has that factor, or else 1
    last_forced_step: int
    mode: int
    batch: int


Stop: TypeAlias = NDArray[np.bool_]  # setting its one entry ends the work early
Loop: TypeAlias = Callable[
    [AnyRun, State, Array, Array, RewardLaw, Rules, Array, Array, Records, Stream, Stop], None
]


def can_compile(sampler: Sampler, prior: Posterior) -> bool:
    model = model_of(prior)
    return model is not None and _kernels(type(sampler), model, prior.arms == 2) is not None


def run_compiled(
    policy: Policy, problem: Problem, truths: Array, records: Records, stream: Stream, stop: Stop
) -> None:
    """Fill `records`, one row for each of `truths`."""
    model, sampler, schedule = model_of(problem.prior), policy.sampler, policy.exploration
    assert model is not None
    law, two_arms, batched = problem.reward_law, problem.arms == 2, policy.batch > 1
    with _building:
        kernels = _kernels(type(sampler), model, two_arms)
        rows = model.rows_in_registers if two_arms and not batched else None
        loop = _build(model, kernels, DRAW_REWARD[type(law)], rows, batched)
    state = model.pack(problem.prior)
    memory = sampler.memory(state, problem.prior)
    gaps, tally = np.empty(problem.arms), aligned_copy(np.zeros((2, problem.arms)))
    run = Run(aligned_copy(state), aligned_copy(memory), sampler.parameters(), gaps)
    last_forced_step = schedule.until if schedule.rate > 0 else 0
    last_factor, mode = schedule.factor(records.steps[-1]), MODES.index(policy.mode)
    rules = Rules(schedule.rate, schedule.decay, last_factor, last_forced_step, mode, policy.batch)
    pools = empty_pools(problem.arms) if batched else tally  # which is then unused
    loop(run, state, memory, truths, law, rules, tally, pools, records, stream, stop)


@functools.cache
def _kernels(sampler: type[Sampler], model: AnyModel, two_arms: bool) -> Routines | None:
    return sampler.routines(model, two_arms)


@inlined
def _copy(target: Array, source: Array) -> None:
    for row in range(target.shape[0]):
        for column in range(target.shape[1]):
            target[row, column] = source[row, column]


@subroutine
def _begin(gaps: Array, means: Array, tally: Array) -> None:
    best = -np.inf
    for mean in means:
        best = max(best, mean)
    for arm in range(len(means)):
        gaps[arm], tally[PULLS, arm], tally[TOTALS, arm] = best - means[arm], 0.0, 0.0


@subroutine
def _record(pulls: Array, totals: Array, tally: Array) -> None:
    for arm in range(len(pulls)):
        pulls[arm], totals[arm] = tally[PULLS, arm], tally[TOTALS, arm]


@functools.cache
def _build(
    model: AnyModel,
    kernels: Routines,
    draw_reward: DrawReward,
    rows_in_registers: int | None,
    batched: bool,
) -> Loop:
    """`batched` is a constant to the compiler, so a loop without batches has none of their code."""
    choose, start, learn = kernels.choose, kernels.start, kernels.learn
    draw_arm, update = model.draw_arm, model.update
    in_registers, rows = rows_in_registers is not None, rows_in_registers or 0

    @inlined
    def pick(run: AnyRun, mode: int, stream: Stream) -> tuple[int, int]:
        """The arm that is scored and the arm that is pulled."""
        arm = choose(run, stream)
        if unlikely(mode != PLAIN):
            exact = draw_arm(run.state, stream)
            return (arm, exact) if mode == APPROXIMATE_SAMPLE else (exact, arm)
        return arm, arm

    @inlined
    def pull(run: AnyRun, arm: int, means: Array, law: RewardLaw, stream: Stream) -> float:
        reward = draw_reward(law, means[arm], stream)
        update(run.state, arm, reward, 1.0)
        learn(run, arm, reward, 1.0, stream)
        return reward

    @inlined
    def refresh(run: AnyRun, pools: Array, stream: Stream) -> None:
        for pool in range(pools.shape[1]):
            arm, reward, pulls = take(pools, pool)
            if pulls:
                update(run.state, arm, reward, pulls)
                learn(run, arm, reward, pulls, stream)

    @entry_point
    def loop(
        run: AnyRun,
        prior: State,
        memory: Array,
        truths: Array,
        law: RewardLaw,
        rules: Rules,
        tally: Array,
        pools: Array,
        records: Records,
        saved: Stream,
        stop: Stop,
    ) -> None:
        stream = stack_matrix(saved, 1, 4)[0]  # a local copy, which no other store can alias
        copy_stream(stream, saved)
        if in_registers:
            run = Run(stack_matrix(prior, rows, 2), run.memory, run.parameters, run.gaps)
        keeps_pulls = records.pulls.size > 0
        stride = max(1, WORK_BETWEEN_STOP_CHECKS // len(run.gaps) ** 2)
        for row in range(len(truths)):
            means = truths[row]
            _begin(run.gaps, means, tally)
            _copy(run.state, prior)
            _copy(run.memory, memory)
            start(run, stream)
            if batched:
                refreshed = 0
                for pool in range(pools.shape[1]):  # the last run may have ended inside a batch
                    take(pools, pool)
            regret, t, ceiling, column = 0.0, 0, math.inf, 0
            while column < len(records.steps) and not stop[0]:
                pause = min(records.steps[column], t + stride)
                while t < pause:
                    t, forced = t + 1, False
                    if t <= rules.last_forced_step:
                        # The ceiling is above every later p_t, so most draws skip the power.
                        u = uniform(stream)
                        if unlikely(u < ceiling):
                            chance = rules.rate * t**-rules.decay
                            ceiling = chance * rules.last_factor
                            if rules.last_factor > 1:
                                chance *= max(1.0, math.log(t))
                            forced = u < chance
                    if forced:
                        scored = pulled = uniform_index(len(means), stream)
                    else:
                        scored, pulled = pick(run, rules.mode, stream)
                    regret += run.gaps[np.uint64(scored)]
                    if batched:
                        reward = draw_reward(law, means[pulled], stream)
                        hold(pools, pulled, reward)
                        if t == refreshed + rules.batch:
                            refresh(run, pools, stream)
                            refreshed = t
                    elif not in_registers:
                        reward = pull(run, pulled, means, law, stream)
                    elif pulled == 0:
                        reward = pull(run, 0, means, law, stream)
                    else:
                        reward = pull(run, 1, means, law, stream)
                    if unlikely(keeps_pulls):
                        tally[PULLS, pulled] += 1
                        tally[TOTALS, pulled] += reward
                if t == records.steps[column]:
                    records.regret[row, column] = regret
                    if keeps_pulls:
                        _record(records.pulls[row, column], records.totals[row, column], tally)
                    column += 1
        copy_stream(saved, stream)

    return loop
