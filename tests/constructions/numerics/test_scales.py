"""Masses, draws and updates when scales are far apart, against oracles and under symmetries."""

import math

import mpmath
import numpy as np
import pytest
from scipy import stats
from scipy.special import log_ndtr, logsumexp

from approxts import (
    BetaPosterior,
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
from constructions.numerics.masses import gaussian_masses
from constructions.numerics.masses.one_arm import BETA, NORMAL, log_best_mass, log_beta_exceeds
from tests.support import LEAST_P_VALUE, assert_near, experiment
from verify.helpers.integration import one_factor_logs

SEEDS = range(12)


def assert_logs(found, exact, error=1e-6):
    """The promise: each mass to a relative error, or a very large log to 10 digits."""
    assert np.asarray(found) == pytest.approx(np.asarray(exact, float), abs=error, rel=1e-10)


def one_by_one(family, first, second):
    first, second = np.array(first, float), np.array(second, float)
    return [log_best_mass(family, first, second, arm) for arm in range(len(first))]


def test_tail_masses_of_correlated_arms():
    found = Gaussian([9, 0, 1], (np.eye(3) + 1) / 2).arm_log_probabilities()
    assert found[1:].round(6).tolist() == [-43.628170, -35.013437]


@pytest.mark.parametrize(("arms", "width"), [(3, 5), (5, 0.3), (10, 0.3), (10, 5), (14, 2)])
def test_correlated_masses_keep_their_digits(arms, width):
    rng = np.random.default_rng(arms)
    mean, (loadings, spreads) = rng.normal(0, width, arms), rng.uniform([-1, 0.7], 1.3, (arms, 2)).T
    law = Gaussian(mean, np.outer(loadings, loadings) + np.diag(spreads**2))
    exact = one_factor_logs(mean, loadings, spreads)
    assert_logs(law.arm_log_probabilities(), exact, 1e-3 if arms <= 10 else 1e-2)


@pytest.mark.parametrize("lead", [1, 8, 30])
@pytest.mark.parametrize("width", [1e-3, 1e-6, 1e-8])
def test_a_thin_wedge_far_out(width, lead):
    """The middle arm wins if width·(X − lead) > |Y|, so the tilt is about lead/width."""
    root = np.array([[-1, 0, 0], [0, width, 0], [1, 0, 1e-20]])
    law = Gaussian.from_root(np.array([0, -width * lead, 0]), root)
    exact = mpmath.quad(
        lambda u: mpmath.exp(-lead * u - u * u / 2) * mpmath.erf(width * u / 2**0.5), [0, 1, 20]
    )
    assert_logs(law.arm_log_probabilities()[1], mpmath.log(exact * mpmath.npdf(lead)), 1e-3)


@pytest.mark.parametrize("noise", [1e-4, 1e-8, 1e-12])
def test_an_arm_that_wins_only_in_a_thin_wedge(noise):
    """With equal means, a mass is the wedge's angle over 2π. The middle arm's is about √noise."""
    covariance = np.outer([-1, 0, 1], [-1, 0, 1]) + noise * np.eye(3)
    with mpmath.workdps(50):
        exact = mpmath.acos((1 - mpmath.mpf(noise)) / (mpmath.mpf(covariance[0, 0]) + noise))
        exact = mpmath.log(exact / (2 * mpmath.pi))
    assert_logs(Gaussian([0, 0, 0], covariance).arm_log_probabilities()[1], exact, 1e-3)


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


def test_correlated_masses_are_refused_past_their_limits(monkeypatch):
    with pytest.raises(InputError, match="limited to 100 correlated arms"):
        Gaussian(np.zeros(101), np.eye(101) + 1).arm_log_probabilities()
    monkeypatch.setattr(gaussian_masses, "MOST_WORK", 0)
    with pytest.raises(InputError, match="within the limit of work"):
        Gaussian(np.zeros(10), np.eye(10) + 1).arm_log_probabilities()


@pytest.mark.parametrize("s", [1e-8, 1e-14, 1e-16, 1e-50])
def test_two_narrow_arms_beside_a_wide_one(s):
    exact = [log_ndtr(0.6), log_ndtr(-0.1 / s / 2**0.5) + log_ndtr(0.55), log_ndtr(-0.6)]
    assert round(math.exp(exact[0]), 6) == 0.725747
    means, spreads = np.array([0.6, 0.5, 0]), np.array([s, s, 1])
    assert_logs(Gaussian(means, np.diag(spreads**2)).arm_log_probabilities(), exact)
    assert_logs(one_by_one(NORMAL, means, spreads), exact)
    assert_logs(gaussian_masses.correlated(means, np.diag(spreads)), exact, 1e-3)


@pytest.mark.parametrize("seed", SEEDS)
def test_three_methods_agree_on_independent_gaussians(seed):
    rng, decades = np.random.default_rng(seed), (1, 6, 30)[seed % 3]
    means, spreads = 10 ** rng.uniform(-decades, 0, (2, 4))
    means *= rng.normal(0, 3, 4)
    found = Gaussian(means, np.diag(spreads**2)).arm_log_probabilities()
    assert_logs(one_by_one(NORMAL, means, spreads), found)
    assert_logs(gaussian_masses.correlated(means, np.diag(spreads)), found, 1e-3)


@pytest.mark.parametrize("seed", SEEDS)
def test_gaussian_masses_under_shift_scale_and_permutation(seed):
    """The means are whole, and the scale a power of 2, so the moved problem is exactly the same."""
    rng, correlated = np.random.default_rng(seed), seed % 2
    means, spreads = rng.integers(-9, 9, 4).astype(float), 10 ** rng.uniform(-2, 1, 4)
    covariance = (np.eye(4) + correlated) * np.outer(spreads, spreads)
    shift, scale, order = (
        2.0 ** rng.integers(50),
        2.0 ** rng.integers(-400, 400),
        rng.permutation(4),
    )
    moved = Gaussian((means[order] + shift) * scale, covariance[np.ix_(order, order)] * scale**2)
    expected = Gaussian(means, covariance).arm_log_probabilities()[order]
    assert_logs(moved.arm_log_probabilities(), expected, 1e-3 if correlated else 1e-6)
    if not correlated:
        assert_logs(one_by_one(NORMAL, moved.mean, spreads[order] * scale), expected)


@pytest.mark.parametrize("seed", range(40))
def test_beta_masses_out_to_the_limits(seed):
    """Beta(c, 1) has the CDF x^c, so X beats several such arms with probability E X^(Σc)."""
    rng, least = np.random.default_rng(seed), (-50, -6, 0, 6)[seed % 4]
    a, b, c, d = (10 ** rng.uniform(least, 10, 4)).tolist()

    @mpmath.workdps(150)
    def exact(*powers):
        moment = mpmath.beta(a + mpmath.fsum(powers), b) / mpmath.beta(a, b)
        return [mpmath.log(moment), mpmath.log(1 - moment)]

    assert_logs(BetaPosterior([a, c], [b, 1]).log_region_masses(), exact(c))
    assert_logs([log_beta_exceeds(a, b, c, 1), log_beta_exceeds(c, 1, a, b)], exact(c))
    shapes, order = np.array([[a, c, d], [b, 1, 1]]), rng.permutation(3)
    found = BetaPosterior(*shapes).arm_log_probabilities()
    assert_logs(found[0], exact(c, d)[0])
    assert_logs(BetaPosterior(*shapes[:, order]).arm_log_probabilities(), found[order])
    # The compiled route scales a tiny shape's tail from one of 10⁻⁶, which costs about that much.
    assert_logs(one_by_one(BETA, *shapes), found, 1e-5 if shapes.min() < 1e-6 else 1e-6)


def test_eighty_arms_against_a_plain_grid():
    a, b = np.random.default_rng(0).uniform([[10], [3000]], [[30], [5000]], (2, 80))
    x, step = np.linspace(1e-4, 0.03, 1000, retstep=True)
    for posterior, law in (
        (BetaPosterior(a, b), stats.beta(a, b)),
        (Gaussian(a / b, np.diag(a / b**2)), stats.norm(a / b, a**0.5 / b)),
    ):
        cdfs = law.logcdf(x[:, None])
        logs = law.logpdf(x[:, None]) + cdfs.sum(axis=1, keepdims=True) - cdfs
        assert_logs(posterior.arm_log_probabilities(), logsumexp(logs, axis=0, b=step))


@pytest.mark.parametrize(
    ("a", "b", "c"),
    [(1, 1, 1e6), (1, 1e10, 1e10), (3e9, 1e10, 1e9), (1e-3, 1e-3, 1e4), (2, 1e5, 40)],
)
def test_beta_draws_on_a_region_that_tilting_cannot_reach(a, b, c):
    """Given that it beats Y ~ Beta(c, 1), X is Beta(a + c, b), and (Y/X)^c is uniform."""
    mapping = theorem_2_mapping(BetaPosterior([c, a], [1, b]))
    loser, winner = mapping.sample(2000, np.random.default_rng(0)).T
    assert stats.kstest((loser / winner) ** c, "uniform").pvalue > LEAST_P_VALUE
    if b >= 1:  # else most draws round to 1
        assert stats.kstest(winner, stats.beta(a + c, b).cdf).pvalue > LEAST_P_VALUE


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
