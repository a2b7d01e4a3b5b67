"""Two-sided confidence intervals, each wrong with probability at most `error`."""

import math

import numpy as np
from scipy.optimize import brentq
from scipy.special import rel_entr, stdtrit

from constructions.numerics.inputs import Array

ROOT_TOLERANCE = 2e-12  # of brentq
LARGEST_ENTROPY = 1e3  # brentq needs finite values at the ends


def bounded_mean(samples: Array, error: float) -> tuple[float, float]:
    """For independent samples in [0, 1]: where two bounds overlap, each given half of the error."""
    hoeffding_low, hoeffding_high = _hoeffding(samples, error / 2)
    bernstein_low, bernstein_high = _empirical_bernstein(samples, error / 2)
    return max(hoeffding_low, bernstein_low), min(hoeffding_high, bernstein_high)


def _hoeffding(samples: Array, error: float) -> tuple[float, float]:
    """The means whose relative entropy from the samples' mean is within Hoeffding's bound."""
    mean = float(samples.mean())
    budget = math.log(2 / error) / len(samples)

    def excess(candidate: float) -> float:
        entropy = rel_entr(mean, candidate) + rel_entr(1 - mean, 1 - candidate)
        return min(entropy, LARGEST_ENTROPY) - budget

    def furthest_toward(end: float) -> float:
        return end if excess(end) <= 0 else brentq(excess, end, mean)

    low = max(furthest_toward(0.0) - ROOT_TOLERANCE, 0)
    high = min(furthest_toward(1.0) + ROOT_TOLERANCE, 1)
    return low, high


def _empirical_bernstein(samples: Array, error: float) -> tuple[float, float]:
    """Maurer and Pontil's bound, which is narrow if the samples vary little."""
    n = len(samples)
    mean = float(samples.mean())
    level = math.log(4 / error)
    reach = math.sqrt(2 * np.var(samples, ddof=1) * level / n) + 7 * level / (3 * (n - 1))
    return mean - reach, mean + reach


def azuma_reach(steps: int, error: float) -> float:
    """How far the mean of `steps` indicators can be from their mean conditional chance."""
    return math.sqrt(math.log(2 / error) / (2 * steps))


def student_reach(stderr: float, runs: int, error: float) -> float:
    """Half the width of Student's interval."""
    return float(-stdtrit(runs - 1, error / 2) * stderr)


def most_surprise(cells: int, error: float) -> float:
    """The most that n·KL(frequencies, law) can be, for any number n of independent draws.

    Its moment generating function is at most that of a gamma law of shape `cells` − 1 (Agrawal,
    arXiv:1904.02291). This is that law's Chernoff bound.
    """
    shape = cells - 1
    level = math.log(1 / error)

    def excess(surprise: float) -> float:
        return surprise - shape - shape * math.log(surprise / shape) - level

    return brentq(excess, shape, 4 * (shape + level))
