"""What the checks read off simulated runs."""

import numpy as np
from scipy.special import ndtr

from constructions.posteriors import after_pulls

from . import oracle
from .problems import GAP, prior_of


def log_spaced(horizon):
    """Three steps a decade, with every power of ten."""
    return np.geomspace(1, horizon, 3 * round(np.log10(horizon)) + 1).round().astype(int)


def during(records, start, end, values=None):
    """What each run added to its regret, or to `values`, over steps start + 1 to end."""
    values = records.regret if values is None else values
    steps = list(records.steps)
    return values[:, steps.index(end)] - (values[:, steps.index(start)] if start else 0)


def regret_rate(simulated, name, records, start, end):
    """Regret per step in a window, bounded across runs."""
    rates = during(records, start, end) / (end - start)
    return simulated.bounded(
        f"{name}: regret per step in steps {start + 1} to {end}", rates, GAP, end
    )


def posteriors(problem, records, column=slice(None), runs=None):
    """The exact posterior at each recorded step of each run, rebuilt from its pulls."""
    prior = prior_of(problem)
    pulls, totals = (
        table[:runs, column].reshape(-1, prior.arms) for table in (records.pulls, records.totals)
    )
    return [after_pulls(prior, *history) for history in zip(pulls, totals, strict=True)]


def wrong_masses(problem, records, column):
    """Each run's exact Π(Ω₂) at one recorded step, on two Gaussian arms."""
    histories = records.pulls[:, column], records.totals[:, column]
    means, covariances = oracle.gaussian_posterior(problem, *histories)
    lead = np.array([-1, 1])
    return ndtr(means @ lead / np.sqrt(lead @ covariances @ lead))
