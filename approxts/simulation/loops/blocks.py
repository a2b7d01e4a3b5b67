"""Runs in seeded blocks, shared among workers.

A block's size and streams depend on the experiment and its own number alone, so results do not
depend on the workers or on the other policies.
"""

import functools
from collections import deque
from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from approxts.simulation.compiled.stream import stream_from
from approxts.simulation.experiments.experiment import Experiment
from approxts.simulation.experiments.policy import Policy
from approxts.simulation.loops.compiled_loop import Stop, can_compile, run_compiled
from approxts.simulation.loops.plain_loop import run_reference
from approxts.simulation.loops.pools import open_pool
from approxts.simulation.loops.records import Records

# Enough arm-steps to hide a block's start-up, and few enough to balance the workers.
COMPILED_WORK, PYTHON_WORK = 2**21, 2**12
MOST_BLOCK_RUNS = 1000

Summary = TypeVar("Summary")


@dataclass(frozen=True)
class Job:
    """One policy's runs."""

    experiment: Experiment
    policy: Policy
    steps: NDArray[np.int64]
    keep_pulls: bool = False
    reference: bool = False

    @functools.cached_property
    def in_python(self) -> bool:
        prior = self.experiment.environment.example
        return self.reference or not can_compile(self.policy.sampler, prior)

    def first_runs(self) -> range:
        work = PYTHON_WORK if self.in_python else COMPILED_WORK
        size = work // (self.experiment.horizon * self.experiment.environment.arms)
        return range(0, self.experiment.runs, min(max(size, 1), MOST_BLOCK_RUNS))

    def run_block(self, first: int, stop: Stop) -> Records:
        environment = self.experiment.environment
        runs = min(self.first_runs().step, self.experiment.runs - first)
        instances, rng = (generator(self.experiment.seed, first, key) for key in (0, 1))
        stream = None if self.in_python else stream_from(rng)
        records = Records.empty(self.steps, runs, environment.arms if self.keep_pulls else 0)
        records.regret.fill(0)  # a stopped block is still summarised
        done = 0
        for problem, truths in environment.instances(runs, instances):
            if stop[0]:
                break
            rows = records.rows(done, len(truths))
            if stream is None:
                run_reference(self.policy, problem, truths, rows, rng, first + done)
            else:
                run_compiled(self.policy, problem, truths, rows, stream, stop)
            done += len(truths)
        return records


def generator(seed: int, *stream: int) -> np.random.Generator:
    return np.random.Generator(np.random.SFC64(np.random.SeedSequence(seed, spawn_key=stream)))


def map_blocks(
    jobs: Sequence[Job],
    reduce: Callable[[Records], Summary],
    workers: int | None = None,
    scheduler: str | None = None,
) -> Generator[tuple[int, Summary], None, None]:
    """Each block's reduced records, in order, with the index of its job."""
    blocks = ((job, first) for job in jobs if not job.in_python for first in job.first_runs())
    with open_pool(workers, scheduler) as pool:
        started: deque[Callable[[], Summary]] = deque()
        for index, job in enumerate(jobs):
            for first in job.first_runs():
                # Enough ahead that one slow block leaves no worker idle, and no more, for memory.
                for block in islice(blocks, max(0, 4 * pool.size - len(started))):
                    started.append(pool.submit(functools.partial(_reduced, *block, reduce)))
                if job.in_python:  # users' code stays in this thread: it need not be thread-safe
                    yield index, _reduced(job, first, reduce, np.zeros(1, bool))
                else:
                    yield index, started.popleft()()


def _reduced(job: Job, first: int, reduce: Callable[[Records], Summary], stop: Stop) -> Summary:
    return reduce(job.run_block(first, stop))


def trace(
    experiments: Sequence[Experiment], steps: Sequence[int], reference: bool = False
) -> list[Records]:
    """For each policy of each experiment, every run at each of a few increasing `steps`."""
    at = np.array(steps, dtype=np.int64)
    jobs = [
        Job(each, policy, at, True, reference) for each in experiments for policy in each.policies
    ]
    blocks: list[list[Records]] = [[] for _ in jobs]
    for index, block in map_blocks(jobs, lambda records: records):
        blocks[index].append(block)
    return [Records.joined(each) for each in blocks]
