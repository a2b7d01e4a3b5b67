"""Gaussian laws, and the conjugate posterior for Gaussian rewards."""

import copy
import math
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from constructions.errors import InputError
from constructions.numerics import inputs
from constructions.numerics.inputs import Array
from constructions.numerics.masses import gaussian_masses
from constructions.numerics.masses.one_arm import LOG_ROOT_TWO_PI, log_normal_cdf
from constructions.posteriors import require_two_arms

# An update squares standard deviations, and the squares must fit in a float.
NARROWEST, WIDEST = 1e-150, 1e150


class Gaussian:
    """N(mean, covariance), held as a square root so that it stays positive definite."""

    def __init__(self, mean: ArrayLike, covariance: ArrayLike) -> None:
        self.mean = inputs.array("mean", mean, 1)
        self.root = inputs.covariance_root("covariance", covariance, self.arms)

    @staticmethod
    def from_root(mean: Array, root: Array) -> "Gaussian":
        """N(mean, root rootᵀ), without squaring the root's condition number."""
        law = Gaussian.__new__(Gaussian)
        law.mean, law.root = mean, root
        return law

    @property
    def arms(self) -> int:
        return len(self.mean)

    @property
    def covariance(self) -> Array:
        return self.root @ self.root.T

    @property
    def independent(self) -> bool:
        return np.count_nonzero(self.root) == np.count_nonzero(np.diag(self.root))

    def whiten(self, columns: Array) -> Array:
        # Put each arm in its own units, exactly, or pivoting would mix wide arms into narrow ones.
        units = np.ldexp(1.0, np.frexp(abs(self.root).max(axis=1))[1])
        return np.linalg.solve(self.root / units[:, None], (columns.T / units).T).astype(float)

    def precision_diagonal(self) -> Array:
        return (self.whiten(np.eye(self.arms)) ** 2).sum(axis=0)

    def mean_field(self) -> "Gaussian":
        """The independent Gaussian that minimises KL(Q, Π): it keeps the precision's diagonal.

        >>> Gaussian([0, 0], [[1, 0.9], [0.9, 1]]).mean_field().covariance.round(12).tolist()
        [[0.19, 0.0], [0.0, 0.19]]
        """
        return Gaussian.from_root(self.mean, np.diag(self.precision_diagonal() ** -0.5))

    def log_density(self, points: ArrayLike) -> Array:
        offsets = inputs.points(points, self.arms) - self.mean
        distances = (self.whiten(offsets.reshape(-1, self.arms).T) ** 2).sum(axis=0)
        log_volume = np.linalg.slogdet(self.root).logabsdet + self.arms * LOG_ROOT_TWO_PI
        return -distances.reshape(offsets.shape[:-1]) / 2 - log_volume

    def sample(self, n: int, rng: np.random.Generator) -> Array:
        return self.mean + rng.standard_normal((inputs.count("n", n), self.arms)) @ self.root.T

    def arm_log_probabilities(self) -> Array:
        """log Π̄: about 7 digits of each mass for independent arms, and 3 for correlated ones."""
        if not math.isfinite(float(self.mean.max()) - float(self.mean.min())):
            raise InputError("mean's entries must differ by less than the largest float")
        if self.arms == 2:
            return np.array(self.log_region_masses())
        if self.independent:
            return gaussian_masses.independent(self.mean, np.abs(np.diag(self.root)))
        return gaussian_masses.correlated(self.mean, self.root)

    def log_region_masses(self) -> tuple[float, float]:
        require_two_arms(self.arms)
        lead = self._standard_lead(0)
        return log_normal_cdf(lead), log_normal_cdf(-lead)

    def _standard_lead(self, arm: int) -> float:
        """The mean of M_arm − M_other, in its standard deviations."""
        spread = math.hypot(*(self.root[0] - self.root[1]))
        half = float(self.mean[arm] / 2 - self.mean[1 - arm] / 2)  # the whole can overflow
        if spread == 0 or abs(half / spread) > WIDEST:
            raise InputError(f"mean's entries must be within {WIDEST:g} standard deviations")
        return half / spread * 2

    def sample_region(self, region: int, n: int, rng: np.random.Generator) -> Array:
        require_two_arms(self.arms)
        winner, loser, n = inputs.arm_index("region", region, 2), 1 - region, inputs.count("n", n)
        across = self.root[winner] - self.root[loser]
        spread, boundary = math.hypot(*across), -self._standard_lead(winner)
        deviations, excess = _normal_beyond(boundary, n, rng)
        across, along = across / spread, np.array([-across[1], across[0]]) / spread
        whitened = np.outer(deviations, across) + np.outer(rng.standard_normal(n), along)
        draws = self.mean + whitened @ self.root.T
        if boundary > 0:  # far out the lead cancels, so the wider arm is placed from the narrower
            narrow = min((loser, winner), key=lambda arm: math.hypot(*self.root[arm]))
            sign = 1 if narrow == loser else -1
            draws[:, 1 - narrow] = draws[:, narrow] + sign * spread * excess
        draws[:, winner] = np.maximum(draws[:, winner], np.nextafter(draws[:, loser], np.inf))
        return draws


def _normal_beyond(boundary: float, n: int, rng: np.random.Generator) -> tuple[Array, Array]:
    """Z given Z > boundary, and Z − boundary, each with its own digits. Half or more are kept."""
    kept = np.empty(0)
    while len(kept) < n:
        if boundary < 0:
            proposed = rng.standard_normal(2 * n)
            accepted = proposed > boundary
        else:
            offset = 2 / (boundary + math.hypot(boundary, 2))
            proposed = rng.standard_exponential(2 * n) / (boundary + offset)
            accepted = rng.standard_exponential(2 * n) > (proposed - offset) ** 2 / 2
        kept = np.append(kept, proposed[accepted])
    return (kept[:n], kept[:n] - boundary) if boundary < 0 else (boundary + kept[:n], kept[:n])


class GaussianPosterior(Gaussian):
    """A Gaussian belief about arms whose rewards are N(mean, noise_sd²).

    >>> prior = GaussianPosterior([0, 0], [[1, 0.5], [0.5, 1]], noise_sd=1)
    >>> prior.update(0, 2.0).mean.tolist()
    [1.0, 0.5]
    """

    is_discrete = rounds_to_ties = False

    def __init__(self, mean: ArrayLike, covariance: ArrayLike, noise_sd: float) -> None:
        super().__init__(mean, covariance)
        self.noise_sd = inputs.positive("noise_sd", noise_sd)

    @staticmethod
    def from_law(law: Gaussian, noise_sd: float) -> "GaussianPosterior":
        posterior = GaussianPosterior.__new__(GaussianPosterior)
        posterior.mean, posterior.root, posterior.noise_sd = law.mean, law.root, noise_sd
        return posterior

    def gain(self, arm: int, weight: float = 1.0) -> Array:
        """How far each mean moves per unit of surprise in a reward from `arm`."""
        row = self.root[arm]
        return self.root @ row / (row @ row + self.noise_sd**2 / weight)

    def update(self, arm: int, reward: float, weight: float = 1.0) -> Self:
        arm, reward = inputs.arm_index("arm", arm, self.arms), inputs.number("reward", reward)
        weight = inputs.positive("weight", weight)
        if not all(
            NARROWEST <= sd <= WIDEST for sd in (self.noise_sd, self.noise_sd / weight**0.5)
        ):
            raise InputError(
                f"noise_sd and noise_sd/√weight must lie in [{NARROWEST:g}, {WIDEST:g}]"
            )
        row, noise = self.root[arm], self.noise_sd**2 / weight
        gain, shrink = self.gain(arm, weight), math.sqrt(noise) / math.sqrt(row @ row + noise)
        updated = copy.copy(self)
        updated.mean = self.mean + gain * (reward - self.mean[arm])
        if shrink < 0.5:  # the same value, without the old mean swamping the reward
            updated.mean[arm] = reward + shrink**2 * (self.mean[arm] - reward)
        updated.root = self.root - np.outer(gain / (1 + shrink), row)
        updated.root[arm] = shrink * row  # the same value, without the cancellation
        return updated
