"""Every independent arm's chance of being best at once, from one adaptive grid.

Arm i's integrand, f_i ∏ F_other, is log-concave, so its peak lies beside its highest node. Panels
include their ends, so one that holds an unresolved peak shows a large error, and is split.
"""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.polynomial import chebyshev
from scipy.special import logsumexp

from constructions.errors import InputError
from constructions.numerics.inputs import Array

# From points, each an origin and an offset from it, to log f and log F with a column for each arm.
# The two parts let the grid resolve an arm that is narrower than the floats near its mean.
Marginals: TypeAlias = Callable[[Array, Array], tuple[Array, Array]]

TOLERANCE = 1e-8
LARGEST_RESOLVED_LOG = 1e11  # a larger log is scaled down to this, as rounding makes it ragged
PARTS = 4
MOST_VALUES = 2 * 10**7  # panels × nodes × arms, held at once
MOST_WORK = 3 * 10**8  # the same, summed over the rounds

# Clenshaw and Curtis's rule on [0, 1]. The last Chebyshev coefficients measure its error.
NODES = (1 + chebyshev.chebpts2(17)) / 2
_COEFFICIENTS = np.linalg.inv(chebyshev.chebvander(2 * NODES - 1, 16))
WEIGHTS = 1 / (1 - np.arange(0, 17, 2) ** 2) @ _COEFFICIENTS[::2]
RULES = np.vstack([WEIGHTS, _COEFFICIENTS[-3:]])


class Grid(NamedTuple):
    panels: Array  # a row for each: its origin, and the offsets of its two ends
    logs: Array  # of the integrands: panels × nodes × arms

    def offsets(self) -> Array:
        return _places(self.panels, NODES)

    def log_masses(self) -> Array:
        """Normalised, as their sum is known to be 1."""
        widths, top = self.panels[:, 2] - self.panels[:, 1], self.logs.max(axis=(0, 1))
        with np.errstate(divide="ignore"):
            logs = top + np.log(widths @ (WEIGHTS @ np.exp(self.logs - top)))
        if not abs(total := logsumexp(logs)) < 100 * TOLERANCE:
            raise InputError("the arms' scales are too far apart for best-arm probabilities")
        return logs - total


def resolve(marginals: Marginals, panels: Array, arms: int) -> Grid:
    """Split `panels` until every arm's integral is settled."""
    done, work = Grid(np.empty((0, 3)), np.empty((0, len(NODES), arms))), 0
    while True:
        size = done.logs.size + len(panels) * len(NODES) * arms
        if size > MOST_VALUES or (work := work + size) > MOST_WORK:
            raise InputError(
                f"{arms} arms of such different scales are past the limit of work for best-arm "
                "probabilities"
            )
        logs = _log_integrands(marginals, panels)
        grid = Grid(np.vstack([done.panels, panels]), np.vstack([done.logs, logs]))
        rough = _rough(grid)
        if not rough.any():
            return grid
        done = Grid(grid.panels[~rough], grid.logs[~rough])
        edges = _places(grid.panels[rough], np.linspace(0, 1, PARTS + 1))
        origins = grid.panels[rough, 0].repeat(PARTS)
        panels = np.column_stack([origins, edges[:, :-1].ravel(), edges[:, 1:].ravel()])


def _places(panels: Array, shares: Array) -> Array:
    return np.outer(panels[:, 1], 1 - shares) + np.outer(panels[:, 2], shares)


def _log_integrands(marginals: Marginals, panels: Array) -> Array:
    origins, offsets = panels[:, 0].repeat(len(NODES)), _places(panels, NODES).ravel()
    log_densities, log_cdfs = marginals(origins[:, None], offsets[:, None])
    logs = log_densities + (log_cdfs.sum(axis=1, keepdims=True) - log_cdfs)
    return logs.reshape(len(panels), len(NODES), -1)


def _rough(grid: Grid) -> np.ndarray:
    """Which panels leave some arm's integral in doubt, and have floats to spare between nodes."""
    top = grid.logs.max(axis=(0, 1))
    flattening = np.maximum(1, -top / LARGEST_RESOLVED_LOG)
    sums = RULES @ np.exp((grid.logs - top) / flattening)
    low, high = grid.panels[:, 1:].T
    totals, errors = (high - low) @ sums[:, 0], (high - low)[:, None] * abs(sums[:, 1:]).max(axis=1)
    allowed = (TOLERANCE + 1e-14 * abs(top) / flattening) * totals
    return (errors > allowed).any(axis=1) & (high - low > 1e-14 * np.maximum(abs(low), abs(high)))
