"""Section 2.3: TV² ≤ KL/2 either way round, and there is no converse."""

import pytest
import sympy

from constructions import formulas
from constructions.divergences import finite_divergence

from .helpers.divergences import two_point_divergence
from .helpers.strategies import law, pairs_of_counts
from .helpers.symbols import above, between, positive

pytestmark = pytest.mark.claim("pinsker")


@pytest.mark.discharges(2)
def test_two_outcomes(symbolic):
    """KL − 2·TV² vanishes at q = p, and its slope in q has the sign of q − p."""
    p = positive("p")
    q = positive("q")
    excess = two_point_divergence(sympy, 1, p, q) - 2 * (p - q) ** 2
    weight = (1 - 2 * q) ** 2 / (q * (1 - q))
    symbolic.equal("KL − 2·TV² is 0 at q = p", excess.subs(q, p), 0)
    symbolic.equal("its slope is (q − p)(1 − 2q)²/(q(1 − q))", excess.diff(q), (q - p) * weight)
    symbolic.nonnegative("that has the sign of q − p", weight.subs(q, between(0, 1, "q")))
    symbolic.trusts("A function that falls up to a point and rises after it is least there.")


@pytest.mark.discharges(4)
def test_no_converse(symbolic):
    """Theorem 1's mapping moves less than 1 − 1/r of the mass, yet its D_0 is unbounded."""
    delta = between(0, 1, "delta")
    r = above(1, "r")
    moved = delta * (formulas.theorem_1_weights(delta, r)[1] - 1)
    symbolic.positive("TV < 1 − 1/r", 1 - 1 / r - moved)
    delta = positive("delta")
    divergence = formulas.theorem_1_divergence(sympy, 0, delta, r)
    symbolic.limit("KL(Q,Π) → ∞", divergence, delta, 0, sympy.oo)


def test_finite_laws(numeric):
    """No counterexample on up to 8 outcomes."""

    label = "TV² ≤ KL/2 either way round, on searched laws with up to 8 outcomes"

    @numeric.search(weights=pairs_of_counts(8))
    def _(weights):
        p, q = map(law, weights)
        smaller = min(finite_divergence(alpha, p, q) for alpha in (0, 1))
        numeric.at_most(label, (abs(p - q).sum() / 2) ** 2, smaller / 2, slack=1e-15)

    numeric.headline(label)
