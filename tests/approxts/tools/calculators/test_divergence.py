"""`divergence` reads its input exactly, and every digit that it gives is right."""

from decimal import Decimal
from fractions import Fraction

import mpmath
import pytest
from hypothesis import given
from hypothesis import strategies as st

from approxts import InputError, divergence
from constructions import formulas

P = ["0.2", "0.5", "0.3"]
Q = ["0.4", "0.4", "0.2"]


def assert_last_digit(found, exact, digits):
    unit = mpmath.mpf(10) ** (found.adjusted() - digits + 1)
    assert abs(mpmath.mpf(str(found)) - exact) <= unit


@pytest.mark.parametrize(
    ("order", "expected"),
    [
        ("0", "0.1069084300766613450647722"),
        ("1/2", "0.09997887098842096455239646"),
        ("1", "0.09458187197756513059310506"),
        ("2", "0.0875"),
    ],
)
def test_reference_values(order, expected):
    assert divergence(order, P, Q, digits=25) == Decimal(expected)


@given(st.fractions(-5, 5, max_denominator=1000), st.integers(1, 300))
def test_every_digit_is_right(order, digits):
    with mpmath.workdps(400):
        laws = [[mpmath.mpf(x) for x in each] for each in (P, Q)]
        exact = formulas.divergence(mpmath, mpmath.mpf(order.numerator) / order.denominator, *laws)
        assert_last_digit(divergence(order, P, Q, digits=digits), exact, digits)


def test_inputs_are_exact():
    assert divergence(2, [0.1] * 10, [Fraction(1, 10)] * 10) == 0
    assert divergence(0, ["1e-5000", "1"], [1, 1], normalize=True, digits=8) == Decimal("5755.7696")
    assert divergence(
        1, ["1/2", "1/2"], [10**5000 + 1, 10**5000 - 1], normalize=True, digits=3
    ) == Decimal("5e-10001")
    assert divergence("1e-5000", P, Q) == divergence(0, P, Q)
    assert len(divergence(1, P, Q, digits=10000).as_tuple().digits) == 10000


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: divergence(1, [2, 8], [1, 1]), "p must sum to 1, and sums to 10"),
        (lambda: divergence(1, [0.5, 0.4], [1, 0]), "sums to 0.9:"),
        (lambda: divergence(1, ["1e-5000", 1], [1, 0]), r"sums to 1 \+ 1e-5000"),
        (lambda: divergence(1, [0, 0], [1, 0], normalize=True), "sums to 0"),
        (lambda: divergence(1, ["1/0"], [1]), "finite decimal or fraction"),
        (lambda: divergence("nan", [1], [1]), "alpha must be a finite"),
        (lambda: divergence("1e7", [1], [1]), "alpha is past the limit"),
        (lambda: divergence(1, ["1e-999999999"], [1]), "limit of 10000 decimal places"),
        (lambda: divergence(1, [1], [1], digits=10001), "limit of 10000"),
        (
            lambda: divergence(1, [1] * 1000, [1] * 1000, normalize=True, digits=5000),
            "past the limit",
        ),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(InputError, match=message):
        call()
