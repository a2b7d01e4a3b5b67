"""Gaussian arms' masses keep their promised digits, up to the stated limits."""

from functools import partial

import mpmath
import numpy as np
import pytest

from approxts import Gaussian, InputError
from constructions.numerics.masses import gaussian_masses
from constructions.numerics.masses.one_arm import NORMAL
from tests.helpers.limits import hold_limits
from tests.helpers.masses import assert_logs, one_by_one
from verify.helpers.integration import one_factor_arm_law, one_factor_logs

SEEDS = range(12)


def test_best_arm_laws(numeric):
    """Π̄ on 2 to 5 arms agrees with a separate integral."""
    rng = numeric.rng
    for arms in range(2, 6):
        mean, loadings, spreads = rng.uniform([[-0.5], [-1], [0.7]], [[0.5], [1], [1.3]], (3, arms))
        for kind, factor, tolerance in (("independent", 0, 1e-6), ("correlated", 1, 5e-5)):
            # Correlated masses near the bulk come out far within their promised 10⁻³.
            state = Gaussian(mean, factor * np.outer(loadings, loadings) + np.diag(spreads**2))
            expected = one_factor_arm_law(mean, factor * loadings, spreads)
            found = np.exp(state.arm_log_probabilities())
            numeric.agree(f"Π̄, {kind} Gaussians", found, expected, tolerance, scale=1, arms=arms)
            numeric.agree("Π̄ sums to 1", found.sum(), 1, tolerance=1e-14)


def test_best_arm_laws_in_the_tails(numeric):
    """Far into the tails, each mass keeps its promised digits: 3 if correlated, and otherwise 6."""
    cases = [
        ([9, 0, 1], [0.7, 0.7, 0.7], [0.7, 0.7, 0.7]),
        ([-6, 8, 0, 7], [1, -0.5, 0.3, 0.9], [0.8, 1.2, 0.7, 1]),
    ]
    for mean, loadings, spreads in map(np.array, cases):
        for kind, factor, tolerance in (("independent", 0, 1e-6), ("correlated", 1, 1e-3)):
            state = Gaussian(mean, factor * np.outer(loadings, loadings) + np.diag(spreads**2))
            ratios = np.exp(
                state.arm_log_probabilities()
                - one_factor_logs(mean, factor * loadings, spreads, reach=24)
            )
            numeric.agree(f"ratio of tail masses, {kind} Gaussians", ratios, 1, tolerance)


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


def test_correlated_masses_are_repeatable():
    loadings = [0.9, -0.5, 0.2, 0.7]
    covariance = np.outer(loadings, loadings) + np.eye(4)
    first, second = (Gaussian([0.1, 0, -0.2, 0.3], covariance) for _ in range(2))
    assert (first.arm_log_probabilities() == second.arm_log_probabilities()).all()


@pytest.mark.parametrize("lead", [-2, 0, 1e-3, 1, 8, 30])
@pytest.mark.parametrize("width", [0.3, 1e-2, 1e-4, 1e-6, 1e-8])
def test_a_thin_wedge_at_any_distance(width, lead):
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


@pytest.mark.parametrize("seed", range(16))
def test_three_methods_agree_on_independent_gaussians(seed):
    rng = np.random.default_rng(seed)
    decades = (1, 2, 3, 4, 6, 10, 20, 30)[seed % 8]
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


def test_the_stopping_rule(numeric):
    """Points are added until the estimate is half the promised error: 10⁻³ up to 10 arms, and then
    10⁻². The true error is within the promise."""
    label = "correlated arms' masses against a separate integral"
    for arms, promised in ((10, 1e-3), (11, 1e-2)):
        mean, loadings = np.linspace(0, 1, arms), np.cos(np.arange(arms))
        root = np.column_stack([np.eye(arms) * 0.7, loadings])
        # The cheap work runs out just after the first points, so both of its rules apply.
        orthants = gaussian_masses.settled_orthants(mean, root, cheap_work=400_000)
        numeric.at_most("the estimates", [each.error() for each in orthants], promised / 2)
        exact = one_factor_logs(mean, loadings, np.full(arms, 0.7), reach=9, step=0.25)
        ratios = np.exp([each.log_mass() for each in orthants] - exact)
        numeric.agree(label, ratios, 1, promised, arms=arms)


def test_the_limits_of_correlated_arms(numeric, monkeypatch):
    """There may be 100 correlated arms, and 5·10⁸ draws over all of them. By then the estimated
    error must be half of what is promised.

    So many would take a minute. A stand-in for each orthant counts its draws and makes none.
    """

    def settle(arms, work, error=1):
        class Counted:
            """It has that error until one doubling, and then none."""

            def __init__(self, rows, bounds):
                self.work = work / arms / 2

            def error(self):
                return error * (self.work < work / arms)

            def double(self):
                self.work *= 2

        monkeypatch.setattr(gaussian_masses, "Orthant", Counted)
        gaussian_masses.settled_orthants(np.zeros(arms), np.eye(arms), cheap_work=0)

    hold_limits(
        numeric,
        {
            "arms": (partial(settle, work=1), 100, 101),
            "draws": (partial(settle, 4), 5 * 10**8, 5 * 10**8 + 1),
            **{
                f"the error on {arms} arms": (partial(settle, arms, 10**9), error, 1.001 * error)
                for arms, error in ((3, 5e-4), (10, 5e-4), (11, 5e-3), (100, 5e-3))
            },
        },
    )


def test_a_refusal_names_its_limit(monkeypatch):
    with pytest.raises(InputError, match="limited to 100 correlated arms"):
        Gaussian(np.zeros(101), np.eye(101) + 1).arm_log_probabilities()
    monkeypatch.setattr(gaussian_masses, "MOST_WORK", 0)
    with pytest.raises(InputError, match="within the limit of work"):
        Gaussian(np.zeros(10), np.eye(10) + 1).arm_log_probabilities()
