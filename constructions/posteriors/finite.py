"""Beliefs on finitely many mean vectors."""

import copy
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import xlog1py, xlogy

from constructions.errors import InputError
from constructions.numerics import inputs
from constructions.numerics.inputs import Array
from constructions.posteriors import require_two_arms

# Each change gains a float's 16 digits, of the 308 that a log-likelihood can have.
MOST_CHANGES_OF_LEADER = 21


class FinitePosterior:
    """Weights on `atoms`. Rewards are Gaussian if `noise_sd` is given, and Bernoulli if not.

    >>> prior = FinitePosterior([[0.6, 0.5], [0.4, 0.5]], [0.5, 0.5])
    >>> prior.update(0, 1).weights.round(12).tolist()
    [0.6, 0.4]
    """

    is_discrete, rounds_to_ties = True, False

    def __init__(self, atoms: ArrayLike, weights: ArrayLike, noise_sd: float | None = None) -> None:
        self.atoms = inputs.array("atoms", atoms, 2)
        weights = inputs.law("weights", weights)
        if len(weights) != len(self.atoms):
            raise InputError(
                f"weights must have one entry an atom ({len(self.atoms)}), not {len(weights)}"
            )
        self.noise_sd = None if noise_sd is None else inputs.positive("noise_sd", noise_sd)
        if noise_sd is None and not 0 <= self.atoms.min() <= self.atoms.max() <= 1:
            raise InputError("atoms must lie in [0, 1] for Bernoulli rewards")
        with np.errstate(divide="ignore"):
            self.log_prior = self.log_weights = np.log(weights / weights.sum())
        # Kept apart from the prior, which a large term that several atoms share would swamp.
        self.log_likelihood = np.where(weights > 0, 0.0, -np.inf)

    @property
    def arms(self) -> int:
        return self.atoms.shape[1]

    @property
    def weights(self) -> Array:
        return np.exp(self.log_weights)

    @property
    def mean(self) -> Array:
        return self.weights @ self.atoms

    def update(self, arm: int, reward: float, weight: float = 1.0) -> Self:
        means = self.atoms[:, inputs.arm_index("arm", arm, self.arms)]
        read = inputs.probability if self.noise_sd is None else inputs.number
        reward, weight = read("reward", reward), inputs.positive("weight", weight)
        possible = self.log_likelihood > -np.inf
        if self.noise_sd is None:
            possible &= ((means > 0) | (reward == 0)) & ((means < 1) | (reward == 1))
        if not possible.any():
            raise InputError(f"reward {reward} from arm {arm} must be possible under some atom")
        means, before = means[possible], self.log_likelihood[possible]
        # Measure from the atom that ends up likeliest, so that what others share with it is 0.
        leader = before.argmax()
        for _ in range(MOST_CHANGES_OF_LEADER):
            with np.errstate(over="ignore", invalid="ignore"):
                log_ratios = self._log_ratios(reward, means, means[leader])
                logs = before - before[leader] + weight * log_ratios
            if not np.isfinite(logs).all():
                raise InputError(
                    f"the log-likelihood of reward {reward} must fit in a float: "
                    "raise noise_sd or lower weight"
                )
            leader = logs.argmax()
            if logs[leader] < 1:
                break
        updated = copy.copy(self)
        updated.log_likelihood = np.full(len(possible), -np.inf)
        updated.log_likelihood[possible] = logs - logs[leader]
        logs = self.log_prior + updated.log_likelihood
        updated.log_weights = logs - np.logaddexp.reduce(logs)
        return updated

    def _log_ratios(self, reward: float, means: Array, base: float) -> Array:
        """The reward's log-likelihood under each of `means`, less that under `base`."""
        if self.noise_sd is None:
            return (
                xlogy(reward, means)
                - xlogy(reward, base)
                + (xlog1py(1 - reward, -means) - xlog1py(1 - reward, -base))
            )
        surprise = ((reward - means) + (reward - base)) / 2
        return (means - base) / self.noise_sd * (surprise / self.noise_sd)

    def log_density(self, points: ArrayLike) -> Array:
        """The log mass at each point."""
        matches = (inputs.points(points, self.arms)[..., None, :] == self.atoms).all(axis=-1)
        return np.logaddexp.reduce(np.where(matches, self.log_weights, -np.inf), axis=-1)

    def sample(self, n: int, rng: np.random.Generator) -> Array:
        return self._draw(self.log_weights, n, rng)

    def best_arm_shares(self) -> Array:
        """For each atom, the chance that each arm is chosen."""
        leaders = self.atoms == self.atoms.max(axis=1, keepdims=True)
        return leaders / leaders.sum(axis=1, keepdims=True)

    def arm_log_probabilities(self) -> Array:
        with np.errstate(divide="ignore"):
            return np.logaddexp.reduce(self.log_weights[:, None] + np.log(self.best_arm_shares()))

    def log_region_masses(self) -> tuple[float, float]:
        first, second = (np.logaddexp.reduce(self._log_weights_on(region)) for region in (0, 1))
        return float(first), float(second)

    def sample_region(self, region: int, n: int, rng: np.random.Generator) -> Array:
        possible = self._log_weights_on(inputs.arm_index("region", region, 2)) > -np.inf
        if not possible.any():
            raise InputError(f"region {region} must have posterior mass")
        logs = np.where(possible, self.log_likelihood, -np.inf)
        return self._draw(self.log_prior + (logs - logs.max()), n, rng)

    def _log_weights_on(self, region: int) -> Array:
        require_two_arms(self.arms)
        return np.where((self.atoms[:, 1] > self.atoms[:, 0]) == region, self.log_weights, -np.inf)

    def _draw(self, log_weights: Array, n: int, rng: np.random.Generator) -> Array:
        weights = np.exp(log_weights - log_weights.max())
        return self.atoms[rng.choice(len(weights), inputs.count("n", n), p=weights / weights.sum())]
