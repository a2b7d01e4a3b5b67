"""The bandits that the checks share, and what they read off a trace."""

import functools

import numpy as np
from scipy.stats import norm

from approxts.experiments.reader import load, read_experiment
from approxts.files import bundled
from approxts.simulation.blocks import trace
from constructions.posteriors import after_pulls


def example(name):
    """The bandit and prior of a file in examples/, and its policies by name."""
    tables = read_experiment(bundled("examples", f"{name}.toml"))
    policies = {policy.get("name"): policy for policy in tables["policy"]}
    return {"bandit": tables["bandit"], "prior": tables["prior"]}, policies


def changed(problem, table, **keys):
    return problem | {table: problem[table] | keys}


def prior_of(problem):
    return load({"horizon": 1, "runs": 1, **problem}).environment.example


SECTION_3, SECTION_6_1_POLICIES = example("section-6-1")
SECTION_6_2, SECTION_6_2_POLICIES = example("section-6-2")
TWO_MODELS, _ = example("two-models")
# Σ₁₂ = Σ₂₂, so M₂ is independent of M₁ − M₂.
INDEPENDENT_GAP = changed(SECTION_3, "prior", covariance=[[0.5, 0.25], [0.25, 0.25]])
COINS = {"bandit": TWO_MODELS["bandit"], "prior": {"kind": "beta", "a": [1, 1], "b": [1, 1]}}
GAP = 0.1  # in all of these with two arms

EXACT = {"sampler": "exact"}
ROOT_SCHEDULE = {"exploration": {"rate": 1, "decay": 0.5}}


def worst_case(alpha, epsilon=2):
    return {"sampler": "worst-case", "alpha": alpha, "epsilon": epsilon}


def log_spaced(horizon):
    """Three steps a decade, with every power of ten."""
    return np.geomspace(1, horizon, 3 * round(np.log10(horizon)) + 1).round().astype(int)


def during(records, start, end, values=None):
    """What each run added to its regret, or to `values`, over steps start + 1 to end."""
    values, steps = records.regret if values is None else values, list(records.steps)
    return values[:, steps.index(end)] - (values[:, steps.index(start)] if start else 0)


def regret_rate(simulated, name, records, start, end):
    """Regret per step in a window, bounded across runs."""
    rates = during(records, start, end) / (end - start)
    return simulated.bounded(f"{name}: regret per step, {start + 1} to {end}", rates, GAP, end)


def posteriors(problem, records, column=slice(None), runs=None):
    """The exact posterior at each recorded step of each run, rebuilt from its pulls."""
    prior = prior_of(problem)
    pulls, totals = (table[:runs, column].reshape(-1, prior.arms) for table in records[2:])
    return [after_pulls(prior, *history) for history in zip(pulls, totals, strict=True)]


def wrong_masses(problem, records, column):
    states = posteriors(problem, records, column)
    return np.exp([state.log_region_masses()[1] for state in states])


def expected_lead(problem):
    """E[(M₁ − M₂)⁺] under a two-armed Gaussian prior."""
    prior = prior_of(problem)
    mean, spread = prior.mean[0] - prior.mean[1], np.linalg.norm(prior.root[0] - prior.root[1])
    return spread * norm.pdf(mean / spread) + mean * norm.cdf(mean / spread)


def two_arm_regret(simulated, name, runs):
    """Final regret of one of Figure 3a's policies."""
    records = simulated.trace(SECTION_3, SECTION_6_1_POLICIES[name], runs, [100])
    return simulated.bounded(name, records.regret[:, 0], 100 * GAP, 100)


def fifty_arm_change(simulated, name, baseline):
    """Mean final regret of one of Figure 3b's policies minus another's, on the same instances."""
    first, second = (_fifty_arm_regrets(each, *simulated.settings[:2]) for each in (name, baseline))
    runs = min(len(first), len(second))
    return simulated.unbounded(f"{name} minus {baseline}", first[:runs] - second[:runs], 3000)


def fifty_arm_regret(simulated, name):
    return simulated.unbounded(name, _fifty_arm_regrets(name, *simulated.settings[:2]), 3000)


@functools.cache
def _fifty_arm_regrets(name, seed, thorough):
    # The ensemble's gains are a quarter of its standard deviation across instances, so it needs
    # (4 · 11)² runs to clear an interval of 5.5 standard errors by as many again.
    small_effect = name.startswith("ensemble") and "update" not in name
    runs = (2000 if small_effect else 500) * (4 if thorough else 1)
    sizes = {"horizon": 3000, "runs": runs, "seed": seed}
    experiment = load({**SECTION_6_2, **sizes, "policy": [SECTION_6_2_POLICIES[name]]})
    return trace([experiment], [3000])[0].regret[:, 0]
