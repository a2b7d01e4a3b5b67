"""Posteriors Π over the vector of the arms' means, and the protocol `Posterior` that they follow.

The modules `gaussian`, `linear`, `beta` and `finite` have one kind each. They are immutable:
`update` returns a new one. `reweighted` has the law that a mapping makes from one.
"""

import math
from typing import Protocol, Self, runtime_checkable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from constructions.errors import InputError
from constructions.numerics.inputs import Array

# With two arms, a region has the index of the arm that is best on it.
OMEGA_1 = 0  # Ω₁ = {M₁ ≥ M₂}
OMEGA_2 = 1  # Ω₂ = {M₂ > M₁}

LOG_ZERO = -math.inf
LOG_ONE = 0.0


class Sampleable(Protocol):
    """A law of the mean vector that can be drawn from."""

    def sample(self, n: int, rng: np.random.Generator) -> Array:
        """An (n, arms) array of mean vectors."""


class Posterior(Sampleable, Protocol):
    """A belief about the mean vector, which learns from rewards."""

    @property
    def arms(self) -> int:
        """The number of arms."""

    @property
    def mean(self) -> Array:
        """The expectation of each arm's mean."""

    @property
    def is_discrete(self) -> bool:
        """Whether it lives on finitely many mean vectors."""

    @property
    def rounds_to_ties(self) -> bool:
        """Whether rounding makes its draws tie noticeably more often than its law does."""

    def update(self, arm: int, reward: float, weight: float = 1.0) -> Self:
        """Bayes' rule, with the likelihood raised to `weight`.

        That gives a Gibbs posterior, or n pulls at once from their mean reward.
        """

    def log_density(self, points: ArrayLike) -> Array:
        """The log density at each point, or the log mass if the law is finite."""

    def arm_log_probabilities(self) -> Array:
        """log Π̄, the law of the best arm, with ties broken uniformly."""

    def log_region_masses(self) -> tuple[float, float]:
        """For two arms, the log masses of Ω₁ = {M₁ ≥ M₂} and Ω₂ = {M₂ > M₁}."""

    def sample_region(self, region: int, n: int, rng: np.random.Generator) -> Array:
        """For two arms, draws conditioned on Ω₁ (region 0) or Ω₂ (region 1), however far out."""


@runtime_checkable
class Factorisable(Protocol):
    """A law that has a mean-field approximation."""

    def mean_field(self) -> Sampleable:
        """The law with independent arms, or weights if it has them, that minimises KL(Q, Π)."""


def require_two_arms(arms: int) -> None:
    """Refuse any other number of arms, for which Ω₁ and Ω₂ are not defined."""
    if arms != 2:
        raise InputError(f"posterior must have 2 arms, not {arms}")


def best_arms(draws: Array, rng: np.random.Generator) -> NDArray[np.intp]:
    """The best arm of each row, with ties broken uniformly."""
    leaders = draws == draws.max(axis=-1, keepdims=True)
    tie_breakers = np.where(leaders, rng.random(draws.shape), -np.inf)
    return tie_breakers.argmax(axis=-1)


def after_pulls(prior: Posterior, pulls: Array, totals: Array) -> Posterior:
    """The posterior given each arm's number of pulls and total reward."""
    posterior = prior
    for arm in np.flatnonzero(pulls):
        mean_reward = totals[arm] / pulls[arm]
        posterior = posterior.update(int(arm), mean_reward, weight=pulls[arm])
    return posterior
