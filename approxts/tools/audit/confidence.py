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

# An exact sampler is accused with at most this probability. These bounds spend half of it, and the
# pooled test spends the other half.
ERROR = 0.01
ALPHAS = (-1.0, 0.0, 0.5, 1.0, 2.0)


class Bounds(NamedTuple):
    """Log probabilities for one state: each is arms × (low, high)."""

    exact: Array
    sampled: Array

    def discrepancy(self) -> Array:
        """For each arm, the least that Q̄ − Π̄ can be in size, with its sign; 0 if they may agree."""
        p_low, p_high = np.exp(self.exact).T
        q_low, q_high = np.exp(self.sampled).T
        excess = np.maximum(q_low - p_high, 0)
        shortfall = np.maximum(p_low - q_high, 0)
        return excess - shortfall


def simultaneous_bounds(probes: Sequence[Probe]) -> list[Bounds]:
    """Clopper–Pearson intervals from the effective draws. The states share the error equally."""
    return [_bounds(probe, error=ERROR / 2 / len(probes)) for probe in probes]


def _bounds(probe: Probe, error: float) -> Bounds:
    """One state's intervals, which share its error equally."""
    arms = len(probe.counts)
    if probe.exact_counts is None:
        error_each = error / arms
        exact = np.column_stack([probe.log_law, probe.log_law]).clip(max=0)
    else:
        error_each = error / (2 * arms)
        exact = _clopper_pearson(probe.exact_counts, error_each)
    return Bounds(exact, sampled=_allowing_for_dependence(probe, error_each))


def _allowing_for_dependence(probe: Probe, error: float) -> Array:
    """The sampler's intervals, widened to its effective draws.

    Each holds the interval for independent draws, so that guarantee is kept exactly. It holds the
    second call's too, since a chain that sticks for one whole call looks independent.
    """
    intervals = [_clopper_pearson(probe.counts, error)]
    for counts in (probe.counts, probe.second_counts):
        if counts is not None:
            effective_counts = counts / counts.sum() * probe.effective
            intervals.append(_clopper_pearson(effective_counts, error))
    ends = np.hstack(intervals)
    return np.column_stack([ends.min(axis=1), ends.max(axis=1)])


def _clopper_pearson(counts: Array, error: float) -> Array:
    """Bounds on each arm's log probability, as arms × (low, high)."""
    others = (counts.sum() - counts).clip(min=0)
    low = np.where(counts > 0, betaincinv(counts, others + 1, error / 2), 0)
    high = np.where(others > 0, betaincinv(counts + 1, others, 1 - error / 2), 1)
    with np.errstate(divide="ignore"):
        return np.log(np.column_stack([low, high]))


def divergence_table(probes: Sequence[Probe], bounds: Sequence[Bounds]) -> Array:
    """The divergences, as `ALPHAS` × states × (estimate, low, high)."""
    table = np.empty((len(ALPHAS), len(probes), 3))
    for row, alpha in enumerate(ALPHAS):
        for state, probe in enumerate(probes):
            table[row, state] = divergence_bounds(alpha, probe, bounds[state])
    return table


def divergence_bounds(alpha: float, probe: Probe, bounds: Bounds) -> tuple[float, float, float]:
    """An estimate of D_α(Π̄, Q̄), a lower bound and an upper one.

    Each arm's term is convex and vanishes where p = q, so over that arm's box it is greatest at a
    corner, and least at a corner too unless the box meets the diagonal.
    """
    low = 0.0
    high = 0.0
    for p_ends, q_ends in zip(bounds.exact.tolist(), bounds.sampled.tolist(), strict=True):
        corners = [_term(alpha, log_p, log_q) for log_p, log_q in product(p_ends, q_ends)]
        misses_diagonal = p_ends[1] < q_ends[0] or q_ends[1] < p_ends[0]
        if misses_diagonal:
            low += min(corners)
        high += max(corners)
    if 0 < alpha < 1:
        largest_possible = 1 / (alpha * (1 - alpha))
        high = min(high, largest_possible)
    estimate = min(max(_estimate(alpha, probe), low), high)
    return estimate, low, high


def _estimate(alpha: float, probe: Probe) -> float:
    # One extra draw, spread as Π̄, keeps an arm that was never drawn from looking impossible.
    with np.errstate(divide="ignore"):
        log_counts = np.logaddexp(np.log(probe.counts), probe.log_law)
    log_shares = log_counts - math.log(probe.counts.sum() + 1)
    pairs = zip(probe.log_law.tolist(), log_shares.tolist(), strict=True)
    return sum(_term(alpha, log_p, log_q) for log_p, log_q in pairs)


def _term(alpha: float, log_p: float, log_q: float) -> float:
    return divergence_term(alpha, log_p, log_q, log_q - log_p)
