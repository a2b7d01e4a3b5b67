"""What a log's audit takes from an experiment file: the prior, the reward law and the names."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from approxts.simulation.experiments.reader import Source, load, read_experiment
from constructions.errors import InputError
from constructions.posteriors import Posterior
from constructions.posteriors.beta import BetaPosterior
from constructions.posteriors.gaussian import GaussianPosterior


class Setting(NamedTuple):
    prior: Posterior
    bernoulli: bool
    names: list[str] | None
    seed: int


def load_setting(source: Source) -> Setting:
    tables = dict(source if isinstance(source, Mapping) else read_experiment(source))
    if isinstance(bandit := tables.get("bandit"), Mapping):
        tables["bandit"] = {"means": "prior", **bandit}
    experiment = load({"horizon": 1, "runs": 1, **tables})
    environment = experiment.environment
    if environment.prior.fresh_each_run:
        raise InputError("prior.seed is needed for a log, which came from one prior")
    bernoulli = environment.bandit.rewards == "bernoulli"
    return Setting(environment.example, bernoulli, environment.bandit.names, experiment.seed)


def treats_arms_alike(prior: Posterior) -> bool:
    """Whether it is surely the same under every reordering of the arms."""
    if isinstance(prior, BetaPosterior):
        return not (np.ptp(prior.a) or np.ptp(prior.b))
    if type(prior) is not GaussianPosterior:
        return prior.arms == 1
    covariance, on_diagonal = prior.covariance, np.eye(prior.arms, dtype=bool)
    usual = np.where(on_diagonal, covariance[0, 0], covariance[0, -1])
    # The covariance comes back from its square root, with that rounding.
    return not np.ptp(prior.mean) and abs(covariance - usual).max() <= 1e-12 * covariance[0, 0]
