"""Finite priors. The state has a column for each atom, and a block of rows for each arm."""

import dataclasses
import math

import numpy as np

from approxts.simulation.compiled.choice import weighted_index
from approxts.simulation.compiled.compiler import inlined
from approxts.simulation.compiled.model import Model
from approxts.simulation.compiled.stream import Stream
from approxts.simulation.compiled.tails import quick_exp, quick_log
from constructions.numerics.inputs import Array
from constructions.posteriors.finite import FinitePosterior

# The likelihood is kept apart from the prior, and measured from the likeliest atom, so that a large
# term that several atoms share cannot swamp the differences between them.
LOG_PRIOR, LOG_LIKELIHOOD, WEIGHT, NOISE_PRECISION, ROWS = range(5)
MEAN, LOG_FAILURE, LOG_SUCCESS, SHARE, BLOCK = range(5)


def pack(posterior: FinitePosterior) -> Array:
    means = posterior.atoms.T
    with np.errstate(divide="ignore", invalid="ignore"):
        blocks = [means, np.log1p(-means), np.log(means), posterior.best_arm_shares().T]
    precision = np.full(means.shape[1], (posterior.noise_sd or np.nan) ** -2)
    rows = np.stack(blocks, axis=1).reshape(-1, means.shape[1])
    beliefs = posterior.log_prior, posterior.log_likelihood, posterior.weights
    return np.ascontiguousarray(np.vstack([*beliefs, precision, rows]))


@inlined
def _update_on_bernoulli(state: Array, arm: int, reward: float, weight: float) -> None:
    row, leader, top = ROWS + BLOCK * arm + LOG_FAILURE + int(reward), 0, -math.inf
    for atom in range(state.shape[1]):
        log = state[LOG_LIKELIHOOD, atom] + weight * state[row, atom]
        if log > top:
            leader, top = atom, log
    before, base = state[LOG_LIKELIHOOD, leader], state[row, leader]
    for atom in range(state.shape[1]):
        log_ratio = weight * (state[row, atom] - base)
        state[LOG_LIKELIHOOD, atom] = state[LOG_LIKELIHOOD, atom] - before + log_ratio


@inlined
def _update_on_gaussian(state: Array, arm: int, reward: float, weight: float) -> None:
    row, precision = ROWS + BLOCK * arm + MEAN, weight * state[NOISE_PRECISION, 0]
    before, base = state[LOG_LIKELIHOOD, 0], state[row, 0]
    for atom in range(1, state.shape[1]):
        log, mean = state[LOG_LIKELIHOOD, atom], state[row, atom]
        if log - before + _log_ratio(reward, mean, base, precision) > 0:
            before, base = log, mean
    for atom in range(state.shape[1]):
        log_ratio = _log_ratio(reward, state[row, atom], base, precision)
        state[LOG_LIKELIHOOD, atom] = state[LOG_LIKELIHOOD, atom] - before + log_ratio


@inlined
def _log_ratio(reward: float, mean: float, base: float, precision: float) -> float:
    """A Gaussian reward's log-likelihood under `mean`, less that under `base`."""
    return precision * (mean - base) * ((reward - mean) + (reward - base)) / 2


@inlined
def _log_weight(state: Array, atom: int) -> float:
    return state[LOG_PRIOR, atom] + state[LOG_LIKELIHOOD, atom]


@inlined
def weigh(state: Array) -> None:
    """Work out the weights, with the largest at 1, so that a long run cannot underflow."""
    top = -math.inf
    for atom in range(state.shape[1]):
        top = max(top, _log_weight(state, atom))
    for atom in range(state.shape[1]):
        state[WEIGHT, atom] = quick_exp(_log_weight(state, atom) - top)


@inlined
def draw_arm(state: Array, stream: Stream) -> int:
    weigh(state)
    atom = weighted_index(state[WEIGHT], stream)
    return weighted_index(state[ROWS + SHARE :: BLOCK, atom], stream)


@inlined
def log_best(state: Array, arm: int) -> float:
    shares, top, total = state[ROWS + BLOCK * arm + SHARE], -math.inf, 0.0
    for atom in range(len(shares)):
        if shares[atom] > 0:
            log = _log_weight(state, atom)
            if log > top:
                top, total = log, total * quick_exp(top - log) + shares[atom]
            elif log > -math.inf:
                total += shares[atom] * quick_exp(log - top)
    return top + quick_log(total) if total else top


@inlined
def log_not_best_at_most(state: Array, arm: int) -> float:
    """No atom against the arm outweighs the heaviest such, and the sum has the heaviest of all."""
    shares, against, top = state[ROWS + BLOCK * arm + SHARE], -math.inf, -math.inf
    for atom in range(len(shares)):
        top = max(top, _log_weight(state, atom))
        if shares[atom] < 1:
            against = max(against, _log_weight(state, atom))
    return against - top + math.log(len(shares))


WITH_BERNOULLI_REWARDS = Model(
    posterior=FinitePosterior,
    fits=lambda posterior: posterior.noise_sd is None,
    pack=pack,
    update=_update_on_bernoulli,
    draw_arm=draw_arm,
    log_not_best_at_most=log_not_best_at_most,
    draw_mean_field_arm=None,
    log_beats=None,
    log_best=log_best,
    gaussian=None,
    rows_in_registers=None,
)
WITH_GAUSSIAN_REWARDS = dataclasses.replace(
    WITH_BERNOULLI_REWARDS,
    fits=lambda posterior: posterior.noise_sd is not None,
    update=_update_on_gaussian,
)
