"""Theorem 3: for α ≤ 0, forced exploration with p_t → 0 and Σ p_t = ∞ gives regret o(T)."""

import functools
import math

import numpy as np
import pytest
import sympy
from flint import arb

from constructions import formulas, precise
from constructions.balls import ARB, ball, rational
from constructions.bounds import max_wrong_probability, worst_log_masses
from constructions.divergence import finite_divergence
from constructions.mappings import worst_case_law, worst_case_mapping
from constructions.terms import log_complement

from .integration import (
    BITS,
    DIGITS_30,
    POSTERIORS,
    integrate_mapping,
    precisely,
    to_mpf,
    wrong_mass,
)
from .problems import GAP, ROOT_SCHEDULE, SECTION_3, TWO_MODELS, changed, worst_case
from .ranges import a, d, epsilon, normal_tail, s, u, unit, v
from .traces import during, log_spaced, posteriors, regret_rate
from .two_models import HORIZON, checked_regret_curve, regret_curve

pytestmark = pytest.mark.claim("theorem-3")

FIVE_ARMS = changed(SECTION_3, "bandit", means=[0.6, 0.5, 0.4, 0.3, 0.2])
FIVE_GAUSSIANS = changed(FIVE_ARMS, "prior", mean=[0.1] + 4 * [0.9], covariance=np.eye(5) / 4)
# The truth, its twin with a poor first arm, and a decoy for each other arm.
ATOMS = [
    [0.6, 0.5, 0.4, 0.3, 0.2],
    [0.4, 0.5, 0.4, 0.3, 0.2],
    [0.4, 0.5, 0.6, 0.3, 0.2],
    [0.4, 0.5, 0.4, 0.6, 0.2],
    [0.4, 0.5, 0.4, 0.3, 0.6],
]
FIVE_FINITE = FIVE_ARMS | {
    "prior": {"kind": "finite", "atoms": ATOMS, "weights": [0.04, 0.36, 0.2, 0.2, 0.2]}
}


def test_envelopes(symbolic):
    """d_α(δ, q) exceeds an increasing function of q that equals ε at the envelope, which → 0."""
    wrong, q = unit(u), unit(v)
    lower_bounds = {
        0: lambda q: -q * sympy.log(wrong) - sympy.log(2),
        -a: lambda q: (wrong**-a * q ** (1 + a) - 1) / (a * (1 + a)),
    }
    # Both terms dropped at α = 0 are divergences, the second by Theorem 2's formula.
    dropped = d(sympy, 0, sympy.S.Half, q) - (1 - q) * sympy.log(1 - wrong)
    symbolic.equal("what α = 0 drops", d(sympy, 0, wrong, q) - lower_bounds[0](q), dropped)
    symbolic.positive("−log(1 − δ) > 0", -sympy.log(1 - wrong))
    symbolic.positive("what α < 0 drops", d(sympy, -a, wrong, q) - lower_bounds[-a](q))
    for order, lower in lower_bounds.items():
        envelope = formulas.theorem_3_envelope(sympy, order, epsilon, wrong)
        symbolic.equal("the bound is ε at the envelope", lower(envelope), epsilon)
        vanishing = formulas.theorem_3_envelope(sympy, order, epsilon, sympy.exp(-s))
        symbolic.limit("the envelope → 0 with δ", vanishing, s, sympy.oo, 0)
    symbolic.trusts("Bounded convergence.", "The Cesàro mean of a null sequence is null.")


def test_worst_case_is_inside_the_envelope(certified):
    """The budget of 2 holds just below q_max and fails just above. q_max is under the envelope."""
    for order in (0, -0.5, -1, -5):
        for deviations in (5, 40, 70, 3000):
            log_wrong = float(normal_tail(deviations).log())
            log_q, _ = worst_log_masses(order, 2, log_wrong, log_complement(log_wrong))

            # log δ is as large as 5·10⁶, so a float holds q to about 10⁻⁹.
            below, above = arb(log_q - 1e-7), arb(log_q + 1e-7)

            def spent(log_q):
                return d(ARB, ball(order), normal_tail(deviations), log_q.exp())

            def probabilities():
                wrong = normal_tail(deviations)
                return (
                    wrong,
                    below.exp(),
                    formulas.theorem_3_envelope(ARB, ball(order), arb(2), wrong),
                )

            at = {"alpha": order, "deviations": deviations}
            certified.increasing(
                "d_α < ε up to q_max", lambda: (spent(below), 2, spent(above)), **at
            )
            certified.increasing("δ < q < envelope", probabilities, **at)


@precisely
def test_worst_case_against_integration(numeric):
    """The density that attains q_max has error exactly ε = 1/8, by direct integration."""
    for kind, posterior in POSTERIORS.items():
        wrong = wrong_mass(posterior)
        for order in (0, -1):
            q = precise.max_wrong_probability(
                *map(rational, (order, 0.125, str(to_mpf(wrong)))), BITS
            )
            mapping = worst_case_mapping(posterior, order, 0.125)
            direct = integrate_mapping(numeric, mapping, ((1 - q) / (1 - wrong), q / wrong), order)
            numeric.agree("the error is ε", direct, 0.125, DIGITS_30, posterior=kind, alpha=order)


@functools.cache
def q_max(wrong):
    return max_wrong_probability(0, 2, wrong)


@functools.cache
def forced_curve():
    return regret_curve(q_max, exploration=lambda t: t**-0.5)


def test_exact_regret(numeric):
    """With two models, exact regret per step stays at Δ unforced, and falls with p_t = 1/√t."""
    stuck = checked_regret_curve(numeric, q_max, lambda state: worst_case_mapping(state, 0, 2))
    numeric.agree("unforced regret = ΔT", stuck[-1], GAP * HORIZON, 1e-12)
    rates = np.diff(forced_curve()[[99, 999, 9999]]) / [900, 9000]
    numeric.less("forced regret per step falls", [rates[1], rates[0]], [rates[0], GAP])
    numeric.record("forced regret at T = 10000", forced_curve()[-1])


def test_simulator_against_exact_regret(simulated):
    """The compiled worst case with forced exploration has the regret that the recursion gives."""
    records = simulated.trace(TWO_MODELS, worst_case(0) | ROOT_SCHEDULE, 2000, [2000])
    regret = simulated.bounded("regret at T = 2000", records.regret[:, 0], GAP * 2000, 2000)
    simulated.covers(regret, forced_curve()[1999])


def check_repair(simulated, name, problem, order):
    """A wrong pull costs between the smallest gap and the largest, so their share bounds regret."""
    horizon, gaps = simulated.size(10**5, 10**6), 0.6 - np.array(problem["bandit"]["means"][1:])
    forced = simulated.trace(problem, worst_case(order) | ROOT_SCHEDULE, 150, log_spaced(horizon))
    control = simulated.trace(problem, worst_case(order), 60, [horizon // 10, horizon])

    def share(label, records, start, end):
        wrong_pulls = during(records, start, end, records.pulls[..., 1:].sum(axis=-1))
        label = f"{name}, α = {order}, {label}: wrong pulls per step, {start + 1} to {end}"
        return simulated.bounded(label, wrong_pulls / (end - start), 1, end)

    spans = (0, 100), (100, 10**4), (horizon // 10, horizon)
    windows = [share("forced", forced, *span) for span in spans]
    stuck = share("control", control, *spans[-1])
    simulated.covers(stuck, 1)
    simulated.sublinear(windows, stuck)
    simulated.increasing(windows[-1].high * gaps.max(), stuck.low * gaps.min())
    for state in posteriors(problem, forced, runs=3):
        log_law = state.arm_log_probabilities()
        if log_law.min() > math.log(1e-300):  # smaller masses are certified above
            law = worst_case_law(log_law, np.arange(state.arms) > 0, order, 2)
            simulated.increasing(finite_divergence(order, np.exp(log_law), law), 2 + 1e-9)
    return forced


def test_two_arms(simulated):
    """Forced, regret per step falls from window to window. Unforced, it stays at Δ."""
    for order in (-1, 0):
        forced = check_repair(simulated, "2 arms", SECTION_3, order)
        rate = regret_rate(simulated, f"α = {order}", forced, 10**4, 10**5)
    simulated.headline(rate.label)


def test_five_arms(simulated):
    """The same with 5 arms: a finite prior, outside both assumptions; if thorough, Assumption 2."""
    name, problem = simulated.size(("5 arms, finite", FIVE_FINITE), ("5 Gaussians", FIVE_GAUSSIANS))
    for order in (0, -1):
        check_repair(simulated, name, problem, order)
