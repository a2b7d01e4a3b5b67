"""Theorem 3's assumptions exclude correlated Gaussian priors. Its conclusion holds for them."""

import numpy as np
import pytest
import sympy

from constructions.posteriors import after_pulls

from .problems import INDEPENDENT_GAP, ROOT_SCHEDULE, SECTION_6_2, prior_of, worst_case
from .ranges import s, symmetric_matrix, u, v
from .traces import regret_rate

pytestmark = pytest.mark.claim("correlated-prior")


def test_the_hypotheses_exclude_each_other(symbolic):
    """Under either assumption, M₂ and M₁ − M₂ are dependent."""
    second, gap = sympy.Matrix([0, 1]), sympy.Matrix([1, -1])
    symbolic.positive("Assumption 2: they covary", -second.dot(sympy.diag(u, v) * gap))
    top, width = sympy.Symbol("b", real=True), s
    least_first = (top - width / 3) + width / 2
    symbolic.positive("Assumption 1: a high M₂ and a wide gap leave the cube", least_first - top)


def test_the_prior_washes_out(symbolic):
    """The posterior mean is the sample mean plus Σ_t·Λ₀(μ₀ − ȳ), and Σ_t → 0."""
    precision, added = symmetric_matrix(2), sympy.diag(u, v)
    prior_mean, averages = (sympy.Matrix(sympy.symbols(f"{name}:2", real=True)) for name in "my")
    covariance = (precision + added).inv()
    mean = covariance * (precision * prior_mean + added * averages)
    symbolic.equal("the mean", mean, averages + covariance * precision * (prior_mean - averages))
    symbolic.trusts("The strong law of large numbers.", "Lévy's conditional Borel–Cantelli lemma.")


def test_fifty_arms(numeric):
    """Section 6.2's prior is correlated, and its posterior covariance is below σ²/min n."""
    prior = prior_of(SECTION_6_2)
    numeric.less("the prior is correlated", 0, prior.covariance)
    for least in (1, 100, 10**6):
        pulls = least * numeric.rng.integers(1, 10, prior.arms)
        largest = np.linalg.norm(after_pulls(prior, pulls, 0.0 * pulls).root, 2) ** 2
        numeric.at_most("‖Σ_t‖ ≤ σ²/min n", largest, prior.noise_sd**2 / pulls.min())


def test_forced_exploration_repairs_theorem_2(simulated):
    """On Theorem 2's own prior, the worst case's regret per step falls once pulls are forced."""
    horizon = simulated.size(3 * 10**4, 10**6)
    steps = [100, horizon // 10, horizon]
    forced = simulated.trace(INDEPENDENT_GAP, worst_case(0) | ROOT_SCHEDULE, 150, steps)
    control = simulated.trace(INDEPENDENT_GAP, worst_case(0), 60, steps)
    windows = [regret_rate(simulated, "forced", forced, *span) for span in ((0, 100), steps[1:])]
    simulated.sublinear(windows, regret_rate(simulated, "control", control, *steps[1:]))
    simulated.headline(windows[-1].label)
