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
SEEDS_STREAM = 3  # the lower ones belong to the simulation and the audit


class Trials:
    """`report` is called with the share of the expected work that is done."""

    def __init__(
        self,
        experiment: Experiment,
        policy: Policy,
        workers: int | None,
        report: Callable[[float], None],
    ) -> None:
        self.experiment, self.policy = experiment, policy
        self.workers, self.report = workers, report
        self.seeds, self.done = generator(experiment.seed, 0, SEEDS_STREAM), 0

    def explore(self, schedules: Sequence[Exploration], runs: int) -> Array:
        """Each schedule's final regrets, in runs that no other call has seen."""
        sized = replace(self.experiment, runs=runs, seed=int(self.seeds.integers(2**63)))
        named = {str(index): each for index, each in enumerate(schedules)}
        return self._simulate(sized, named, np.array([sized.horizon])).final_regret

    def confirm(self, schedules: Mapping[str, Exploration]) -> Simulation:
        """On the experiment's own seed, so that `simulate` gives the same digits."""
        steps = curve_steps(self.experiment.horizon, CURVE_STEPS)
        return self._simulate(self.experiment, schedules, steps)

    def _simulate(
        self, experiment: Experiment, schedules: Mapping[str, Exploration], steps: NDArray[np.int64]
    ) -> Simulation:
        policies = tuple(
            self.policy.model_copy(update={"name": name, "exploration": exploration})
            for name, exploration in schedules.items()
        )
        expected = SHARES * self.experiment.runs
        result = run_policies(
            replace(experiment, policies=policies),
            lambda done, _: self.report(min(0.99, (self.done + done) / expected)),
            self.workers,
            steps=steps,
        )
        self.done += len(policies) * experiment.runs
        return result
