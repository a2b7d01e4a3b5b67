"""Beliefs on finitely many mean vectors, which are called atoms."""

import copy
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import xlog1py, xlogy

from constructions.errors import InputError
from constructions.numerics import inputs
from constructions.numerics.inputs import Array
from constructions.posteriors import LOG_ONE, LOG_ZERO, OMEGA_1, OMEGA_2, require_two_arms

# An update measures log-likelihoods from the leading atom, and starts again if another then leads.
# Each change of leader gains a float's 16 digits, of the 308 that a log-likelihood can have.
MOST_CHANGES_OF_LEADER = 21


class FinitePosterior:
    """A belief that the mean vector is one of finitely many atoms.

    Args:
        atoms: A mean vector in each row. They are kept as the array `atoms`.
        weights: The probability of each atom.
        noise_sd: The standard deviation of Gaussian rewards. Without it, rewards are Bernoulli,
            and the atoms must lie in [0, 1].

    Raises:
        InputError: If `weights` is not a law on the atoms, or an argument is out of its range.

    Example:
        >>> import approxts
        >>> prior = approxts.FinitePosterior([[0.6, 0.5], [0.4, 0.5]], [0.5, 0.5])
        >>> prior.update(arm=0, reward=1).weights.round(12).tolist()
        [0.6, 0.4]
    """

    is_discrete = True
    rounds_to_ties = False

    def __init__(self, atoms: ArrayLike, weights: ArrayLike, noise_sd: float | None = None) -> None:
        self.atoms = inputs.array("atoms", atoms, dimensions=2)
        weights = inputs.law("weights", weights)
        if len(weights) != len(self.atoms):
            raise InputError(
                f"weights must have one entry an atom ({len(self.atoms)}), not {len(weights)}"
            )
        self.noise_sd = None if noise_sd is None else inputs.positive("noise_sd", noise_sd)
        if noise_sd is None and (self.atoms.min() < 0 or self.atoms.max() > 1):
            raise InputError("atoms must lie in [0, 1] for Bernoulli rewards")

        with np.errstate(divide="ignore"):
            self.log_prior = np.log(weights / weights.sum())
        # The likelihood is kept apart, or a vast term that atoms share would swamp their prior.
        self.log_likelihood = np.where(weights > 0, LOG_ONE, LOG_ZERO)
        self.log_weights = self.log_prior

    @property
    def arms(self) -> int:
        """The number of arms."""
        return self.atoms.shape[1]

    @property
    def weights(self) -> Array:
        """The probability of each atom."""
        return np.exp(self.log_weights)

    @property
    def mean(self) -> Array:
        """The expectation of each arm's mean."""
        return self.weights @ self.atoms

    def update(self, arm: int, reward: float, weight: float = 1.0) -> Self:
        """Apply Bayes' rule to one reward.

        Args:
            arm: The arm that was pulled, counted from 0.
            reward: Its reward, which is from 0 to 1 if rewards are Bernoulli.
            weight: A positive power of the likelihood. For n pulls, give n and their mean reward.

        Returns:
            A new posterior. This one is unchanged.

        Raises:
            InputError: If an argument is out of its range, no atom allows the reward, or its
                log-likelihood does not fit in a float.
        """
        means = self.atoms[:, inputs.arm_index("arm", arm, self.arms)]
        if self.noise_sd is None:
            reward = inputs.probability("reward", reward)
        else:
            reward = inputs.number("reward", reward)
        weight = inputs.positive("weight", weight)

        possible = self._still_possible(means, reward)
        if not possible.any():
            raise InputError(f"reward {reward} from arm {arm} must be possible under some atom")
        log_likelihood = np.full(len(self.atoms), LOG_ZERO)
        log_likelihood[possible] = self._log_likelihood_after(
            self.log_likelihood[possible], means[possible], reward, weight
        )
        log_joint = self.log_prior + log_likelihood

        updated = copy.copy(self)
        updated.log_likelihood = log_likelihood
        updated.log_weights = log_joint - np.logaddexp.reduce(log_joint)
        return updated

    def _still_possible(self, means: Array, reward: float) -> NDArray[np.bool_]:
        """Which atoms keep some weight after a reward from the arm that has these means."""
        possible = self.log_likelihood > LOG_ZERO
        if self.noise_sd is None:
            if reward > 0:
                possible &= means > 0
            if reward < 1:
                possible &= means < 1
        return possible

    def _log_likelihood_after(
        self, before: Array, means: Array, reward: float, weight: float
    ) -> Array:
        """Add the reward's log-likelihood to `before`, and shift the sums so that the largest is 0.

        They are measured from the atom that ends up likeliest, so that any term which other atoms
        share with it is exactly 0, and costs them no digits.
        """
        leader = before.argmax()
        for _ in range(MOST_CHANGES_OF_LEADER):
            with np.errstate(over="ignore", invalid="ignore"):
                log_ratios = self._log_ratios(reward, means, base=means[leader])
                after = before - before[leader] + weight * log_ratios
            if not np.isfinite(after).all():
                raise InputError(
                    f"the log-likelihood of reward {reward} must fit in a float: "
                    "raise noise_sd or lower weight"
                )
            leader = after.argmax()
            if after[leader] < 1:  # A lead this small has cost no digits.
                break
        return after - after[leader]

    def _log_ratios(self, reward: float, means: Array, base: float) -> Array:
        """The reward's log-likelihood under each of `means`, less that under `base`."""
        if self.noise_sd is None:
            from_success = xlogy(reward, means) - xlogy(reward, base)
            from_failure = xlog1py(1 - reward, -means) - xlog1py(1 - reward, -base)
            return from_success + from_failure
        # The difference of two squares is factored, so that it does not cancel.
        surprise = ((reward - means) + (reward - base)) / 2
        return (means - base) / self.noise_sd * (surprise / self.noise_sd)

    def log_density(self, points: ArrayLike) -> Array:
        """Evaluate the log mass.

        Args:
            points: A mean vector, or an array of them along its last axis.

        Returns:
            The log mass at each point, which is −∞ unless the point equals an atom.

        Raises:
            InputError: If a point does not have a number for each arm.
        """
        points = inputs.points(points, self.arms)
        matches = (points[..., None, :] == self.atoms).all(axis=-1)
        return np.logaddexp.reduce(np.where(matches, self.log_weights, LOG_ZERO), axis=-1)

    def sample(self, n: int, rng: np.random.Generator) -> Array:
        """Draw mean vectors.

        Args:
            n: The number of draws.
            rng: The NumPy generator to draw from.

        Returns:
            An (n, arms) array of atoms.

        Raises:
            InputError: If `n` is not a non-negative integer.
        """
        return self._draw(self.log_weights, n, rng)

    def best_arm_shares(self) -> Array:
        """Share each atom equally among its best arms.

        Returns:
            An (atoms, arms) array: the chance that each arm is chosen if that atom is drawn.
        """
        leaders = self.atoms == self.atoms.max(axis=1, keepdims=True)
        return leaders / leaders.sum(axis=1, keepdims=True)

    def arm_log_probabilities(self) -> Array:
        """Compute log Π̄, the law of the best arm.

        Returns:
            For each arm, the log probability that it is best, with ties broken uniformly.
        """
        with np.errstate(divide="ignore"):
            log_shares = np.log(self.best_arm_shares())
        return np.logaddexp.reduce(self.log_weights[:, None] + log_shares, axis=0)

    def log_region_masses(self) -> tuple[float, float]:
        """Compute the masses of Ω₁ = {M₁ ≥ M₂} and Ω₂ = {M₂ > M₁}. A tie counts with Ω₁.

        Returns:
            log Π(Ω₁) and log Π(Ω₂).

        Raises:
            InputError: If there are not two arms.
        """
        first = np.logaddexp.reduce(self._log_weights_on(OMEGA_1))
        second = np.logaddexp.reduce(self._log_weights_on(OMEGA_2))
        return float(first), float(second)

    def sample_region(self, region: int, n: int, rng: np.random.Generator) -> Array:
        """Draw mean vectors conditioned on one region, however small its mass.

        Args:
            region: 0 for Ω₁ = {M₁ ≥ M₂}, or 1 for Ω₂ = {M₂ > M₁}.
            n: The number of draws.
            rng: The NumPy generator to draw from.

        Returns:
            An (n, 2) array of atoms.

        Raises:
            InputError: If there are not two arms, the region has no mass, or an argument is out
                of its range.
        """
        possible = self._log_weights_on(inputs.arm_index("region", region, arms=2)) > LOG_ZERO
        if not possible.any():
            raise InputError(f"region {region} must have posterior mass")
        # Measure from the region's own likeliest atom, or its prior weights would round away.
        log_likelihood = np.where(possible, self.log_likelihood, LOG_ZERO)
        log_likelihood -= log_likelihood.max()
        return self._draw(self.log_prior + log_likelihood, n, rng)

    def _log_weights_on(self, region: int) -> Array:
        """The log weights of the atoms in the region, and −∞ for the others."""
        require_two_arms(self.arms)
        in_omega_2 = self.atoms[:, 1] > self.atoms[:, 0]
        inside = in_omega_2 if region == OMEGA_2 else ~in_omega_2
        return np.where(inside, self.log_weights, LOG_ZERO)

    def _draw(self, log_weights: Array, n: int, rng: np.random.Generator) -> Array:
        """Draw atoms in proportion to these weights, which need not sum to 1."""
        weights = np.exp(log_weights - log_weights.max())
        chosen = rng.choice(len(weights), size=inputs.count("n", n), p=weights / weights.sum())
        return self.atoms[chosen]
