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

# The numbers of evenly and of logarithmically spaced steps on a curve.
EVEN_STEPS = 100
LOG_STEPS = 40

Progress: TypeAlias = Callable[[int, int], None]


class Moments(NamedTuple):
    """The mean and the spread of some runs' regret, at each recorded step."""

    runs: int
    mean: Array
    scatter: Array  # the sum of squared deviations

    @staticmethod
    def of(regret: Array) -> "Moments":
        """The moments of an array of runs × steps, which is overwritten to save a copy."""
        mean = regret.mean(axis=0)
        deviations = np.subtract(regret, mean, out=regret)
        scatter = np.einsum("ij,ij->j", deviations, deviations)
        return Moments(len(regret), mean, scatter)

    def merged(self, other: "Moments") -> "Moments":
        """The moments of both sets of runs together."""
        runs = self.runs + other.runs
        shift = other.mean - self.mean
        mean = self.mean + shift * (other.runs / runs)
        between = shift**2 * (self.runs * other.runs / runs)
        return Moments(runs, mean, self.scatter + other.scatter + between)

    def stderr(self) -> Array:
        """The standard error of the mean, which is NaN for a single run."""
        if self.runs == 1:
            return np.full_like(self.mean, np.nan)
        return np.sqrt(self.scatter / (self.runs * (self.runs - 1)))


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
    """Simulate the regret of an experiment's policies, as in Sections 3 and 6 of the paper.

    The results depend on the seed, and not on the workers or on the other policies.

    Args:
        experiment: The path of an experiment file, or a dictionary of the same shape. In a
            dictionary, a policy's sampler may be a class of your own.
        horizon: The steps in each run, in place of the experiment's.
        runs: The runs of each policy, in place of the experiment's.
        seed: The seed, in place of the experiment's.
        workers: The number of threads. The default is one for each core.
        scheduler: The address of a Dask cluster to run on. A class of your own runs in the
            calling thread, whatever this and ``workers`` say.
        progress: A function to call with the number of runs done and the number in all.

    Returns:
        A `Simulation`, with each policy's mean regret over time and its spread among the runs.

    Raises:
        InputError: If the experiment cannot be read, breaks a rule or has no policy, or if
            ``workers`` or ``scheduler`` cannot be used.
        SamplerError: If a class of your own raises or returns nonsense.

    Example:
        Theorem 2's mapping always pulls the worse arm, and so loses 0.25 at each step.

        >>> import approxts
        >>> result = approxts.simulate({
        ...     "horizon": 50,
        ...     "runs": 10,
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
    """Simulate a checked experiment, and record the regret at `steps`, or else at `curve_steps`."""
    if steps is None:
        steps = curve_steps(experiment.horizon)
    runs = experiment.runs
    jobs = [Job(experiment, policy, steps) for policy in experiment.policies]
    no_runs = Moments(runs=0, mean=np.zeros(len(steps)), scatter=np.zeros(len(steps)))
    moments = [no_runs] * len(jobs)
    finals = Finals(len(jobs), runs)
    # Closing the blocks stops their workers, if this loop ends early.
    with closing(map_blocks(jobs, _summary, workers, scheduler)) as blocks:
        for index, (final_regrets, block_moments) in blocks:
            finals.add(index, first_run=moments[index].runs, regrets=final_regrets)
            moments[index] = moments[index].merged(block_moments)
            if progress:
                runs_done = index * runs + moments[index].runs
                progress(runs_done, len(jobs) * runs)
    return Simulation(
        names=tuple(policy.name for policy in experiment.policies),
        steps=steps,
        regret=np.array([each.mean for each in moments]),
        stderr=np.array([each.stderr() for each in moments]),
        runs=runs,
        seed=experiment.seed,
        quantiles=finals.quantiles,
        final_regret=finals.kept,
    )


def _summary(records: Records) -> tuple[Array, Moments]:
    """All that a worker sends back of a block: each run's final regret, and the moments."""
    final_regrets = records.regret[:, -1].copy()
    return final_regrets, Moments.of(records.regret)


def curve_steps(horizon: int, log_steps: int = LOG_STEPS) -> NDArray[np.int64]:
    """Every step of a short run. For a long one, enough for linear and logarithmic axes."""
    multiples = np.arange(1, EVEN_STEPS + 1) * horizon
    even = (multiples + EVEN_STEPS - 1) // EVEN_STEPS  # rounded up
    powers_of_ten = 10 ** np.arange(len(str(horizon)))
    logarithmic = np.geomspace(1, horizon, log_steps).round().astype(int)
    return np.unique([*even, *powers_of_ten, *logarithmic])
