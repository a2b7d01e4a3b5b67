"""Equation 4, cited from Ordentlich and Weinberger (2004): KL(Q, P) ≥ φ(P)·TV²."""

import itertools

import mpmath
import numpy as np
import pytest
import sympy

from constructions.divergences import finite_divergence

from .helpers.divergences import two_point_divergence
from .helpers.strategies import law, pairs_of_counts
from .helpers.symbols import between, positive

pytestmark = pytest.mark.claim("ordentlich-weinberger")


def phi(ops, balance):
    return 2 if balance == 0.5 else ops.log((1 - balance) / balance) / (1 - 2 * balance)


def test_the_constant(symbolic):
    """φ is 2 for a balanced P, unbounded as P concentrates, and attained by swapping masses."""
    excess = positive("excess")  # of 1/b over 2, so that b rises to ½ as it falls to 0
    symbolic.limit("φ(½) = 2", phi(sympy, 1 / (2 + excess)), excess, 0, 2)
    b = positive("b")
    symbolic.limit("φ(0⁺) = ∞", phi(sympy, b), b, 0, sympy.oo)
    b = between(0, 1, "b")
    symbolic.equal(
        "equality at Q = 1 − P",
        two_point_divergence(sympy, 0, b, 1 - b),
        phi(sympy, b) * (1 - 2 * b) ** 2,
    )


def test_finite_laws(numeric):
    """No counterexample on up to 6 outcomes, with the balance found over all events."""

    label = "KL(Q,P) ≥ φ·TV², on searched laws with up to 6 outcomes"

    @numeric.search(weights=pairs_of_counts(6))
    def _(weights):
        p = law(np.add(weights[0], 1))
        q = law(weights[1])
        events = np.array(list(itertools.product([0, 1], repeat=len(p)))) @ p
        bound = phi(mpmath, mpmath.mpf(events[events <= 0.5].max())) * (abs(p - q).sum() / 2) ** 2
        numeric.at_most(label, bound * (1 - 1e-8), finite_divergence(0, p, q), slack=1e-15)

    numeric.headline(label)
