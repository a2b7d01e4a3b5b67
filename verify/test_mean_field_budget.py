"""Mean-field's error D_0 = ½(Σ log Λ_ii − log det Λ) never grows with a pull."""

import numpy as np
import pytest
import sympy

from constructions import formulas
from constructions.approximations import mean_field
from constructions.divergence import gaussian_divergence

from .problems import SECTION_6_2, prior_of
from .ranges import s, symmetric_matrix, u

pytestmark = pytest.mark.claim("mean-field-budget")


def test_a_pull_cannot_raise_it(symbolic):
    """A pull adds s to Λ₁₁ and to its Schur complement, which is the smaller of the two."""
    precision = symmetric_matrix(2, positive_definite=True)
    approximation = sympy.diag(*(1 / entry for entry in precision.diagonal()))
    error = formulas.gaussian_divergence(
        sympy, 0, sympy.zeros(2, 1), precision.inv(), approximation
    )
    stated = sum(map(sympy.log, precision.diagonal())) - sympy.log(precision.det())
    symbolic.equal("the error", error, stated / 2)
    precision = symmetric_matrix(3)
    minor, pulled = precision[1:, 1:].det(), precision + sympy.diag(s, 0, 0)
    symbolic.equal("the determinant", pulled.det(), minor * (precision.det() / minor + s))
    explained = sympy.Symbol("b", nonnegative=True)  # Λ₁₁ minus its Schur complement u
    symbolic.nonnegative(
        "the error falls", -(sympy.log(u + explained + s) - sympy.log(u + s)).diff(s)
    )
    symbolic.trusts("A positive definite matrix's Schur complement is at most its diagonal entry.")


def test_fifty_arms(numeric):
    """On Section 6.2's prior the error never rises."""
    state, errors = prior_of(SECTION_6_2), []
    for arm in numeric.rng.integers(50, size=numeric.size(100, 3000)):
        errors.append(gaussian_divergence(0, state, mean_field(state)))
        state = state.update(arm, 0.0)
    numeric.at_most("each change", np.diff(errors), 0, 1e-9)
    numeric.record("error at one 50-arm prior", errors[0])
    numeric.headline("error at one 50-arm prior")
