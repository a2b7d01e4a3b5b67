"""Figure 1: the Gaussian closest to a mixture of two, in each α-divergence."""

from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import logsumexp

from constructions.numerics.inputs import Array


class Mode(NamedTuple):
    """One Gaussian of the mixture."""

    weight: float
    mean: float
    spread: float  # its standard deviation


# The paper does not give its mixture, so this one is ours.
MIXTURE = (Mode(weight=0.65, mean=-2.0, spread=0.6), Mode(weight=0.35, mean=2.5, spread=0.8))
ALPHAS = (-2, 0, 0.5, 1, 4)
# The trapezoid rule is exact to rounding on smooth densities that vanish at the ends.
GRID, SPACING = np.linspace(-30, 30, num=1201, retstep=True)

# A search moves a point that holds a Gaussian's mean and the log of its standard deviation.
MEAN_BOUNDS = (-5, 5)
LOG_SPREAD_BOUNDS = (-2, 1.5)
START_BETWEEN_MODES = (0.0, 1.0)


def log_normal(x: Array, mean: float, spread: float) -> Array:
    """The log density of N(mean, spread²)."""
    deviations = (x - mean) / spread
    return -(deviations**2 + np.log(2 * np.pi * spread**2)) / 2


def log_mixture(x: Array) -> Array:
    """The log density of the mixture."""
    left, right = (np.log(mode.weight) + log_normal(x, mode.mean, mode.spread) for mode in MIXTURE)
    return np.logaddexp(left, right)


def closest_gaussian(alpha: float) -> tuple[float, float]:
    """The mean and standard deviation of the Gaussian Q that minimises D_α(mixture, Q)."""
    log_p = log_mixture(GRID)

    def cost(point: Array) -> float:
        """An increasing function of D_α that does not overflow."""
        mean, log_spread = point
        log_q = log_normal(GRID, mean, np.exp(log_spread))
        if alpha == 0:
            return _kl(log_q, log_p)
        if alpha == 1:
            return _kl(log_p, log_q)
        log_overlap = logsumexp(alpha * log_p + (1 - alpha) * log_q, b=SPACING)
        return log_overlap / (alpha * (alpha - 1))

    # D_α can have a local minimum at each mode, and another between them.
    starts = [(mode.mean, np.log(mode.spread)) for mode in MIXTURE]
    starts.append(START_BETWEEN_MODES)
    bounds = [MEAN_BOUNDS, LOG_SPREAD_BOUNDS]
    fits = [minimize(cost, start, bounds=bounds, jac="3-point", tol=1e-13) for start in starts]
    best = min(fits, key=lambda fit: fit.fun)
    mean, log_spread = best.x
    return float(mean), float(np.exp(log_spread))


def _kl(log_first: Array, log_second: Array) -> float:
    """KL(first, second), between two densities on the grid."""
    return float(np.exp(log_first) @ (log_first - log_second) * SPACING)
