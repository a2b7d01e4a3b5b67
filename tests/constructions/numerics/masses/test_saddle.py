"""The shifts of minimax tilting lie at the saddle, even where that is hard to find."""

import itertools

import numpy as np
from scipy.special import log_ndtr

from constructions.numerics.masses.orthant import Orthant
from tests.helpers.limits import refuses


def test_the_tilt_is_minimax(numeric):
    """A correlated mass is an average of weights, which vary least at a saddle of their log.

    So at the mean draw, that log is flat in each coordinate.
    """
    for size, reach in itertools.product((2, 3, 5), (0.3, 3)):
        rows = np.eye(size) + numeric.rng.uniform(-0.9, 0.9, (size, size)) / size
        orthant, draw = Orthant(rows, reach * numeric.rng.random(size)), np.zeros(size)
        for k, shift in enumerate(orthant.shifts):
            cut = orthant.bounds[k] - orthant.couplings[k] @ draw - shift
            draw[k] = shift + log_ndtr(1e-20j - cut).imag / 1e-20  # φ/Φ is the slope of log Φ
        moved = draw + 1e-20j * np.eye(size)  # a complex step, whose only error is rounding
        cuts = orthant.bounds - moved @ orthant.couplings.T - orthant.shifts
        slopes = (log_ndtr(-cuts) - orthant.shifts * moved).sum(axis=1).imag / 1e-20
        # The saddle is solved to 10⁻¹³ of its terms, which here stay below 10⁵.
        numeric.agree("slopes of the log weight", slopes, 0, tolerance=1e-8, scale=1)


def test_saddles_in_narrow_valleys(numeric):
    """The saddle is found where the directions' scales are decades apart.

    The cases are fixed, as a few such events are refused. Newton's whole steps miss the first two.
    In the next two, the last steps gain less than the objective's rounding.
    """
    cases = [
        (
            np.array([[6, 5, 9, 6], [-7, 3, 6, -4], [-7, -2, 0, -4], [8, -6, 9, 4]])
            * [1, 0.1, 1e-5, 1e-6],
            np.array([-4e-4, 0.3, 8e-4, 7e-6]),
        ),
        (
            np.array([[0, 4, 7, -2], [-3, -6, 0, 9], [3, 2, -4, -2], [5, -5, 0, 8]])
            * [1e-4, 1e-5, 1e-5, 1],
            np.array([4e-7, 3e-3, 8, 50]),
        ),
        (np.array([[-5, -1, -7], [-1, 1, -8], [8, -9, -9]]), np.array([-800, 700, 500])),
        (np.array([[4, 8, 6], [-6, 3, 8], [2, 3, 6]]), np.array([-800, 900, 600])),
    ]
    rng = np.random.default_rng(0)
    for size in (4, 5, 6) * 15:
        rows = rng.normal(size=(size, size)) * 10 ** -rng.uniform(0, 3, size)
        cases.append((rows, rng.normal(size=size) * 10 ** rng.uniform(-3, 2)))
    refused = [refuses(lambda case: Orthant(*case), case) for case in cases]
    numeric.agree("events that are refused", refused, 0, tolerance=0)
