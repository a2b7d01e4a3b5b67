"""Theorem 1: for α > 0, dividing Π by r on Ω₁ keeps D_α below ε and the regret linear."""

import numpy as np
import pytest
import sympy
from flint import arb

from constructions import formulas
from constructions.balls import ARB, ball
from constructions.bounds import theorem_1_r
from constructions.mappings import theorem_1_mapping

from .integration import DIGITS_30, POSTERIORS, integrate_mapping, precisely, to_mpf, wrong_mass
from .problems import COINS, EXACT, GAP, SECTION_3, changed
from .ranges import ABOVE_1, BETWEEN_0_AND_1, a, alpha, epsilon, g, normal_tail, s, u, unit
from .traces import during, log_spaced, posteriors
from .two_models import HORIZON, checked_regret_curve

pytestmark = pytest.mark.claim("theorem-1")

p, r = unit(u), 1 + s


def test_mapping(symbolic):
    """f(Π) is a law, picks arm 2 with probability above 1 − 1/r, and has the stated divergence."""
    on_1, on_2 = formulas.theorem_1_weights(1 - p, r)
    symbolic.equal("total mass 1", p * on_1 + (1 - p) * on_2, 1)
    symbolic.positive("Q(Ω₂) > 1 − 1/r", (1 - p) * on_2 - (1 - 1 / r))
    for order in (alpha, 1):
        by_regions = p * g(order, on_1) + (1 - p) * g(order, on_2)
        symbolic.equal("D(p)", by_regions, formulas.theorem_1_divergence(sympy, order, 1 - p, r))


def test_divergence_is_below_the_bound(symbolic):
    """D is convex in p, from D(0) = 0 to D(1⁻) = B. So D(p) ≤ pB < B."""
    wrong = sympy.Symbol("wrong", positive=True)
    for order in (a, 1):
        divergence = formulas.theorem_1_divergence(sympy, order, wrong, r)
        curvature = (1 - 1 / r) ** 2 * (1 - p) ** (order - 2) * (1 - p / r) ** (-order - 1)
        symbolic.equal("D″", divergence.diff(wrong, 2).subs(wrong, 1 - p), curvature)
        symbolic.positive("D″ > 0", curvature)
        symbolic.equal("D(0) = 0", divergence.subs(wrong, 1), 0)
        symbolic.limit("D(1⁻) = B", divergence, wrong, 0, formulas.theorem_1_bound(sympy, order, r))
    symbolic.trusts("A convex function lies below its chord.")


def test_largest_r(symbolic):
    """B rises from 0 at r = 1, and reaches ε at r*; or never, if εα(1−α) ≥ 1."""
    for order in (a, 1):
        bound = formulas.theorem_1_bound(sympy, order, u)
        symbolic.equal("B(1) = 0", bound.subs(u, 1), 0)
        symbolic.positive("B′ > 0", bound.diff(u))
    ceiling = 1 / (BETWEEN_0_AND_1 * (1 - BETWEEN_0_AND_1))
    for order, budget in ((ABOVE_1, epsilon), (1, epsilon), (BETWEEN_0_AND_1, ceiling * unit(u))):
        largest = formulas.theorem_1_r(sympy, order, budget)
        symbolic.equal("B(r*) = ε", formulas.theorem_1_bound(sympy, order, largest), budget)
    symbolic.positive(
        "B < 1/(α(1−α))", ceiling - formulas.theorem_1_bound(sympy, BETWEEN_0_AND_1, r)
    )


def test_budget_is_strict(certified):
    """D_α < ε = 0.1 at the exact r* to 70 deviations out, and at the float r* to 3000."""
    for order in (0.25, 0.5, 1, 2, 10):
        for deviations, exact in [(z, True) for z in (-3, 0, 3, 40, 70)] + [(3000, False)]:

            def spent_and_budget():
                wrong, budget = normal_tail(deviations), ball(0.1)
                largest = formulas.theorem_1_r(ARB, ball(order), budget)
                factors = formulas.theorem_1_weights(
                    wrong, largest if exact else ball(theorem_1_r(order, 0.1))
                )
                masses = [(1 - wrong) * factors[0], wrong * factors[1]]
                return formulas.divergence(ARB, ball(order), [1 - wrong, wrong], masses), budget

            certified.increasing("D_α < ε", spent_and_budget, alpha=order, deviations=deviations)
        certified.value(
            f"1 − 1/r* at α = {order}, ε = 0.1",
            lambda: 1 - 1 / formulas.theorem_1_r(ARB, ball(order), ball("0.1")),
        )
    certified.value("log₁₀ Π(Ω₂) at 70 deviations", lambda: normal_tail(70).log() / arb(10).log())


@precisely
def test_closed_form_against_integration(numeric):
    """Integrating the constructed density gives the closed form, for each kind of posterior."""
    for kind, posterior in POSTERIORS.items():
        wrong, mapping = wrong_mass(posterior), theorem_1_mapping(posterior, 1.25)
        for order in (0.5, 1, 2):
            direct = integrate_mapping(
                numeric, mapping, formulas.theorem_1_weights(wrong, arb(1.25)), order
            )
            closed = to_mpf(formulas.theorem_1_divergence(ARB, arb(order), wrong, arb(1.25)))
            numeric.agree("closed form", closed, direct, DIGITS_30, posterior=kind, alpha=order)
            numeric.agree("float value", mapping.divergence(order), direct, 1e-12, posterior=kind)


def test_exact_regret(numeric):
    """At r = 1.25 the exact expected regret is above Δ(1 − 1/r)T at every T."""
    curve = checked_regret_curve(
        numeric,
        lambda wrong: wrong * formulas.theorem_1_weights(wrong, 1.25)[1],
        lambda posterior: theorem_1_mapping(posterior, 1.25),
    )
    numeric.less("regret above the floor", GAP * (1 - 1 / 1.25) * np.arange(1, HORIZON + 1), curve)


def test_linear_regret(simulated):
    """Regret per step settles on Δ(1 − 1/r*), and the budget holds along the way."""
    horizon = simulated.size(10**5, 10**6)
    for problem, order in ((SECTION_3, 0.5), (SECTION_3, 1), (SECTION_3, 2), (COINS, 2)):
        name, largest = f"{problem['bandit']['rewards']}, α = {order}", theorem_1_r(order, 0.1)
        policy = {"sampler": "theorem-1", "alpha": order, "epsilon": 0.1}
        records = simulated.trace(problem, policy, 20, log_spaced(horizon))
        late = during(records, horizon // 10, horizon)
        rate = simulated.per_step(f"regret per step ({name})", late, horizon - horizon // 10, GAP)
        simulated.linear(rate, GAP * (1 - 1 / largest))
        simulated.covers(rate, GAP * (1 - 1 / largest))
        states = posteriors(problem, records)
        spent = max(theorem_1_mapping(state, largest).divergence(order) for state in states)
        simulated.increasing(spent, 0.1 * (1 + 1e-12))  # the margin ε − D is below rounding
    simulated.headline("regret per step (gaussian, α = 1)")


def test_a_tenth_of_the_steps(simulated):
    """T/10 steps of f and then exact sampling still cost a tenth of the floor."""
    horizon, policy = (
        simulated.size(10**5, 10**6),
        {"sampler": "theorem-1", "alpha": 1, "epsilon": 0.1},
    )
    opening = simulated.trace(SECTION_3, policy, 20, [horizon // 10])
    regrets = opening.regret[:, 0]
    for run, state in enumerate(posteriors(SECTION_3, opening)):
        resumed = changed(SECTION_3, "prior", mean=state.mean, covariance=state.covariance)
        regrets[run] += simulated.trace(resumed, EXACT, 1, [horizon - horizon // 10]).regret.item()
    rate = simulated.per_step("regret per step over all T", regrets, horizon, GAP)
    floor = GAP * (1 - 1 / theorem_1_r(1, 0.1)) / 10
    simulated.linear(rate, floor)
    simulated.covers(rate, floor)
