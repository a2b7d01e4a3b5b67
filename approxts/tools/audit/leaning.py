"""Where each arm stands by its posterior mean. The last axis of each table is the arms."""

import numpy as np
from scipy.stats import rankdata

from constructions.numerics.inputs import Array


def leaders(means: Array) -> Array:
    """1 for the arms with the highest mean, and 0 for the rest."""
    return (means == means.max(axis=-1, keepdims=True)).astype(float)


def above(means: Array, weights: Array, ties: bool) -> Array:
    """For each arm, the weight on the arms with a higher mean, and perhaps with an equal one."""
    ordered = np.take_along_axis(weights, np.argsort(-means), axis=-1)
    totals = np.insert(ordered.cumsum(axis=-1), 0, 0, axis=-1)
    count = rankdata(-means, "max", axis=-1) if ties else rankdata(-means, "min", axis=-1) - 1
    return np.take_along_axis(totals, count.astype(int), axis=-1)


def standing(means: Array, law: Array) -> Array:
    """For each arm, the chance that an arm drawn from `law` has a lower mean. Ties count half."""
    return 1 - (above(means, law, ties=True) + above(means, law, ties=False)) / 2


def ranks(means: Array) -> Array:
    """The same for a uniform arm."""
    return standing(means, np.full(means.shape, 1 / means.shape[-1]))
