"""The law that a mapping returns: a two-armed posterior with new masses on its two regions."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from constructions.errors import InputError
from constructions.numerics import inputs
from constructions.numerics.inputs import Array
from constructions.numerics.terms import binary_divergence
from constructions.posteriors import LOG_ZERO, OMEGA_1, OMEGA_2, Posterior

# A log density on a region is a difference from its log mass, and keeps 5 digits at this size.
LEAST_LOG_MASS = -1e10


@dataclass(frozen=True)
class Reweighted:
    """The law Q that has Π's shape on each of Ω₁ = {M₁ ≥ M₂} and Ω₂ = {M₂ > M₁}.

    Attributes:
        posterior: Π.
        log_masses: log Q(Ω₁) and log Q(Ω₂).
    """

    posterior: Posterior
    log_masses: tuple[float, float]

    def log_region_masses(self) -> tuple[float, float]:
        """log Q(Ω₁) and log Q(Ω₂)."""
        return self.log_masses

    def log_density(self, points: ArrayLike) -> Array:
        """log q at each point. The last axis of `points` holds the two arms' means."""
        points = inputs.points(points, arms=2)
        log_pi_1, log_pi_2 = self.posterior.log_region_masses()
        log_q_1, log_q_2 = self.log_masses
        on_omega_1 = _log_factor(log_q_1, log_pi_1)
        on_omega_2 = _log_factor(log_q_2, log_pi_2)
        log_factors = np.where(points[..., 1] > points[..., 0], on_omega_2, on_omega_1)
        if (log_factors > -LEAST_LOG_MASS).any():
            raise InputError(
                f"points must lie in a region whose log posterior mass is above {LEAST_LOG_MASS:g}"
            )
        return self.posterior.log_density(points) + log_factors

    def sample(self, n: int, rng: np.random.Generator) -> Array:
        """An (n, 2) array of mean vectors."""
        n = inputs.count("n", n)
        in_omega_2 = rng.random(n) < math.exp(self.log_masses[OMEGA_2])
        draws = np.empty((n, 2))
        for region, chosen in ((OMEGA_1, ~in_omega_2), (OMEGA_2, in_omega_2)):
            if chosen.any():
                draws[chosen] = self.posterior.sample_region(region, int(chosen.sum()), rng)
        return draws

    def divergence(self, alpha: float) -> float:
        """D_α(Π, Q). It depends on the masses alone, as q/π is constant on each region."""
        alpha = inputs.number("alpha", alpha)
        return binary_divergence(alpha, *self.posterior.log_region_masses(), *self.log_masses)


def _log_factor(log_q: float, log_pi: float) -> float:
    """log(q/π) on a region with these masses. It is −∞ where Q has none, even if Π has none."""
    if log_q == LOG_ZERO:
        return LOG_ZERO
    return log_q - log_pi
