"""Theorem 2: for α < 1, conditioning Π on Ω₂ never pulls arm 1, and its error never changes."""

import math

import numpy as np
import pytest
import sympy
from flint import arb

from constructions import formulas
from constructions.balls import ARB, ball
from constructions.bounds import theorem_2_min_z
from constructions.mappings import theorem_2_mapping

from .integration import DIGITS_30, POSTERIORS, integrate_mapping, precisely, to_mpf, wrong_mass
from .problems import GAP, INDEPENDENT_GAP, prior_of
from .ranges import BETWEEN_0_AND_1, a, epsilon, g, normal_tail, s, u, unit, v
from .traces import during, log_spaced, posteriors
from .two_models import HORIZON, checked_regret_curve

pytestmark = pytest.mark.claim("theorem-2")


def test_divergence(symbolic):
    """The error is (1 − z^α)/(α(1−α)). It falls as z rises, and is ε at z*."""
    for order in (1 - a, 0):
        symbolic.limit("g(0⁺) = 1/(1−α)", g(order, u), u, 0, sympy.S.One / (1 - order))
        divergence = formulas.theorem_2_divergence(sympy, order, u)
        symbolic.equal("D(z)", (1 - u) / (1 - order) + u * g(order, 1 / u), divergence)
        symbolic.equal("D(1) = 0", divergence.subs(u, 1), 0)
        symbolic.positive("D′ < 0", -divergence.diff(u))
    ceiling = 1 / (BETWEEN_0_AND_1 * (1 - BETWEEN_0_AND_1))
    for order, budget in ((-a, epsilon), (0, epsilon), (BETWEEN_0_AND_1, ceiling * unit(u))):
        least = formulas.theorem_2_z(sympy, order, budget)
        symbolic.equal("D(z*) = ε", formulas.theorem_2_divergence(sympy, order, least), budget)
    symbolic.positive(
        "D < 1/(α(1−α))", ceiling - formulas.theorem_2_divergence(sympy, BETWEEN_0_AND_1, u)
    )


def test_z_is_invariant(symbolic):
    """A likelihood of M₂ alone leaves the law of M₁ − M₂ as it was."""
    z, weight, likelihood = unit(u), unit(v), sympy.symbols("l0 l1", positive=True)
    joint = (
        sympy.Matrix([z, 1 - z]) * sympy.Matrix([[weight, 1 - weight]]) * sympy.diag(*likelihood)
    )
    symbolic.equal("z after any reward", sum(joint[0, :]) / sum(joint), z)
    first, second, cross, reward = sympy.symbols("m1 m2 c y", real=True)
    mean, covariance = sympy.Matrix([first, second]), sympy.Matrix([[u, cross], [cross, v]])
    new_mean, new_covariance = formulas.gaussian_update(mean, covariance, 1, reward, s)
    gap = sympy.Matrix([1, -1])
    moved, narrowed = gap.dot(new_mean - mean), gap.dot((covariance - new_covariance) * gap)
    symbolic.equal(
        "the gap's mean moves with Σ₁₂ − Σ₂₂", moved, (cross - v) * (reward - second) / (v + s)
    )
    symbolic.equal("so does its variance", narrowed, (cross - v) ** 2 / (v + s))
    symbolic.trusts("Fubini's theorem, to pass from two values of M₂ to any law.")


def test_budget_is_strict(certified):
    """For ε = 0.1, D_α < ε just above z* and not just below. A tiny z has its ε too."""
    for order in (-5, -1, 0, 0.5, 0.9):
        least = theorem_2_min_z(order, 0.1)

        def either_side():
            above, below = (
                formulas.theorem_2_divergence(
                    ARB, ball(order), ball(math.nextafter(least, end)) * factor
                )
                for end, factor in ((1, 1), (0, 1 - 2.0**-52))
            )
            return above, ball(0.1), below

        certified.increasing("D(z* + ulp) < ε < D(z* − 3 ulp)", either_side, alpha=order)
        certified.value(
            f"z* at α = {order}, ε = 0.1",
            lambda: formulas.theorem_2_z(ARB, ball(order), ball("0.1")),
        )
    for order, budget in ((-1, 10**1067), (0, 2456), (0.5, 4)):

        def spent_and_budget():
            return formulas.theorem_2_divergence(ARB, ball(order), normal_tail(70)), budget

        certified.increasing("D_α < ε at z below 10⁻¹⁰⁰⁰", spent_and_budget, alpha=order)


@precisely
def test_closed_form_against_integration(numeric):
    """Integrating the conditioned density gives the closed form, for each kind of posterior."""
    for kind, posterior in POSTERIORS.items():
        z, mapping = wrong_mass(posterior), theorem_2_mapping(posterior)
        for order in (-1, 0, 0.5):
            direct = integrate_mapping(numeric, mapping, (arb(0), 1 / z), order)
            closed = to_mpf(formulas.theorem_2_divergence(ARB, arb(order), z))
            numeric.agree("closed form", closed, direct, DIGITS_30, posterior=kind, alpha=order)
            numeric.agree("float value", mapping.divergence(order), direct, 1e-12, posterior=kind)


def test_exact_regret(numeric):
    """The exact expected regret is ΔT."""
    curve = checked_regret_curve(numeric, lambda wrong: 1.0, theorem_2_mapping)
    numeric.agree("regret = ΔT", curve, GAP * np.arange(1, HORIZON + 1), 1e-12)


def test_linear_regret(simulated):
    """Regret per step is Δ, and the error stays at its first value, below ε = 0.1."""
    horizon = simulated.size(10**5, 10**6)
    records = simulated.trace(INDEPENDENT_GAP, {"sampler": "theorem-2"}, 20, log_spaced(horizon))
    rate = simulated.per_step("regret per step", during(records, 0, horizon), horizon, GAP)
    simulated.linear(rate, GAP)
    simulated.headline("regret per step")
    for order in (-1, 0, 0.25):
        first = theorem_2_mapping(prior_of(INDEPENDENT_GAP)).divergence(order)
        spent = [
            theorem_2_mapping(state).divergence(order)
            for state in posteriors(INDEPENDENT_GAP, records)
        ]
        simulated.increasing(first - 1e-12, min(spent))
        simulated.increasing(max(spent), first + 1e-12, 0.1)
