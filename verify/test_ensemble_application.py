"""Section 5.1, citing Lu and Van Roy (2017): Θ(log T) models keep KL(Q̄_t, Π̄_t) below ε."""

import math

import numpy as np
import pytest

from constructions.approximations import Ensemble
from constructions.terms import binary_divergence, log_or_minus_infinity

from .problems import ROOT_SCHEDULE, SECTION_3, prior_of, regret_rate, two_arm_regret

pytestmark = pytest.mark.claim("ensemble-application")

BUDGET, HORIZON, MISS = 0.5, 50, 0.05


def overspends(models, rng):
    """Whether one run of ensemble sampling ever exceeds the budget."""
    ensemble = Ensemble.draw(prior_of(SECTION_3), models, rng)
    for _ in range(HORIZON):
        shares = np.bincount(ensemble.members.argmax(axis=1), minlength=2) / models
        masses = *ensemble.posterior.log_region_masses(), *map(log_or_minus_infinity, shares)
        if binary_divergence(0, *masses) >= BUDGET:
            return True
        arm = int(ensemble.sample(1, rng).argmax())
        ensemble = ensemble.update(arm, rng.normal(SECTION_3["bandit"]["means"][arm], 0.2), rng)
    return False


def test_budget_is_met(simulated):
    """With log(2T/0.05)/ε models, runs seldom overspend ε = 0.5. With 2 models, many do."""
    many, runs = math.ceil(math.log(2 * HORIZON / MISS) / BUDGET), simulated.size(300, 3000)
    shares = [
        simulated.bounded(
            f"runs that overspend with {models} models",
            [overspends(models, simulated.rng) for _ in range(runs)],
            1,
            HORIZON,
        )
        for models in (many, 2)
    ]
    simulated.increasing(*shares)
    simulated.increasing(shares[0].low, MISS)
    simulated.headline(shares[0].label)


def test_members_are_posterior_draws(simulated):
    """Fed by exact sampling, the compiled ensemble has exactly the regret of exact sampling."""
    fed, exact = (
        two_arm_regret(simulated, name, 10**5) for name in ("ensemble, approximate sample", "exact")
    )
    simulated.covers(simulated.difference("the difference", fed, exact), 0)


def test_with_forced_exploration(simulated):
    """With ⌈log T⌉ models and p_t = 1/√t, regret per step falls toward 0."""
    policy = {"sampler": "ensemble", "models": 10} | ROOT_SCHEDULE
    records = simulated.trace(SECTION_3, policy, 2000, [10, 100, 1000, 10**4])
    spans = (1000, 10**4), (10, 100), (0, 10)
    simulated.increasing(*(regret_rate(simulated, "forced", records, *span) for span in spans))
