"""Expected regret without Monte Carlo, by dynamic programming over Bernoulli histories."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from scipy.special import expit

from constructions.inputs import Array
from constructions.posteriors import Posterior, after_pulls


def regret_by_counts(
    prior: Posterior, means: Sequence[float], arm_law: Callable[[Any], Array], horizon: int
) -> float:
    """For any prior on Bernoulli arms, if short: the state is each arm's failures and successes."""
    gaps, regret = max(means) - np.array(means), 0.0
    states = {(0,) * (2 * len(means)): 1.0}
    for _ in range(horizon):
        following: dict[tuple[int, ...], float] = defaultdict(float)
        for counts, chance in states.items():
            failures, successes = np.reshape(counts, (-1, 2)).T
            law = arm_law(after_pulls(prior, failures + successes, successes))
            regret += chance * float(law @ gaps)
            for arm in np.flatnonzero(law):
                for slot, odds in ((2 * arm, 1 - means[arm]), (2 * arm + 1, means[arm])):
                    state = (*counts[:slot], counts[slot] + 1, *counts[slot + 1 :])
                    following[state] += chance * law[arm] * odds
        states = following
    return regret


def regret_on_lattice(
    mean: float, prior_weight: float, wrong_probability: Callable[[Array], Array], horizon: int
) -> Array:
    """The whole regret curve for two models: arm 2 is a fair coin, and arm 1 has `mean` or 1 − it.

    The truth is the first model. Its log odds move on a lattice, one place for each reward of
    arm 1. `wrong_probability` maps the posterior's mass on Ω₂ to the chance of pulling arm 2.
    """
    places = np.arange(-horizon - 1, horizon + 2)
    log_odds = np.log(prior_weight / (1 - prior_weight)) + places * np.log(mean / (1 - mean))
    stays, chances = wrong_probability(expit(-log_odds)), (places == 0).astype(float)
    wrong_pulls = np.empty(horizon)
    for t in range(horizon):
        moving = chances * (1 - stays)
        chances = chances * stays
        wrong_pulls[t] = chances.sum()
        chances[1:] += mean * moving[:-1]
        chances[:-1] += (1 - mean) * moving[1:]
        chances[chances < 1e-200] = 0  # subnormal floats are slow, and change nothing
    return (mean - 0.5) * wrong_pulls.cumsum()
