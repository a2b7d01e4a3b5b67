"""The compiled loop. It is specialised to a model and a sampler, and knows neither."""

import functools
import threading
from collections.abc import Callable
from types import ModuleType
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from approxts.experiments.experiment import Policy
from approxts.samplers.base import Run, Sampler
from approxts.simulation.compiler import entry_point, kernel, stack_matrix, subroutine, unlikely
from approxts.simulation.lanes import aligned_copy
from approxts.simulation.models import correlated, finite, independent, model_of
from approxts.simulation.models.choice import uniform_index
from approxts.simulation.models.independent import ROWS
from approxts.simulation.records import Records
from approxts.simulation.stream import Stream, copy_stream, normal, uniform
from constructions.inputs import Array
from constructions.posteriors import Posterior

PLAIN, APPROXIMATE_SAMPLE, APPROXIMATE_UPDATE = range(3)
MODES = ("approximate", "approximate-sample", "approximate-update")
STEPS_BETWEEN_STOP_CHECKS = 1024

_building = threading.Lock()


class Rules(NamedTuple):
    noise_sd: float  # 0 for Bernoulli rewards
    rate: float
    decay: float
    until: int
    mode: int


def run_compiled(
    policy: Policy,
    prior: Posterior,
    truths: Array,
    records: Records,
    stream: Stream,
    stop: NDArray[np.bool_],
) -> None:
    """Fill `records`, one row for each of `truths`. Setting `stop[0]` ends the work early."""
    model, sampler, schedule = model_of(prior), policy.sampler, policy.exploration
    with _building:
        loop = _build(model, type(sampler), prior.arms == 2 and model is not finite)
    state = model.pack(prior)
    memory = sampler.memory(state, prior.arms)
    parameters = np.array(sampler.parameters(), dtype=float)
    run = Run(aligned_copy(state), aligned_copy(memory), parameters, np.empty(prior.arms))
    noise_sd, until = getattr(prior, "noise_sd", None) or 0.0, schedule.rate and schedule.until
    rules = Rules(noise_sd, schedule.rate, schedule.decay, int(until), MODES.index(policy.mode))
    tally = aligned_copy(np.zeros((2, prior.arms)))
    loop(run, state, memory, truths, rules, tally, records, stream, stop)


@kernel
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
        gaps[arm], tally[0, arm], tally[1, arm] = best - means[arm], 0.0, 0.0


@subroutine
def _record(pulls: Array, totals: Array, tally: Array) -> None:
    for arm in range(len(pulls)):
        pulls[arm], totals[arm] = tally[0, arm], tally[1, arm]


@functools.cache
def _build(model: ModuleType, sampler: type[Sampler], two_arms: bool) -> Callable[..., None]:
    choose, start, learn = sampler.kernels(model, two_arms)
    # Two independent arms fit in registers, which takes a third off a step.
    in_registers = two_arms and model is independent
    gaussian = model in (independent, correlated)

    @kernel
    def pick(run: Run, mode: int, stream: Stream) -> tuple[int, int]:
        """The arm that is scored and the arm that is pulled."""
        arm = choose(run, stream)
        if unlikely(mode != PLAIN):
            exact = model.draw_arm(run.state, stream)
            return (arm, exact) if mode == APPROXIMATE_SAMPLE else (exact, arm)
        return arm, arm

    @kernel
    def pull(run: Run, arm: int, means: Array, noise_sd: float, stream: Stream) -> float:
        if gaussian or noise_sd > 0:
            reward = means[arm] + noise_sd * normal(stream)
        else:
            reward = 1.0 * (uniform(stream) < means[arm])
        model.update(run.state, arm, reward, 1.0)
        learn(run, arm, reward, stream)
        return reward

    @entry_point
    def loop(
        run: Run,
        prior: Array,
        memory: Array,
        truths: Array,
        rules: Rules,
        tally: Array,
        records: Records,
        saved: Stream,
        stop: NDArray[np.bool_],
    ) -> None:
        stream = stack_matrix(saved, 1, 4)[0]  # a local copy, which no other store can alias
        copy_stream(stream, saved)
        if in_registers:
            run = Run(stack_matrix(prior, ROWS, 2), run.memory, run.parameters, run.gaps)
        keeps_pulls = records.pulls.size > 0
        for row in range(len(truths)):
            means = truths[row]
            _begin(run.gaps, means, tally)
            _copy(run.state, prior)
            _copy(run.memory, memory)
            start(run, stream)
            regret, t, chance, column = 0.0, 0, rules.rate, 0
            while column < len(records.steps) and not stop[0]:
                pause = min(records.steps[column], t + STEPS_BETWEEN_STOP_CHECKS)
                while t < pause:
                    t, forced = t + 1, False
                    if t <= rules.until:
                        # p_t never rises, so it is recomputed only when its last value is undercut.
                        u = uniform(stream)
                        if unlikely(u < chance):
                            chance = rules.rate * t**-rules.decay
                            forced = u < chance
                    if forced:
                        scored = pulled = uniform_index(len(means), stream)
                    else:
                        scored, pulled = pick(run, rules.mode, stream)
                    regret += run.gaps[np.uint64(scored)]
                    if not in_registers:
                        reward = pull(run, pulled, means, rules.noise_sd, stream)
                    elif pulled == 0:
                        reward = pull(run, 0, means, rules.noise_sd, stream)
                    else:
                        reward = pull(run, 1, means, rules.noise_sd, stream)
                    if unlikely(keeps_pulls):
                        tally[0, pulled] += 1
                        tally[1, pulled] += reward
                if t == records.steps[column]:
                    records.regret[row, column] = regret
                    if keeps_pulls:
                        _record(records.pulls[row, column], records.totals[row, column], tally)
                    column += 1
        copy_stream(saved, stream)

    return loop
