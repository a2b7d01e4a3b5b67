"""Expected regret without Monte Carlo, by dynamic programming over Bernoulli histories."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import TypeAlias

import numpy as np
from scipy.special import expit, logit

from constructions.numerics.inputs import Array
from constructions.posteriors import Posterior, after_pulls

# Dropping places this unlikely loses under 10⁻²⁰ of the probability in 10⁹ steps.
NEGLIGIBLE = 1e-30
TINY = float(np.finfo(float).tiny)

Counts: TypeAlias = tuple[int, ...]  # the first arm's failures and successes, and so on


def regret_by_counts(
    prior: Posterior, means: Sequence[float], arm_law: Callable[[Posterior], Array], horizon: int
) -> float:
    """The expected regret at a short horizon, for any prior on Bernoulli arms.

    The state is each arm's failures and successes. `arm_law` maps a posterior to the chance of
    pulling each arm.
    """
    gaps = max(means) - np.array(means)
    regret = 0.0
    no_pulls = (0, 0) * len(means)
    states = {no_pulls: 1.0}
    for _ in range(horizon):
        following: dict[Counts, float] = defaultdict(float)
        for counts, chance in states.items():
            failures, successes = np.reshape(counts, (-1, 2)).T
            law = arm_law(after_pulls(prior, failures + successes, successes))
            regret += chance * float(law @ gaps)
            for arm in np.flatnonzero(law).tolist():
                pulled = chance * law[arm]
                following[_counted(counts, arm, reward=0)] += pulled * (1 - means[arm])
                following[_counted(counts, arm, reward=1)] += pulled * means[arm]
        states = following
    return regret


def _counted(counts: Counts, arm: int, reward: int) -> Counts:
    """The counts after one more pull."""
    updated = list(counts)
    updated[2 * arm + reward] += 1
    return tuple(updated)


def regret_on_lattice(
    mean: float,
    prior_weight: float,
    wrong_probability: Callable[[float], float],
    horizon: int,
    exploration: Callable[[int], float] = lambda t: 0.0,
) -> Array:
    """The whole regret curve for two models: arm 2 is a fair coin, and arm 1 has `mean` or 1 − it.

    The truth is the first model. Its log odds move on a lattice, one place for each reward of
    arm 1. `wrong_probability` maps the posterior's mass on Ω₂ to the chance of drawing arm 2,
    and `exploration` maps a step to its chance of being forced.
    """

    def stays_at(place: int) -> float:
        """The chance of drawing arm 2, which teaches nothing and so leaves a run in place."""
        log_odds = log_prior_odds + (place - start) * log_ratio
        return wrong_probability(max(expit(-log_odds), TINY))

    log_prior_odds = logit(prior_weight)
    log_ratio = logit(mean)
    moves = np.array([1 - mean, 0, mean])  # the chances that a pull of arm 1 moves by −1, 0, +1
    start = horizon + 1  # no run moves further than the horizon
    stays = np.full(2 * start + 1, np.nan)  # by place, and filled in as places are reached
    lowest = start
    chances = np.ones(1)  # of the places from the lowest up
    wrong_pulls = np.empty(horizon)
    for t in range(1, horizon + 1):
        highest = lowest + len(chances) - 1
        for place in (lowest, highest):
            if math.isnan(stays[place]):
                stays[place] = stays_at(place)
        staying = stays[lowest : highest + 1]
        forced = exploration(t)
        if forced:
            staying = staying + forced * (0.5 - staying)
        staying = staying * chances
        wrong_pulls[t - 1] = staying.sum()
        following = np.convolve(chances - staying, moves)
        following[1:-1] += staying
        first, last = _likely_span(following)
        lowest += first - 1
        chances = following[first : last + 1]
    return (mean - 0.5) * np.cumsum(wrong_pulls)


def _likely_span(chances: Array) -> tuple[int, int]:
    """The first and the last place whose chance is not negligible."""
    first = 0
    while chances[first] <= NEGLIGIBLE:
        first += 1
    last = len(chances) - 1
    while chances[last] <= NEGLIGIBLE:
        last -= 1
    return first, last
