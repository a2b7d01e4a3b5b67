"""Figure 1: the Gaussian closest to a mixture of two, in each α-divergence."""

import numpy as np
from scipy.optimize import minimize
from scipy.special import logsumexp

from constructions.numerics.inputs import Array

# The paper does not give its mixture, so this one is ours: weight, mean and standard deviation.
MIXTURE = ((0.65, -2.0, 0.6), (0.35, 2.5, 0.8))
ALPHAS = (-2, 0, 0.5, 1, 4)
# The trapezoid rule is exact to rounding on smooth densities that vanish at the ends.
GRID, SPACING = np.linspace(-30, 30, 1201, retstep=True)


def log_normal(x: Array, mean: float, spread: float) -> Array:
    return -(((x - mean) / spread) ** 2 + np.log(2 * np.pi * spread**2)) / 2


def log_mixture(x: Array) -> Array:
    return np.logaddexp(*(np.log(weight) + log_normal(x, *shape) for weight, *shape in MIXTURE))


def closest_gaussian(alpha: float) -> tuple[float, float]:
    """Its mean and standard deviation: the best of searches from each mode and from between."""
    log_p = log_mixture(GRID)

    def rate(point: Array) -> float:
        """An increasing function of D_α that does not overflow."""
        log_q = log_normal(GRID, point[0], np.exp(point[1]))
        if alpha in (0, 1):
            first, second = (log_p, log_q) if alpha else (log_q, log_p)
            return float(np.exp(first) @ (first - second) * SPACING)
        return logsumexp(alpha * log_p + (1 - alpha) * log_q, b=SPACING) / (alpha * (alpha - 1))

    starts = [(mean, np.log(spread)) for _, mean, spread in MIXTURE] + [(0.0, 1.0)]
    bounds = [(-5, 5), (-2, 1.5)]
    fits = [minimize(rate, start, bounds=bounds, jac="3-point", tol=1e-13) for start in starts]
    mean, log_spread = min(fits, key=lambda fit: fit.fun).x
    return float(mean), float(np.exp(log_spread))
