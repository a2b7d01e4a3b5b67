"""Theorem 3 with each hypothesis dropped in turn. Every witness has linear regret."""

import math

import numpy as np
import pytest
import sympy

from constructions.bounds import max_wrong_probability, theorem_1_r

from .problems import EXACT, GAP, ROOT_SCHEDULE, SECTION_3, TWO_MODELS, changed
from .ranges import s, u
from .traces import during
from .two_models import regret_curve

pytestmark = pytest.mark.claim("theorem-3.hypotheses")

START, END = 10**4, 10**5
MOST_FORCED = START**-0.5  # the largest p_t = 1/√t in the window


def late_rate(simulated, label, problem, policy):
    records = simulated.trace(problem, policy, 20, [START, END])
    return simulated.per_step(label, during(records, START, END), END - START, GAP)


def test_positive_alpha(simulated):
    """At α = 1, Theorem 1's mapping keeps its floor under forced exploration."""
    policy = {"sampler": "theorem-1", "alpha": 1, "epsilon": 0.1} | ROOT_SCHEDULE
    rate = late_rate(simulated, "regret per step at α = 1", SECTION_3, policy)
    simulated.linear(rate, GAP * (1 - 1 / theorem_1_r(1, 0.1)))
    simulated.headline(rate.label)


def test_summable_schedule(numeric):
    """With p_t = 0.5/t², no pull is ever forced with probability ∏(1 − p_t) > 0."""
    curve = regret_curve(
        lambda wrong: max_wrong_probability(0, 2, wrong), exploration=lambda t: 0.5 / t**2
    )
    never = math.sin(math.pi / math.sqrt(2)) / (math.pi / math.sqrt(2))  # Euler's sine product
    # The factors past 10⁶ are worth 0.5·10⁻⁶.
    numeric.agree("the product", np.prod(1 - 0.5 / np.arange(1, 10**6) ** 2), never, 1e-6)
    numeric.less("regret per step is above Δ·∏(1 − p_t)", GAP * never, np.diff(curve))
    numeric.record("∏(1 − p_t)", never)
    numeric.record("regret per step at T = 10000", curve[-1] - curve[-2])


def test_constant_schedule(simulated):
    """With p_t = 0.1, even exact sampling pays p·Δ/2 a step."""
    policy = EXACT | {"exploration": {"rate": 0.1, "decay": 0}}
    simulated.linear(late_rate(simulated, "regret per step", SECTION_3, policy), 0.1 * GAP / 2)


def test_prior_that_excludes_the_best_arm(simulated):
    """If the prior has no mass on Ω₁, exact sampling pulls arm 1 only when forced."""
    problem = changed(TWO_MODELS, "prior", atoms=[[0.45, 0.5], [0.4, 0.5]])
    rate = late_rate(simulated, "regret per step", problem, EXACT | ROOT_SCHEDULE)
    simulated.linear(rate, GAP * (1 - MOST_FORCED / 2))


def test_cauchy_prior(symbolic):
    """Under independent Cauchy priors, the first step alone has infinite Bayesian regret."""
    density = 2 / (sympy.pi * (4 + u**2))  # of M₁ − M₂
    lead_up_to_u = sympy.log(1 + u**2 / 4) / sympy.pi
    symbolic.equal("the integral of x·density", lead_up_to_u.diff(u), u * density)
    symbolic.equal("starts at 0", lead_up_to_u.subs(u, 0), 0)
    symbolic.limit("E[(M₁ − M₂)⁺] = ∞", lead_up_to_u.subs(u, s), s, sympy.oo, sympy.oo)
    symbolic.trusts("The difference of two independent standard Cauchy variables has scale 2.")
