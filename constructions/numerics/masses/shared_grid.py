"""Every independent arm's chance of being best at once, from one adaptive grid.

Arm i's integrand, f_i ∏ F_other, is log-concave, so its peak lies beside its highest node. Panels
include their ends, so one that holds an unresolved peak shows a large error, and is split.
"""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.polynomial import chebyshev
from numpy.typing import NDArray
from scipy.special import logsumexp

from constructions.errors import InputError
from constructions.numerics.inputs import Array

# From points, each an origin and an offset from it, to log f and log F with a column for each arm.
# The two parts let the grid resolve an arm that is narrower than the floats near its mean.
Marginals: TypeAlias = Callable[[Array, Array], tuple[Array, Array]]

# An array of panels has a row for each: its origin, and the offsets of its two ends.
ORIGIN, LOW, HIGH = range(3)

TOLERANCE = 1e-8  # of one panel's error, relative to an arm's mass
SUM_TOLERANCE = 100 * TOLERANCE
ROUNDING = 1e-14  # relative, of a log or an offset
LARGEST_RESOLVED_LOG = 1e11  # a larger log is scaled down to this, as rounding makes it ragged
PARTS = 4  # into which a rough panel is split
MOST_VALUES = 2 * 10**7  # panels × nodes × arms, held at once
MOST_WORK = 3 * 10**8  # the same, summed over the rounds

# Clenshaw and Curtis's rule on [0, 1]. The last Chebyshev coefficients measure its error.
DEGREE = 16
NODES = (1 + chebyshev.chebpts2(DEGREE + 1)) / 2
_COEFFICIENTS = np.linalg.inv(chebyshev.chebvander(2 * NODES - 1, DEGREE))
_EVEN_MOMENTS = 1 / (1 - np.arange(0, DEGREE + 1, 2) ** 2)
WEIGHTS = _EVEN_MOMENTS @ _COEFFICIENTS[::2]
RULES = np.vstack([WEIGHTS, _COEFFICIENTS[-3:]])


class Grid(NamedTuple):
    """Panels, with the log of each arm's integrand at their nodes."""

    panels: Array
    logs: Array  # panels × nodes × arms

    def offsets(self) -> Array:
        """The nodes' offsets from their origins, with a row for each panel."""
        return _offsets(self.panels, NODES)

    def log_masses(self) -> Array:
        """Each arm's log mass. They are normalised, as their sum is known to be 1."""
        widths = self.panels[:, HIGH] - self.panels[:, LOW]
        tops = self.logs.max(axis=(0, 1))
        panel_means = WEIGHTS @ np.exp(self.logs - tops)
        with np.errstate(divide="ignore"):
            logs = tops + np.log(widths @ panel_means)
        log_total = logsumexp(logs)
        if not abs(log_total) < SUM_TOLERANCE:
            raise InputError("the arms' scales are too far apart for best-arm probabilities")
        return logs - log_total


def resolve(marginals: Marginals, panels: Array, arms: int) -> Grid:
    """Split `panels` until every arm's integral is settled."""
    kept = Grid(panels=np.empty((0, 3)), logs=np.empty((0, len(NODES), arms)))
    work = 0
    while True:
        size = kept.logs.size + len(panels) * len(NODES) * arms
        work += size
        if size > MOST_VALUES or work > MOST_WORK:
            raise InputError(
                f"{arms} arms of such different scales are past the limit of work for best-arm "
                "probabilities"
            )
        logs = _log_integrands(marginals, panels)
        grid = Grid(np.vstack([kept.panels, panels]), np.vstack([kept.logs, logs]))
        rough = _rough(grid)
        if not rough.any():
            return grid
        kept = Grid(grid.panels[~rough], grid.logs[~rough])
        panels = _split(grid.panels[rough])


def _offsets(panels: Array, shares: Array) -> Array:
    """The offsets that lie at these shares of the way along each panel."""
    return np.outer(panels[:, LOW], 1 - shares) + np.outer(panels[:, HIGH], shares)


def _split(panels: Array) -> Array:
    edges = _offsets(panels, np.linspace(0, 1, PARTS + 1))
    origins = panels[:, ORIGIN].repeat(PARTS)
    return np.column_stack([origins, edges[:, :-1].ravel(), edges[:, 1:].ravel()])


def _log_integrands(marginals: Marginals, panels: Array) -> Array:
    origins = panels[:, ORIGIN].repeat(len(NODES))
    offsets = _offsets(panels, NODES).ravel()
    log_densities, log_cdfs = marginals(origins[:, None], offsets[:, None])
    log_others_below = log_cdfs.sum(axis=1, keepdims=True) - log_cdfs
    logs = log_densities + log_others_below
    return logs.reshape(len(panels), len(NODES), -1)


def _rough(grid: Grid) -> NDArray[np.bool]:
    """Which panels leave some arm's integral in doubt, and have floats to spare between nodes."""
    tops = grid.logs.max(axis=(0, 1))
    flattening = np.maximum(1, -tops / LARGEST_RESOLVED_LOG)
    sums = RULES @ np.exp((grid.logs - tops) / flattening)
    panel_means = sums[:, 0]
    last_coefficients = sums[:, 1:]

    low = grid.panels[:, LOW]
    high = grid.panels[:, HIGH]
    widths = high - low
    totals = widths @ panel_means
    errors = widths[:, None] * abs(last_coefficients).max(axis=1)
    allowed = (TOLERANCE + ROUNDING * abs(tops) / flattening) * totals

    in_doubt = (errors > allowed).any(axis=1)
    can_split = widths > ROUNDING * np.maximum(abs(low), abs(high))
    return in_doubt & can_split
