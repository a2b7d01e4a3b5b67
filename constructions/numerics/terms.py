"""The α-divergence one outcome at a time, accurate in floats.

The simulator compiles every function here with numba, so each is scalar code that never allocates.
"""

import math

LOG_LARGEST_FLOAT = 709.0
SERIES_RADIUS = 0.25  # within it, SERIES_TERMS terms give every digit of a float
SERIES_TERMS = 14
ROUGH_LOG_HALF = -0.7


def divergence_term(alpha: float, log_p: float, log_q: float, log_ratio: float) -> float:
    """p · g_α(q/p), which is never negative.

    `log_ratio` is log(q/p), passed separately because a caller may know it more accurately.
    """
    beta = 1.0 - alpha
    if alpha < 0.5:  # D_α(P,Q) = D_(1−α)(Q,P) moves the singularity at α = 0 to β = 0
        alpha, beta = beta, alpha
        log_p, log_q = log_q, log_p
        log_ratio = -log_ratio
    p = math.exp(log_p)
    q = math.exp(log_q)
    if log_p == -math.inf:
        return q / alpha
    if log_q == -math.inf:
        return p / beta if beta > 0 else math.inf

    tilt = beta * log_ratio
    if max(abs(log_ratio), abs(tilt)) < SERIES_RADIUS:
        return p * _series(log_ratio, tilt)
    excess = p * math.expm1(log_ratio) if log_ratio < 1 else q - p
    if tilt < 1:
        growth = math.expm1(tilt) / tilt if tilt else 1.0
        return (excess - p * log_ratio * growth) / alpha

    # The cross term p^α q^β / (αβ) is formed in logs, as e^tilt alone may overflow.
    log_cross = log_p + tilt - math.log(alpha) - math.log(abs(beta))
    if log_cross > LOG_LARGEST_FLOAT:
        return math.inf
    return (excess + p / beta) / alpha - math.copysign(math.exp(log_cross), beta)


def _series(log_ratio: float, tilt: float) -> float:
    """g_α(e^L) = Σ Lⁿ(1 + β + … + βⁿ⁻²)/n!, which does not cancel near L = 0."""
    total = 0.0
    term = log_ratio * log_ratio / 2
    last_part = term  # Lⁿβⁿ⁻²/n!
    for n in range(3, 3 + SERIES_TERMS):
        total += term
        last_part *= tilt / n
        term = term * log_ratio / n + last_part
    return total


def binary_divergence(
    alpha: float, log_p: float, log_not_p: float, log_q: float, log_not_q: float
) -> float:
    """d_α(p, q), from the logs of all four masses, so that 1 − p is never formed."""
    first = divergence_term(alpha, log_p, log_q, log_q - log_p)
    second = divergence_term(alpha, log_not_p, log_not_q, log_not_q - log_not_p)
    return first + second


def log_complement(log_p: float) -> float:
    """log(1 − p) from log p."""
    if log_p >= 0:
        return -math.inf
    if log_p > ROUGH_LOG_HALF:
        return math.log(-math.expm1(log_p))
    return math.log1p(-math.exp(log_p))


def log_or_minus_infinity(p: float) -> float:
    """log p, which is −∞ at 0."""
    return math.log(p) if p > 0 else -math.inf
