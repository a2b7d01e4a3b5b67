"""r*, z* and q_max are rounded into the budget, and are right at their edges."""

import math
from fractions import Fraction

import mpmath
import numpy as np
import pytest

from approxts import (
    InputError,
    max_wrong_probability,
    theorem_1_r,
    theorem_2_min_z,
)


def test_r_is_rounded_into_the_budget():
    with mpmath.workdps(50):
        budgets = np.linspace(0.01, 1, 100).tolist()
        assert any(mpmath.log(math.exp(budget)) > budget for budget in budgets)
        assert all(0 <= budget - mpmath.log(theorem_1_r(1, budget)) < 3e-16 for budget in budgets)
    assert Fraction(theorem_2_min_z(-1, 0.25)) >= Fraction(2, 3)


def test_bounds_at_their_edges():
    assert (theorem_1_r(0.5, 4), theorem_2_min_z(0.5, 4)) == (math.inf, 0)
    assert theorem_1_r(1 + 1e-15, 0.1) == pytest.approx(math.exp(0.1), rel=1e-14)
    assert [max_wrong_probability(0, 2, mass) for mass in (0, 0.2, 1)] == [0, 1, 1]
    assert max_wrong_probability(2, 0.1, 0) == pytest.approx(1 / 6)
    assert max_wrong_probability(1, 1e-300, 0.25) == pytest.approx(0.25)
    assert max_wrong_probability(1, 1e300, 0.25) == 1


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: theorem_1_r(0, 1), "alpha must be positive for Theorem 1"),
        (lambda: theorem_2_min_z(1, 1), "alpha must be below 1 for Theorem 2"),
        (lambda: theorem_1_r(1, 0), "epsilon must be positive"),
        (lambda: max_wrong_probability(0, 1, 2), "wrong_mass must lie in"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(InputError, match=message):
        call()
