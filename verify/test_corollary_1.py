"""Corollary 1: Theorem 1's mapping has Bayesian regret at least T(1 − 1/r)·E[(M₁ − M₂)⁺]."""

import pytest

from constructions import formulas
from constructions.bounds import theorem_1_r

from .problems import SECTION_3, changed, expected_lead
from .ranges import s, u, unit, v

pytestmark = pytest.mark.claim("corollary-1")


def test_floor_at_every_truth(symbolic):
    """Where arm 1 leads by v, each step costs more than (1 − 1/r)·v, whatever the posterior."""
    wrong, r = unit(u), 1 + s
    cost = v * wrong * formulas.theorem_1_weights(wrong, r)[1]
    symbolic.positive("cost above the floor", cost - (1 - 1 / r) * v)
    symbolic.trusts("Tonelli's theorem, to average over the prior.")


def test_bayesian_regret(simulated):
    """With the means drawn from Section 3's prior, regret per step reaches the floor."""
    problem, horizon = changed(SECTION_3, "bandit", means="prior"), simulated.size(2000, 10**5)
    policy = {"sampler": "theorem-1", "alpha": 1, "epsilon": 0.5}
    records = simulated.trace(problem, policy, 20000, [horizon])
    rate = simulated.unbounded("Bayesian regret per step", records.regret[:, 0] / horizon, horizon)
    floor = (1 - 1 / theorem_1_r(1, 0.5)) * expected_lead(problem)
    simulated.record("the floor", floor)
    simulated.linear(rate, floor)
    simulated.headline(rate.label)
