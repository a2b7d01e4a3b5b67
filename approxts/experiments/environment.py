"""The bandit and prior that an experiment's policies share."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

import numpy as np
from pydantic import field_validator

from approxts.experiments.fields import PerArm, Positive, Table
from approxts.experiments.priors import Prior
from constructions.errors import InputError
from constructions.inputs import Array
from constructions.posteriors import Posterior
from constructions.posteriors.finite import FinitePosterior


class Bandit(Table):
    """The `[bandit]` table. `means` is None where the file says "prior"."""

    rewards: Literal["gaussian", "bernoulli"]
    means: PerArm | None
    noise_sd: Positive | None = None

    @field_validator("means", mode="before")
    @classmethod
    def _drawn_from_prior(cls, value: Any) -> Any:
        if isinstance(value, str) and value != "prior":
            raise ValueError(f'must be a list of numbers or "prior", not {value!r}')
        return None if isinstance(value, str) else value


@dataclass(frozen=True)
class Environment:
    bandit: Bandit
    prior: Prior

    @cached_property
    def example(self) -> Posterior:
        """The prior, or a typical one if each run has its own."""
        try:
            return self.prior.build(self.bandit.noise_sd, np.random.default_rng(0))
        except InputError as error:
            raise InputError(f"prior.{error}") from None

    @property
    def arms(self) -> int:
        return self.example.arms

    def instances(self, runs: int, rng: np.random.Generator) -> Iterator[tuple[Posterior, Array]]:
        """Priors, each with the true means of the runs that start from it."""
        fresh = self.prior.fresh_each_run
        for count in [1] * runs if fresh else [runs]:
            prior = self.prior.build(self.bandit.noise_sd, rng) if fresh else self.example
            means = self.bandit.means
            yield prior, prior.sample(count, rng) if means is None else np.tile(means, (count, 1))

    def check(self) -> None:
        bandit = self.bandit
        if bandit.rewards not in self.prior.rewards:
            raise InputError(
                f'prior.kind "{self.prior.kind}" needs bandit.rewards = "{self.prior.rewards[0]}"'
            )
        if (bandit.noise_sd is None) == (bandit.rewards == "gaussian"):
            rule = (
                "is required for Gaussian" if bandit.noise_sd is None else "does not fit Bernoulli"
            )
            raise InputError(f"bandit.noise_sd {rule} rewards")
        arms = self.arms
        if bandit.means is None:
            return
        if len(bandit.means) != arms:
            raise InputError(
                f"bandit.means must have one entry for each of the prior's {arms} arms, "
                f"not {len(bandit.means)}"
            )
        if bandit.rewards == "bernoulli" and not 0 <= min(bandit.means) <= max(bandit.means) <= 1:
            raise InputError("bandit.means must lie in [0, 1] for Bernoulli rewards")
        if isinstance(self.example, FinitePosterior) and not self.always_keeps(self.example.atoms):
            raise InputError(
                "prior.atoms must include one that allows every reward of bandit.means"
            )

    def always_keeps(self, atoms: Array, among: Any = True) -> bool:
        """Whether one of a finite prior's atoms (those marked `among`) survives any history."""
        assert isinstance(self.example, FinitePosterior)
        alive = self.example.log_weights > -np.inf
        kept = atoms[alive & among]
        if self.bandit.rewards == "gaussian":
            return len(kept) > 0
        truths = atoms[alive] if self.bandit.means is None else [self.bandit.means]
        certain = (kept == 0) | (kept == 1)
        return bool((~certain).all(axis=1).any()) or all(
            (~certain | (kept == truth)).all(axis=1).any() for truth in truths
        )
