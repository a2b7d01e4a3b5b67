"""Holding a mapping's draws to its density, on each kind of posterior."""

import numpy as np

from constructions.posteriors.beta import BetaPosterior
from constructions.posteriors.finite import FinitePosterior
from constructions.posteriors.gaussian import GaussianPosterior

from .draws import DRAWS, follow_atoms, follow_density, widened

COVARIANCE = [[1, 0.75], [0.75, 1.5]]  # M₁ − M₂ has standard deviation 1
ATOMS = [[0.6, 0.5], [0.5, 0.5], [0.4, 0.5], [0.1, 0.2]]
CONTINUOUS = {
    "Gaussian": GaussianPosterior([0.25, -0.5], COVARIANCE, 1),
    "Gaussian with Ω₂ 40 deviations out": GaussianPosterior([41, 1], COVARIANCE, 1),
    "Gaussian with Ω₂ 3000 deviations out": GaussianPosterior([3001, 1], COVARIANCE, 1),
    "Beta": BetaPosterior([17, 13.5], [14, 15]),
    "Beta with Π(Ω₂) near 10⁻¹⁰": BetaPosterior([60, 12], [20, 48]),
}
FINITE = {
    "finite with a tie": FinitePosterior(ATOMS, [0.4, 0.4, 0.15, 0.05]),
    "finite with Π(Ω₂) below 10⁻¹⁰⁰⁰": FinitePosterior(
        [[0.6, 0.5], [0.6, 0.3], [0.4, 0.5], [0.4, 0.7]], [0.4, 0.4, 0.15, 0.05]
    ).update(0, 1, 6000),
}


def check_draws(simulated, mapping_of):
    """`mapping_of(posterior)` draws what its density says. Draws that are 5% too far from the line
    M₁ = M₂ are refused."""
    for name, posterior in CONTINUOUS.items():
        mapping = mapping_of(posterior)
        label = f"draws against the density ({name})"
        draws = mapping.sample(DRAWS, simulated.rng)
        follow_density(simulated, label, draws, mapping.log_density)
        with simulated.near_miss(f"{name}: draws 5% further from M₁ = M₂"):
            follow_density(simulated, label, widened(draws), mapping.log_density)
    for name, posterior in FINITE.items():
        mapping = mapping_of(posterior)
        label = f"draws against the masses ({name})"
        chances = np.exp(mapping.log_density(posterior.atoms))
        draws = mapping.sample(DRAWS, simulated.rng)
        follow_atoms(simulated, label, draws, posterior.atoms, chances)
        with simulated.near_miss(f"{name}: one draw in 10 from Π itself"):
            draws[::10] = posterior.sample(DRAWS // 10, simulated.rng)
            follow_atoms(simulated, label, draws, posterior.atoms, chances)
