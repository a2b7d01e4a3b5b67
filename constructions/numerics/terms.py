"""The α-divergence one outcome at a time, accurate in floats.

Plain scalar code, so that the simulator compiles these very functions.
"""

import math

LOG_LARGEST_FLOAT = 709.0


def divergence_term(alpha: float, log_p: float, log_q: float, log_ratio: float) -> float:
    """p · g_α(q/p), which is never negative.

    `log_ratio` is log(q/p), passed separately because a caller may know it more accurately.
    """
    beta = 1.0 - alpha
    if alpha < 0.5:  # D_α(P,Q) = D_(1−α)(Q,P) moves the singularity at α = 0 to β = 0
        alpha, beta, log_p, log_q, log_ratio = beta, alpha, log_q, log_p, -log_ratio
    p, q = math.exp(log_p), math.exp(log_q)
    if log_p == -math.inf:
        return q / alpha
    if log_q == -math.inf:
        return p / beta if beta > 0 else math.inf
    tilt = beta * log_ratio
    if max(abs(log_ratio), abs(tilt)) < 0.25:
        return p * _series(log_ratio, tilt)
    excess = p * math.expm1(log_ratio) if log_ratio < 1 else q - p
    if tilt < 1:
        return (excess - p * log_ratio * (math.expm1(tilt) / tilt if tilt else 1.0)) / alpha
    log_cross = log_p + tilt - math.log(alpha) - math.log(abs(beta))
    if log_cross > LOG_LARGEST_FLOAT:
        return math.inf
    return (excess + p / beta) / alpha - math.copysign(math.exp(log_cross), beta)


def _series(log_ratio: float, tilt: float) -> float:
    """g_α(e^L) = Σ Lⁿ(1 + β + … + βⁿ⁻²)/n!, which does not cancel near L = 0."""
    total, term, last = 0.0, log_ratio * log_ratio / 2, log_ratio * log_ratio / 2
    for n in range(3, 17):
        total += term
        last *= tilt / n
        term = term * log_ratio / n + last
    return total


def binary_divergence(
    alpha: float, log_p: float, log_not_p: float, log_q: float, log_not_q: float
) -> float:
    """d_α(p, q), from the logs of all four masses, so that 1 − p is never formed."""
    first = divergence_term(alpha, log_p, log_q, log_q - log_p)
    return first + divergence_term(alpha, log_not_p, log_not_q, log_not_q - log_not_p)


def log_complement(log_p: float) -> float:
    """log(1 − p) from log p."""
    if log_p >= 0:
        return -math.inf
    return math.log(-math.expm1(log_p)) if log_p > -0.7 else math.log1p(-math.exp(log_p))


def log_or_minus_infinity(p: float) -> float:
    return math.log(p) if p > 0 else -math.inf
