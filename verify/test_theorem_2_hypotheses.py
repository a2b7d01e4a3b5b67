"""Theorem 2 without α < 1, without independence, and without z > z*."""

import math

import pytest
import sympy
from flint import arb

from approxts.simulation.exact import regret_on_lattice
from constructions import formulas
from constructions.bounds import theorem_2_min_z
from constructions.mappings import theorem_2_mapping
from constructions.numerics.balls import ball

from .helpers.divergences import generator
from .helpers.normal_laws import normal_tail
from .helpers.problems import GAP, SECTION_3, changed, prior_of
from .helpers.symbols import (
    ALPHAS_OF_1_OR_MORE,
    NONPOSITIVE_ALPHAS,
    between,
    positive,
    real,
    real_vector,
)

pytestmark = pytest.mark.claim("theorem-2.hypotheses")


@pytest.mark.discharges(1)
def test_alpha_of_1_or_more(symbolic):
    """For α ≥ 1, leaving Ω₁ empty costs infinitely much."""
    u = positive("u")
    for alpha in ALPHAS_OF_1_OR_MORE:
        symbolic.limit("g(0⁺) = ∞", generator(alpha, u), u, 0, sympy.oo)


@pytest.mark.discharges(2, 3)
def test_one_pull_can_break_any_budget(symbolic):
    """With independent Gaussian arms, a low reward takes z to 0, and the error to its supremum."""
    prior = real_vector(2, "mu"), sympy.diag(positive("Sigma_11"), positive("Sigma_22"))
    y = real("y")
    noise_variance = positive("noise_variance")
    mean, covariance = formulas.gaussian_update(*prior, 1, y, noise_variance)
    gap = sympy.Matrix([-1, 1])
    lead = gap.dot(mean) / sympy.sqrt(sympy.factor(gap.dot(covariance * gap)))
    symbolic.limit("arm 2's lead in deviations → −∞ with the reward", lead, y, -sympy.oo, -sympy.oo)

    def check_supremum(alpha, supremum):
        z = positive("z")
        error = formulas.theorem_2_divergence(sympy, alpha, z)
        symbolic.limit("D(z) → its supremum as z → 0", error, z, 0, supremum)

    for alpha in NONPOSITIVE_ALPHAS:
        check_supremum(alpha, sympy.oo)
    alpha = between(0, 1, "alpha")
    check_supremum(alpha, 1 / (alpha * (1 - alpha)))
    symbolic.trusts("The normal distribution function tends to 0 at −∞.")


def test_z_moves_without_independence(numeric):
    """With independent arms, arm 2's rewards move z, in one case until ε = 2 is overspent."""
    confident = changed(SECTION_3, "prior", mean=[0.7, 0.9], covariance=[[0.01, 0], [0, 0.25]])
    spent = {}
    for name, problem in (("Section 3's prior", SECTION_3), ("a prior sure of arm 1", confident)):
        for pulls, state in ((0, prior_of(problem)), (100, prior_of(problem).update(1, 0.5, 100))):
            label = f"z after {pulls} pulls of arm 2, {name}"
            z = math.exp(state.log_region_masses()[1])
            numeric.record(label, z, against="z* is 0.1353 at α = 0, ε = 2")
            spent[name, pulls] = theorem_2_mapping(state).divergence(0)
        numeric.less("D_0 grows over 100 pulls", spent[name, 0], spent[name, 100], prior=name)
    numeric.less("D_0 passes ε = 2", [spent[name, 0], 2], [2, spent[name, 100]])


@pytest.mark.discharges(6)
def test_section_3_can_still_be_held(certified):
    """At α = 0 and ε = 2, z ever falls to e⁻² with probability below 10⁻⁹: a union bound."""
    prior_pulls, terms = "0.16", 20  # the prior is worth 0.2²/0.5² pulls

    def quantile():
        return arb(2).sqrt() * (2 * arb(-2).exp()).erfcinv()

    def escapes_at(n):
        worth = n + ball(prior_pulls)
        centre = (ball(prior_pulls) * ball("0.9") + n * ball("0.5")) / worth
        threshold = ball("0.1") - quantile() * (ball("0.25") + ball("0.04") / worth).sqrt()
        return normal_tail((centre - threshold) * worth / (ball("0.2") * arb(n).sqrt()))

    def escapes():
        # Later, the centre is above 0.5, the threshold below 0.1 − c/2, the spread below 0.2/√n.
        ratio = (-(((ball("0.4") + quantile() / 2) / ball("0.2")) ** 2) / 2).exp()
        return sum(escapes_at(n) for n in range(1, terms)) + ratio**terms / (1 - ratio)

    start = normal_tail(ball("-0.8") / ball("0.5").sqrt())
    certified.increasing("z starts above e⁻²", lambda: (arb(-2).exp(), start))
    certified.increasing("escape is rarer than 10⁻⁹", lambda: (escapes(), ball("1e-9")))
    label = "bound on the chance that Section 3's prior ever overspends ε = 2 at α = 0"
    certified.value(label, escapes, against="claimed below 10⁻⁹")
    certified.headline(label)


def test_a_smaller_z_only_delays_it(numeric):
    """On two models from z = ½, sampling exactly until Π(Ω₂) passes z* gives linear regret."""
    z_star = theorem_2_min_z(0, 0.1)
    curve = regret_on_lattice(0.6, 0.5, lambda delta: 1 if delta > z_star else delta, 10**4)
    # The log odds fall a place with probability 0.4, so they ever fall n with (0.4/0.6)ⁿ.
    places = math.ceil(math.log(z_star / (1 - z_star)) / math.log(0.6 / 0.4))
    floor = GAP * (0.4 / 0.6) ** places
    numeric.at_most("regret per step reaches Δ·P(stuck)", floor, curve[-1] - curve[-2], slack=1e-9)
    last = f"exact regret of step 10⁴ is {curve[-1] - curve[-2]:.4g}"
    numeric.record("Δ·P(stuck) at α = 0, ε = 0.1", floor, against=last)
