"""A list typed on the command line is split only where that has one reading."""

import pytest

from approxts import InputError
from approxts.tools.calculators import lists
from tests.support import assert_refused, run


@pytest.mark.parametrize(
    "typed",
    [
        *("1,200, 3,400", "1,200 3,400", "1,200;3,400", "5, 1,200.5", "1,20,000, 3", "1,000,2,000"),
        *("0,2;0,8", "0,2, 0,8", "1.200,5; 3", "1\u202f200 3\u202f400", "1 000 2 000"),
    ],
)
def test_ambiguous_lists(typed):
    with pytest.raises(InputError, match="p is ambiguous"):
        lists.split("p", typed)


@pytest.mark.parametrize(
    ("typed", "weights"),
    [
        ("0.2;0.8", ["0.2", "0.8"]),
        ("100,200,300", ["100", "200", "300"]),
        ("[100, 200,]", ["100", "200"]),
        ("0.2,0.300, 0.5", ["0.2", "0.300", "0.5"]),
        ("1/4,\u00a03/4", ["1/4", "3/4"]),
        ("0.001 0.999", ["0.001", "0.999"]),
    ],
)
def test_plain_lists(typed, weights):
    assert [each.strip() for each in lists.split("p", typed)] == weights


def test_the_command_refuses_thousands_separators():
    weights = "--p", "1,200, 3,400", "--q", "2,100, 2,500"
    assert_refused(run("divergence", "--alpha", 1, *weights, "--normalize"), "ambiguous")
