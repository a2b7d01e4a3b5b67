"""Section 3: the closed form of D_α between Gaussians."""

from types import SimpleNamespace

import mpmath
import numpy as np
import pytest
import sympy
from flint import arb, arb_mat, ctx
from hypothesis import strategies as st

from constructions import formulas
from constructions.divergences import gaussian_divergence
from constructions.numerics.balls import ARB
from constructions.numerics.quadrature import density_divergence
from constructions.posteriors.gaussian import Gaussian

from .helpers import integration
from .helpers.normal_laws import random_covariance
from .helpers.strategies import ALPHAS, RNGS
from .helpers.symbols import between, positive, real

pytestmark = pytest.mark.claim("gaussian-divergence")


def log_overlap(alpha, shift, covariance_p, covariance_q):
    """log ∫ p^α q^(1−α), read from the formula by leaving its exponential unevaluated."""
    ops = SimpleNamespace(log=sympy.log, exp=lambda exponent: exponent)
    matrices = map(sympy.Matrix, (shift, covariance_p, covariance_q))
    return 1 - alpha * (1 - alpha) * formulas.gaussian_divergence(ops, alpha, *matrices)


def enclosed(alpha, p, q):
    first, second = (arb_mat(each.covariance.tolist()) for each in (p, q))
    shift = arb_mat(q.mean[:, None].tolist()) - arb_mat(p.mean[:, None].tolist())
    return formulas.gaussian_divergence(ARB, arb(alpha), shift, first, second)


@pytest.mark.discharges(2)
def test_completing_the_square(symbolic):
    """On one axis, p^α q^(1−α) is the stated overlap times a Gaussian density. Axes multiply."""
    alpha = real("alpha")
    x = real("x")
    d = real("d")
    sigma_p = positive("Sigma_P")
    sigma_q = positive("Sigma_Q")

    def log_normal(mean, variance, log_variance):
        return -((x - mean) ** 2 / variance + log_variance + sympy.log(2 * sympy.pi)) / 2

    S = alpha * sigma_q + (1 - alpha) * sigma_p
    log_p = log_normal(0, sigma_p, sympy.log(sigma_p))
    log_q = log_normal(d, sigma_q, sympy.log(sigma_q))
    product = alpha * log_p + (1 - alpha) * log_q
    rest = log_normal(
        (1 - alpha) * sigma_p * d / S,
        sigma_p * sigma_q / S,
        sympy.log(sigma_p * sigma_q) - sympy.log(S),
    )
    axis = [d], [sigma_p], [sigma_q]
    overlap = log_overlap(alpha, *axis)
    symbolic.equal("p^α q^(1−α) is the overlap times a Gaussian density", product, overlap + rest)
    for end in (0, 1):
        kl = formulas.gaussian_divergence(sympy, end, *map(sympy.Matrix, axis))
        symbolic.equal("the overlap is 1 at α = 0, 1", overlap.subs(alpha, end), 0)
        symbolic.equal("the limit is KL", (2 * end - 1) * overlap.diff(alpha).subs(alpha, end), kl)

    d_2, sigma_q_2 = real("d_2"), positive("Sigma_Q_2")  # a second axis, scaled so that Σ_P is 1
    both = log_overlap(alpha, [d, d_2], sympy.diag(sigma_p, 1), sympy.diag(sigma_q, sigma_q_2))
    first = both - log_overlap(alpha, [d_2], [1], [sigma_q_2])
    inside = {alpha: between(0, 1, "alpha")}  # beyond, S can be negative and has no real log
    symbolic.equal("axes multiply, for 0 < α < 1", first.subs(inside), overlap.subs(inside))
    symbolic.trusts("A Gaussian density integrates to 1.")


@integration.precisely
def test_against_integration(numeric):
    """Direct integration over the plane gives the formula to 30 digits."""
    p = integration.POSTERIORS["Gaussian"]
    q = Gaussian([0.5, -0.375], [[0.75, 0.5], [0.5, 1.125]])
    first, second = (
        integration.gaussian_density(each.mean.tolist(), each.covariance.tolist())
        for each in (p, q)
    )
    cells = [(size, first(x, y), second(x, y)) for x, y, size in integration.gaussian_nodes(p)]
    for alpha in (0, 0.5, 1, 1.25):
        closed = integration.to_mpf(enclosed(alpha, p, q))
        numeric.agree(
            "the closed form against integration over the plane",
            closed,
            integration.integrate_divergence(alpha, cells),
            tolerance=1e-30,
            alpha=alpha,
        )
    numeric.headline("the closed form against integration over the plane")


def test_infinite_case(numeric):
    """Where αΣ_Q + (1−α)Σ_P is not positive, the integral diverges."""
    wide, narrow = (lambda x: mpmath.npdf(x, 0, 2)), mpmath.npdf
    for alpha in (1.25, 1.5, 3):
        direct = density_divergence(alpha, wide, narrow, [-mpmath.inf, -20, 0, 20, mpmath.inf])
        found = gaussian_divergence(alpha, Gaussian([0], [[4]]), Gaussian([0], [[1]]))
        numeric.agree(
            "N(0, 4) to N(0, 1) against quadrature; finite only below α = 4/3",
            found,
            direct,
            tolerance=1e-12,
            alpha=alpha,
        )


def test_floats_agree(numeric):
    """The stable float form equals the formula in 1 to 6 dimensions."""

    @numeric.search(alpha=ALPHAS, size=st.integers(1, 6), rng=RNGS)
    def _(alpha, size, rng):
        base = random_covariance(size, rng)
        p, q = (
            Gaussian(rng.normal(0, 0.3, size), base + random_covariance(size, rng) / 8)
            for _ in "pq"
        )
        least = np.linalg.eigvalsh(alpha * q.covariance + (1 - alpha) * p.covariance)[0]
        if abs(least) > 0.05:  # nearer the boundary, the divergence itself is ill-conditioned
            with ctx.workprec(1300):  # α may be as small as 2⁻¹⁰⁷⁴
                expected = float(enclosed(alpha, p, q)) if least > 0 else np.inf
            if expected < 1e300 or least < 0:
                numeric.agree(
                    "floats against Arb, on searched laws in 1 to 6 dimensions",
                    gaussian_divergence(alpha, p, q),
                    expected,
                    tolerance=1e-9,
                    scale=1e-6,
                )


def test_extremes(numeric):
    """The float form is infinite on the boundary and past overflow, and right just inside both."""
    standard = Gaussian([0], [[1]])
    cases = {
        "just inside the boundary": (2, Gaussian([0], [[0.5 + 2.0**-10]])),
        "a vast divergence": (2, Gaussian([26], [[1]])),
        "one just short of overflow": (2, Gaussian([708.5**0.5], [[1]])),
        "a tiny divergence": (-1, Gaussian([2.0**-30], [[1]])),
        "a far wider Q": (0.25, Gaussian([1], [[2.0**40]])),
        "a far narrower Q": (-2, Gaussian([1], [[2.0**-40]])),
        "KL to a Q that is narrower still": (1, Gaussian([1], [[2.0**-400]])),
    }
    for name, (alpha, q) in cases.items():
        with ctx.workprec(300):
            expected = float(enclosed(alpha, standard, q))
        # The boundary's 2⁻¹⁰, and an exponent near 700, each magnify rounding about 1000 times.
        found = gaussian_divergence(alpha, standard, q)
        numeric.agree("floats against Arb", found, expected, tolerance=1e-11, case=name)
    for q in (Gaussian([0], [[0.5]]), Gaussian([0], [[0.25]]), Gaussian([27], [[1]])):
        numeric.agree("D_2 is infinite", gaussian_divergence(2, standard, q), np.inf, tolerance=0)
    for variance in (2.0**-20, 2.0**20):
        q = Gaussian([0], [[variance]])
        inside = 1 / (1 - variance) * (1 - 2.0**-40)
        with ctx.workprec(300):
            expected = float(enclosed(inside, standard, q))
        # Rounding is magnified 2⁴⁰ times.
        numeric.agree(
            "2⁻⁴⁰ from the boundary",
            gaussian_divergence(inside, standard, q),
            expected,
            tolerance=1e-3,
        )
    unlike = Gaussian([1, 2], np.diag([1e-40, 1]))
    with ctx.workprec(300):
        expected = float(enclosed(0, plane := Gaussian([0, 0], np.eye(2)), unlike))
    numeric.agree(
        "axes of unlike scale", gaussian_divergence(0, plane, unlike), expected, tolerance=1e-14
    )
