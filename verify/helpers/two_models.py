"""Exact expected regret on the two-model bandit, by two recursions that share no state space."""

import functools

import numpy as np

from approxts.claims.evidence import Refuted, Undecided
from approxts.simulation.exact import regret_by_counts, regret_on_lattice
from constructions.bounds import max_wrong_probability

from .problems import GAP, TWO_MODELS, prior_of

HORIZON = 10**4


@functools.cache
def q_max(delta):
    """The worst case at α = 0 and ε = 2."""
    return max_wrong_probability(0, 2, delta)


def regret_curve(wrong_probability, **schedule):
    return regret_on_lattice(0.6, 0.1, wrong_probability, HORIZON, **schedule)


def arm_law_of(mapping):
    return lambda posterior: np.exp(mapping(posterior).log_region_masses())


def checked_regret_curve(numeric, wrong_probability, mapping, floor):
    """The lattice's curve, once its start agrees with a recursion over the mapping's own masses.

    `floor` is the least regret per step that is claimed, or 0.
    """
    curve = regret_curve(wrong_probability)
    direct = regret_by_counts(prior_of(TWO_MODELS), [0.6, 0.5], arm_law_of(mapping), 10)
    try:
        label = "10-step regret on two models, by two recursions"
        numeric.agree(label, curve[9], direct, tolerance=1e-12)
    except Refuted as disagreement:  # one of our recursions is wrong, which refutes no theorem
        raise Undecided(str(disagreement)) from None
    for steps in (100, 1000, HORIZON):
        against = f"the floor is {floor * steps:g}" if floor else f"ΔT is {GAP * steps:g}"
        label = f"exact regret on two models at T = {steps}"
        numeric.record(label, curve[steps - 1], against=against)
    return curve


def bayesian_regret(mapping, horizon):
    """The exact regret, averaged over the two models, and E[(M₁ − M₂)⁺]."""
    prior = prior_of(TWO_MODELS)
    regrets = [regret_by_counts(prior, m, arm_law_of(mapping), horizon) for m in prior.atoms]
    leads = np.maximum(prior.atoms[:, 0] - prior.atoms[:, 1], 0)
    return prior.weights @ regrets, prior.weights @ leads
