"""What a budget ε on the α-divergence allows, in floats.

- r* is the largest divisor that Theorem 1's mapping can use.
- z* is the posterior mass on Ω₂ that Theorem 2's mapping needs.
- q_max is the largest probability with which any approximation can pick a wrong arm.
"""

import math
import sys
from collections.abc import Callable

from flint import arb, fmpq
from scipy.optimize import brentq
from scipy.special import log_expit

from constructions.errors import InputError
from constructions.numerics import ball_bounds, inputs
from constructions.numerics.balls import rational
from constructions.numerics.terms import binary_divergence, log_complement, log_or_minus_infinity
from constructions.posteriors import LOG_ONE, LOG_ZERO

BALL_BITS = 64  # enough to round to a float, which has 53

# The search for q_max clips the share of the budget spent, so that its log is finite.
LEAST_SHARE_SPENT = 1e-300
MOST_SHARE_SPENT = 1e300
# It takes q_max to be 1 rather than let the log-odds overflow.
FARTHEST_LOG_ODDS = sys.float_info.max / 4


def theorem_1_r(alpha: float, epsilon: float) -> float:
    """r*, the largest r at which Theorem 1's mapping (§4) is within the budget for every posterior.

    Args:
        alpha: The order α of the divergence, which is positive.
        epsilon: The budget ε, which is positive.

    Returns:
        r*, rounded down, since the nearest float can exceed the budget. It is infinite if
        εα(1 − α) ≥ 1, as every law is then within the budget.

    Raises:
        InputError: If α or ε is not positive and finite.

    Example:
        >>> import approxts
        >>> round(approxts.theorem_1_r(alpha=2, epsilon=0.125), 12)
        1.25
    """
    if inputs.number("alpha", alpha) <= 0:
        raise InputError(f"alpha must be positive for Theorem 1, not {alpha}")
    r = _enclosure(ball_bounds.theorem_1_r, alpha, epsilon)
    nearest = float(r)
    if nearest <= r or nearest == 1:  # r* exceeds 1, even where its ball is too wide to show it.
        return nearest
    return math.nextafter(nearest, 0)


def theorem_2_min_z(alpha: float, epsilon: float) -> float:
    """z*, which Π(Ω₂) must exceed for Theorem 2's mapping (§5) to be within the budget.

    Args:
        alpha: The order α of the divergence, below 1.
        epsilon: The budget ε, which is positive.

    Returns:
        z*, rounded up. It is 0 if εα(1 − α) ≥ 1, as every law is then within the budget.

    Raises:
        InputError: If α is not below 1, ε is not positive, or either is not finite.

    Example:
        >>> import approxts
        >>> round(approxts.theorem_2_min_z(alpha=0.5, epsilon=0.1), 12)
        0.950625
    """
    if inputs.number("alpha", alpha) >= 1:
        raise InputError(f"alpha must be below 1 for Theorem 2, not {alpha}")
    z = _enclosure(ball_bounds.theorem_2_min_z, alpha, epsilon)
    nearest = float(z)
    if nearest >= z:
        return nearest
    return math.nextafter(nearest, 1)


def max_wrong_probability(alpha: float, epsilon: float, wrong_mass: float) -> float:
    """q_max, the largest probability with which a law within the budget picks a wrong arm.

    It is the largest q for which the divergence from (δ, 1 − δ) to (q, 1 − q) is at most ε. This
    bound is ours, and sharpens the one behind Theorem 3 (§5.1).

    Args:
        alpha: The order α of the divergence.
        epsilon: The budget ε, which is positive.
        wrong_mass: δ, the posterior probability that a wrong arm is best, from 0 to 1.

    Returns:
        q_max. As δ falls to 0 it tends to 1 − 1/r* if α > 0, and to 0 otherwise.

    Raises:
        InputError: If an argument is not finite, or breaks one of these rules.

    Example:
        >>> import approxts
        >>> round(approxts.max_wrong_probability(alpha=0, epsilon=2, wrong_mass=1e-6), 12)
        0.178747511635
    """
    log_wrong = log_or_minus_infinity(inputs.probability("wrong_mass", wrong_mass))
    log_q_max, _ = worst_log_masses(alpha, epsilon, log_wrong, log_complement(log_wrong))
    return math.exp(log_q_max)


def limit_wrong_probability(alpha: float, epsilon: float) -> float:
    """The limit of q_max as the posterior concentrates: 1 − 1/r* for α > 0, else 0."""
    return float(_enclosure(ball_bounds.limit_wrong_probability, alpha, epsilon))


def worst_log_masses(
    alpha: float, epsilon: float, log_wrong: float, log_right: float
) -> tuple[float, float]:
    """log q_max and log(1 − q_max), from log δ and log(1 − δ), for masses too small for a float."""
    alpha = inputs.number("alpha", alpha)
    epsilon = inputs.positive("epsilon", epsilon)
    if log_wrong == LOG_ZERO:
        log_limit = log_or_minus_infinity(limit_wrong_probability(alpha, epsilon))
        return log_limit, log_complement(log_limit)

    cost_of_always_wrong = binary_divergence(alpha, log_wrong, log_right, LOG_ONE, LOG_ZERO)
    if cost_of_always_wrong <= epsilon:
        return LOG_ONE, LOG_ZERO

    def overspend(log_odds: float) -> float:
        """log(D_α/ε) when q has these log-odds. The log is far straighter than D_α itself."""
        spent = binary_divergence(alpha, log_wrong, log_right, *_log_masses(log_odds))
        share = min(max(spent / epsilon, LEAST_SHARE_SPENT), MOST_SHARE_SPENT)
        return math.log(share)

    start = log_wrong - log_right  # the log-odds of q = δ, which costs nothing
    if overspend(start) > 0:  # ε is below the rounding of the masses.
        return log_wrong, log_right
    reach = 1.0
    while overspend(start + reach) < 0:
        reach *= 2
        if reach > FARTHEST_LOG_ODDS:
            return LOG_ONE, LOG_ZERO
    log_odds = brentq(overspend, start, start + reach, xtol=1e-15, maxiter=10**4)
    return _log_masses(log_odds)


def _log_masses(log_odds: float) -> tuple[float, float]:
    """log q and log(1 − q), from log(q/(1 − q))."""
    return float(log_expit(log_odds)), float(log_expit(-log_odds))


def _enclosure(quantity: Callable[[fmpq, fmpq, int], arb], alpha: float, epsilon: float) -> arb:
    """A ball that holds `quantity` at the exact values of these floats."""
    alpha = inputs.number("alpha", alpha)
    epsilon = inputs.positive("epsilon", epsilon)
    return quantity(rational(alpha), rational(epsilon), BALL_BITS)
