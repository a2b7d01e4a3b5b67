"""Betas on the logit scale, where each is log-concave: masses and conditioned draws in any tail.

Throughout, X ~ Beta(a, b), y is a value of logit X, and the arrays broadcast.
"""

from collections.abc import Callable

import numpy as np
from scipy.special import betainc, betaincc, expit, softmax

from constructions.numerics.inputs import Array
from constructions.numerics.masses import shared_grid
from constructions.numerics.masses.one_arm import log_beta_density

FAR = 600.0  # beyond this logit, a tail is exponential to rounding
LEAST_DIRECT_TAIL = 1e-200  # SciPy's CDF loses digits as it nears underflow
LOG_REMOTE_DENSITY = -600.0  # below it, a tail is under LEAST_DIRECT_TAIL, and SciPy's CDF is slow
LEAST_COMPLEMENT = 1e-3  # a smaller one loses too many digits as a difference from 1
FRACTION_TERMS = 16  # in so small a tail, each pair of terms gains over two digits

LOWEST_LOGIT = -1e100
BISECTIONS = 64
PROPOSALS_PER_DRAW = 4
LEAST_WIDTH = 1e-300  # stands in for a cell's width of 0, which has no log


def log_density(a: Array, b: Array, y: Array) -> Array:
    """The log density of logit X, measured from its mode so that large shapes do not cancel."""
    mode = np.log(a / b)
    peak = np.vectorize(log_beta_density)(a, b, mode)
    # Mirror the law where need be, so that its first shape is the smaller.
    offset = (y - mode) * np.where(a > b, -1, 1)
    small = np.minimum(a, b)
    large = np.maximum(a, b)
    near = np.minimum(offset, FAR)
    near_drop = (a + b) * np.log1p(small / (a + b) * np.expm1(near)) - small * near
    far_drop = large * (offset - near)
    return peak - near_drop - far_drop


def log_cdf(a: Array, b: Array, y: Array) -> Array:
    """log P(logit X < y), however small that is."""
    near = y.clip(-FAR, FAR)
    log_densities = log_density(a, b, near)
    a, b, y, near = np.broadcast_arrays(a, b, y, near)

    cdf = np.where(near > np.log(a / b), 1.0, 0.0)  # its value, to rounding, outside the bulk
    bulk = log_densities > LOG_REMOTE_DENSITY
    cdf[bulk] = _cdf(a[bulk], b[bulk], near[bulk])
    # Above FAR, the upper tail falls as e^(−b·y).
    cdf -= (1 - cdf) * np.expm1(-b * np.maximum(y - FAR, 0))

    tiny = cdf < LEAST_DIRECT_TAIL
    logs = np.log(np.where(tiny, 1, cdf))
    logs[tiny] = log_densities[tiny] + np.log(_tail_ratio(a[tiny], b[tiny], expit(near[tiny])))
    # Below −FAR, the lower tail falls as e^(a·y).
    return logs + a * np.minimum(y + FAR, 0)


def _cdf(a: Array, b: Array, y: Array) -> Array:
    """SciPy's CDF, taken from the nearer end of [0, 1], where x keeps its digits."""
    upper = y > 0
    x = expit(-abs(y))
    cdf = betainc(np.where(upper, b, a), np.where(upper, a, b), x)
    cdf[upper] = 1 - cdf[upper]
    cancelled = upper & (cdf < LEAST_COMPLEMENT)
    cdf[cancelled] = betaincc(b[cancelled], a[cancelled], x[cancelled])
    return cdf


def _tail_ratio(a: Array, b: Array, x: Array) -> Array:
    """F/f far into the lower tail, by the incomplete beta function's continued fraction."""
    fraction = np.ones_like(x)
    for n in range(FRACTION_TERMS, 0, -1):
        m = n // 2
        top = -(a + m) * (a + b + m) if n % 2 else m * (b - m)
        fraction = 1 + top * x / ((a + (n - 1)) * (a + n) * fraction)
    return 1 / (a * fraction)


def log_best_masses(a: Array, b: Array) -> Array:
    """Each arm's log chance of being best."""
    return _grid(a, b).log_masses()


def _grid(a: Array, b: Array) -> shared_grid.Grid:
    """The settled grid, from panels that widen fourfold on each side of y = 0."""
    # The tails fall as e^(a·y) and e^(−b·y), so nothing lies beyond this reach.
    farthest_mode = abs(np.log(a / b)).max()
    slowest_rate = min(a.min(), b.min())
    reach = farthest_mode + 100 + 50 / slowest_rate
    widenings = np.ceil(np.log2(reach) / 2)
    distances = 4.0 ** np.arange(widenings + 1)
    edges = np.concatenate([-distances[::-1], [0], distances])
    origins = np.zeros(len(edges) - 1)
    panels = np.column_stack([origins, edges[:-1], edges[1:]])

    def marginals(_origins: Array, y: Array) -> tuple[Array, Array]:
        return log_density(a, b, y), log_cdf(a, b, y)

    return shared_grid.resolve(marginals, panels, arms=len(a))


def sample_given_winner(a: Array, b: Array, winner: int, n: int, rng: np.random.Generator) -> Array:
    """Two arms' logits: the winner's from its own marginal, and then the loser's below it."""
    loser = 1 - winner

    def log_marginal(y: Array) -> Array:
        return log_density(a[winner], b[winner], y) + log_cdf(a[loser], b[loser], y)

    logits = np.empty((n, 2))
    # The marginal is monotone between nodes, but for the resolved peak, which rises by far under e.
    logits[:, winner] = sample_under_steps(log_marginal, _grid(a, b).offsets(), n, rng)
    logits[:, loser] = _sample_below(a[loser], b[loser], logits[:, winner], rng)
    return logits


def _sample_below(a: Array, b: Array, ceilings: Array, rng: np.random.Generator) -> Array:
    """One arm's logit below each of `ceilings`, by inverting its CDF."""
    log_levels = log_cdf(a, b, ceilings) - rng.standard_exponential(len(ceilings))
    # Bisecting asinh reaches every scale in the same number of steps.
    low = np.full(len(ceilings), np.arcsinh(LOWEST_LOGIT))
    high = np.arcsinh(ceilings)
    for _ in range(BISECTIONS):
        middle = (low + high) / 2
        above = log_cdf(a, b, np.sinh(middle)) > log_levels
        low = np.where(above, low, middle)
        high = np.where(above, middle, high)
    return np.sinh(low)


def sample_under_steps(
    log_height: Callable[[Array], Array], nodes: Array, n: int, rng: np.random.Generator
) -> Array:
    """Draw by rejection from an unscaled density that rises by under a factor of e between nodes.

    `nodes` has a row for each panel. If they resolve the density, about a third of draws are kept.
    """
    starts = nodes[:, :-1].ravel()
    widths = np.diff(nodes).ravel()
    logs = log_height(nodes)
    log_ceilings = np.maximum(logs[:, :-1], logs[:, 1:]).ravel() + 1
    chances = softmax(log_ceilings + np.log(widths.clip(LEAST_WIDTH)))

    proposals = PROPOSALS_PER_DRAW * n
    kept = np.empty(0)
    while len(kept) < n:
        cells = rng.choice(len(chances), proposals, p=chances)
        y = starts[cells] + widths[cells] * rng.random(proposals)
        accepted = rng.standard_exponential(proposals) > log_ceilings[cells] - log_height(y)
        kept = np.append(kept, y[accepted])
    return kept[:n]
