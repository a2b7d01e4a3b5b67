"""The shifts of minimax tilting, which lie at a saddle of the log importance weight.

The event is X + couplings · X > bounds, for standard normal X. The unknowns are the cuts: each
constraint's floor less its shift, at the saddle. Newton's method finds them.
"""

import math

import numpy as np
from scipy.special import erfcx, log_ndtr

from constructions.numerics.inputs import Array
from constructions.numerics.masses.truncated import mean_excess, truncated_mean

TOLERANCE = 1e-13  # of an equation, relative to the size of its terms
ROUNDING = 1e-14  # of the objective, relative to the size of its terms
MOST_NEWTON_STEPS = 300
MOST_HALVINGS = 100
SHORT_MOVE = 0.5  # it changes a truncated mean by less than this share
LEAST_MEAN = 1e-200  # a smaller truncated mean is too near underflow to steer by
INVERSION_STEPS = 5  # enough for Newton's method, from within a factor of 2


def minimax_shifts(couplings: Array, bounds: Array) -> Array:
    """The shifts at the saddle. It raises NumPy's `LinAlgError` if that cannot be found."""
    cuts = np.zeros(len(bounds))
    for k in range(len(bounds)):  # start from the cuts with no shift
        cuts[k] = bounds[k] - couplings[k, :k] @ truncated_mean(cuts[:k])
    coupled = couplings @ couplings.T + couplings + couplings.T
    identity = np.eye(len(bounds))

    for _ in range(MOST_NEWTON_STEPS):
        errors, sizes = _residual(couplings, bounds, cuts)
        means = truncated_mean(cuts)
        if (abs(errors) <= TOLERANCE * sizes).all():
            return couplings.T @ means
        jacobian = coupled * (means * mean_excess(cuts)) + identity
        step = np.linalg.solve(jacobian / sizes[:, None], errors / sizes).astype(float)
        cuts = _descend(couplings, bounds, cuts, step)
    raise np.linalg.LinAlgError("Newton's method did not reach the saddle")


def _residual(couplings: Array, bounds: Array, cuts: Array) -> tuple[Array, Array]:
    """The errors in the saddle's equations, and the size of each equation's terms."""
    means = truncated_mean(cuts)
    shifts = couplings.T @ means
    errors = couplings @ (means + shifts) + shifts + cuts - bounds
    sizes = abs(couplings) @ (means + abs(couplings.T) @ means) + abs(cuts) + abs(bounds)
    return errors, 1 + sizes


def _objective(couplings: Array, bounds: Array, cuts: Array) -> tuple[float, float]:
    """A convex function of the truncated means whose gradient is the residual, and its rounding."""
    means = truncated_mean(cuts)
    # These are two forms of one function. Each keeps its digits on its own side of 0.
    high = np.maximum(cuts, 0)
    low = np.minimum(cuts, 0)
    above_zero = np.log(erfcx(high / math.sqrt(2)) / 2) - (means - high) ** 2 / 2
    below_zero = log_ndtr(-low) + means * (low - means / 2)
    barriers = np.where(cuts > 0, above_zero, below_zero)

    centre = means + couplings.T @ means
    value = centre @ centre / 2 - bounds @ means + barriers.sum()
    size = abs(centre) @ (means + abs(couplings.T) @ means) + abs(bounds) @ means
    return value, ROUNDING * (size + abs(barriers).sum())


def _descend(couplings: Array, bounds: Array, cuts: Array, step: Array) -> Array:
    """The cuts after `step`, halved until the objective rises by no more than its rounding."""
    value, rounding = _objective(couplings, bounds, cuts)
    for _ in range(MOST_HALVINGS):
        moved = _moved(cuts, step)
        moved_value, _ = _objective(couplings, bounds, moved)
        if moved_value <= value + rounding:
            return moved
        step = step / 2
    return _moved(cuts, step)


def _moved(cuts: Array, step: Array) -> Array:
    """`cuts` − `step`, with each short move made straight in its truncated mean.

    The saddle's large terms are linear in those means, so any other path leaves a narrow valley.
    """
    moved = cuts - step
    means = truncated_mean(cuts)
    shrinkage = mean_excess(cuts) * step
    short = (abs(shrinkage) < SHORT_MOVE) & (means > LEAST_MEAN)
    targets = (means * (1 - shrinkage))[short]
    for _ in range(INVERSION_STEPS):
        log_misses = np.log(truncated_mean(moved[short]) / targets)
        moved[short] -= log_misses / mean_excess(moved[short])
    return moved
