"""log Π̄ for any number of Gaussian arms, with each mass to relative accuracy."""

import numpy as np
from scipy.special import log_ndtr, logsumexp

from constructions.errors import InputError
from constructions.numerics.inputs import Array
from constructions.numerics.masses import shared_grid
from constructions.numerics.masses.one_arm import LOG_ROOT_TWO_PI
from constructions.numerics.masses.orthant import NEAR_SINGULAR, Orthant

REACH = 12  # standard deviations, beyond which a density has fallen by e^72
FARTHEST = 1e150  # standard deviations, whose square still fits in a float
NARROW = 1e-4  # of the means' range

FEW_ARMS, MOST_CORRELATED_ARMS = 10, 100
# Relative errors. The first is sought while it is cheap, and the others are required.
FINE_ERROR, ERROR_ON_FEW, ERROR_ON_MANY = 1e-6, 5e-4, 5e-3
CHEAP_WORK, MOST_WORK = 10**6, 5 * 10**8  # in one-dimensional draws, over all arms


def independent(means: Array, spreads: Array) -> Array:
    extent = means.max() - means.min()
    if not extent / FARTHEST < spreads.min() > spreads.max() / FARTHEST:
        raise InputError(
            f"the means' range and the widest arm must be within {FARTHEST:g} times the narrowest "
            "arm's standard deviation"
        )

    def marginals(origins: Array, offsets: Array) -> tuple[Array, Array]:
        z = (origins - means + offsets) / spreads
        return -(z**2) / 2 - np.log(spreads) - LOG_ROOT_TWO_PI, log_ndtr(z)

    # Each narrow arm is the origin of the panels nearest to it.
    origins = np.unique(np.append(means[spreads < NARROW * extent], means.max()))
    halves, reach = np.diff(origins) / 2, REACH * spreads.max()
    below = np.append(origins[0] - means.min() + reach, halves)
    above, zeros = np.append(halves, reach), np.zeros(len(origins))
    panels = np.block([[origins, origins], [-below, zeros], [zeros, above]]).T
    return shared_grid.resolve(marginals, panels, len(means)).log_masses()


def correlated(means: Array, root: Array) -> Array:
    orthants = settled_orthants(means, root, CHEAP_WORK)
    logs = np.array([orthant.log_mass() for orthant in orthants])
    if not abs(total := logsumexp(logs)) <= _required_error(len(means)):
        raise InputError(NEAR_SINGULAR)
    return logs - total


def settled_orthants(means: Array, root: Array, cheap_work: int) -> list[Orthant]:
    """Each arm's event of being best, with the points that its mass needs, or `cheap_work` buys."""
    arms = len(means)
    if arms > MOST_CORRELATED_ARMS:
        raise InputError(
            f"best-arm probabilities are limited to {MOST_CORRELATED_ARMS} correlated arms, "
            f"not {arms}"
        )
    required = _required_error(arms)
    orthants = [
        Orthant(np.delete(root[arm] - root, arm, axis=0), np.delete(means - means[arm], arm))
        for arm in range(arms)
    ]
    while True:
        worst = max(orthants, key=Orthant.error)
        work = sum(orthant.work for orthant in orthants)
        if worst.error() <= (FINE_ERROR if work < cheap_work else required):
            return orthants
        if work + worst.work > MOST_WORK:
            raise InputError(
                f"best-arm probabilities reached a relative error of {worst.error():.1g}, not "
                f"{required:g}, within the limit of work: the covariance is too near singular "
                "for this many arms"
            )
        worst.double()


def _required_error(arms: int) -> float:
    return ERROR_ON_FEW if arms <= FEW_ARMS else ERROR_ON_MANY
