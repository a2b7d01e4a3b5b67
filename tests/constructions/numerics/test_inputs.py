"""A bad argument is refused with a message that names the rule."""

from collections import Counter
from fractions import Fraction

import numpy as np
import pytest

from approxts import (
    BetaPosterior,
    FinitePosterior,
    Gaussian,
    GaussianPosterior,
    InputError,
    bound,
    theorem_1_r,
    theorem_2_mapping,
)

RNG = np.random.default_rng(0)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: BetaPosterior(Counter({1: 9, 2: 1}), [1, 1]), "keys 0 to 1"),
        (lambda: FinitePosterior([{0.5, 0.6}], [1]), "not a set"),
        (lambda: Gaussian(np.array([1j]), [[1]]), "all real"),
        (lambda: Gaussian(np.ma.array([1.0], mask=True), [[1]]), "none missing"),
        (lambda: Gaussian([10**400], [[1]]), "mean must be"),
        (lambda: Gaussian([0], [[1]]).sample(-1, RNG), "n must be a non-negative integer"),
        (lambda: theorem_2_mapping(BetaPosterior([1, 1], [1, 1])).sample(2.5, RNG), "n must be"),
        (lambda: GaussianPosterior([0], [[1]], 1e-200).update(0, 1), "noise_sd"),
        (lambda: FinitePosterior([[0], [1]], [0.5, 0.5], 1e-200).update(0, 1), "fit in a float"),
        (lambda: theorem_1_r(1, 10**5000), "too long to print"),
        (lambda: bound(1, Fraction(1, 10**50_000)), "past the limit"),
        (lambda: bound(1, "0,1"), "decimals with a point"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(InputError, match=message):
        call()
