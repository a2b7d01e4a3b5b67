"""Correlated Gaussian arms, by rank-one updates of a square root of the covariance.

The state begins with the independent model's rows, which here describe the mean-field
approximation. The Cholesky factor follows, transposed. Rows are padded with zeros to whole lanes.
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

VECTOR, SCALE, KEEP, STEP, ROOT = range(independent.ROWS, independent.ROWS + 5)


def pack(posterior: GaussianPosterior) -> Array:
    arms = posterior.arms
    state = np.zeros((ROOT + arms, arms + -arms % WIDTH))
    state[:VECTOR, :arms] = independent.pack(posterior)
    state[ROOT:, :arms] = np.linalg.qr(posterior.root.T, mode="r")
    return state


@subroutine
def update(state: Array, arm: int, reward: float, weight: float) -> None:
    """Carlson's update: one rotation for each row, which keeps the root triangular."""
    pivots, scales, keeps, steps = state[VECTOR], state[SCALE], state[KEEP], state[STEP]
    variance = noise = 1 / (weight * state[NOISE_PRECISION, arm])
    for j in range(arm, -1, -1):
        pivots[j] = state[ROOT + j, arm]
        keeps[j] = variance
        variance += pivots[j] ** 2
        scales[j] = variance
    for j in range(arm + 1):
        inverse = 1 / math.sqrt(keeps[j] * scales[j])
        keeps[j], steps[j] = keeps[j] * inverse, -pivots[j] * inverse
    for lane in range(0, state.shape[1], WIDTH):
        covariance = zeros()
        for j in range(min(arm, lane + WIDTH - 1), -1, -1):
            row = load(state, ROOT + j, lane)
            rotated = add_multiple(add_multiple(zeros(), keeps[j], row), steps[j], covariance)
            store(state, ROOT + j, lane, rotated)
            covariance = add_multiple(covariance, pivots[j], row)
        store(state, GAIN, lane, add_multiple(zeros(), 1 / variance, covariance))
    for j in range(arm + 1):
        state[ROOT + j, arm] = -noise * steps[j]  # the same value, without the cancellation
    sharpen(state, arm, weight)
    follow(state, state[MEAN], arm, reward)


@kernel
def follow(state: Array, means: Array, arm: int, reward: float) -> None:
    surprise, gain = reward - means[arm], state[GAIN]
    for i in range(len(means)):
        means[i] += surprise * gain[i]


@subroutine
def draw_means(state: Array, scale: float, draw: Array, stream: Stream) -> None:
    normals = state[VECTOR]
    for j in range(len(draw)):
        normals[j] = scale * normal(stream)
    for lane in range(0, state.shape[1], WIDTH):
        total = load(state, MEAN, lane)
        for j in range(min(len(draw), lane + WIDTH)):
            total = add_multiple(total, normals[j], load(state, ROOT + j, lane))
        store(state, DRAW, lane, total)
    for i in range(len(draw)):
        draw[i] = state[DRAW, i]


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
