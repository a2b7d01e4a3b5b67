"""Corollary 2: Theorem 2's mapping has Bayesian regret T·E[(M₁ − M₂)⁺]."""

import numpy as np
import pytest
import sympy

from approxts.simulation.exact import regret_by_counts
from constructions.mappings import theorem_2_mapping

from .problems import INDEPENDENT_GAP, TWO_MODELS, changed, expected_lead, prior_of
from .ranges import u

pytestmark = pytest.mark.claim("corollary-2")


def test_cost_at_every_truth(symbolic):
    """Pulling arm 2 costs arm 1's lead where it has one, and nothing elsewhere."""
    second = sympy.Symbol("m2", real=True)
    for lead, cost in ((u, u), (0, 0), (-u, 0)):
        symbolic.equal("max(m₁, m₂) − m₂", sympy.Max(second + lead, second) - second, cost)


def test_exact_bayesian_regret(numeric):
    """Averaging the exact regret over a two-model prior gives T·E[(M₁ − M₂)⁺]."""
    prior, horizon = prior_of(TWO_MODELS), 20

    def arm_law(posterior):
        return np.exp(theorem_2_mapping(posterior).log_region_masses())

    regrets = [regret_by_counts(prior, truth, arm_law, horizon) for truth in prior.atoms]
    leads = np.maximum(prior.atoms[:, 0] - prior.atoms[:, 1], 0)
    numeric.agree(
        "Bayesian regret", prior.weights @ regrets, horizon * prior.weights @ leads, 1e-12
    )


def test_bayesian_regret(simulated):
    """With the means drawn from a Gaussian prior, regret per step is E[(M₁ − M₂)⁺]."""
    problem = changed(INDEPENDENT_GAP, "bandit", means="prior")
    records = simulated.trace(problem, {"sampler": "theorem-2"}, 50000, [100])
    rate = simulated.unbounded("Bayesian regret per step", records.regret[:, 0] / 100, 100)
    simulated.record("E[(M₁ − M₂)⁺]", expected_lead(problem))
    simulated.linear(rate, expected_lead(problem))
    simulated.covers(rate, expected_lead(problem))
    simulated.headline(rate.label)
