"""Direct integration over the plane of means, to 30 digits, with no closed form assumed.

A posterior becomes weighted nodes on Ω₁ and on Ω₂. Arb serves here as a fast 160-bit float.
"""

import functools

import mpmath
import numpy as np
from flint import arb, ctx
from scipy.special import log_ndtr, logsumexp

from constructions.numerics.balls import ball
from constructions.posteriors.beta import BetaPosterior
from constructions.posteriors.finite import FinitePosterior
from constructions.posteriors.gaussian import GaussianPosterior

BITS = 160
DIGITS_30 = 1e-30
REACH = 13  # a standard normal has under 10⁻³⁸ beyond it
STEP = 0.375  # the trapezoid rule errs by 2·exp(−2π²s²/STEP²): under 10⁻³⁸ for a spread s ≥ 0.8

POSTERIORS = {
    "Gaussian": GaussianPosterior([0.25, -0.5], [[1, 0.75], [0.75, 1.5625]], 1),
    "Beta": BetaPosterior([7, 3], [4, 5]),
    "finite": FinitePosterior([[0.6, 0.5], [0.4, 0.5], [0.7, 0.2]], [0.125, 0.25, 0.625]),
}


def precisely(check):
    """Run a check with both Arb and mpmath at 160 bits."""
    return ctx.workprec(BITS)(mpmath.workprec(BITS)(check))


def legendre(low, high, count):
    half = (high - low) / arb(2)
    return [(low + half * (1 + x), half * w) for x, w in _legendre_roots(count)]


@functools.cache
def _legendre_roots(count):
    return [arb.legendre_p_root(count, index, weight=True) for index in range(count)]


def gaussian_density(mean, covariance):
    (a, b), (_, c) = ([ball(entry) for entry in row] for row in covariance)
    determinant = a * c - b * b
    scale = 1 / (2 * arb.pi() * (a * c - b * b).sqrt())

    def density(x, y):
        x = x - mean[0]
        y = y - mean[1]
        return scale * ((2 * b * x * y - c * x * x - a * y * y) / (2 * determinant)).exp()

    return density


def gaussian_nodes(law):
    """Whitened: Gauss–Legendre on each side of M₁ = M₂, and the trapezoid rule along it."""
    (a, b), (c, d) = ([ball(entry) for entry in row] for row in law.root.tolist())
    first, second = map(ball, law.mean.tolist())
    spread = ((a - c) ** 2 + (b - d) ** 2).sqrt()
    cos = (a - c) / spread
    sin = (b - d) / spread
    boundary = (second - first) / spread
    across = legendre(-REACH, boundary, 80) + legendre(boundary, REACH, 80)
    for x, width in across:
        for y in np.arange(-REACH, REACH, STEP).tolist():
            p = cos * x - sin * y
            q = sin * x + cos * y
            yield first + a * p + b * q, second + c * p + d * q, width * STEP * abs(a * d - b * c)


def _mass_nodes(posterior):
    """Points (x, y), each with its cell's size and the posterior's density there."""
    if isinstance(posterior, FinitePosterior):
        weights = posterior.weights.round(12).tolist()
        return [
            (arb(x), arb(y), 1, arb(w)) for (x, y), w in zip(posterior.atoms, weights, strict=True)
        ]
    if isinstance(posterior, BetaPosterior):  # whole shapes give polynomials, so the rule is exact
        cells = [
            (x, x * y, x * v * w) for x, v in legendre(0, 1, 12) for y, w in legendre(0, 1, 12)
        ]
        cells += [(y, x, size) for x, y, size in cells]

        def marginal(arm, x):
            a = arb(posterior.a[arm])
            b = arb(posterior.b[arm])
            return x ** (a - 1) * (1 - x) ** (b - 1) * (a + b).gamma() / (a.gamma() * b.gamma())

        return [(x, y, size, marginal(0, x) * marginal(1, y)) for x, y, size in cells]
    density = gaussian_density(posterior.mean.tolist(), posterior.covariance.tolist())
    return [(x, y, size, density(x, y)) for x, y, size in gaussian_nodes(posterior)]


@functools.cache
def _nodes(posterior):
    return [(x, y, int(y > x), size, density) for x, y, size, density in _mass_nodes(posterior)]


def wrong_mass(posterior):
    return sum(size * density for _, _, region, size, density in _nodes(posterior) if region)


def to_mpf(value):
    return mpmath.mpf(arb(value).mid().str(50, radius=False))


def integrate_divergence(alpha, cells):
    """D_α from its definition. `cells` lists each node's size and the two densities there."""
    if alpha == 0:
        return to_mpf(sum(size * q * (q / p).log() for size, p, q in cells if q != 0))
    if alpha == 1:
        return to_mpf(sum(size * p * (p / q).log() for size, p, q in cells))
    alpha = arb(alpha)
    overlap = sum(size * p * (q / p) ** (1 - alpha) for size, p, q in cells if q != 0)
    return to_mpf((1 - overlap) / (alpha * (1 - alpha)))


def integrate_mapping(numeric, mapping, factors, alpha):
    """D_α(Π, Q) for the density q = factors[region]·π, once that is shown to be `mapping`'s."""
    nodes = _nodes(mapping.posterior)
    cells = [(size, density, density * factors[region]) for _, _, region, size, density in nodes]
    for column in (1, 2):
        total = to_mpf(sum(cell[0] * cell[column] for cell in cells))
        numeric.agree("the integrals of π and q against 1", total, 1, DIGITS_30)
    points = np.array([[float(x), float(y)] for x, y, *_ in nodes])
    built = np.exp(mapping.log_density(points))
    integrated = [float(cell[2]) for cell in cells]
    # Rounding a point 18 deviations out moves its log density by about 18²·2⁻⁵².
    numeric.agree(
        "the mapping's float density against the one integrated", built, integrated, tolerance=1e-12
    )
    return integrate_divergence(alpha, cells)


def one_factor_logs(mean, loadings, spreads, reach=40, step=0.2):
    """log Π̄ for N(mean, loadings loadingsᵀ + diag(spreads²)). Given the factor, the arms are
    independent. The trapezoid rule is exact to 10⁻⁹ for spreads of 0.7 or more."""
    grid = np.arange(-reach, reach, step)
    z = (grid[:, None, None] - mean - grid[:, None] * loadings) / spreads
    cdfs = log_ndtr(z)
    logs = cdfs.sum(axis=-1, keepdims=True) - cdfs - (z**2 + grid[:, None] ** 2) / 2
    return logsumexp(logs, axis=(0, 1)) + np.log(step**2 / spreads / (2 * np.pi))


def one_factor_arm_law(mean, loadings, spreads):
    """The same as chances, for means within a few units of 0."""
    return np.exp(one_factor_logs(mean, loadings, spreads, reach=16, step=0.25))
