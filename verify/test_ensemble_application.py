"""Section 5.1, citing Lu and Van Roy (2017): Θ(log T) models keep KL(Q̄_t, Π̄_t) below ε."""

import math

import numpy as np
import pytest

from constructions.approximations import Ensemble
from constructions.terms import binary_divergence, log_or_minus_infinity

from .problems import ROOT_SCHEDULE, SECTION_3, prior_of
from .section_6 import two_arm_regret
from .traces import regret_rate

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
    """With log(2T/0.05)/ε models, under 5% of runs overspend ε = 0.5. With 2 models, more do."""
    many = math.ceil(math.log(2 * HORIZON / MISS) / BUDGET)
    large, small = (
        simulated.bounded(
            f"runs that overspend with {models} models",
            [overspends(models, simulated.rng) for _ in range(runs)],
            1,
            HORIZON,
        )
        for models, runs in ((many, simulated.size(1000, 10**4)), (2, 300))
    )
    simulated.increasing(large, MISS, small)
    simulated.headline(large.label)


def test_members_are_posterior_draws(simulated):
    """Fed by exact sampling, the compiled ensemble has exactly the regret of exact sampling."""
    fed, exact = (
        two_arm_regret(simulated, name, 10**5) for name in ("ensemble, approximate sample", "exact")
    )
    simulated.covers(simulated.difference("the difference", fed, exact), 0)


def test_with_forced_exploration(simulated):
    """With ⌈log T⌉ models and p_t = 1/√t, regret per step falls, to below its unforced value."""
    policy, steps = {"sampler": "ensemble", "models": 10}, [10, 100, 1000, 10**4]
    forced, plain = (
        simulated.trace(SECTION_3, policy | each, 2000, steps) for each in (ROOT_SCHEDULE, {})
    )
    windows = [
        regret_rate(simulated, "forced", forced, *span) for span in ((0, 10), steps[:2], steps[2:])
    ]
    simulated.sublinear(windows, regret_rate(simulated, "unforced", plain, *steps[2:]))
