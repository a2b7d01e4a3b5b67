"""Two-sided confidence intervals, each wrong with probability at most `error`."""

import math

import numpy as np
from scipy.optimize import brentq
from scipy.special import rel_entr, stdtrit

from constructions.numerics.inputs import Array

ROOT_TOLERANCE = 2e-12  # of brentq


def bounded_mean(samples: Array, error: float) -> tuple[float, float]:
    """For independent samples in [0, 1]: Hoeffding's relative-entropy bound, intersected with
    Maurer and Pontil's empirical Bernstein bound, each given half of the error."""
    n, mean = len(samples), float(samples.mean())
    budget = math.log(4 / error) / n

    def excess(candidate: float) -> float:
        return min(rel_entr(mean, candidate) + rel_entr(1 - mean, 1 - candidate), 1e3) - budget

    low, high = (end if excess(end) <= 0 else brentq(excess, end, mean) for end in (0.0, 1.0))
    level = math.log(8 / error)
    reach = math.sqrt(2 * np.var(samples, ddof=1) * level / n) + 7 * level / (3 * (n - 1))
    low, high = max(low - ROOT_TOLERANCE, 0), min(high + ROOT_TOLERANCE, 1)
    return max(low, mean - reach), min(high, mean + reach)


def azuma_reach(steps: int, error: float) -> float:
    """How far the mean of `steps` indicators can be from their mean conditional chance."""
    return math.sqrt(math.log(2 / error) / (2 * steps))


def student_reach(stderr: float, runs: int, error: float) -> float:
    return float(-stdtrit(runs - 1, error / 2) * stderr)


def most_surprise(cells: int, error: float) -> float:
    """The most that n·KL(frequencies, law) can be, for any number n of independent draws.

    Its moment generating function is at most that of a gamma law of shape `cells` − 1 (Agrawal,
    arXiv:1904.02291). This is that law's Chernoff bound.
    """
    shape, level = cells - 1, math.log(1 / error)
    return brentq(
        lambda x: x - shape - shape * math.log(x / shape) - level, shape, 4 * (shape + level)
    )
