"""Bounds on both best-arm laws at every probed state, and on the divergence between them."""

import math
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

import numpy as np
from scipy.special import betaincinv

from approxts.tools.audit.probe import Probe
from constructions.numerics.inputs import Array
from constructions.numerics.terms import divergence_term

# The most that an exact sampler is accused. These bounds spend half, and the pooled test half.
ERROR = 0.01
ALPHAS = (-1.0, 0.0, 0.5, 1.0, 2.0)


class Bounds(NamedTuple):
    """Log probabilities for one state: each is arms × (low, high)."""

    exact: Array
    sampled: Array

    def discrepancy(self) -> Array:
        """For each arm, the least that Q̄ − Π̄ can be in size, with its sign; 0 if they may agree."""
        (p_low, p_high), (q_low, q_high) = np.exp(self.exact).T, np.exp(self.sampled).T
        return np.maximum(q_low - p_high, 0) - np.maximum(p_low - q_high, 0)


def simultaneous_bounds(probes: Sequence[Probe]) -> list[Bounds]:
    """Clopper–Pearson intervals from the effective draws. The states share the error equally."""
    return [_bounds(probe, ERROR / 2 / len(probes)) for probe in probes]


def _bounds(probe: Probe, error: float) -> Bounds:
    arms = len(probe.counts)
    if probe.exact_counts is None:
        exact = np.column_stack([probe.log_law] * 2).clip(max=0)
        return Bounds(exact, _allowing_for_dependence(probe, error / arms))
    error /= 2 * arms
    return Bounds(
        _clopper_pearson(probe.exact_counts, error), _allowing_for_dependence(probe, error)
    )


def _allowing_for_dependence(probe: Probe, error: float) -> Array:
    """It holds the interval for independent draws, so that guarantee is kept exactly.

    It holds the second call's too, since a chain that sticks for one whole call looks independent.
    """
    calls = [each for each in (probe.counts, probe.second_counts) if each is not None]
    worth = [each / each.sum() * probe.effective for each in calls]
    ends = np.hstack([_clopper_pearson(each, error) for each in (probe.counts, *worth)])
    return np.column_stack([ends.min(axis=1), ends.max(axis=1)])


def _clopper_pearson(counts: Array, error: float) -> Array:
    others = (counts.sum() - counts).clip(min=0)
    low = np.where(counts > 0, betaincinv(counts, others + 1, error / 2), 0)
    high = np.where(others > 0, betaincinv(counts + 1, others, 1 - error / 2), 1)
    with np.errstate(divide="ignore"):
        return np.log(np.column_stack([low, high]))


def divergence_table(probes: Sequence[Probe], bounds: Sequence[Bounds]) -> Array:
    """ALPHAS × states × (estimate, low, high)."""
    pairs = list(zip(probes, bounds, strict=True))
    table = [[divergence_bounds(alpha, *pair) for pair in pairs] for alpha in ALPHAS]
    return np.reshape(table, (len(ALPHAS), len(probes), 3))


def divergence_bounds(alpha: float, probe: Probe, bounds: Bounds) -> tuple[float, float, float]:
    """An estimate of D_α(Π̄, Q̄), a lower bound and an upper one.

    Each arm's term is convex and vanishes where p = q, so over that arm's box it is greatest at a
    corner, and least at a corner too unless the box meets the diagonal.
    """

    def term(log_p: float, log_q: float) -> float:
        return divergence_term(alpha, log_p, log_q, log_q - log_p)

    low = high = 0.0
    for p, q in zip(bounds.exact.tolist(), bounds.sampled.tolist(), strict=True):
        corners = [term(*corner) for corner in product(p, q)]
        low += min(corners) if p[1] < q[0] or q[1] < p[0] else 0.0
        high += max(corners)
    high = min(high, 1 / (alpha * (1 - alpha)) if 0 < alpha < 1 else math.inf)
    # One extra draw, spread as Π̄, keeps an arm that was never drawn from looking impossible.
    with np.errstate(divide="ignore"):
        log_q = np.logaddexp(np.log(probe.counts), probe.log_law) - math.log(probe.counts.sum() + 1)
    estimate = sum(map(term, probe.log_law.tolist(), log_q.tolist()))
    return min(max(estimate, low), high), low, high
