"""`bound` in each range of α, and the accuracy of its digits."""

from decimal import Decimal

import mpmath
import pytest
from hypothesis import given
from hypothesis import strategies as st

from approxts import InputError, bound
from constructions import formulas


def test_bound_by_regime():
    middle = bound("1/2", 0.1, gap=2)
    assert (middle.theorems, middle.theorem2_min_z, middle.limit_regret_per_step) == (
        (1, 2),
        Decimal("0.950625"),
        Decimal("0.09875"),
    )
    assert bound(1, 0.1, digits=18).limit_wrong_probability == Decimal("0.0951625819640404268")
    assert bound(0, 2, wrong_mass="1e-6", digits=19).max_wrong_probability == Decimal(
        "0.1787475116345398702"
    )
    assert bound(-1, 2, wrong_mass="1e-6", digits=15).max_wrong_probability == Decimal(
        "0.00200099899999975"
    )
    vacuous = bound(0.5, 4, wrong_mass=0.1)
    assert "constrains nothing" in next(vacuous.explain())
    assert (
        vacuous.to_json()["theorem1_r"],
        vacuous.theorem2_min_z,
        vacuous.max_wrong_probability,
    ) == ("inf", 0, 1)
    assert [bound(0, 2, wrong_mass=mass).max_wrong_probability for mass in (0, 0.2, 1)] == [0, 1, 1]


@given(
    st.sampled_from(["-30", "-1", "0", "1e-40", "0.3", "1", "2", "50"]),
    st.sampled_from(["1e-60", "1e-3", "1", "3.9"]),
    st.sampled_from(["1e-5000", "1e-30", "0.01", "0.5", "0.999999"]),
)
def test_q_max_is_bracketed_by_its_last_digit(order, budget, mass):
    found = bound(order, budget, wrong_mass=mass, digits=60).max_wrong_probability
    with mpmath.workdps(5400):
        order, budget, mass, q = map(mpmath.mpf, (order, budget, mass, str(found)))
        unit = mpmath.mpf(10) ** (found.adjusted() - 59)

        def spent(q):
            return formulas.divergence(mpmath, order, [mass, 1 - mass], [q, 1 - q])

        assert q - unit <= mass or spent(q - unit) < budget
        assert q + unit >= 1 or spent(q + unit) > budget


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: bound(1, 0), "epsilon must be positive"),
        (lambda: bound(1, 1, wrong_mass=1.5), "wrong-mass must lie in"),
        (lambda: bound(1, 1, gap=-1), "gap must not be negative"),
        (lambda: bound(1, "1e50"), "past the limit"),
    ],
)
def test_bad_budget(call, message):
    with pytest.raises(InputError, match=message):
        call()
