"""Independent Gaussian arms."""

import math

import numpy as np

from approxts.simulation.compiled.choice import largest, uniform_index
from approxts.simulation.compiled.compiler import inlined, subroutine
from approxts.simulation.compiled.model import GaussianRoutines, Model
from approxts.simulation.compiled.stream import Stream, fill_with_normals, normal
from approxts.simulation.compiled.tails import columns, union_bound
from constructions.numerics.inputs import Array
from constructions.numerics.masses.one_arm import NORMAL, log_best_mass, log_normal_cdf
from constructions.posteriors.gaussian import GaussianPosterior

MEAN, SPREAD, VARIANCE, PRECISION, NOISE_PRECISION, GAIN, DRAW, ROWS = range(8)


def pack(posterior: GaussianPosterior) -> Array:
    return pack_with_precisions(posterior, posterior.precision_diagonal())


def pack_with_precisions(posterior: GaussianPosterior, precisions: Array) -> Array:
    state = np.zeros((ROWS, posterior.arms))
    state[MEAN], state[PRECISION] = posterior.mean, precisions
    state[SPREAD], state[VARIANCE] = precisions**-0.5, 1 / precisions
    state[NOISE_PRECISION] = posterior.noise_sd**-2
    return state


@inlined
def sharpen(state: Array, arm: int, weight: float) -> float:
    """Add a pull to the precision's diagonal, and return the pull's share of it."""
    added = weight * state[NOISE_PRECISION, arm]
    state[PRECISION, arm] += added
    state[VARIANCE, arm] = variance = 1 / state[PRECISION, arm]
    state[SPREAD, arm] = math.sqrt(variance)
    return added * variance


@inlined
def update(state: Array, arm: int, reward: float, weight: float) -> None:
    state[GAIN, arm] = sharpen(state, arm, weight)
    follow(state, state[MEAN], arm, reward)


@inlined
def follow(state: Array, means: Array, arm: int, reward: float) -> None:
    """Move `means` as the last update would have moved the posterior mean, given `reward`."""
    means[arm] += state[GAIN, arm] * (reward - means[arm])


@subroutine
def draw_means(state: Array, scale: float, draw: Array, stream: Stream) -> None:
    fill_with_normals(draw, scale, stream)
    for arm in range(len(draw)):
        draw[arm] = state[MEAN, arm] + state[SPREAD, arm] * draw[arm]


@inlined
def best_arm(state: Array, means: Array, stream: Stream) -> int:
    return largest(means, stream)


@inlined
def draw_scaled_arm(state: Array, scale: float, stream: Stream) -> int:
    if state.shape[1] != 2:
        draw_means(state, scale, state[DRAW], stream)
        return largest(state[DRAW], stream)
    # Only M₁ − M₂ matters, so one draw is enough. Signed squares save a square root.
    lead, noise = state[MEAN, 0] - state[MEAN, 1], scale * normal(stream)
    variance = state[VARIANCE, 0] + state[VARIANCE, 1]
    margin = lead * abs(lead) - variance * noise * abs(noise)
    if margin > 0:
        return 0
    return 1 if margin < 0 else uniform_index(2, stream)


@inlined
def draw_arm(state: Array, stream: Stream) -> int:
    return draw_scaled_arm(state, 1.0, stream)


@inlined
def _lead(state: Array, arm: int, other: int) -> tuple[float, float]:
    return state[MEAN, arm] - state[MEAN, other], state[VARIANCE, arm] + state[VARIANCE, other]


@inlined
def log_beats(state: Array, arm: int, other: int) -> float:
    mean, variance = _lead(state, arm, other)
    return log_normal_cdf(mean / math.sqrt(variance))


@inlined
def log_best(state: Array, arm: int) -> float:
    return log_best_mass(NORMAL, state[MEAN], state[SPREAD], arm)


@inlined
def noise_sd(state: Array, arm: int) -> float:
    return 1 / math.sqrt(state[NOISE_PRECISION, arm])


MODEL = Model(
    posterior=GaussianPosterior,
    fits=lambda posterior: posterior.independent,
    pack=pack,
    update=update,
    draw_arm=draw_arm,
    log_not_best_at_most=union_bound(columns, _lead),
    draw_mean_field_arm=draw_arm,
    log_beats=log_beats,
    log_best=log_best,
    gaussian=GaussianRoutines(draw_scaled_arm, draw_means, best_arm, follow, noise_sd),
    rows_in_registers=ROWS,  # which takes a third off a step
)
