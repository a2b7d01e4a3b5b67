"""The linear posterior obeys Bayes' rule, gives the right masses, and refuses past its limits."""

import numpy as np
from scipy import stats

from constructions.approximations import scaled
from constructions.posteriors import after_pulls
from constructions.posteriors.gaussian import GaussianPosterior
from constructions.posteriors.linear import LinearPosterior
from tests.constructions.posteriors.cases import random_history
from tests.helpers.limits import hold_limits
from tests.helpers.linear_algebra import errors_in_spreads
from verify.helpers import oracle
from verify.helpers.normal_laws import random_covariance


def test_linear_bayes_rule(numeric):
    """With any shape of features, the weights' density is SciPy's prior times SciPy's likelihood.
    The arms' law is that of conditioning them and the rewards as one Gaussian vector."""
    rng = numeric.rng
    dependent = np.array([[1, 2, 3], [0, 0, 0], [1, 2, 3.0]])
    for features in (*(rng.normal(size=(3, weights)) for weights in (1, 2, 3, 5)), dependent):
        weights = features.shape[1]
        mean, covariance = rng.normal(size=weights), random_covariance(weights, rng)
        prior, points = (
            LinearPosterior(features, mean, covariance, 0.7),
            rng.normal(size=(4, weights)),
        )
        arms, rewards, pulls, totals = random_history(rng, coins=False)
        bayes = stats.multivariate_normal(mean, covariance).logpdf(points)
        bayes += stats.norm(points @ features[arms].T, 0.7).logpdf(rewards).sum(axis=1)
        before = features @ covariance @ features.T
        slopes = np.linalg.solve(before[arms][:, arms] + 0.7**2 * np.eye(12), before[arms]).T
        centre = features @ mean + slopes @ (rewards - features[arms] @ mean)
        after, stepwise = before - slopes @ before[arms], prior
        for arm, reward in zip(arms, rewards, strict=True):
            stepwise = stepwise.update(arm, reward)
        for state in (stepwise, after_pulls(prior, pulls, totals)):
            # The rewards' covariance has a condition number below 10⁴.
            found, label = state.weights.log_density(points), "log posterior of the weights"
            numeric.agree(
                label, np.diff(found), np.diff(bayes), tolerance=1e-11, scale=100, weights=weights
            )
            numeric.agree("the arms' mean", state.mean, centre, tolerance=1e-10, scale=1)
            numeric.agree("the arms' covariance", state.covariance, after, tolerance=1e-10, scale=1)
        for found, weight in ((state.gain(2), 1), (state.gain(2, 2.5), 2.5)):
            expected = after[2] / (after[2, 2] + 0.7**2 / weight)
            numeric.agree("the arms' gain", found, expected, tolerance=1e-10, scale=1)
        numeric.agree(
            "scaled by 3", scaled(state, 3).covariance, 9 * after, tolerance=1e-10, scale=1
        )
        precisions = np.diag(np.linalg.inv(covariance)) + pulls @ features**2 / 0.7**2
        expected, found = features / precisions @ features.T, state.mean_field()
        numeric.agree(
            "mean-field's covariance", found.covariance, expected, tolerance=1e-10, scale=1
        )
        numeric.agree("mean-field's mean", found.mean, centre, tolerance=1e-10, scale=1)


def test_linear_masses(numeric):
    """Where linear arms have a density it is SciPy's, and Π̄ is a separate integral's. Arms with
    the same features share their mass."""
    mean, covariance = np.array([0.4, 0.3]), np.array([[0.5, 0.25], [0.25, 0.4]])
    features = np.array([[1.2, 0.5], [1, -1], [0, 0]])

    def state(*rows):
        return LinearPosterior(features[[*rows]], mean, covariance, 1)

    def law(*rows):
        prior = {"kind": "linear", "features": features[[*rows]], "mean": mean}
        problem = {"bandit": {"noise_sd": 1}, "prior": prior | {"covariance": covariance}}
        return oracle.posterior_arm_laws(problem, *np.zeros((2, 1, len(rows))))[0]

    for rows, expected in {
        (0, 1, 2): law(0, 1, 2),
        (0, 1, 0, 2): law(0, 1, 2)[[0, 1, 0, 2]] / [2, 1, 2, 1],
        (0, 2): law(0, 2),
        (1, 1, 1): 1 / 3,
    }.items():
        found = np.exp(state(*rows).arm_log_probabilities())
        numeric.agree("Π̄, linear arms", found, expected, tolerance=5e-5, scale=1)
    for rows, expected in {(0, 1): law(0, 1), (1, 0): law(1, 0), (1, 1): [1, 0]}.items():
        numeric.agree(
            "region masses", np.exp(state(*rows).log_region_masses()), expected, tolerance=1e-13
        )
    for rows in ([0], [0, 1]):
        x, points = features[rows], numeric.rng.normal(size=(4, len(rows)))
        expected = stats.multivariate_normal(x @ mean, x @ covariance @ x.T).logpdf(points)
        numeric.agree(
            "log density of the arms",
            state(*rows).log_density(points),
            expected,
            tolerance=1e-12,
            scale=1,
        )
    ties = state(1, 1).sample_region(0, 5, numeric.rng)
    numeric.agree("draws of arms with the same features", ties[:, 0], ties[:, 1], tolerance=0)
    kinds = [[each.is_discrete, each.rounds_to_ties] for each in (state(2, 2), state(0, 2))]
    numeric.agree(
        "only zero features give an atom", np.array(kinds, int), [[1, 0], [0, 0]], tolerance=0
    )


def test_linear_limits(numeric):
    """At its limits a linear posterior is right to 1% of a spread. Past them it refuses."""
    features = np.array([[0.3, 0.7], [0.6, 1.4], [-0.1, 0.2]])

    def wide(breadth, mean=0):
        return LinearPosterior(features, [mean] * 2, np.eye(2) * (breadth / 4) ** 2, 0.5)

    def near(gap, *others):
        return LinearPosterior([[1, 2], [1, 2 + gap], *others], [0, 0], np.eye(2) * 1e6, 1)

    prior, arms = wide(0.99e10), numeric.rng.integers(2, size=50)
    rewards = prior.sample(1, numeric.rng)[0, arms] + numeric.rng.normal(0, 0.5, 50)
    state = prior
    for arm, reward in zip(arms, rewards, strict=True):
        state = state.update(arm, reward, 200)
    errors = errors_in_spreads(prior, arms, rewards, 200, state.weights.mean, state.weights.root)
    numeric.at_most("errors against 600-bit arithmetic, in spreads", errors, 0.01)
    numeric.agree(
        "the updates counted", [state.updates, state.total_weight], [50, 10**4], tolerance=0
    )
    skewed = LinearPosterior([[2, -3], [1, 0]], [-1, 2], [[0.25, 0.3], [0.3, 1]], 0.5)
    numeric.agree(
        "breadth, by its definition", skewed.breadth, (2 * 1.5 + 3 * 3) / 0.5, tolerance=1e-15
    )
    apart = [int(each.separates_two_arms()) for each in (near(1), near(0), near(1, [0, 0]))]
    numeric.agree("two arms that differ; two that do not; three", apart, [1, 0, 0], tolerance=0)
    kept = [int(prior.keeps_digits(updates, 4)) for updates in (500_000, 510_000)]
    numeric.agree("updates that keep their digits, and too many", kept, [1, 0], tolerance=0)
    numeric.agree(
        "Π̄ of nearly equal arms", np.exp(near(1e-12).log_region_masses()), 0.5, tolerance=1e-12
    )
    limits = {
        "a wide prior": (wide, 1e10 - 0.5, 1e10 + 0.5),
        "a far prior": (lambda mean: wide(5e9, mean), -1.2e9, -1.3e9),
        "more weight": (lambda weight: state.update(0, 1, weight), 200, 210),
        "a narrow prior": (wide, 5e-100, 3e-100),
        "wide noise": (lambda sd: LinearPosterior([[1]], [0], [[1]], sd), 1e100, 2e100),
        "a density": (lambda gap: near(gap).log_density([0, 0]), 1e-9, 1e-10),
        "a region": (lambda gap: near(gap).sample_region(1, 1, numeric.rng), 4e-10, 2e-10),
        "Π̄ on a line": (lambda x: near(1, [x, 4]).arm_log_probabilities(), 2, 1 + 1e-11),
        "Π̄": (lambda rows: near(1, *rows).arm_log_probabilities(), [[0, 0]], [[0, 0], [3, 1]]),
    }
    hold_limits(numeric, limits)


def test_noise_sd_is_read_as_the_other_posteriors_read_it():
    linear = LinearPosterior([[1]], [0], [[1]], noise_sd="0.5")
    assert linear.noise_sd == GaussianPosterior([0], [[1]], noise_sd="0.5").noise_sd
