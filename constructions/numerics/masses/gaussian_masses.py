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

FEW_ARMS = 10
MOST_CORRELATED_ARMS = 100
# Relative errors. The first is sought while it is cheap, and the others are required.
FINE_ERROR = 1e-6
ERROR_ON_FEW = 5e-4
ERROR_ON_MANY = 5e-3
# Work is counted in one-dimensional draws, over all arms.
CHEAP_WORK = 10**6
MOST_WORK = 5 * 10**8


def independent(means: Array, spreads: Array) -> Array:
    """The log masses of independent arms with these means and standard deviations."""
    extent = means.max() - means.min()
    longest = max(extent, spreads.max())
    if not longest / FARTHEST < spreads.min():
        raise InputError(
            f"the means' range and the widest arm must be within {FARTHEST:g} times the narrowest "
            "arm's standard deviation"
        )

    def marginals(origins: Array, offsets: Array) -> tuple[Array, Array]:
        z = (origins - means + offsets) / spreads
        log_densities = -(z**2) / 2 - np.log(spreads) - LOG_ROOT_TWO_PI
        return log_densities, log_ndtr(z)

    grid = shared_grid.resolve(marginals, _first_panels(means, spreads), arms=len(means))
    return grid.log_masses()


def _first_panels(means: Array, spreads: Array) -> Array:
    """A panel on each side of the highest mean, and of each narrow arm's, with that as origin."""
    is_narrow = spreads < NARROW * (means.max() - means.min())
    origins = np.unique(np.append(means[is_narrow], means.max()))
    half_gaps = np.diff(origins) / 2
    reach = REACH * spreads.max()
    widths_below = np.append(origins[0] - means.min() + reach, half_gaps)
    widths_above = np.append(half_gaps, reach)
    zeros = np.zeros(len(origins))
    below = np.column_stack([origins, -widths_below, zeros])
    above = np.column_stack([origins, zeros, widths_above])
    return np.vstack([below, above])


def correlated(means: Array, root: Array) -> Array:
    """The log masses of arms whose covariance is root · rootᵀ."""
    orthants = settled_orthants(means, root, CHEAP_WORK)
    logs = np.array([orthant.log_mass() for orthant in orthants])
    log_total = logsumexp(logs)
    if not abs(log_total) <= _required_error(len(means)):
        raise InputError(NEAR_SINGULAR)
    return logs - log_total


def settled_orthants(means: Array, root: Array, cheap_work: int) -> list[Orthant]:
    """Each arm's event of being best, with the points that its mass needs, or `cheap_work` buys."""
    arms = len(means)
    if arms > MOST_CORRELATED_ARMS:
        raise InputError(
            f"best-arm probabilities are limited to {MOST_CORRELATED_ARMS} correlated arms, "
            f"not {arms}"
        )
    required = _required_error(arms)
    orthants = [_event_of_being_best(means, root, arm) for arm in range(arms)]
    while True:
        worst = max(orthants, key=Orthant.error)
        work = sum(orthant.work for orthant in orthants)
        sought = FINE_ERROR if work < cheap_work else required
        if worst.error() <= sought:
            return orthants
        if work + worst.work > MOST_WORK:
            raise InputError(
                f"best-arm probabilities reached a relative error of {worst.error():.1g}, not "
                f"{required:g}, within the limit of work: the covariance is too near singular "
                "for this many arms"
            )
        worst.double()


def _event_of_being_best(means: Array, root: Array, arm: int) -> Orthant:
    """The arm's noise exceeds each other arm's by more than that arm's lead in mean."""
    rows = np.delete(root[arm] - root, arm, axis=0)
    leads = np.delete(means - means[arm], arm)
    return Orthant(rows, leads)


def _required_error(arms: int) -> float:
    return ERROR_ON_FEW if arms <= FEW_ARMS else ERROR_ON_MANY
