"""q_max(δ), the largest q with d_α(δ, q) ≤ ε, is the exact worst case."""

import numpy as np
import pytest
import sympy
from hypothesis import strategies as st

from constructions import formulas, precise
from constructions.balls import rational
from constructions.bounds import max_wrong_probability, theorem_2_min_z
from constructions.divergence import finite_divergence
from constructions.mappings import worst_case_law

from .problems import SECTION_3, changed, prior_of, worst_case
from .ranges import ALPHAS, EVERY_ALPHA, GENERATORS, a, d, s, u, unit, v

pytestmark = pytest.mark.claim("sharp-bound")

BUDGETS = st.floats(-6, 2).map(lambda power: 10**power)


def test_budget_is_an_interval(symbolic):
    """d_α(δ, ·) is strictly convex with its minimum 0 at δ, so it rises from there."""
    wrong, q = unit(u), sympy.Symbol("q", positive=True)
    for order in EVERY_ALPHA:
        spent = d(sympy, order, wrong, q)
        symbolic.equal("zero at δ", spent.subs(q, wrong), 0)
        symbolic.equal("flat at δ", spent.diff(q).subs(q, wrong), 0)
        curvature = wrong**order * q ** (-order - 1) + (1 - wrong) ** order * (1 - q) ** (
            -order - 1
        )
        symbolic.equal(
            "the curvature", spent.diff(q, 2).subs(q, unit(v)), curvature.subs(q, unit(v))
        )
        symbolic.positive("is positive", curvature.subs(q, unit(v)))


def test_threshold_at_zero(symbolic):
    """As δ → 0, keeping q = 1 − 1/r costs B(r) if α > 0, and infinitely much if α ≤ 0."""
    q = unit(s)
    for order in (a, 1):
        symbolic.limit(
            "α > 0", d(sympy, order, u, q), u, 0, formulas.theorem_1_bound(sympy, order, 1 + s)
        )
    for order in (0, -a):
        symbolic.limit("α ≤ 0", d(sympy, order, u, q), u, 0, sympy.oo)


def test_nothing_does_worse(numeric):
    """No law on up to 10 arms errs more often than q_max of its own error, and one attains it."""

    @numeric.search(order=ALPHAS, arms=st.integers(2, 10), rng=GENERATORS)
    def _(order, arms, rng):
        p, q = rng.dirichlet(np.ones(arms), 2)
        budget = finite_divergence(order, p, q)
        most = max_wrong_probability(order, budget, p[1:].sum())
        numeric.at_most("q ≤ q_max", q[1:].sum(), most, 1e-9)
        worst = worst_case_law(np.log(p), np.arange(arms) > 0, order, budget)
        numeric.agree("the worst case plays q_max", worst[1:].sum(), most, 1e-9)
        if worst[0] > 1e-300:
            numeric.agree("and spends ε", finite_divergence(order, p, worst), budget, 1e-9, 1e-6)


def test_floats_agree_with_certified_roots(numeric):
    """Bisection in floats finds the root that ball arithmetic brackets."""

    @numeric.search(order=ALPHAS, budget=BUDGETS, decades=st.floats(0.01, 300))
    def _(order, budget, decades):
        inputs = order, budget, 10**-decades
        certified = float(precise.max_wrong_probability(*map(rational, inputs), 64))
        numeric.agree("q_max", max_wrong_probability(*inputs), certified, 1e-9)

    for order in (0, -1):
        numeric.record(
            f"q_max at α = {order}, ε = 2, δ = 10⁻⁶", max_wrong_probability(order, 2, 1e-6)
        )
    numeric.headline("q_max at α = 0, ε = 2, δ = 10⁻⁶")


def test_it_starts_as_theorem_2(numeric):
    """q_max is 1 just above z*, and not just below."""
    for order in (-1, 0, 0.25):
        least = theorem_2_min_z(order, 2)
        numeric.agree("above z*", max_wrong_probability(order, 2, least * 1.001), 1, 0)
        numeric.less("below z*", max_wrong_probability(order, 2, least * 0.999), 1)


def test_the_sampler_plays_it(simulated):
    """The compiled sampler, which finds no root, errs with probability q_max."""
    problem = changed(SECTION_3, "prior", mean=[2.5, 0.5])
    wrong = np.exp(prior_of(problem).log_region_masses()[1])
    for order in (-1, 0, 0.5, 2):
        pulls = simulated.trace(problem, worst_case(order, 1), 10**5, [1]).pulls[:, 0, 1]
        share = simulated.bounded(f"wrong pulls at α = {order}", pulls, 1, 1)
        simulated.covers(share, max_wrong_probability(order, 1, wrong))
