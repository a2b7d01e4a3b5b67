"""Section 2.4 asks whether D_α(Π_t, Q_t) < ε ensures sub-linear regret. For no α does it."""

import math

import numpy as np
import pytest
from hypothesis import strategies as st

from constructions.bounds import theorem_1_r, theorem_2_min_z
from constructions.divergences import finite_divergence
from constructions.mappings import theorem_1_mapping, theorem_2_mapping
from constructions.posteriors.finite import FinitePosterior

pytestmark = pytest.mark.claim("problem-statement")


def test_every_alpha_has_an_adversary(numeric):
    """For any α and ε, a theorem's mapping meets the budget on best-arm laws, and keeps erring."""

    label = "an adversary is within ε on best-arm laws, for searched α in ±10 and ε in 10⁻⁴ to 1"

    @numeric.search(alpha=st.floats(-10, 10).map(lambda x: round(x, 3)), decades=st.floats(0, 4))
    def _(alpha, decades):
        epsilon = 10**-decades
        delta = 0.5 if alpha > 0 else (1 + theorem_2_min_z(alpha, epsilon)) / 2
        state = FinitePosterior([[0.6, 0.5], [0.4, 0.5]], [1 - delta, delta])
        r = theorem_1_r(alpha, epsilon) if alpha > 0 else math.inf
        for _ in range(5):
            mapping = theorem_1_mapping(state, r) if alpha > 0 else theorem_2_mapping(state)
            played = np.exp(mapping.log_region_masses())
            numeric.less(label, finite_divergence(alpha, state.weights, played), epsilon)
            numeric.less("its floor 1 − 1/r is positive", 0, 1 - 1 / r)
            numeric.at_most("arm 2's chance reaches that floor", 1 - 1 / r, played[1])
            state = state.update(0 if alpha > 0 else 1, 1)

    numeric.headline(label)
