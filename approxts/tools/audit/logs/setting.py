"""What a log's audit takes from an experiment file: the prior, the reward law and the names."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from approxts.simulation.experiments.reader import Source, load, read_experiment
from constructions.errors import InputError
from constructions.numerics.inputs import Array
from constructions.posteriors import Posterior
from constructions.posteriors.beta import BetaPosterior
from constructions.posteriors.gaussian import GaussianPosterior

# A covariance comes back from its square root with rounding, up to this share of a variance.
ROUNDING = 1e-12


class Setting(NamedTuple):
    """The parts of an experiment that a log's audit uses."""

    prior: Posterior
    bernoulli: bool
    names: list[str] | None
    seed: int


def load_setting(source: Source) -> Setting:
    """Read an experiment that may leave out what only a simulation needs."""
    tables = dict(source if isinstance(source, Mapping) else read_experiment(source))
    bandit = tables.get("bandit")
    if isinstance(bandit, Mapping):
        tables["bandit"] = {"means": "prior", **bandit}
    experiment = load({"horizon": 1, "runs": 1, **tables})
    environment = experiment.environment
    if environment.prior.fresh_each_run:
        raise InputError("prior.seed is needed for a log, which came from one prior")
    return Setting(
        prior=environment.example,
        bernoulli=environment.bandit.rewards == "bernoulli",
        names=environment.bandit.names,
        seed=experiment.seed,
    )


def treats_arms_alike(prior: Posterior) -> bool:
    """Whether the prior is surely the same under every reordering of the arms."""
    if isinstance(prior, BetaPosterior):
        return _all_equal(prior.a) and _all_equal(prior.b)
    if type(prior) is not GaussianPosterior:
        return prior.arms == 1
    covariance = prior.covariance
    variance = covariance[0, 0]
    on_diagonal = np.eye(prior.arms, dtype=bool)
    if_alike = np.where(on_diagonal, variance, covariance[0, -1])
    return _all_equal(prior.mean) and abs(covariance - if_alike).max() <= ROUNDING * variance


def _all_equal(values: Array) -> bool:
    return bool(np.ptp(values) == 0)
