"""Divergences, draws, updates and simulations stay right when scales are far apart."""

import math

import numpy as np
import pytest
from scipy import stats

from approxts import (
    FinitePosterior,
    Gaussian,
    GaussianPosterior,
    InputError,
    gaussian_divergence,
    simulate,
    theorem_2_mapping,
)
from approxts.simulation.compiled.models import finite, model_of
from constructions.mappings import worst_case_law
from tests.support import LEAST_P_VALUE, assert_near, experiment

SEEDS = range(12)


@pytest.mark.parametrize("seed", SEEDS)
def test_gaussian_divergence_in_any_units(seed):
    rng = np.random.default_rng(seed)
    means, roots = rng.normal(size=(2, 3)), rng.normal(size=(2, 3, 3))
    units, covariances = 2.0 ** rng.integers(-200, 200, 3), roots @ roots.mT + np.eye(3)
    plain = map(Gaussian, means, covariances)
    scaled = map(Gaussian, means * units, covariances * np.outer(units, units))
    assert gaussian_divergence(0.3, *scaled) == pytest.approx(
        gaussian_divergence(0.3, *plain), rel=1e-12
    )


def test_gaussian_divergence_is_refused_where_rounding_hides_a_direction():
    skewed = Gaussian([0, 0], [[1e-40, 0.5e-20], [0.5e-20, 1]])
    with pytest.raises(InputError, match="vary with direction"):
        gaussian_divergence(0, Gaussian([0, 0], np.eye(2)), skewed)


@pytest.mark.parametrize("lead", [-1, 1])
@pytest.mark.parametrize("region", [0, 1])
def test_a_narrow_arms_conditioned_draws_keep_their_digits(lead, region):
    law = Gaussian([0, lead], np.diag([1e-60, 1]))
    draws = law.sample_region(region, 2000, np.random.default_rng(0))
    assert stats.kstest(draws[:, 0] * 1e30, "norm").pvalue > LEAST_P_VALUE


def worst_case(noise_sd, shift=0.0, scale=1.0):
    means = [(mean + shift) * scale for mean in (0.6, 0.6, 0.4)]
    covariance = (np.eye(3) * scale**2).tolist()
    problem = {
        "bandit": {"rewards": "gaussian", "means": means, "noise_sd": noise_sd * scale},
        "prior": {"kind": "gaussian", "mean": [shift * scale] * 3, "covariance": covariance},
    }
    return simulate(
        experiment(problem, {"sampler": "worst-case", "alpha": 1, "epsilon": 0.1}, runs=400)
    )


@pytest.mark.slow
def test_the_compiled_worst_case_at_any_scale():
    usual = worst_case(1e-3)
    for noise_sd in (1e-12, 1e-17, 1e-50):
        assert_near(worst_case(noise_sd), usual.regret[0, -1], usual.stderr[0, -1])
    for shift, scale in ((1000, 1), (0, 2.0**-60), (-8, 2.0**60)):
        assert worst_case(1e-3, shift, scale).regret / scale == pytest.approx(
            usual.regret, rel=1e-9
        )


def both_weights(prior, history):
    """The weights after these pulls, by the posterior and by the simulator's model."""
    state, model = prior, model_of(prior)
    packed = model.pack(prior)
    with np.errstate(invalid="ignore"):
        for pull in history:
            state = state.update(*pull)
            model.update(packed, *pull)
    finite.weigh(packed)
    return np.array([state.weights, packed[finite.WEIGHT] / packed[finite.WEIGHT].sum()])


@pytest.mark.parametrize(
    ("noise_sd", "pull"), [(1e-10, (1, 0.4, 1)), (1, (1, 1e30, 1)), (None, (1, 1, 1e30))]
)
def test_a_shared_likelihood_leaves_the_weights(noise_sd, pull):
    prior = FinitePosterior([[0.6, 0.5], [0.4, 0.5]], [0.001, 0.999], noise_sd)
    assert both_weights(prior, [pull]) == pytest.approx(np.tile(prior.weights, (2, 1)), rel=1e-12)


def test_a_likelihood_shared_by_the_leaders_leaves_their_evidence():
    atoms = [[0.1, 0.4], [0, 0.5], [1e-10, 0.5], [0, 0.4]]
    prior = FinitePosterior(atoms, [0.5, 0.25, 0.25, 0], 1e-10)
    expected = np.array([0, 1, math.exp(-0.5), 0]) / (1 + math.exp(-0.5))
    found = both_weights(prior, [(0, 0, 1), (1, 0.44, 1)])
    assert found == pytest.approx(np.tile(expected, (2, 1)), rel=1e-12)


def test_exact_sampling_under_a_shared_likelihood():
    """The likelier atom pulls arm 1, which tells nothing. A pull of arm 0 ends the regret."""
    problem = {
        "bandit": {"rewards": "gaussian", "means": [0.6, 0.4], "noise_sd": 1e-10},
        "prior": {"kind": "finite", "atoms": [[0.6, 0.5], [0.4, 0.5]], "weights": [0.001, 0.999]},
    }
    assert_near(simulate(experiment(problem, runs=4000)), sum(0.2 * 0.999**t for t in range(1, 21)))


def test_a_hopeless_region_keeps_its_shape():
    prior = FinitePosterior([[0.6, 0.5], [0.4, 0.5], [0.4, 0.7]], [0.5, 0.05, 0.45], 1e-10)
    mapping = theorem_2_mapping(prior.update(0, 0.6))
    count = int((mapping.sample(2000, np.random.default_rng(0))[:, 1] == 0.5).sum())
    assert stats.binomtest(count, 2000, 0.1).pvalue > LEAST_P_VALUE
    with pytest.raises(InputError, match="log posterior mass is above"):
        mapping.log_density([0.4, 0.5])
    law = worst_case_law(np.array([0, -1e20, -1e20]), [False, True, True], 1, math.log(2))
    assert law == pytest.approx([0.5, 0.25, 0.25])


def test_a_distant_prior_mean_does_not_swamp_a_reward():
    found = GaussianPosterior([1e20], [[1e60]], 1).update(0, 0.6).mean
    assert found == pytest.approx([0.6], rel=1e-15)
