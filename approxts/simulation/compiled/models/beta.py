"""Bernoulli arms with Beta beliefs."""

import math

import numpy as np

from approxts.simulation.compiled.choice import largest
from approxts.simulation.compiled.compiler import inlined
from approxts.simulation.compiled.model import Model
from approxts.simulation.compiled.stream import Stream, exponential, normal, uniform
from approxts.simulation.compiled.tails import columns, union_bound
from constructions.numerics.inputs import Array
from constructions.numerics.masses.one_arm import BETA, log_best_mass, log_beta_exceeds
from constructions.posteriors.beta import BetaPosterior

SUCCESSES, FAILURES, SUCCESS_SLOPE, FAILURE_SLOPE, DRAW, ROWS = range(6)


def pack(posterior: BetaPosterior) -> Array:
    state = np.zeros((ROWS, posterior.arms))
    state[SUCCESSES], state[FAILURES] = posterior.a, posterior.b
    state[SUCCESS_SLOPE:DRAW] = np.vectorize(_slope)(state[:SUCCESS_SLOPE])
    return state


@inlined
def _slope(shape: float) -> float:
    return 1 / math.sqrt(9 * (shape + 1 if shape < 1 else shape) - 3)


@inlined
def _gamma(shape: float, slope: float, stream: Stream) -> float:
    """Marsaglia and Tsang's method for shape ≥ 1.

    NumPy's own recomputes `slope` at every draw, which is most of a step's time.
    """
    centre = shape - 1 / 3
    while True:
        x = normal(stream)
        cube, square, u = (1 + slope * x) ** 3, x * x, uniform(stream)
        # The rejection probability is below x⁴/(108·centre·min(1, cube)).
        if (1 - u) * 108 * centre * min(1.0, cube) > square * square:
            return centre * cube
        if cube > 0 and math.log(u) < square / 2 + centre * (1 - cube + math.log(cube)):
            return centre * cube


@inlined
def update(state: Array, arm: int, reward: float, weight: float) -> None:
    row = FAILURES - int(reward)
    state[row, arm] += weight
    state[SUCCESS_SLOPE + row, arm] = _slope(state[row, arm])


@inlined
def draw_arm(state: Array, stream: Stream) -> int:
    """Compare odds; or log odds if a shape is below 1, as such draws can underflow to a tie."""
    small = False
    for arm in range(state.shape[1]):
        small |= min(state[SUCCESSES, arm], state[FAILURES, arm]) < 1
    for arm in range(state.shape[1]):
        a, b = state[SUCCESSES, arm], state[FAILURES, arm]
        odds = _gamma(a + (a < 1), state[SUCCESS_SLOPE, arm], stream)
        odds /= _gamma(b + (b < 1), state[FAILURE_SLOPE, arm], stream)
        if small:
            odds = math.log(odds)
            odds -= exponential(stream) / a if a < 1 else 0.0
            odds += exponential(stream) / b if b < 1 else 0.0
        state[DRAW, arm] = odds
    return largest(state[DRAW], stream)


@inlined
def log_beats(state: Array, arm: int, other: int) -> float:
    a, b = state[SUCCESSES], state[FAILURES]
    return log_beta_exceeds(a[arm], b[arm], a[other], b[other])


@inlined
def _lead(state: Array, arm: int, other: int) -> tuple[float, float]:
    """Beta(a, b) is sub-Gaussian with variance 1/4(a+b+1): Marchal and Arbel, arXiv:1705.00048."""
    a, b = state[SUCCESSES], state[FAILURES]
    n, m = a[arm] + b[arm], a[other] + b[other]
    return a[arm] / n - a[other] / m, (1 / (n + 1) + 1 / (m + 1)) / 4


@inlined
def log_best(state: Array, arm: int) -> float:
    return log_best_mass(BETA, state[SUCCESSES], state[FAILURES], arm)


MODEL = Model(
    posterior=BetaPosterior,
    fits=lambda posterior: True,
    pack=pack,
    update=update,
    draw_arm=draw_arm,
    log_not_best_at_most=union_bound(columns, _lead),
    draw_mean_field_arm=draw_arm,
    log_beats=log_beats,
    log_best=log_best,
    gaussian=None,
    rows_in_registers=None,
)
