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

Shapes = Annotated[
    list[Annotated[Positive, Field(le=MOST_STEPS)]], Field(min_length=1, max_length=MOST_ARMS)
]


class Prior(Table):
    kind: str
    rewards: ClassVar[tuple[str, ...]] = ("gaussian",)

    @property
    def fresh_each_run(self) -> bool:
        return False

    def build(self, bandit: Bandit, rng: np.random.Generator) -> Posterior:
        raise NotImplementedError

    def survives(self, bandit: Bandit) -> bool:
        """Whether every history of the bandit leaves a posterior."""
        return True

    def keeps_second_arm_possible(self, bandit: Bandit) -> bool:
        """Whether every history of a two-armed bandit leaves mass on Ω₂."""
        return True


class GaussianPrior(Prior):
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
        rng = rng if self.seed is None else np.random.default_rng(self.seed)
        root = rng.random((self.arms, self.arms)).T / np.sqrt(self.arms)
        law = Gaussian.from_root(np.zeros(self.arms), root)
        return GaussianPosterior.from_law(law, bandit.noise_sd)


class BetaPrior(Prior):
    kind: Literal["beta"] = "beta"
    a: Shapes
    b: Shapes
    rewards = ("bernoulli",)

    def build(self, bandit: Bandit, rng: np.random.Generator) -> Posterior:
        return BetaPosterior(self.a, self.b)


class FinitePrior(Prior):
    kind: Literal["finite"] = "finite"
    atoms: Annotated[Rows, Field(max_length=MOST_ATOMS)]
    weights: Annotated[list[Number], Field(max_length=MOST_ATOMS, fail_fast=True)]
    rewards = ("gaussian", "bernoulli")

    def build(self, bandit: Bandit, rng: np.random.Generator) -> Posterior:
        return FinitePosterior(self.atoms, self.weights, bandit.noise_sd)

    def survives(self, bandit: Bandit) -> bool:
        return bandit.means is None or self._one_survives(bandit, self._possible_atoms())

    def keeps_second_arm_possible(self, bandit: Bandit) -> bool:
        atoms = self._possible_atoms()
        return self._one_survives(bandit, atoms[atoms[:, 1] > atoms[:, 0]])

    def _possible_atoms(self) -> Array:
        return np.array(self.atoms)[np.array(self.weights) > 0]

    def _one_survives(self, bandit: Bandit, atoms: Array) -> bool:
        """Only a Bernoulli mean of 0 or 1 can be ruled out, and not if it is the true one."""
        if bandit.rewards == "gaussian":
            return len(atoms) > 0
        truths = self._possible_atoms() if bandit.means is None else [bandit.means]
        safe = (atoms > 0) & (atoms < 1)
        return bool(safe.all(axis=1).any()) or all(
            (safe | (atoms == truth)).all(axis=1).any() for truth in truths
        )


AnyPrior: TypeAlias = Annotated[
    GaussianPrior | GramPrior | BetaPrior | FinitePrior | LinearPrior, Field(discriminator="kind")
]
PRIORS = variants(AnyPrior)
