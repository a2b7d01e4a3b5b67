"""Theorem 1 without α > 0."""

import pytest
import sympy

from constructions import formulas
from constructions.balls import ARB, ball

from .ranges import a, normal_tail, s, u

pytestmark = pytest.mark.claim("theorem-1.hypotheses")


def test_divergence_is_unbounded(symbolic):
    """For α ≤ 0 and any r > 1, the error grows without limit as Π(Ω₂) → 0."""
    for order in (0, -a):
        divergence = formulas.theorem_1_divergence(sympy, order, u, 1 + s)
        symbolic.limit("D → ∞", divergence, u, 0, sympy.oo)


def test_witness(certified):
    """Even r = 1.01 overspends ε = 10 once Ω₂ is 70 deviations out."""

    def spent(order):
        return formulas.theorem_1_divergence(ARB, ball(order), normal_tail(70), ball("1.01"))

    for order in (0, -0.001, -1):
        certified.increasing("ε < D_α", lambda: (10, spent(order)), alpha=order)
    certified.value("D_0 at r = 1.01", lambda: spent(0))
    certified.headline("D_0 at r = 1.01")
