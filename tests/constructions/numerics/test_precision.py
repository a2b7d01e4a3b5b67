"""Arb, mpmath and `decimal` each have a global setting that must not reach a result, or be left."""

import decimal
import itertools
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import flint
import mpmath
import pytest

from approxts import InputError, bound, density_divergence, divergence, theorem_1_r, theorem_2_min_z
from constructions.numerics import balls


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
    interval, precisions = sys.getswitchinterval(), (flint.ctx.prec, mpmath.mp.prec)
    sys.setswitchinterval(1e-5)
    yield
    sys.setswitchinterval(interval)
    flint.ctx.prec, mpmath.mp.prec = precisions


@contextmanager
def meddler(context):
    stop = threading.Event()

    def meddle():
        while not stop.wait(0.001):
            context.prec = 12

    thread = threading.Thread(target=meddle)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()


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


def test_another_thread_that_sets_arbs_precision_cannot_spoil_a_digit():
    expected, answered = [call() for call in CALLS], 0
    with meddler(flint.ctx):
        for call, right in list(zip(CALLS, expected, strict=True)) * 50:
            try:
                assert call() == right
                answered += 1
            except InputError as error:
                assert "flint.ctx.prec" in str(error)
    assert answered


def test_another_thread_that_sets_mpmaths_precision_cannot_spoil_a_digit():
    with meddler(mpmath.mp):
        found = by_quadrature(14)
    assert abs(6 * float(found) - 1) < 1e-14


def test_a_change_that_mpmath_hides_cannot_spoil_a_digit():
    calls = itertools.count()

    def disturbed(x):
        call = next(calls)
        if call == 0:
            mpmath.mp.prec = 12
        with mpmath.workprec(12 if call % 3 == 2 else mpmath.mp.prec):
            return 2 * x

    assert by_quadrature(14, disturbed) == by_quadrature(14)


def test_a_change_made_meanwhile_is_kept_and_a_constant_one_refused():
    def lowers_arbs():
        flint.ctx.prec = 12
        return flint.arb(1) / 3

    def lowers_mpmaths(x):
        mpmath.mp.prec = 12
        return 2 * x

    with pytest.raises(InputError, match=r"flint\.ctx\.prec must stay fixed"):
        balls.enclose(lowers_arbs, 64)
    with pytest.raises(InputError, match=r"mpmath\.mp\.prec must stay fixed"):
        by_quadrature(10, lowers_mpmaths)
    assert flint.ctx.prec == mpmath.mp.prec == 12
