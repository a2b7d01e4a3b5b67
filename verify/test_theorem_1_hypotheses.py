"""Theorem 1 without α > 0."""

import pytest
import sympy

from constructions import formulas
from constructions.numerics.balls import ARB, ball

from .helpers.divergences import generator
from .helpers.normal_laws import normal_tail
from .helpers.symbols import NONPOSITIVE_ALPHAS, above, between, positive

pytestmark = pytest.mark.claim("theorem-1.hypotheses")


@pytest.mark.discharges(1)
def test_divergence_is_unbounded(symbolic):
    """For α ≤ 0 and any r > 1, the error grows without limit as Π(Ω₂) → 0."""
    r = above(1, "r")
    for alpha in NONPOSITIVE_ALPHAS:
        delta = between(0, 1, "delta")
        on_1, on_2 = formulas.theorem_1_weights(delta, r)
        symbolic.equal(
            "the two regions' terms sum to D(p)",
            (1 - delta) * generator(alpha, on_1) + delta * generator(alpha, on_2),
            formulas.theorem_1_divergence(sympy, alpha, delta, r),
        )
        delta = positive("delta")
        divergence = formulas.theorem_1_divergence(sympy, alpha, delta, r)
        symbolic.limit("D → ∞ as Π(Ω₂) → 0", divergence, delta, 0, sympy.oo)


@pytest.mark.discharges(2)
def test_witness(certified):
    """Even r = 1.01 overspends ε = 10 once Ω₂ is 70 deviations out."""

    def spent(alpha):
        return formulas.theorem_1_divergence(ARB, ball(alpha), normal_tail(70), ball("1.01"))

    for alpha in (0, -0.001, -1):
        certified.increasing("ε < D_α", lambda: (10, spent(alpha)), alpha=alpha)
    label = "D_0 of the mapping at r = 1.01, with Ω₂ 70 deviations out"
    certified.value(label, lambda: spent(0), against="predicted above the budget of 10")
    certified.headline(label)


def test_in_coq(formal):
    """For α ≤ 0, the mapping breaks every budget once Π(Ω₂) is small enough."""
    formal.proves_all("for any posterior", theorem_1_needs_positive_alpha="3f39df74")
