"""Betas on the logit scale, where each is log-concave: masses and conditioned draws in any tail."""

from collections.abc import Callable

import numpy as np
from scipy.special import betainc, betaincc, expit, softmax

from constructions.numerics.inputs import Array
from constructions.numerics.masses import shared_grid
from constructions.numerics.masses.one_arm import log_beta_density

FAR = 600.0  # beyond this logit, a tail is exponential to rounding
LEAST_DIRECT_TAIL = 1e-200  # SciPy's loses digits as it nears underflow
LOG_REMOTE_DENSITY = -600.0  # a tail is then below that at any shape, and SciPy's is slow
FRACTION_TERMS = 16  # in so small a tail, each pair of terms gains over two digits
BISECTIONS = 64


def log_density(a: Array, b: Array, y: Array) -> Array:
    """Measured from the mode, so that large shapes do not cancel."""
    offset = (y - np.log(a / b)) * np.where(a > b, -1, 1)
    small, large, near = np.minimum(a, b), np.maximum(a, b), np.minimum(offset, FAR)
    drop = (a + b) * np.log1p(small / (a + b) * np.expm1(near)) - small * near
    return np.vectorize(log_beta_density)(a, b, np.log(a / b)) - drop - large * (offset - near)


def log_cdf(a: Array, b: Array, y: Array) -> Array:
    near = y.clip(-FAR, FAR)
    densities = log_density(a, b, near)
    a, b, y, near = np.broadcast_arrays(a, b, y, near)
    cdf, bulk = np.array(near > np.log(a / b), dtype=float), densities > LOG_REMOTE_DENSITY
    cdf[bulk] = _cdf(a[bulk], b[bulk], near[bulk])
    cdf -= (1 - cdf) * np.expm1(-b * np.maximum(y - FAR, 0))
    tiny = cdf < LEAST_DIRECT_TAIL
    logs = np.log(np.where(tiny, 1, cdf))
    logs[tiny] = densities[tiny] + np.log(_tail_ratio(a[tiny], b[tiny], expit(near[tiny])))
    return logs + a * np.minimum(y + FAR, 0)


def _cdf(a: Array, b: Array, y: Array) -> Array:
    # Start from the nearer end of [0, 1], where x keeps its digits.
    upper, x = y > 0, expit(-abs(y))
    cdf = betainc(np.where(upper, b, a), np.where(upper, a, b), x)
    cdf[upper] = 1 - cdf[upper]
    cancelled = upper & (cdf < 1e-3)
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


def _grid(a: Array, b: Array) -> shared_grid.Grid:
    # The tails fall as e^(a·y) and e^(−b·y), so nothing lies beyond this.
    reach = abs(np.log(a / b)).max() + 100 + 50 / min(a.min(), b.min())
    steps = 4.0 ** np.arange(np.ceil(np.log2(reach) / 2) + 1)
    edges = np.concatenate([-steps[::-1], [0], steps])
    panels = np.column_stack([np.zeros(len(edges) - 1), edges[:-1], edges[1:]])
    return shared_grid.resolve(
        lambda _, y: (log_density(a, b, y), log_cdf(a, b, y)), panels, len(a)
    )


def log_best_masses(a: Array, b: Array) -> Array:
    return _grid(a, b).log_masses()


def sample_given_winner(a: Array, b: Array, winner: int, n: int, rng: np.random.Generator) -> Array:
    """Two arms' logits: the winner's from its own marginal, and then the loser's below it."""
    logits, loser = np.empty((n, 2)), 1 - winner

    def log_marginal(y: Array) -> Array:
        return log_density(a[winner], b[winner], y) + log_cdf(a[loser], b[loser], y)

    # It is monotone between nodes, but for the resolved peak, which rises by far under e.
    logits[:, winner] = sample_under_steps(log_marginal, _grid(a, b).offsets(), n, rng)
    levels = log_cdf(a[loser], b[loser], logits[:, winner]) - rng.standard_exponential(n)
    # Bisecting asinh reaches every scale in the same number of steps.
    low, high = np.full(n, -np.arcsinh(1e100)), np.arcsinh(logits[:, winner])
    for _ in range(BISECTIONS):
        middle = (low + high) / 2
        above = log_cdf(a[loser], b[loser], np.sinh(middle)) > levels
        low, high = np.where(above, low, middle), np.where(above, middle, high)
    logits[:, loser] = np.sinh(low)
    return logits


def sample_under_steps(
    log_height: Callable[[Array], Array], nodes: Array, n: int, rng: np.random.Generator
) -> Array:
    """By rejection, from an unscaled density that rises by under a factor of e between `nodes`.

    They have a row for each panel. If they resolve the density, about a third of draws are kept.
    """
    starts, widths, logs = nodes[:, :-1].ravel(), np.diff(nodes).ravel(), log_height(nodes)
    ceilings = np.maximum(logs[:, :-1], logs[:, 1:]).ravel() + 1
    chances, kept = softmax(ceilings + np.log(widths.clip(1e-300))), np.empty(0)
    while len(kept) < n:
        cells = rng.choice(len(chances), 4 * n, p=chances)
        y = starts[cells] + widths[cells] * rng.random(4 * n)
        kept = np.append(kept, y[rng.standard_exponential(4 * n) > ceilings[cells] - log_height(y)])
    return kept[:n]
