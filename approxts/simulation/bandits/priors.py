"""The `[prior]` table, and the posterior at time 0 that each kind describes."""

from typing import Annotated, ClassVar, Literal, TypeAlias

import numpy as np
from pydantic import Field

from approxts.simulation.bandits.bandit import Bandit
from approxts.simulation.bandits.fields import (
    MOST_ARMS,
    MOST_ATOMS,
    MOST_STEPS,
    Number,
    PerArm,
    Positive,
    Rows,
    Table,
    Whole,
    variants,
)
from constructions.errors import InputError, NotPositiveDefinite
from constructions.numerics.inputs import Array
from constructions.posteriors import Posterior
from constructions.posteriors.beta import BetaPosterior
from constructions.posteriors.finite import FinitePosterior
from constructions.posteriors.gaussian import Gaussian, GaussianPosterior
from constructions.posteriors.linear import LinearPosterior

Shape = Annotated[Positive, Field(le=MOST_STEPS)]
Shapes = Annotated[list[Shape], Field(min_length=1, max_length=MOST_ARMS)]


class Prior(Table):
    """What every kind of `[prior]` table can do. `rewards` lists the laws that it can learn."""

    kind: str
    rewards: ClassVar[tuple[str, ...]] = ("gaussian",)

    @property
    def fresh_each_run(self) -> bool:
        """Whether each run draws a prior of its own."""
        return False

    def build(self, bandit: Bandit, rng: np.random.Generator) -> Posterior:
        """The posterior before any pull. Only a prior that is fresh in each run uses `rng`."""
        raise NotImplementedError

    def survives(self, bandit: Bandit) -> bool:
        """Whether every history of the bandit leaves a posterior."""
        return True

    def keeps_second_arm_possible(self, bandit: Bandit) -> bool:
        """Whether every history of a two-armed bandit leaves mass on Ω₂."""
        return True


class GaussianPrior(Prior):
    """A Gaussian law of the arms' means."""

    kind: Literal["gaussian"] = "gaussian"
    mean: PerArm
    covariance: Annotated[Rows, Field(max_length=MOST_ARMS)]

    def build(self, bandit: Bandit, rng: np.random.Generator) -> Posterior:
        assert bandit.noise_sd is not None
        try:
            return GaussianPosterior(self.mean, self.covariance, bandit.noise_sd)
        except NotPositiveDefinite as error:
            raise InputError(
                f'{error}. For arms whose means are tied together, use kind = "linear"'
            ) from None


class LinearPrior(Prior):
    """The arms' means are `features @ weights`. `mean` and `covariance` are of the weights."""

    kind: Literal["linear"] = "linear"
    features: Annotated[Rows, Field(max_length=MOST_ARMS)]
    mean: PerArm
    covariance: Annotated[Rows, Field(max_length=MOST_ARMS)]

    def build(self, bandit: Bandit, rng: np.random.Generator) -> Posterior:
        assert bandit.noise_sd is not None
        return LinearPosterior(self.features, self.mean, self.covariance, bandit.noise_sd)


class GramPrior(Prior):
    """Section 6.2's prior N(0, AᵀA/k), with the entries of A uniform on [0, 1)."""

    kind: Literal["random-gram"] = "random-gram"
    arms: Annotated[Whole, Field(ge=1, le=MOST_ARMS)]
    seed: Annotated[Whole, Field(ge=0)] | None = None  # fixes A for all runs

    @property
    def fresh_each_run(self) -> bool:
        return self.seed is None

    def build(self, bandit: Bandit, rng: np.random.Generator) -> Posterior:
        assert bandit.noise_sd is not None
        if self.seed is not None:
            rng = np.random.default_rng(self.seed)
        matrix = rng.random((self.arms, self.arms))
        root = matrix.T / np.sqrt(self.arms)
        law = Gaussian.from_root(np.zeros(self.arms), root)
        return GaussianPosterior.from_law(law, bandit.noise_sd)


class BetaPrior(Prior):
    """Independent arms, of which arm i has the law Beta(a[i], b[i])."""

    kind: Literal["beta"] = "beta"
    a: Shapes
    b: Shapes
    rewards = ("bernoulli",)

    def build(self, bandit: Bandit, rng: np.random.Generator) -> Posterior:
        return BetaPosterior(self.a, self.b)


class FinitePrior(Prior):
    """A law on finitely many vectors of means, which are its atoms."""

    kind: Literal["finite"] = "finite"
    atoms: Annotated[Rows, Field(max_length=MOST_ATOMS)]
    weights: Annotated[list[Number], Field(max_length=MOST_ATOMS, fail_fast=True)]
    rewards = ("gaussian", "bernoulli")

    def build(self, bandit: Bandit, rng: np.random.Generator) -> Posterior:
        return FinitePosterior(self.atoms, self.weights, bandit.noise_sd)

    def survives(self, bandit: Bandit) -> bool:
        if bandit.means is None:  # the truth is then one of the atoms
            return True
        return self._one_survives(bandit, self._possible_atoms())

    def keeps_second_arm_possible(self, bandit: Bandit) -> bool:
        atoms = self._possible_atoms()
        second_is_better = atoms[:, 1] > atoms[:, 0]
        return self._one_survives(bandit, atoms[second_is_better])

    def _possible_atoms(self) -> Array:
        has_weight = np.array(self.weights) > 0
        return np.array(self.atoms)[has_weight]

    def _one_survives(self, bandit: Bandit, atoms: Array) -> bool:
        """Whether, whatever the true means, one of `atoms` can never be ruled out.

        Only a Bernoulli mean of 0 or 1 can be ruled out, and not if it is the true one.
        """
        if bandit.rewards == "gaussian":
            return len(atoms) > 0
        allows_both_rewards = (atoms > 0) & (atoms < 1)
        if allows_both_rewards.all(axis=1).any():
            return True
        truths = self._possible_atoms() if bandit.means is None else [bandit.means]
        for truth in truths:
            never_ruled_out = allows_both_rewards | (atoms == truth)
            if not never_ruled_out.all(axis=1).any():
                return False
        return True


AnyPrior: TypeAlias = Annotated[
    GaussianPrior | GramPrior | BetaPrior | FinitePrior | LinearPrior, Field(discriminator="kind")
]
PRIORS = variants(AnyPrior)
