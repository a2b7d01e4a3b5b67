"""Section 5: the budget that Theorem 2 needs grows with the prior's mass on the best arm."""

import pytest
import sympy

from constructions import formulas

from .ranges import a, u, unit

pytestmark = pytest.mark.claim("error-threshold")


def test_it_rises_with_the_best_arms_mass(symbolic):
    """With w = 1 − z on the best arm, the error rises in w, and is w/(1−α) to first order."""
    for order in (1 - a, 0):
        slope = formulas.theorem_2_divergence(sympy, order, 1 - u).diff(u)
        symbolic.positive("it rises", slope.subs(u, unit(u)))
        symbolic.equal("its first slope", slope.subs(u, 0), sympy.S.One / (1 - order))
