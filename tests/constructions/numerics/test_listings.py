"""Laws and arrays are read from lists, mappings and Series, and from nothing without an order."""

import math
from collections import Counter

import numpy as np
import pytest

from approxts import Gaussian, InputError, divergence, finite_divergence

BOTH = [finite_divergence, lambda *arguments: float(divergence(*arguments))]


class Series:
    """Like pandas's: no Mapping, iterated by value, and free to repeat a key."""

    def __init__(self, index, values):
        self.index, self.values = index, values

    def items(self):
        return zip(self.index, self.values, strict=True)

    def __iter__(self):
        return iter(self.values)

    def __len__(self):
        return len(self.values)


def test_counts_are_matched_by_key():
    found = divergence(1, Counter({1: 90, 2: 10}), Counter({1: 10, 2: 90}), normalize=True)
    assert float(found) == pytest.approx(0.8 * math.log(9), rel=1e-15)


@pytest.mark.parametrize("compute", BOTH, ids=["float", "precise"])
class TestLaws:
    def test_keys_decide_the_order(self, compute):
        listed, p = compute(1, [0.9, 0.1], [0.25, 0.75]), {"a": 0.9, "b": 0.1}
        assert compute(1, p, {"b": 0.75, "a": 0.25}) == listed
        assert compute(1, p, Series("ba", [0.75, 0.25])) == listed
        assert compute(1, {1: 0.1, 0: 0.9}, [0.25, 0.75]) == listed

    def test_a_missing_key_weighs_nothing(self, compute):
        sure, even = {"a": 1}, {"b": 0.5, "a": 0.5}
        assert compute(1, sure, even) == pytest.approx(math.log(2))
        assert compute(1, even, sure) == math.inf

    def test_float32(self, compute):
        p, q = np.float32([0.1, 0.2, 0.7]), np.float32([0.3, 0.3, 0.4])
        assert round(compute(1, p, q), 7) == round(compute(1, [*p], [*q]), 7) == 0.2007768

    @pytest.mark.parametrize(
        ("p", "message"),
        [
            ({0.25, 0.75}, "not a set"),
            ({0: 1, 1: 0}.keys(), "not a set"),
            ("10", "not a string"),
            (b"\1\0", "not a string"),
            (iter([0.5, 0.5]), "not an iterator"),
            ({"a": 0.5, "b": 0.5}, "keys 0 to 1"),
            (Series([0, 0], [0.5, 0.5]), "distinct keys"),
            (np.array(1.0), "list of numbers"),
            (None, "list of numbers"),
            (np.float32([0.5, 0.5001]), "must sum to 1"),
        ],
    )
    def test_what_is_no_law(self, compute, p, message):
        with pytest.raises(InputError, match=message):
            compute(1, p, [0.5, 0.5])


def test_arrays_are_read_by_key_too():
    law = Gaussian({1: 5, 0: 3}, [{1: 0, 0: 1}, {0: 0, 1: 4}])
    assert (law.mean.tolist(), law.covariance.tolist()) == ([3, 5], [[1, 0], [0, 4]])
    assert law.log_density(Series([1, 0], [5, 3])) == pytest.approx(-math.log(4 * math.pi))
