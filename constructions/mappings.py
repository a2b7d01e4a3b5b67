"""The adversarial mappings f(Π) of Theorems 1 and 2, and the worst cases within one or two budgets.

All keep the posterior's shape on each region and change only the two regions' masses.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import logsumexp, softmax

from constructions.bounds import worst_log_masses
from constructions.errors import InputError
from constructions.numerics import inputs
from constructions.numerics.inputs import Array
from constructions.numerics.terms import binary_divergence, log_complement
from constructions.posteriors import Posterior

# A density on a region is a difference from its log mass, and keeps 5 digits at this size.
LEAST_LOG_MASS = -1e10


@dataclass(frozen=True)
class Reweighted:
    """A two-armed posterior with new masses on Ω₁ = {M₁ ≥ M₂} and Ω₂ = {M₂ > M₁}."""

    posterior: Posterior
    log_masses: tuple[float, float]

    def log_region_masses(self) -> tuple[float, float]:
        return self.log_masses

    def log_density(self, points: ArrayLike) -> Array:
        points = inputs.points(points, 2)
        first, second = (
            new - old if new > -math.inf else new
            for new, old in zip(self.log_masses, self.posterior.log_region_masses(), strict=True)
        )
        log_factor = np.where(points[..., 1] > points[..., 0], second, first)
        if (log_factor > -LEAST_LOG_MASS).any():
            raise InputError(
                f"points must lie in a region whose log posterior mass is above {LEAST_LOG_MASS:g}"
            )
        return self.posterior.log_density(points) + log_factor

    def sample(self, n: int, rng: np.random.Generator) -> Array:
        """An (n, 2) array of mean vectors."""
        regions = rng.random(inputs.count("n", n)) < math.exp(self.log_masses[1])
        draws = np.empty((n, 2))
        for region in np.unique(regions):
            chosen = regions == region
            draws[chosen] = self.posterior.sample_region(int(region), int(chosen.sum()), rng)
        return draws

    def divergence(self, alpha: float) -> float:
        """D_α(Π, f(Π)). It depends on the masses alone, as q/π is constant on each region."""
        alpha = inputs.number("alpha", alpha)
        return binary_divergence(alpha, *self.posterior.log_region_masses(), *self.log_masses)


def theorem_1_mapping(posterior: Posterior, r: float) -> Reweighted:
    """Over-explore: divide the density on Ω₁ by r, and give the freed mass to Ω₂.

    >>> from constructions.posteriors.beta import BetaPosterior
    >>> q = theorem_1_mapping(BetaPosterior([900, 100], [100, 900]), r=1.25)
    >>> round(math.exp(q.log_region_masses()[1]), 9), round(q.divergence(2), 9)
    (0.2, 0.125)
    """
    if (r := math.inf if r == math.inf else inputs.number("r", r)) < 1:
        raise InputError(f"r must be at least 1, not {r}")
    log_right, log_wrong = _masses_with_room(posterior, 1)
    log_kept = -math.log(r)
    log_moved = log_right + log_complement(log_kept)
    return Reweighted(posterior, (log_right + log_kept, float(np.logaddexp(log_wrong, log_moved))))


def theorem_2_mapping(posterior: Posterior) -> Reweighted:
    """Under-explore: condition on Ω₂, so that arm 1 is never drawn."""
    _masses_with_room(posterior, 1)
    return Reweighted(posterior, (-math.inf, 0.0))


def worst_case_mapping(
    posterior: Posterior, alpha: float, epsilon: float, best: int = 0
) -> Reweighted:
    """Spend the whole budget on the region where arm `best` is not the best."""
    wrong = 1 - inputs.arm_index("best", best, 2)
    masses = _masses_with_room(posterior, wrong)
    log_wrong, log_right = worst_log_masses(alpha, epsilon, masses[wrong], masses[best])
    return Reweighted(posterior, (log_right, log_wrong) if wrong else (log_wrong, log_right))


def two_budget_mapping(
    posterior: Posterior, high_alpha: float, low_alpha: float, epsilon: float
) -> Reweighted:
    """Neglect the first arm when it is doubtful, within the budget at both α > 1 and α ≤ 0.

    >>> from constructions.posteriors.finite import FinitePosterior
    >>> q = two_budget_mapping(FinitePosterior([[1, 0], [0, 1]], [0.1, 0.9]), 2, -1, 1)
    >>> round(math.exp(q.log_region_masses()[0]), 9), round(q.divergence(2), 9)
    (0.005, 0.907035176)
    """
    high, low = inputs.number("high_alpha", high_alpha), inputs.number("low_alpha", low_alpha)
    if high <= 1 or low > 0:
        raise InputError(f"high_alpha must exceed 1 and low_alpha be at most 0, not {high}, {low}")
    epsilon = inputs.positive("epsilon", epsilon)
    log_first, log_second = masses = _region_masses(posterior)
    log_ratio = (log_first - math.log(epsilon) - math.log(high) - math.log(high - 1)) / (high - 1)
    if log_ratio > 0 or binary_divergence(low, log_first, log_second, -math.inf, 0.0) > epsilon:
        return Reweighted(posterior, masses)
    return Reweighted(posterior, (log_first + log_ratio, log_complement(log_first + log_ratio)))


def worst_case_law(log_law: Array, wrong: ArrayLike, alpha: float, epsilon: float) -> Array:
    """The `worst-case` sampler's law on k arms: q_max on those marked `wrong`, shared as by Π̄."""
    wrong = np.asarray(wrong, dtype=bool)
    if not wrong.any():
        return np.exp(log_law)
    groups = (wrong, ~wrong)
    before = [float(logsumexp(log_law[group])) for group in groups]
    law = np.empty(len(log_law))
    for group, old, new in zip(
        groups, before, worst_log_masses(alpha, epsilon, *before), strict=True
    ):
        shares = softmax(log_law[group]) if old > -math.inf else 1 / group.sum()
        law[group] = math.exp(new) * shares
    return law


def _region_masses(posterior: Posterior) -> tuple[float, float]:
    if not hasattr(posterior, "log_region_masses"):
        raise InputError(f"posterior must be a posterior, not a {type(posterior).__name__}")
    return posterior.log_region_masses()


def _masses_with_room(posterior: Posterior, region: int) -> tuple[float, float]:
    masses = _region_masses(posterior)
    if masses[region] == -math.inf:
        raise InputError(
            f"posterior must have mass on Ω{'₁₂'[region]}, where arm {region + 1} is best"
        )
    return masses
