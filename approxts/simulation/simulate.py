"""Mean regret curves, and the spread among runs, for every policy of an experiment."""

from collections.abc import Callable
from contextlib import closing
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from approxts.simulation.experiments.experiment import Experiment
from approxts.simulation.experiments.reader import Source, load
from approxts.simulation.finals import Finals
from approxts.simulation.loops.blocks import Job, map_blocks
from approxts.simulation.loops.records import Records
from approxts.simulation.results import Simulation
from constructions.errors import InputError
from constructions.numerics.inputs import Array

EVEN_STEPS, LOG_STEPS = 100, 40

Progress: TypeAlias = Callable[[int, int], None]


class Moments(NamedTuple):
    runs: int
    mean: Array
    scatter: Array  # the sum of squared deviations

    @staticmethod
    def of(records: Records) -> "Moments":
        regret = records.regret
        mean = regret.mean(axis=0)
        regret -= mean
        return Moments(len(regret), mean, np.einsum("ij,ij->j", regret, regret))

    def merged(self, other: "Moments") -> "Moments":
        runs, shift = self.runs + other.runs, other.mean - self.mean
        between = shift**2 * (self.runs * other.runs / runs)
        mean = self.mean + shift * (other.runs / runs)
        return Moments(runs, mean, self.scatter + other.scatter + between)


def simulate(
    experiment: Source,
    *,
    horizon: int | None = None,
    runs: int | None = None,
    seed: int | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
) -> Simulation:
    """Run an experiment file, or a dictionary of the same shape.

    `horizon`, `runs` and `seed` replace the experiment's own. `progress` is called with the number
    of runs done and the number in all.

    >>> result = simulate({
    ...     "horizon": 50, "runs": 10,
    ...     "bandit": {"rewards": "bernoulli", "means": [0.75, 0.5]},
    ...     "prior": {"kind": "beta", "a": [1, 1], "b": [1, 1]},
    ...     "policy": [{"sampler": "theorem-2"}],
    ... })
    >>> result.names, float(result.regret[0, -1])
    (('theorem-2',), 12.5)
    """
    checked = load(experiment, horizon=horizon, runs=runs, seed=seed)
    if not checked.policies:
        raise InputError("policy is missing: add a [[policy]] table")
    return run_policies(checked, progress, workers, scheduler)


def run_policies(
    experiment: Experiment,
    progress: Progress | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    steps: NDArray[np.int64] | None = None,
) -> Simulation:
    steps, runs = curve_steps(experiment.horizon) if steps is None else steps, experiment.runs
    jobs = [Job(experiment, policy, steps) for policy in experiment.policies]
    moments = [Moments(0, np.zeros(len(steps)), np.zeros(len(steps)))] * len(jobs)
    finals = Finals(len(jobs), runs)
    with closing(map_blocks(jobs, _summary, workers, scheduler)) as blocks:  # to stop its workers
        for index, (last, block) in blocks:
            finals.add(index, moments[index].runs, last)
            moments[index] = moments[index].merged(block)
            if progress:
                progress(index * runs + moments[index].runs, len(jobs) * runs)
    scatter = np.array([each.scatter for each in moments])
    stderr = np.sqrt(scatter / (runs * (runs - 1) or np.nan))
    names = tuple(policy.name for policy in experiment.policies)
    regret = np.array([each.mean for each in moments])
    return Simulation(
        names, steps, regret, stderr, runs, experiment.seed, finals.quantiles, finals.kept
    )


def _summary(records: Records) -> tuple[Array, Moments]:
    return records.regret[:, -1].copy(), Moments.of(records)  # which overwrites the records


def curve_steps(horizon: int, log_steps: int = LOG_STEPS) -> NDArray[np.int64]:
    """Every step of a short run. For a long one, enough for linear and logarithmic axes."""
    even = -(-np.arange(1, EVEN_STEPS + 1) * horizon // EVEN_STEPS)
    decades = 10 ** np.arange(len(str(horizon)))
    return np.unique([*even, *decades, *np.geomspace(1, horizon, log_steps).round().astype(int)])
