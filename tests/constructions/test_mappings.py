"""The mappings give the right masses and draws, however far out a region is."""

import math

import numpy as np
import pytest
from scipy import stats
from scipy.special import log_ndtr

from approxts import (
    BetaPosterior,
    FinitePosterior,
    Gaussian,
    InputError,
    theorem_1_mapping,
    theorem_1_r,
    theorem_2_mapping,
    two_budget_mapping,
    worst_case_mapping,
)
from constructions.mappings import worst_case_law
from tests.support import LEAST_P_VALUE

N = 4000


def leading_by(deviations):
    """M₁ − M₂ is N(deviations, 1), independent of M₂, which is N(0, 1)."""
    return Gaussian([deviations, 0], [[2, 1], [1, 1]])


@pytest.mark.parametrize("deviations", [40, 3000])
def test_mapping_survives_underflow(deviations):
    mapping = theorem_1_mapping(leading_by(deviations), theorem_1_r(2, 0.125))
    assert leading_by(40).log_region_masses()[1] == pytest.approx(-804.608, abs=1e-3)
    assert np.exp(mapping.log_region_masses()) == pytest.approx([0.8, 0.2])
    assert mapping.divergence(2) == pytest.approx(0.125)
    assert np.isfinite(mapping.log_density([[-0.001, 0], [deviations, 0]])).all()


@pytest.mark.parametrize("deviations", [-1, 0.5, 40, 3000])
@pytest.mark.parametrize("best", [0, 1])
def test_far_tail_draws_have_the_right_law(deviations, best):
    sign = 1 - 2 * best
    mapping = worst_case_mapping(leading_by(sign * deviations), 1, 0.5, best)
    draws = mapping.sample(N, np.random.default_rng(0))
    excess = sign * (draws[:, 1] - draws[:, 0])
    chance = math.exp(mapping.log_region_masses()[1 - best])
    assert stats.binomtest(int((excess > 0).sum()), N, chance).pvalue > LEAST_P_VALUE
    survival = np.exp(log_ndtr(-deviations - excess[excess > 0]) - log_ndtr(-deviations))
    assert stats.kstest(survival, "uniform").pvalue > LEAST_P_VALUE
    assert stats.kstest(draws[:, 1], "norm").pvalue > LEAST_P_VALUE


@pytest.mark.parametrize(
    "shapes", [([7, 3], [4, 5]), ([2000, 200], [200, 2000]), ([0.5, 3], [2, 1])]
)
def test_beta_draws_conditioned_on_the_far_region(shapes):
    draws = theorem_2_mapping(BetaPosterior(*shapes)).sample(1000, np.random.default_rng(0))
    assert ((draws[:, 0] >= 0) & (draws[:, 0] < draws[:, 1]) & (draws[:, 1] <= 1)).all()
    grid = (np.arange(20000) + 0.5) / 20000
    first, second = (stats.beta.logpdf(grid, a, b) for a, b in zip(*shapes, strict=True))
    cumulative = np.logaddexp.accumulate(second + np.logaddexp.accumulate(first))
    levels = np.interp(draws[:, 1], grid, np.exp(cumulative - cumulative[-1]))
    assert stats.kstest(levels, "uniform").pvalue > LEAST_P_VALUE


def test_finite_mapping_is_a_law_on_the_atoms_and_allows_ties():
    state = FinitePosterior(
        [[0.6, 0.5], [0.5, 0.5], [0.4, 0.5], [0.1, 0.2]], [0.4, 0.4, 0.15, 0.05]
    )
    mapping, expected = theorem_1_mapping(state, 2), np.array([0.2, 0.2, 0.45, 0.15])
    assert np.exp(mapping.log_density(state.atoms)) == pytest.approx(expected)
    counts = (mapping.sample(N, np.random.default_rng(0))[:, :1] == state.atoms[:, 0]).sum(axis=0)
    assert stats.chisquare(counts, N * expected).pvalue > LEAST_P_VALUE


def test_the_worst_case_changes_nothing_if_no_arm_is_wrong():
    assert worst_case_law(np.log([0.5, 0.5]), [False, False], 0, 2).tolist() == [0.5, 0.5]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: theorem_1_mapping(leading_by(0), 0.5), "r must be at least 1"),
        (lambda: theorem_1_mapping(leading_by(0), math.nan), "r must be a finite number"),
        (lambda: theorem_2_mapping(BetaPosterior([1] * 3, [1] * 3)), "posterior must have 2 arms"),
        (lambda: theorem_1_mapping(FinitePosterior([[0.6, 0.5]], [1]), 2), "mass on Ω₂"),
        (lambda: theorem_2_mapping(FinitePosterior([[0.5, 0.5]], [1])), "mass on Ω₂"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(InputError, match=message):
        call()


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (([0.5, 0.5], 2, 0, 1), "must be a posterior, not a list"),
        ((BetaPosterior([1, 1], [1, 1]), 1, 0, 1), "high_alpha must exceed 1"),
        ((BetaPosterior([1, 1], [1, 1]), 2, 0.5, 1), "low_alpha be at most 0"),
    ],
)
def test_the_two_budget_mapping_names_a_bad_argument(arguments, words):
    with pytest.raises(InputError, match=words):
        two_budget_mapping(*arguments)
