"""Where each arm stands by its posterior mean. The last axis of each table is the arms."""

import numpy as np
from scipy.stats import rankdata

from constructions.numerics.inputs import Array


def leaders(means: Array) -> Array:
    """1 for the arms with the highest mean, and 0 for the rest."""
    return (means == means.max(axis=-1, keepdims=True)).astype(float)


def above(means: Array, weights: Array, ties: bool) -> Array:
    """For each arm, the weight on the arms with a higher mean, and with an equal one if `ties`."""
    best_first = np.take_along_axis(weights, np.argsort(-means), axis=-1)
    # Entry n is the weight on the n best arms.
    totals = np.insert(best_first.cumsum(axis=-1), 0, values=0, axis=-1)
    if ties:
        arms_above = rankdata(-means, method="max", axis=-1)
    else:
        arms_above = rankdata(-means, method="min", axis=-1) - 1
    return np.take_along_axis(totals, arms_above.astype(int), axis=-1)


def standing(means: Array, law: Array) -> Array:
    """For each arm, the chance that an arm drawn from `law` has a lower mean. Ties count half."""
    return 1 - (above(means, law, ties=True) + above(means, law, ties=False)) / 2


def ranks(means: Array) -> Array:
    """For each arm, the chance that a uniform arm has a lower mean. Ties count half."""
    uniform = np.full(means.shape, 1 / means.shape[-1])
    return standing(means, uniform)
