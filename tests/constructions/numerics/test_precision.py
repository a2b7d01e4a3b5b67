"""Arb, mpmath and `decimal` each have a global setting that must not reach a result, or be left."""

import decimal
import sys
from concurrent.futures import ThreadPoolExecutor

import flint
import mpmath
import pytest

from approxts import InputError, bound, density_divergence, divergence, theorem_1_r, theorem_2_min_z


def by_quadrature(digits, p=lambda x: 2 * x):
    return density_divergence(2, p, lambda x: 1, [0, 1], digits=digits)


CALLS = [
    lambda: bound(2, "0.1", wrong_mass="0.01", gap="0.3", digits=300),
    lambda: bound(2, "0.1", wrong_mass="0.01", gap="0.3", digits=5),
    lambda: divergence("1/3", [1, 2, 3], [3, 1, 1], normalize=True, digits=300),
    lambda: (theorem_1_r(0.3, 0.1), theorem_2_min_z(0.3, 0.1)),
]


@pytest.fixture(autouse=True)
def eager_threads():
    """Make threads switch often, and put the global settings back afterwards."""
    interval = sys.getswitchinterval()
    precisions = flint.ctx.prec, mpmath.mp.prec
    sys.setswitchinterval(1e-5)
    yield
    sys.setswitchinterval(interval)
    flint.ctx.prec, mpmath.mp.prec = precisions


def test_threads_get_the_digits_of_one():
    calls = CALLS * 50 + [lambda: by_quadrature(3), lambda: by_quadrature(20)] * 2
    expected, before = [call() for call in calls], (flint.ctx.prec, mpmath.mp.prec)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda call: call(), calls)) == expected
    assert (flint.ctx.prec, mpmath.mp.prec) == before


@pytest.mark.parametrize("bits", [4, 2000])
def test_the_callers_settings_do_not_matter_and_are_kept(bits):
    calls = [*CALLS, lambda: by_quadrature(20)]
    expected = [call() for call in calls]
    flint.ctx.prec = mpmath.mp.prec = bits
    with decimal.localcontext(prec=2, Emax=5, traps=[]) as context:
        context.clear_flags()
        assert [call() for call in calls] == expected
        with pytest.raises(InputError, match=r"sums to 0\.91234:"):
            divergence(1, ["0.5", "0.41234"], [1, 0])
        with pytest.raises(InputError, match="past the limit"):
            bound(1, "1e50")
        with pytest.raises(InputError, match="p raised"):
            by_quadrature(5, lambda x: 1 / 0)
        assert not any(context.flags.values())
    assert flint.ctx.prec == mpmath.mp.prec == bits


def test_a_density_may_raise_the_precision_but_not_lower_it():
    def working_at(digits):
        def density(x):
            mpmath.mp.dps = digits
            return 2 * x

        return density

    before = mpmath.mp.prec
    assert by_quadrature(10, working_at(1000)) == by_quadrature(10)
    with pytest.raises(InputError, match="must stay fixed during the call, and p lowers it"):
        by_quadrature(10, working_at(15))
    assert mpmath.mp.prec == before
