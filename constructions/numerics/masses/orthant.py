"""log P(rows · Z > bounds) for standard normal Z, to relative accuracy in any tail.

This is Botev's minimax tilting. Draw the constraints one after another from shifted, truncated
normals, with the shifts that make the largest importance weight smallest. The weights then vary
little, however small the mass. The points are Sobol's, under fixed scramblings whose disagreement
measures the error.

SciPy's multivariate normal CDF cannot serve, as it has given −∞ where a log mass is −43.6.
"""

import math

import numpy as np
from scipy.special import log_ndtr, logsumexp

from constructions.errors import InputError
from constructions.numerics.inputs import Array
from constructions.numerics.masses.saddle import minimax_shifts
from constructions.numerics.masses.truncated import tilted_draws, truncated_mean

SCRAMBLINGS = 16
STANDARD_ERRORS = 4
FIRST_POINTS = 2**8
MOST_POINTS_AT_ONCE = 2**13
SOBOL_BITS = 30
HALF_CELL = 2.0 ** -(SOBOL_BITS + 1)  # added to each Sobol point, so that none is 0
LOG_ROUNDING = 1e-13  # relative to a log mass
FARTHEST = 1e100  # standard deviations
NEAR_SINGULAR = "covariance is too near singular for best-arm probabilities"


class Orthant:
    """An estimate of the event's mass, which `double` refines."""

    def __init__(self, rows: Array, bounds: Array) -> None:
        from scipy.stats.qmc import Sobol  # slow to import, and seldom needed

        self.couplings, self.bounds = one_at_a_time(rows, bounds)
        try:
            self.shifts = minimax_shifts(self.couplings, self.bounds)
        except np.linalg.LinAlgError:
            raise InputError(NEAR_SINGULAR) from None
        drawn = len(bounds) - 1  # the last constraint is integrated exactly
        self.sequences = [Sobol(drawn, bits=SOBOL_BITS, rng=seed) for seed in range(SCRAMBLINGS)]
        self.log_sums = np.full(SCRAMBLINGS, -np.inf)  # of each scrambling's weights
        self.points = 0  # in each scrambling
        self.double()

    @property
    def work(self) -> int:
        """The work so far, in one-dimensional draws."""
        return SCRAMBLINGS * self.points * len(self.bounds)

    def log_mass(self) -> float:
        """The log of the mean weight."""
        return float(logsumexp(self.log_sums)) - math.log(SCRAMBLINGS * self.points)

    def error(self) -> float:
        """An estimate of the mass's relative error, less what rounding does to a very large log."""
        spread = float(np.std(self.log_sums - self.log_sums[0], ddof=1))
        standard_error = spread / math.sqrt(SCRAMBLINGS)
        return STANDARD_ERRORS * standard_error - LOG_ROUNDING * abs(self.log_sums[0])

    def double(self) -> None:
        """Double the number of points, or take the first ones."""
        added = self.points or FIRST_POINTS
        at_once = min(added, MOST_POINTS_AT_ONCE)
        for index, sequence in enumerate(self.sequences):
            for _ in range(added // at_once):
                logs = self._log_weights(sequence.random(at_once).T + HALF_CELL)
                top = logs.max()
                log_sum = top + np.log(np.exp(logs - top).sum())
                self.log_sums[index] = np.logaddexp(self.log_sums[index], log_sum)
        self.points += added

    def _log_weights(self, uniforms: Array) -> Array:
        """Each point's log importance weight. `uniforms` has a column for each point."""
        draws = np.empty(uniforms.shape)
        logs = np.zeros(uniforms.shape[1])
        for k, shift in enumerate(self.shifts):
            floors = self.bounds[k] - self.couplings[k, :k] @ draws[:k]
            if k < len(draws):
                draws[k], log_weights = tilted_draws(floors, shift, uniforms[k])
            else:
                log_weights = log_ndtr(-floors)
            logs += log_weights
        return logs


def one_at_a_time(rows: Array, bounds: Array) -> tuple[Array, Array]:
    """The same event as X + couplings · X > bounds, with strictly lower triangular couplings.

    The tightest remaining constraint goes next. Rotating the rows keeps the digits of a narrow
    direction, which factorising their Gram matrix would lose.
    """
    size = len(bounds)
    lengths = np.hypot.reduce(rows, axis=1)
    if not (abs(bounds) / FARTHEST < lengths).all():
        raise InputError(f"mean's entries must be within {FARTHEST:g} standard deviations")
    rows = rows / lengths[:, None]
    bounds = bounds / lengths

    typical = np.zeros(size)  # each coordinate's truncated mean, given those before it
    for k in range(size):
        spreads = np.hypot.reduce(rows[k:, k:], axis=1)
        shortfalls = bounds[k:] - rows[k:, :k] @ typical[:k]
        if not (np.maximum(1, abs(shortfalls)) / FARTHEST < spreads).all():
            raise InputError(NEAR_SINGULAR)
        cuts = shortfalls / spreads
        typical[k] = truncated_mean(cuts.max())
        tightest = k + int(cuts.argmax())
        rows[[k, tightest]] = rows[[tightest, k]]
        bounds[[k, tightest]] = bounds[[tightest, k]]
        _rotate_onto_axis(rows, k)

    pivots = np.diag(rows)
    couplings = np.tril(rows[:, :size], -1) / pivots[:, None]
    return couplings, bounds / pivots


def _rotate_onto_axis(rows: Array, k: int) -> None:
    """Rotate the coordinates from the k-th on, in place, so that row k ends in a positive k-th."""
    # With the largest entry first, the reflection does not mix small entries with it.
    largest = k + int(abs(rows[k, k:]).argmax())
    rows[:, [k, largest]] = rows[:, [largest, k]]
    reflection = np.linalg.qr(rows[k, k:, None], mode="complete").Q
    rows[k:, k:] = rows[k:, k:] @ reflection
    rows[k:, k] *= np.sign(rows[k, k])
