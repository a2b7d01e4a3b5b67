"""The compiled loop. It is specialised to a model and a sampler, and knows neither."""

import functools
import threading
from collections.abc import Callable
from types import ModuleType

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from approxts.experiments.experiment import Policy
from approxts.samplers.base import Run, Sampler
from approxts.simulation.compiler import entry_point, kernel
from approxts.simulation.lanes import aligned_copy
from approxts.simulation.models import model_of
from approxts.simulation.models.choice import uniform_index
from approxts.simulation.records import Records
from approxts.simulation.stream import Stream, normal, stream_from, uniform
from constructions.inputs import Array
from constructions.posteriors import Posterior

PLAIN, APPROXIMATE_SAMPLE, APPROXIMATE_UPDATE = range(3)
MODES = ("approximate", "approximate-sample", "approximate-update")

_building = threading.Lock()


def run_compiled(
    policy: Policy,
    prior: Posterior,
    truths: Array,
    records: Records,
    rng: Generator,
    stop: NDArray[np.bool_],
) -> None:
    """Fill `records`, one row for each of `truths`. Setting `stop[0]` ends the work early."""
    model, sampler, schedule = model_of(prior), policy.sampler, policy.exploration
    with _building:
        loop = _build(model, type(sampler), prior.arms == 2)
    state = model.pack(prior)
    memory = sampler.memory(state, prior.arms)
    parameters = np.array(sampler.parameters(), dtype=float)
    loop(
        Run(aligned_copy(state), aligned_copy(memory), parameters, np.empty(prior.arms)),
        (state, memory, truths, getattr(prior, "noise_sd", None) or 0.0),
        (schedule.rate, schedule.decay, schedule.until if schedule.rate else 0),
        MODES.index(policy.mode),
        np.empty((2, prior.arms)),
        records,
        stream_from(rng),
        stop,
    )


@kernel
def _copy(target: Array, source: Array) -> None:
    for row in range(source.shape[0]):
        for column in range(source.shape[1]):
            target[row, column] = source[row, column]


@functools.cache
def _build(model: ModuleType, sampler: type[Sampler], two_arms: bool) -> Callable[..., None]:
    choose, start, learn = sampler.kernels(model, two_arms)

    @entry_point
    def loop(
        run: Run,
        instance: tuple[Array, Array, Array, float],
        schedule: tuple[float, float, int],
        mode: int,
        tally: Array,
        records: Records,
        stream: Stream,
        stop: NDArray[np.bool_],
    ) -> None:
        prior, memory, truths, noise_sd = instance
        rate, decay, until = schedule
        for row in range(len(truths)):
            means, best = truths[row], -np.inf
            for mean in means:
                best = max(best, mean)
            for arm in range(len(means)):
                run.gaps[arm], tally[0, arm], tally[1, arm] = best - means[arm], 0.0, 0.0
            _copy(run.state, prior)
            _copy(run.memory, memory)
            start(run, stream)
            regret, t, chance = 0.0, 0, rate
            for column in range(len(records.steps)):
                for _ in range(records.steps[column] - t):
                    t += 1
                    # p_t never rises, so it is recomputed only when its last value is undercut.
                    u = uniform(stream) if t <= until else np.inf
                    if u < chance:
                        chance = rate * t**-decay
                    if u < chance:
                        scored = pulled = uniform_index(len(means), stream)
                    else:
                        scored = pulled = choose(run, stream)
                        if mode != PLAIN:
                            exact = model.draw_arm(run.state, stream)
                            pulled = exact if mode == APPROXIMATE_SAMPLE else pulled
                            scored = exact if mode == APPROXIMATE_UPDATE else scored
                    if noise_sd > 0:
                        reward = means[pulled] + noise_sd * normal(stream)
                    else:
                        reward = 1.0 * (uniform(stream) < means[pulled])
                    model.update(run.state, pulled, reward, 1.0)
                    learn(run, pulled, reward, stream)
                    regret += run.gaps[scored]
                    tally[0, pulled] += 1
                    tally[1, pulled] += reward
                    if stop[0]:
                        return
                records.regret[row, column] = regret
                for arm in range(records.pulls.shape[2]):
                    records.pulls[row, column, arm] = tally[0, arm]
                    records.totals[row, column, arm] = tally[1, arm]

    return loop
