"""The float divergences at zeros, beside their limits in α, and between nearly equal laws."""

import math

import pytest

from approxts import (
    Gaussian,
    InputError,
    divergence,
    finite_divergence,
    gaussian_divergence,
)

ORDERS = (-3, -1e-15, 0, 0.5, 1 - 1e-15, 1, 2)
BOTH = [finite_divergence, lambda *arguments: float(divergence(*arguments))]


@pytest.mark.parametrize("compute", BOTH, ids=["float", "precise"])
class TestHardInputs:
    def test_shared_zeros_give_zero(self, compute):
        assert [compute(order, [0.5, 0.5, 0], [0.5, 0.5, 0]) for order in ORDERS] == [0] * len(
            ORDERS
        )

    def test_one_sided_zeros(self, compute):
        p, q = [0, 1], [0.5, 0.5]
        assert compute(1, p, q) == pytest.approx(math.log(2), rel=1e-14)
        assert compute(0.5, p, q) == pytest.approx(4 * (1 - math.sqrt(0.5)), rel=1e-14)
        assert (
            compute(0, p, q)
            == compute(-1, p, q)
            == compute(1, q, p)
            == compute(2, q, p)
            == math.inf
        )

    def test_alpha_beside_a_limit(self, compute):
        kl = 0.3 * math.log(0.3 / 0.6) + 0.7 * math.log(0.7 / 0.4)
        assert compute(1 - 1e-15, [0.3, 0.7], [0.6, 0.4]) == pytest.approx(kl, rel=1e-13)
        assert compute(1e-300, [0.6, 0.4], [0.3, 0.7]) == pytest.approx(kl, rel=1e-13)

    def test_q_beside_p(self, compute):
        for order in ORDERS:  # the floats hold the offset to six digits
            assert compute(order, [0.5, 0.5], [0.5000000001, 0.4999999999]) == pytest.approx(
                2e-20, rel=1e-5, abs=0
            )


def test_overflow_is_infinite_and_a_large_order_is_not():
    assert finite_divergence(1000, [0.5, 0.5], [0.999, 0.001]) == math.inf
    arguments = 1000, [0.5, 0.5], [0.4, 0.6]
    assert finite_divergence(*arguments) == pytest.approx(float(divergence(*arguments)), rel=1e-11)


def test_gaussians_beside_each_other():
    near = Gaussian([1e-10, 0], [[1, 0], [0, 1]])
    for order in ORDERS:
        found = gaussian_divergence(order, Gaussian([0, 0], [[1, 0], [0, 1]]), near)
        assert found == pytest.approx(5e-21, rel=1e-9, abs=0)


@pytest.mark.parametrize("variance", [1, 2, 3, 4, 0.1])
def test_gaussians_on_the_boundary_are_infinitely_far(variance):
    wide, narrow = Gaussian([0], [[variance]]), Gaussian([0], [[variance / 2]])
    assert gaussian_divergence(2, wide, narrow) == gaussian_divergence(-1, narrow, wide) == math.inf


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((math.nan, [1], [1]), "alpha must be a finite number"),
        ((1, [0.5, 0.4], [0.5, 0.5]), "p must sum to 1, not 0.9"),
        ((1, [0.5, 0.5], [1.5, -0.5]), "q must not be negative"),
        ((1, [0.5, 0.5], [math.nan, 1]), "q must be finite"),
        ((1, [1], [0.5, 0.5]), "equally long"),
    ],
)
def test_bad_input(arguments, message):
    with pytest.raises(InputError, match=message):
        finite_divergence(*arguments)
