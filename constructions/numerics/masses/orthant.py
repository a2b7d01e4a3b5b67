"""log P(rows · Z > bounds) for standard normal Z, to relative accuracy in any tail.

This is Botev's minimax tilting. Draw the constraints one after another from shifted, truncated
normals, with the shifts that make the largest importance weight smallest. The weights then vary
little, however small the mass. The points are Sobol's, under fixed scramblings whose disagreement
measures the error.
"""

import math

import numpy as np
from scipy.special import erfcx, log_ndtr, logsumexp

from constructions.errors import InputError
from constructions.numerics.inputs import Array
from constructions.numerics.masses.truncated import mean_excess, tilted_draws, truncated_mean

SCRAMBLINGS = 16
STANDARD_ERRORS = 4
FIRST_POINTS, MOST_POINTS_AT_ONCE = 2**8, 2**13
BITS = 30  # of a Sobol point
FARTHEST = 1e100  # standard deviations
MOST_NEWTON_STEPS = 300
MOST_HALVINGS = 100
NEAR_SINGULAR = "covariance is too near singular for best-arm probabilities"


class Orthant:
    def __init__(self, rows: Array, bounds: Array) -> None:
        from scipy.stats.qmc import Sobol  # slow to import, and seldom needed

        self.couplings, self.bounds = one_at_a_time(rows, bounds)
        try:
            self.shifts = _minimax_shifts(self.couplings, self.bounds)
        except np.linalg.LinAlgError:
            raise InputError(NEAR_SINGULAR) from None
        drawn = len(bounds) - 1  # the last constraint is integrated exactly
        self.sequences = [Sobol(drawn, bits=BITS, rng=seed) for seed in range(SCRAMBLINGS)]
        self.log_sums, self.points = np.full(SCRAMBLINGS, -np.inf), 0
        self.double()

    @property
    def work(self) -> int:
        return SCRAMBLINGS * self.points * len(self.bounds)

    def log_mass(self) -> float:
        return float(logsumexp(self.log_sums)) - math.log(SCRAMBLINGS * self.points)

    def error(self) -> float:
        """A bound on the mass's relative error, beyond what rounding does to a very large log."""
        spread = float(np.std(self.log_sums - self.log_sums[0], ddof=1)) / math.sqrt(SCRAMBLINGS)
        return STANDARD_ERRORS * spread - 1e-13 * abs(self.log_sums[0])

    def double(self) -> None:
        added = self.points or FIRST_POINTS
        batch = min(added, MOST_POINTS_AT_ONCE)
        for index, sequence in enumerate(self.sequences):
            for _ in range(added // batch):
                logs = self._log_weights(sequence.random(batch).T + 2.0 ** -(BITS + 1))
                log_sum = logs.max() + np.log(np.exp(logs - logs.max()).sum())
                self.log_sums[index] = np.logaddexp(self.log_sums[index], log_sum)
        self.points += added

    def _log_weights(self, uniforms: Array) -> Array:
        draws, logs = np.empty(uniforms.shape), np.zeros(uniforms.shape[1])
        for k, shift in enumerate(self.shifts):
            floors = self.bounds[k] - self.couplings[k, :k] @ draws[:k]
            if k < len(draws):
                draws[k], log_weights = tilted_draws(floors, shift, uniforms[k])
            else:
                log_weights = log_ndtr(-floors)
            logs += log_weights
        return logs


def _moved(cuts: Array, step: Array) -> Array:
    """`cuts` − `step`, with each short move made straight in its truncated mean.

    The saddle's large terms are linear in those means, so any other path leaves a narrow valley.
    """
    moved, means, shrinkage = cuts - step, truncated_mean(cuts), mean_excess(cuts) * step
    short = (abs(shrinkage) < 0.5) & (means > 1e-200)
    targets = (means * (1 - shrinkage))[short]
    for _ in range(5):  # Newton's method, from within a factor of 2
        moved[short] -= np.log(truncated_mean(moved[short]) / targets) / mean_excess(moved[short])
    return moved


def one_at_a_time(rows: Array, bounds: Array) -> tuple[Array, Array]:
    """The same event as X + couplings · X > bounds, with strictly lower triangular couplings.

    The tightest remaining constraint goes next. Rotating the rows keeps the digits of a narrow
    direction, which factorising their Gram matrix would lose.
    """
    size, lengths = len(bounds), np.hypot.reduce(rows, axis=1)
    if not (abs(bounds) / FARTHEST < lengths).all():
        raise InputError(f"mean's entries must be within {FARTHEST:g} standard deviations")
    rows, bounds, typical = rows / lengths[:, None], bounds / lengths, np.zeros(size)
    for k in range(size):
        spreads = np.hypot.reduce(rows[k:, k:], axis=1)
        shortfalls = bounds[k:] - rows[k:, :k] @ typical[:k]
        if not (np.maximum(1, abs(shortfalls)) / FARTHEST < spreads).all():
            raise InputError(NEAR_SINGULAR)
        tightest = int((shortfalls / spreads).argmax())
        typical[k] = truncated_mean(shortfalls[tightest] / spreads[tightest])
        for array in (rows, bounds):
            array[[k, k + tightest]] = array[[k + tightest, k]]
        # With the largest entry first, the reflection does not mix small entries with it.
        largest = k + int(abs(rows[k, k:]).argmax())
        rows[:, [k, largest]] = rows[:, [largest, k]]
        rows[k:, k:] = rows[k:, k:] @ np.linalg.qr(rows[k, k:, None], mode="complete").Q
        rows[k:, k] *= np.sign(rows[k, k])
    pivots = np.diag(rows)
    return np.tril(rows[:, :size], -1) / pivots[:, None], bounds / pivots


def _minimax_shifts(couplings: Array, bounds: Array) -> Array:
    """By Newton's method, on each constraint's cut: its bound less its shift, at the saddle."""
    identity = np.eye(len(bounds))

    def residual(cuts: Array) -> tuple[Array, Array]:
        """The saddle's equations, and the size of their terms."""
        means = truncated_mean(cuts)
        shifts = couplings.T @ means
        size = abs(couplings) @ (means + abs(couplings.T) @ means) + abs(cuts) + abs(bounds)
        return couplings @ (means + shifts) + shifts + cuts - bounds, 1 + size

    def objective(cuts: Array) -> tuple[float, float]:
        """A convex function of the truncated means with that residual as its gradient, and its
        rounding."""
        means, high, low = truncated_mean(cuts), np.maximum(cuts, 0), np.minimum(cuts, 0)
        barriers = np.where(
            cuts > 0,
            np.log(erfcx(high / math.sqrt(2)) / 2) - (means - high) ** 2 / 2,
            log_ndtr(-low) + means * (low - means / 2),
        )
        centre = means + couplings.T @ means
        size = abs(centre) @ (means + abs(couplings.T) @ means) + abs(bounds) @ means
        return centre @ centre / 2 - bounds @ means + barriers.sum(), 1e-14 * (
            size + abs(barriers).sum()
        )

    cuts = np.zeros(len(bounds))
    for k in range(len(bounds)):  # the cuts with no shift
        cuts[k] = bounds[k] - couplings[k, :k] @ truncated_mean(cuts[:k])
    coupled = couplings @ couplings.T + couplings + couplings.T
    for _ in range(MOST_NEWTON_STEPS):
        errors, sizes = residual(cuts)
        means = truncated_mean(cuts)
        if (abs(errors) <= 1e-13 * sizes).all():
            return couplings.T @ means
        jacobian = coupled * (means * mean_excess(cuts)) + identity
        step = np.linalg.solve(jacobian / sizes[:, None], errors / sizes).astype(float)
        highest = sum(objective(cuts))
        for _ in range(MOST_HALVINGS):
            if objective(_moved(cuts, step))[0] <= highest:
                break
            step /= 2
        cuts = _moved(cuts, step)
    raise InputError(NEAR_SINGULAR)
