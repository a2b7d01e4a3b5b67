import json
import os
import subprocess
import sys
from decimal import Decimal
from fractions import Fraction

import mpmath
import pytest
from hypothesis import given
from hypothesis import strategies as st

from approxts import InputError, bound, divergence
from constructions import formulas
from tests.support import assert_refused, run

P, Q = ["0.2", "0.5", "0.3"], ["0.4", "0.4", "0.2"]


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
        (lambda: bound(1, 0), "epsilon must be positive"),
        (lambda: bound(1, 1, wrong_mass=1.5), "wrong-mass must lie in"),
        (lambda: bound(1, 1, gap=-1), "gap must not be negative"),
        (lambda: bound(1, "1e50"), "past the limit"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(InputError, match=message):
        call()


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


def test_commands():
    assert json.loads(
        run("divergence", "--alpha", "-1", "--p", "[0 1]", "--q", "1/2, 1/2", "--json").stdout
    ) == {"divergence": "inf"}
    printed = json.loads(
        run("bound", "--alpha", "-1", "--epsilon", "0.1", "--digits", 4, "--json").stdout
    )
    keys = "theorem1_r", "theorem2_min_z", "limit_wrong_probability", "max_wrong_probability"
    assert [printed[key] for key in keys] == [None, "0.8333", "0", None]
    assert_refused(
        run("divergence", "--alpha", 1, "--p", "1,3", "--q", "1,0", "--json"), "sums to 4"
    )


def test_an_ascii_terminal_still_gets_the_answer():
    finished = run(
        "bound", "--alpha", 0, "--epsilon", 2, env=os.environ | {"PYTHONIOENCODING": "ascii"}
    )
    assert "z* = 0.1353" in " ".join(finished.stdout.split())


def test_calculators_load_no_heavy_library():
    code = "import sys, approxts.cli; approxts.bound; approxts.divergence; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    ).stdout.split()
    assert "flint" in loaded
    assert not {"sympy", "scipy", "numba", "matplotlib"} & {*loaded}
