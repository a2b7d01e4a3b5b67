"""Compiled posteriors.

A posterior is packed into one matrix, its state. Each model is a module with the same functions:

    pack(posterior)                       the state, in Python
    update(state, arm, reward, weight)    Bayes' rule, in place
    draw_arm(state, stream)               exact Thompson sampling
    log_beats(state, arm, other)          log Π(M_arm > M_other), except for finite priors
"""

from types import ModuleType

from approxts.simulation.models import beta, correlated, finite, independent
from constructions.posteriors import Posterior
from constructions.posteriors.beta import BetaPosterior
from constructions.posteriors.gaussian import Gaussian


def model_of(prior: Posterior) -> ModuleType:
    if isinstance(prior, Gaussian):
        return independent if prior.independent else correlated
    return beta if isinstance(prior, BetaPosterior) else finite
