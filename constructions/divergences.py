"""The α-divergence in floats, between finite laws and between Gaussians.

The posterior is always the first argument: D_0(P, Q) = KL(Q, P) and D_1(P, Q) = KL(P, Q).
"""

import math

import numpy as np
from numpy.typing import ArrayLike

from constructions.errors import InputError
from constructions.numerics import inputs, listings
from constructions.numerics.listings import Keyed
from constructions.numerics.terms import LOG_LARGEST_FLOAT, divergence_term, log_or_minus_infinity
from constructions.posteriors.gaussian import NARROWEST, WIDEST, Gaussian

# On the boundary where D_α turns infinite, rounding can leave αΣ_Q + (1−α)Σ_P just positive.
BOUNDARY_ROUNDING = 1e-14
MOST_SKEW = 1e10  # a singular value this far below the largest keeps 6 digits


def finite_divergence(
    alpha: float, p: ArrayLike | Keyed[float], q: ArrayLike | Keyed[float]
) -> float:
    """D_α(P, Q) between two laws on the same finite set. Two mappings are matched by key.

    >>> round(finite_divergence(2, [0.2, 0.5, 0.3], [0.4, 0.4, 0.2]), 12)
    0.0875
    >>> finite_divergence(0, [0, 1], [0.5, 0.5])
    inf
    """
    alpha = inputs.number("alpha", alpha)
    p, q = map(inputs.law, "pq", listings.paired(p, q))
    if len(p) != len(q):
        raise InputError(f"p and q must be equally long, not {len(p)} and {len(q)}")
    return sum(outcome_divergence(alpha, x, y) for x, y in zip(p.tolist(), q.tolist(), strict=True))


def outcome_divergence(alpha: float, p: float, q: float) -> float:
    """One outcome's share of D_α."""
    log_p, log_q = log_or_minus_infinity(p), log_or_minus_infinity(q)
    log_ratio = math.log1p((q - p) / p) if p / 2 < q < 2 * p else log_q - log_p
    return divergence_term(alpha, log_p, log_q, log_ratio)


def gaussian_divergence(alpha: float, p: Gaussian, q: Gaussian) -> float:
    """D_α(P, Q) between Gaussians in any dimension.

    >>> round(gaussian_divergence(1, Gaussian([0], [[1]]), Gaussian([2], [[1]])), 12)
    2.0
    """
    alpha = inputs.number("alpha", alpha)
    if not isinstance(p, Gaussian) or not isinstance(q, Gaussian):
        raise InputError("p and q must be Gaussian laws")
    if p.arms != q.arms:
        raise InputError(f"p and q must have the same dimension, not {p.arms} and {q.arms}")
    # In coordinates where P is standard and Q is diagonal, the axes contribute separately.
    with np.errstate(over="ignore", invalid="ignore"):
        root, shift = p.whiten(q.root), p.whiten(q.mean - p.mean)
    if not (abs(root).max() < WIDEST > abs(shift).max()):
        raise InputError(f"q's mean and spreads must be within {WIDEST:g} of p's deviations")
    axes, scales, _ = np.linalg.svd(root)
    separate = np.count_nonzero(root) == np.count_nonzero(np.diag(root))
    if scales.min() < (NARROWEST if separate else max(NARROWEST, scales.max() / MOST_SKEW)):
        raise InputError(
            f"the ratio of q's spread to p's must be at least {NARROWEST:g}, and for correlated "
            f"laws vary with direction by a factor of at most {MOST_SKEW:g}"
        )
    shifts = axes.T @ shift
    rate = sum(
        _axis_rate(alpha, scale, shift)
        for scale, shift in zip(scales.tolist(), shifts.tolist(), strict=True)
    )
    log_overlap = -alpha * (1 - alpha) * rate
    if rate == math.inf or log_overlap > LOG_LARGEST_FLOAT:
        return math.inf
    return rate * (math.expm1(log_overlap) / log_overlap if log_overlap else 1.0)


def _axis_rate(alpha: float, scale: float, shift: float) -> float:
    """−log ∫ p^α q^(1−α) / (α(1−α)) for N(0, 1) and N(shift, scale²), continuous in α."""
    blend = alpha * scale**2 + (1 - alpha)
    if blend <= BOUNDARY_ROUNDING * abs(alpha) * scale**2:
        return math.inf
    log_variance, norm = 2 * math.log(scale), alpha * (1 - alpha)
    log_volume = math.log(blend) - alpha * log_variance
    if abs(log_volume) > 0.25:
        volume = log_volume / norm
    else:  # the two logs cancel; their ratio minus 1 is α(1−α) times a divergence term
        term = divergence_term(
            alpha, (1 - alpha) * log_variance, -alpha * log_variance, -log_variance
        )
        volume = term * (math.log1p(norm * term) / (norm * term) if norm * term else 1.0)
    return (volume + shift**2 / blend) / 2
