"""Correlated Gaussian arms, by rank-one updates of a square root of the covariance.

The state begins with the independent model's rows, which here describe the mean-field
approximation. The root follows, transposed. Rows are padded with zeros to whole lanes.
"""

import math

import numpy as np

from approxts.simulation.compiler import kernel, subroutine
from approxts.simulation.lanes import WIDTH, add_multiple, load, store, zeros
from approxts.simulation.models import independent
from approxts.simulation.models.choice import largest
from approxts.simulation.models.independent import DRAW, GAIN, MEAN, NOISE_PRECISION, sharpen
from approxts.simulation.stream import Stream, normal
from constructions.inputs import Array
from constructions.posteriors.gaussian import GaussianPosterior
from constructions.posteriors.masses import log_normal_cdf

VECTOR, ROOT = independent.ROWS, independent.ROWS + 1


def pack(posterior: GaussianPosterior) -> Array:
    arms = posterior.arms
    state = np.zeros((ROOT + arms, arms + -arms % WIDTH))
    state[:VECTOR, :arms], state[ROOT:, :arms] = independent.pack(posterior), posterior.root.T
    return state


@kernel
def _multiply(state: Array, target: int) -> None:
    """Row `target` becomes root × VECTOR. Four partial sums keep the multipliers busy."""
    vector, arms = state[VECTOR], len(state) - ROOT
    for lane in range(0, state.shape[1], WIDTH):
        a = b = c = d = zeros()
        for quarter in range(arms // 4):
            j = 4 * quarter
            a = add_multiple(a, vector[j], load(state, ROOT + j, lane))
            b = add_multiple(b, vector[j + 1], load(state, ROOT + j + 1, lane))
            c = add_multiple(c, vector[j + 2], load(state, ROOT + j + 2, lane))
            d = add_multiple(d, vector[j + 3], load(state, ROOT + j + 3, lane))
        for j in range(arms - arms % 4, arms):
            a = add_multiple(a, vector[j], load(state, ROOT + j, lane))
        store(state, target, lane, add_multiple(add_multiple(a, 1, b), 1, add_multiple(c, 1, d)))


@subroutine
def update(state: Array, arm: int, reward: float, weight: float) -> None:
    pivots, arms = state[VECTOR], len(state) - ROOT
    for j in range(arms):
        pivots[j] = state[ROOT + j, arm]
    _multiply(state, GAIN)
    noise = 1 / (weight * state[NOISE_PRECISION, arm])
    inverse = 1 / (state[GAIN, arm] + noise)
    shrink = math.sqrt(noise * inverse)
    for lane in range(0, state.shape[1], WIDTH):
        gain = add_multiple(zeros(), inverse, load(state, GAIN, lane))
        store(state, GAIN, lane, gain)
        step = add_multiple(zeros(), -1 / (1 + shrink), gain)
        for j in range(arms):
            store(state, ROOT + j, lane, add_multiple(load(state, ROOT + j, lane), pivots[j], step))
    for j in range(arms):
        state[ROOT + j, arm] = shrink * pivots[j]  # the same value, without the cancellation
    sharpen(state, arm, weight)
    follow(state, state[MEAN], arm, reward)


@kernel
def follow(state: Array, means: Array, arm: int, reward: float) -> None:
    surprise, gain = reward - means[arm], state[GAIN]
    for i in range(len(means)):
        means[i] += surprise * gain[i]


@subroutine
def draw_means(state: Array, scale: float, draw: Array, stream: Stream) -> None:
    for j in range(len(draw)):
        state[VECTOR, j] = scale * normal(stream)
    _multiply(state, DRAW)
    for i in range(len(draw)):
        draw[i] = state[MEAN, i] + state[DRAW, i]


@kernel
def draw_scaled_arm(state: Array, scale: float, stream: Stream) -> int:
    draw = state[VECTOR, : len(state) - ROOT]
    draw_means(state, scale, draw, stream)
    return largest(draw, stream)


@kernel
def draw_arm(state: Array, stream: Stream) -> int:
    return draw_scaled_arm(state, 1.0, stream)


@kernel
def log_beats(state: Array, arm: int, other: int) -> float:
    variance = 0.0
    for row in range(ROOT, len(state)):
        variance += (state[row, arm] - state[row, other]) ** 2
    return log_normal_cdf((state[MEAN, arm] - state[MEAN, other]) / math.sqrt(variance))
