"""The bandit and prior that an experiment's policies share."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from approxts.simulation.bandits.bandit import Bandit
from approxts.simulation.bandits.priors import Prior
from approxts.simulation.bandits.problem import Problem
from constructions.errors import InputError
from constructions.numerics.inputs import Array
from constructions.posteriors import Posterior


@dataclass(frozen=True)
class Environment:
    """A true bandit, and the prior that a sampler starts from."""

    bandit: Bandit
    prior: Prior

    @cached_property
    def example(self) -> Posterior:
        """The prior, or a typical one if each run has its own."""
        try:
            return self.prior.build(self.bandit, np.random.default_rng(0))
        except InputError as error:
            raise InputError(f"prior.{error}") from None

    @property
    def arms(self) -> int:
        """The number of arms."""
        return self.example.arms

    def instances(self, runs: int, rng: np.random.Generator) -> Iterator[tuple[Problem, Array]]:
        """Problems, each with the true means of the runs that start from it."""
        if not self.prior.fresh_each_run:
            yield self._instance(self.example, runs, rng)
            return
        for _ in range(runs):
            prior = self.prior.build(self.bandit, rng)
            yield self._instance(prior, count=1, rng=rng)

    def _instance(
        self, prior: Posterior, count: int, rng: np.random.Generator
    ) -> tuple[Problem, Array]:
        means = self.bandit.means
        truths = prior.sample(count, rng) if means is None else np.tile(means, (count, 1))
        return Problem(prior.arms, prior, self.bandit.noise_sd), truths

    def check(self) -> None:
        """Raise `InputError` unless the prior is valid and fits the bandit."""
        if self.bandit.rewards not in self.prior.rewards:
            needed = self.prior.rewards[0]
            raise InputError(f'prior.kind "{self.prior.kind}" needs bandit.rewards = "{needed}"')
        arms = self.arms  # this builds the prior, which checks it
        for key, entries in (("means", self.bandit.means), ("names", self.bandit.names)):
            if entries is not None and len(entries) != arms:
                raise InputError(
                    f"bandit.{key} must have one entry for each of the prior's {arms} arms, "
                    f"not {len(entries)}"
                )
        if not self.prior.survives(self.bandit):
            raise InputError(
                "prior.atoms must include one that allows every reward of bandit.means"
            )
