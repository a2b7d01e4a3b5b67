"""A standard normal Z above a bound, however far out that bound is."""

import math

import numpy as np
from scipy.special import erfcx, log_ndtr, ndtri_exp

from constructions.numerics.inputs import Array

FAR_CUT = 1e3  # beyond it, expansions in 1/cut² keep more digits than the exact forms do


def tilted_draws(floors: Array, shift: float, uniforms: Array) -> tuple[Array, Array]:
    """Draws of N(shift, 1) above `floors`, and the logs of their weights under N(0, 1)."""
    cuts = floors - shift
    log_uniforms = np.log(uniforms)
    log_tails = log_ndtr(-cuts)
    draws = shift - ndtri_exp(log_tails + log_uniforms)
    logs = log_tails + shift * (shift / 2 - draws)
    far = cuts > FAR_CUT
    if far.any():
        # Terms of size cut² cancel above. Work from the excess, which is nearly exponential.
        cut = cuts[far]
        floor = floors[far]
        log_uniform = log_uniforms[far]
        excess = -log_uniform / (cut + (1 - log_uniform / 2) / cut)
        draws[far] = floor + excess
        logs[far] = np.log(erfcx(cut / math.sqrt(2)) / 2) - floor * floor / 2 - shift * excess
    return draws, logs


def truncated_mean(bound: Array) -> Array:
    """E[Z | Z > bound]."""
    return math.sqrt(2 / math.pi) / erfcx(bound / math.sqrt(2))


def mean_excess(bound: Array) -> Array:
    """E[Z − bound | Z > bound], which is also the slope of the truncated mean's log."""
    difference = truncated_mean(bound) - bound
    far = np.maximum(bound, FAR_CUT)
    expansion = 1 / (far + 2 / far)
    return np.where(bound < FAR_CUT, difference, expansion)
