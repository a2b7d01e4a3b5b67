"""Finite priors. The state has a column for each atom, and a block of rows for each arm."""

import math

import numpy as np

from approxts.simulation.compiler import kernel
from approxts.simulation.models.choice import weighted_index
from approxts.simulation.stream import Stream
from constructions.inputs import Array
from constructions.posteriors.finite import FinitePosterior

LOG_WEIGHT, WEIGHT, NOISE_PRECISION, ROWS = range(4)
MEAN, LOG_FAILURE, LOG_SUCCESS, SHARE, BLOCK = range(5)


def pack(posterior: FinitePosterior) -> Array:
    means = posterior.atoms.T
    with np.errstate(divide="ignore", invalid="ignore"):
        blocks = [means, np.log1p(-means), np.log(means), posterior.best_arm_shares().T]
    precision = np.full(means.shape[1], posterior.noise_sd**-2 if posterior.noise_sd else 0.0)
    rows = np.stack(blocks, axis=1).reshape(-1, means.shape[1])
    return np.ascontiguousarray(
        np.vstack([posterior.log_weights, posterior.weights, precision, rows])
    )


@kernel
def update(state: Array, arm: int, reward: float, weight: float) -> None:
    block, precision, top = ROWS + BLOCK * arm, state[NOISE_PRECISION, 0], -math.inf
    for atom in range(state.shape[1]):
        if precision > 0:
            log_likelihood = -precision * (reward - state[block + MEAN, atom]) ** 2 / 2
        else:
            log_likelihood = state[block + LOG_FAILURE + int(reward), atom]
        state[LOG_WEIGHT, atom] += weight * log_likelihood
        top = max(top, state[LOG_WEIGHT, atom])
    for atom in range(state.shape[1]):
        state[LOG_WEIGHT, atom] -= top
        state[WEIGHT, atom] = math.exp(state[LOG_WEIGHT, atom])


@kernel
def draw_arm(state: Array, stream: Stream) -> int:
    atom = weighted_index(state[WEIGHT], stream)
    return weighted_index(state[ROWS + SHARE :: BLOCK, atom], stream)


@kernel
def log_best(state: Array, arm: int) -> float:
    """log Π̄(arm), up to a constant that all arms share."""
    shares, top, total = state[ROWS + BLOCK * arm + SHARE], -math.inf, 0.0
    for atom in range(len(shares)):
        if shares[atom] > 0:
            top = max(top, state[LOG_WEIGHT, atom])
    if top == -math.inf:
        return top
    for atom in range(len(shares)):
        if shares[atom] > 0:
            total += shares[atom] * math.exp(state[LOG_WEIGHT, atom] - top)
    return top + math.log(total)
