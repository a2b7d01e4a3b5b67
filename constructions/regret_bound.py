"""The finite-time bound on wrong pulls, for independent Gaussian arms and a budget at α ≤ 0.

paper_notes/finite-time-bound.md states it, and gives its terms their symbols.
"""

from collections.abc import Callable
from itertools import product
from typing import NamedTuple, TypeAlias

import numpy as np

from constructions import formulas
from constructions.errors import InputError
from constructions.numerics.inputs import Array

Schedule: TypeAlias = Callable[[Array], Array]  # from steps t, counted from 1, to p_t

# The bound holds for every split of the gap and every x, so these grids only make it tighter.
GAP_PARTS, ODDS_TRIED, BLOCKS = 20, 200, 2000
MOST_STEPS_AT_ONCE = 2**20


class GaussianBandit(NamedTuple):
    """The true means, each arm's independent prior, and the rewards' standard deviation."""

    means: Array
    prior_means: Array
    prior_sds: Array
    noise_sd: float

    @property
    def gaps(self) -> Array:
        return self.means.max() - self.means

    @property
    def smallest_gap(self) -> float:
        """Δ, which is 0 if the best arm is tied."""
        return float(np.sort(self.gaps)[1])


class Margins(NamedTuple):
    """Three positive parts of the smallest gap: h, h′ and g."""

    best: float  # by which the best arm may be underrated
    wrong: float  # by which a wrong arm may be overrated
    between: float


class Forcing(NamedTuple):
    """A schedule up to a horizon, in blocks of steps."""

    lengths: Array
    before: Array  # the sum of p_t over all earlier blocks
    total: float

    @staticmethod
    def of(schedule: Schedule, horizon: int) -> "Forcing":
        small = np.geomspace(1, horizon, BLOCKS).round()
        ends = np.unique([0, *small, *range(0, horizon, MOST_STEPS_AT_ONCE)])
        sums = np.cumsum(
            [schedule(np.arange(ends[i], ends[i + 1]) + 1).sum() for i in range(len(ends) - 1)]
        )
        return Forcing(np.diff(ends), np.append(0, sums[:-1]), float(sums[-1]))


class Terms(NamedTuple):
    """The bound is their sum."""

    forced: float  # (1 − 1/k) P_T
    learning: float  # (2k − 1)(L(x) + 1) + T/x
    overrated: float  # 2V
    stuck: float  # B_T, with each block of steps counted at its first and largest term


def bound_terms(
    bandit: GaussianBandit, alpha: float, epsilon: float, forcing: Forcing, margins: Margins
) -> Terms:
    """The terms for one split of the gap, at the best x on a grid."""
    arms, noise_sd, horizon = len(bandit.means), bandit.noise_sd, forcing.lengths.sum()
    odds = np.geomspace(2, max(2, horizon), ODDS_TRIED)
    with np.errstate(over="ignore", under="ignore", divide="ignore"):  # ∞ is a true bound
        penalties = formulas.prior_penalty(np, bandit.prior_means, bandit.prior_sds, bandit.means)
        pulls = formulas.pulls_to_learn(np, alpha, epsilon, arms, margins.between, noise_sd, odds)
        unready = np.exp(pulls[0] * formulas.pull_information(margins.best, noise_sd))
        delay = penalties[bandit.gaps == 0][0] + unready
        escape = formulas.escape_rate(np, arms, margins.best, noise_sd)
        not_ready = np.exp(np.minimum(0, np.log(delay) - escape * forcing.before))
        overrated = penalties[bandit.gaps > 0].sum() / formulas.escape_rate(
            np, 1, margins.wrong, noise_sd
        )
    return Terms(
        forced=(1 - 1 / arms) * forcing.total,
        learning=float(((2 * arms - 1) * (pulls + 1) + horizon / odds).min()),
        overrated=float(2 * overrated),
        stuck=float(forcing.lengths @ not_ready),
    )


def wrong_pulls_bound(
    bandit: GaussianBandit, alpha: float, epsilon: float, schedule: Schedule, horizon: int
) -> float:
    """A bound on the expected wrong pulls of every sampler within the budget.

    It says nothing if it reaches `horizon`. Times the largest gap, it bounds the regret.
    """
    if alpha > 0:
        raise InputError(f"alpha must be at most 0 for the finite-time bound, not {alpha}")
    if bandit.smallest_gap == 0:
        raise InputError("the finite-time bound needs a single best arm")
    forcing, part = Forcing.of(schedule, horizon), bandit.smallest_gap / GAP_PARTS
    splits = (
        Margins(best * part, wrong * part, (GAP_PARTS - best - wrong) * part)
        for best, wrong in product(range(1, GAP_PARTS), repeat=2)
        if best + wrong < GAP_PARTS
    )
    return min(sum(bound_terms(bandit, alpha, epsilon, forcing, each)) for each in splits)


def schedule_exponent(bandit: GaussianBandit, rate: float) -> float:
    """θ. With p_t = `rate`/t, runs stuck on a wrong arm cost T^(1 − θ) at worst."""
    arms = len(bandit.means)
    return float(rate * formulas.escape_rate(np, arms, bandit.smallest_gap, bandit.noise_sd))


def worst_exponent(alpha: float, decay: float, theta: float) -> float:
    """The power of T in the worst regret within a budget at α, with p_t = c/t^`decay`.

    `theta` is θ at that c, and matters only if `decay` is 1. A power of 0 means log T.
    """
    if alpha > 0 or decay > 1:
        return 1.0
    return max(1 - (theta if decay == 1 else decay), 0.5 if alpha == 0 else 0.0)
