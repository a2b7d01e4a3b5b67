"""Exact expected regret on the two-model bandit, by two recursions that share no state space."""

import numpy as np

from approxts.simulation.exact import regret_by_counts, regret_on_lattice

from .problems import TWO_MODELS, prior_of

HORIZON = 10**4


def regret_curve(wrong_probability, **schedule):
    return regret_on_lattice(0.6, 0.1, wrong_probability, HORIZON, **schedule)


def checked_regret_curve(numeric, wrong_probability, mapping):
    """The lattice's curve, once its start agrees with a recursion over the mapping's own masses."""

    def arm_law(posterior):
        return np.exp(mapping(posterior).log_region_masses())

    curve = regret_curve(wrong_probability)
    direct = regret_by_counts(prior_of(TWO_MODELS), [0.6, 0.5], arm_law, 10)
    numeric.agree("two recursions for the regret", curve[9], direct, 1e-12)
    for horizon in (100, 1000, HORIZON):
        numeric.record(f"expected regret at T = {horizon}", curve[horizon - 1])
    return curve
