"""Simulating one policy under other schedules than its own."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from approxts.simulation.experiments.experiment import Experiment
from approxts.simulation.experiments.policy import Exploration, Policy
from approxts.simulation.loops.blocks import generator
from approxts.simulation.results import Simulation
from approxts.simulation.simulate import curve_steps, run_policies
from approxts.tools.schedule.work import SHARES
from constructions.numerics.inputs import Array

CURVE_STEPS = 300  # spaced logarithmically, to place the break-even step within a few per cent
SEEDS_STREAM = 3  # The lower streams belong to the simulation and the audit.
SEED_LIMIT = 2**63
MOST_REPORTED = 0.99  # A search can take longer than expected, and must not look finished.


class Trials:
    """The simulations of one policy. `report` is told the share of the expected work done."""

    def __init__(
        self,
        experiment: Experiment,
        policy: Policy,
        workers: int | None,
        report: Callable[[float], None],
    ) -> None:
        self.experiment = experiment
        self.policy = policy
        self.workers = workers
        self.report = report
        self.seeds = generator(experiment.seed, 0, SEEDS_STREAM)
        self.finished_runs = 0

    def explore(self, schedules: Sequence[Exploration], runs: int) -> Array:
        """Each schedule's final regrets, in runs that no other call has seen."""
        seed = int(self.seeds.integers(SEED_LIMIT))
        experiment = replace(self.experiment, runs=runs, seed=seed)
        named = {str(index): schedule for index, schedule in enumerate(schedules)}
        last_step = np.array([experiment.horizon])
        return self._simulate(experiment, named, last_step).final_regret

    def confirm(self, schedules: Mapping[str, Exploration]) -> Simulation:
        """Each schedule's curve, on the experiment's own seed so that `simulate` agrees."""
        steps = curve_steps(self.experiment.horizon, CURVE_STEPS)
        return self._simulate(self.experiment, schedules, steps)

    def _simulate(
        self, experiment: Experiment, schedules: Mapping[str, Exploration], steps: NDArray[np.int64]
    ) -> Simulation:
        policies = tuple(
            self.policy.model_copy(update={"name": name, "exploration": exploration})
            for name, exploration in schedules.items()
        )
        experiment = replace(experiment, policies=policies)
        simulation = run_policies(experiment, self._show_progress, self.workers, steps=steps)
        self.finished_runs += len(policies) * experiment.runs
        return simulation

    def _show_progress(self, done: int, total: int) -> None:
        expected_runs = SHARES * self.experiment.runs
        self.report(min(MOST_REPORTED, (self.finished_runs + done) / expected_runs))
