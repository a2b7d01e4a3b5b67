"""The `[prior]` table, and the posterior at time 0 that each kind describes."""

from typing import Annotated, ClassVar

import numpy as np
from pydantic import Field

from approxts.experiments.fields import (
    MOST_ARMS,
    MOST_ATOMS,
    MOST_STEPS,
    Number,
    PerArm,
    Positive,
    Table,
    Whole,
)
from constructions.posteriors import Posterior
from constructions.posteriors.beta import BetaPosterior
from constructions.posteriors.finite import FinitePosterior
from constructions.posteriors.gaussian import Gaussian, GaussianPosterior

Shapes = Annotated[
    list[Annotated[Positive, Field(le=MOST_STEPS)]], Field(min_length=1, max_length=MOST_ARMS)
]


class Prior(Table):
    kind: str
    rewards: ClassVar[tuple[str, ...]] = ("gaussian",)

    @property
    def fresh_each_run(self) -> bool:
        return False

    def build(self, noise_sd: float | None, rng: np.random.Generator) -> Posterior:
        raise NotImplementedError


class GaussianPrior(Prior):
    mean: PerArm
    covariance: Annotated[list[PerArm], Field(max_length=MOST_ARMS)]

    def build(self, noise_sd: float | None, rng: np.random.Generator) -> Posterior:
        assert noise_sd is not None
        return GaussianPosterior(self.mean, self.covariance, noise_sd)


class GramPrior(Prior):
    """Section 6.2's prior N(0, AᵀA/k), with the entries of A uniform on [0, 1)."""

    arms: Annotated[Whole, Field(ge=1, le=MOST_ARMS)]
    seed: Annotated[Whole, Field(ge=0)] | None = None  # fixes A for all runs

    @property
    def fresh_each_run(self) -> bool:
        return self.seed is None

    def build(self, noise_sd: float | None, rng: np.random.Generator) -> Posterior:
        assert noise_sd is not None
        rng = rng if self.seed is None else np.random.default_rng(self.seed)
        root = rng.random((self.arms, self.arms)).T / np.sqrt(self.arms)
        return GaussianPosterior.from_law(Gaussian.from_root(np.zeros(self.arms), root), noise_sd)


class BetaPrior(Prior):
    a: Shapes
    b: Shapes
    rewards = ("bernoulli",)

    def build(self, noise_sd: float | None, rng: np.random.Generator) -> Posterior:
        return BetaPosterior(self.a, self.b)


class FinitePrior(Prior):
    atoms: Annotated[list[PerArm], Field(max_length=MOST_ATOMS)]
    weights: Annotated[list[Number], Field(max_length=MOST_ATOMS)]
    rewards = ("gaussian", "bernoulli")

    def build(self, noise_sd: float | None, rng: np.random.Generator) -> Posterior:
        return FinitePosterior(self.atoms, self.weights, noise_sd)


PRIORS: dict[str, type[Prior]] = {
    "gaussian": GaussianPrior,
    "random-gram": GramPrior,
    "beta": BetaPrior,
    "finite": FinitePrior,
}
