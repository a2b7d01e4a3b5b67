"""What a budget ε allows, in floats: r*, z* and q_max."""

import math
from collections.abc import Callable

import numpy as np
from flint import arb, fmpq
from scipy.optimize import brentq
from scipy.special import log_expit

from constructions.errors import InputError
from constructions.numerics import ball_bounds, inputs
from constructions.numerics.balls import rational
from constructions.numerics.terms import binary_divergence, log_complement, log_or_minus_infinity

FLOAT_BITS = 64


def theorem_1_r(alpha: float, epsilon: float) -> float:
    """r*, the largest r at which Theorem 1's mapping is within the budget for every posterior.

    It is rounded down, since the nearest float can exceed the budget.

    >>> round(theorem_1_r(2, 0.125), 12)
    1.25
    """
    if inputs.number("alpha", alpha) <= 0:
        raise InputError(f"alpha must be positive for Theorem 1, not {alpha}")
    r = _enclosure(ball_bounds.theorem_1_r, alpha, epsilon)
    nearest = float(r)
    return nearest if nearest <= r or nearest == 1 else math.nextafter(nearest, 0)


def theorem_2_min_z(alpha: float, epsilon: float) -> float:
    """z*, which Π(Ω₂) must exceed for Theorem 2's mapping to be within the budget; rounded up.

    >>> round(theorem_2_min_z(0.5, 0.1), 12)
    0.950625
    """
    if inputs.number("alpha", alpha) >= 1:
        raise InputError(f"alpha must be below 1 for Theorem 2, not {alpha}")
    z = _enclosure(ball_bounds.theorem_2_min_z, alpha, epsilon)
    nearest = float(z)
    return nearest if nearest >= z else math.nextafter(nearest, 1)


def limit_wrong_probability(alpha: float, epsilon: float) -> float:
    """The limit of q_max as the posterior concentrates: 1 − 1/r* for α > 0, else 0."""
    return float(_enclosure(ball_bounds.limit_wrong_probability, alpha, epsilon))


def _enclosure(quantity: Callable[[fmpq, fmpq, int], arb], alpha: float, epsilon: float) -> arb:
    alpha, epsilon = inputs.number("alpha", alpha), inputs.positive("epsilon", epsilon)
    return quantity(rational(alpha), rational(epsilon), FLOAT_BITS)


def max_wrong_probability(alpha: float, epsilon: float, wrong_mass: float) -> float:
    """q_max: the largest probability of a wrong arm within the budget.

    >>> round(max_wrong_probability(0, 2, 1e-6), 12)
    0.178747511635
    """
    log_wrong = log_or_minus_infinity(inputs.probability("wrong_mass", wrong_mass))
    return math.exp(worst_log_masses(alpha, epsilon, log_wrong, log_complement(log_wrong))[0])


def worst_log_masses(
    alpha: float, epsilon: float, log_wrong: float, log_right: float
) -> tuple[float, float]:
    """log q_max and log(1 − q_max), for masses too small for a float."""
    alpha, epsilon = inputs.number("alpha", alpha), inputs.positive("epsilon", epsilon)
    if log_wrong == -math.inf:
        log_limit = log_or_minus_infinity(limit_wrong_probability(alpha, epsilon))
        return log_limit, log_complement(log_limit)
    if binary_divergence(alpha, log_wrong, log_right, 0.0, -math.inf) <= epsilon:
        return 0.0, -math.inf

    def masses(log_odds: float) -> tuple[float, float]:
        return float(log_expit(log_odds)), float(log_expit(-log_odds))

    def overspend(log_odds: float) -> float:
        spent = binary_divergence(alpha, log_wrong, log_right, *masses(log_odds))
        return math.log(min(max(spent / epsilon, 1e-300), 1e300))  # its log is far straighter

    start, reach = log_wrong - log_right, 1.0
    if overspend(start) > 0:  # ε is below the rounding of the masses
        return log_wrong, log_right
    while overspend(start + reach) < 0:
        reach *= 2
        if reach > np.finfo(float).max / 4:
            return 0.0, -math.inf
    return masses(brentq(overspend, start, start + reach, xtol=1e-15, maxiter=10**4))
