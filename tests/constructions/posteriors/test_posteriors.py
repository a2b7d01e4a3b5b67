"""Every kind of posterior obeys Bayes' rule, and its draws follow it."""

import itertools
import math

import numpy as np
import pytest
from scipy import stats
from scipy.special import log_softmax, softmax

from constructions.errors import InputError
from constructions.numerics.masses.beta_logits import sample_under_steps
from constructions.posteriors import after_pulls, best_arms
from constructions.posteriors.beta import BetaPosterior
from constructions.posteriors.finite import FinitePosterior
from constructions.posteriors.gaussian import Gaussian, GaussianPosterior
from constructions.posteriors.linear import LinearPosterior
from tests.constructions.posteriors.cases import ATOMS, WEIGHTS, random_history
from verify.helpers.draws import (
    DRAWS,
    follow_atoms,
    follow_density,
    follows,
    follows_closely,
    whitened,
    widened,
)
from verify.helpers.normal_laws import random_covariance


def test_bayes_rule(numeric):
    """Pull by pull, pooled, or with the likelihood raised to a power, each density is SciPy's
    prior times SciPy's likelihood, and each mean is that density's."""
    rng = numeric.rng
    mean, covariance = rng.normal(size=3), random_covariance(3, rng)
    (a, b), inside = rng.uniform(0.5, 4, (2, 3)), rng.random((4, 3))
    priors = {
        "Gaussian": GaussianPosterior(mean, covariance, 0.7),
        "Beta": BetaPosterior(a, b),
        "atoms with coins": FinitePosterior(ATOMS, WEIGHTS),
        "atoms with Gaussian noise": FinitePosterior(ATOMS, WEIGHTS, 0.7),
    }
    densities = {
        "Gaussian": stats.multivariate_normal(mean, covariance).logpdf(inside),
        "Beta": stats.beta.logpdf(inside, a, b).sum(axis=1),
    }
    for (kind, prior), power in itertools.product(priors.items(), (1, 2.5)):
        points, before = (
            (inside, densities[kind]) if kind in densities else (ATOMS, np.log(WEIGHTS))
        )
        numeric.agree(
            "log prior against SciPy", prior.log_density(points), before, tolerance=1e-12, scale=1
        )
        coins = kind in ("Beta", "atoms with coins")
        arms, rewards, pulls, totals = random_history(rng, coins)
        law = stats.bernoulli(points[:, arms]) if coins else stats.norm(points[:, arms], 0.7)
        bayes = before + power * (law.logpmf if coins else law.logpdf)(rewards).sum(axis=1)
        stepwise = prior
        for arm, reward in zip(arms, rewards, strict=True):
            stepwise = stepwise.update(arm, reward, *([] if power == 1 else [power]))
        for state in (stepwise, after_pulls(prior, power * pulls, power * totals)):
            found, label = state.log_density(points), "log posterior against Bayes' rule"
            if kind in densities:  # the prior's case above shows that the constant is right
                numeric.agree(
                    label, np.diff(found), np.diff(bayes), tolerance=1e-12, scale=100, prior=kind
                )
            else:
                numeric.agree(
                    label, found, log_softmax(bayes), tolerance=1e-12, scale=100, prior=kind
                )
                numeric.agree(
                    "the mean", state.mean, np.exp(log_softmax(bayes)) @ ATOMS, tolerance=1e-10
                )
    numeric.agree("the mean", priors["Beta"].mean, stats.beta.mean(a, b), tolerance=1e-12)
    found = FinitePosterior(ATOMS, WEIGHTS).log_density(ATOMS[[3, 0, 0]])
    numeric.agree(
        "log masses at some of the atoms", found, np.log(WEIGHTS[[3, 0, 0]]), tolerance=1e-14
    )
    outside = [[0.5, 0.5, 1.01], [-0.01, 0.5, 0.5]]
    for prior in (BetaPosterior([1] * 3, [1] * 3), priors["atoms with Gaussian noise"]):
        numeric.agree(
            "no density off the support", prior.log_density(outside), -np.inf, tolerance=0
        )


@pytest.mark.parametrize(
    "prior",
    [
        GaussianPosterior([0.2, 0.4], [[1, 0.5], [0.5, 2]], 0.3),
        BetaPosterior([1, 2], [3, 0.5]),
        FinitePosterior([[0.6, 0.5], [0.3, 0.9]], [0.3, 0.7]),
        FinitePosterior([[0.6, 0.5], [0.3, 0.9]], [0.3, 0.7], noise_sd=0.5),
    ],
)
def test_pulls_can_be_pooled_and_leave_the_prior_alone(prior):
    before, state = prior.mean.copy(), prior
    for arm, reward in ((0, 1), (1, 0), (0, 0), (0, 1)):
        state = state.update(arm, reward)
    assert state.mean == pytest.approx(after_pulls(prior, np.array([3, 1]), np.array([2, 0])).mean)
    assert (prior.mean == before).all()


def test_likelihoods_of_any_size(numeric):
    """A vast term that atoms share, or a vast prior mean, does not swamp a small difference."""
    label, twins = "weights after a vast shared term", [[0.1, 0.25], [0.6, 0.5], [0.4, 0.5]]
    for noise_sd, reward, weight in (
        (1e-10, 0.4, 1),
        (1, 1e30, 1),
        (None, 1, 1e30),
        (None, 0.4, 1e30),
    ):
        prior = FinitePosterior(twins, [0.5, 0.001, 0.499], noise_sd)
        numeric.agree(
            label, prior.update(1, reward, weight).weights, [0, 0.002, 0.998], tolerance=1e-13
        )
    # One reward tells two atoms apart by a little. The next moves the lead to them, from far away.
    expected = softmax([-np.inf, -np.inf, 0, -0.5])
    for noise_sd in (1e-10, 1e-100):
        atoms = [[0, 0.4], [0, 0.47], [0, 0.5], [noise_sd, 0.5]]
        state = FinitePosterior(atoms, [0.25] * 4, noise_sd).update(0, 0).update(1, 0.6)
        numeric.agree(label, state.weights, expected, tolerance=1e-13)
        numeric.agree(label, state.update(1, 0.5).weights, expected, tolerance=1e-13)
    # The same, with two atoms that were far behind, and that the last reward barely tells apart.
    behind = FinitePosterior([[0, -1e11], [1e10, 0], [1e10, 1]], [0.5, 0.25, 0.25], 1).update(0, 0)
    numeric.agree(label, behind.update(1, 0).weights, expected[1:], tolerance=1e-13)
    for failure in (0, 1):
        coins = FinitePosterior(abs(failure - np.array(twins)), [0.2, 0.2, 0.6])
        state = coins.update(0, failure).update(1, 1 - failure, 1e30).update(1, 1 - failure)
        numeric.agree(label, state.weights, np.array([0, 0.08, 0.36]) / 0.44, tolerance=1e-13)
    found = GaussianPosterior([1e20], [[1e60]], 1).update(0, 0.6).mean
    numeric.agree("the mean, under a vague and distant prior", found, 0.6, tolerance=1e-15)


def test_which_draws_tie(numeric):
    """A posterior says whether its draws repeat, and warns whenever rounding makes arms tie."""
    for state in (
        GaussianPosterior([0, 0], np.eye(2), 1),
        BetaPosterior([1, 1], [1, 1]),
        BetaPosterior([1, 1], [1e-2, 1e-2]),
        BetaPosterior([1e-3, 1e-3], [1, 1]),
        FinitePosterior([[0.6, 0.5], [0.4, 0.5]], [0.5, 0.5]),
    ):
        first, second = state.sample(1000, numeric.rng).T
        seen = [len(set(first)) <= 2, (first == second).any()]
        said = [state.is_discrete, state.rounds_to_ties]
        numeric.agree("what it says, against its draws", *np.array([said, seen], int), 0)


def test_every_draw_is_drawn(numeric):
    """Even the first draw on a region is the generator's: asked for one at a time, each is new.
    A rare region, or an extreme shape, is no obstacle."""
    gaussian, rng = Gaussian([1, 0], np.eye(2)), numeric.rng
    beta, nodes = BetaPosterior([3, 2], [2, 3]), np.array([[-9.0, -1, 1, 9]])
    routes = {
        "Gaussian, on Ω₁": lambda: np.diff(gaussian.sample_region(0, 1, rng)),
        "Gaussian, on Ω₂": lambda: np.diff(gaussian.sample_region(1, 1, rng)),
        "Beta": lambda: beta.sample_region(1, 1, rng)[0, 0],
        "under steps": lambda: sample_under_steps(lambda y: -y * y / 2, nodes, 1, rng),
    }
    for route, draw in routes.items():
        # Two of 50 agree to 12 places with a chance below 10⁻⁸.
        draws = np.unique(np.round([draw() for _ in range(50)], 12))
        numeric.agree("distinct draws in 50", len(draws), 50, tolerance=0, route=route)
    rare = FinitePosterior([[0.6, 0.5], [0.4, 0.5]], [1, 1e-300])
    numeric.agree(
        "a region of weight 10⁻³⁰⁰", rare.sample_region(1, 1, rng), [[0.4, 0.5]], tolerance=0
    )
    for small in (1e-7, 3e-10, 1e-50):
        draws = BetaPosterior([1e10, small], [small, small]).sample_region(1, 2, rng)
        numeric.less("the loser's draw is below the winner's", *draws.T)


def test_draws(simulated):
    """Each posterior's draws follow its law, and tied draws share the win."""
    rng = simulated.rng
    mean, covariance = rng.normal(size=3), random_covariance(3, rng)
    standard = whitened(Gaussian(mean, covariance).sample(DRAWS, rng), mean, covariance)
    for label, values in (("each", standard.ravel()), ("the sum", standard.sum(axis=1) / 3**0.5)):
        follows_closely(simulated, f"whitened Gaussian draws, {label}", values, stats.norm())
    features = np.array([[1, 0.5, 0], [0, 1, -2], [0.3, 0, 1], [1, 1, 1]])
    draws = LinearPosterior(features, mean, covariance, 1).sample(DRAWS, rng)
    for arm in (0, 3):
        x = features[arm]
        law = stats.norm(x @ mean, np.sqrt(x @ covariance @ x))
        follows_closely(simulated, f"draws of linear arm {arm + 1} of 4", draws[:, arm], law)
    shapes = [0.5, 7], [3, 4]
    for values, a, b in zip(BetaPosterior(*shapes).sample(DRAWS, rng).T, *shapes, strict=True):
        follows_closely(simulated, f"draws of Beta({a}, {b})", values, stats.beta(a, b))
    draws = FinitePosterior(ATOMS, WEIGHTS).sample(DRAWS, rng)
    follow_atoms(simulated, "draws of four atoms", draws, ATOMS, WEIGHTS)
    winners = np.bincount(best_arms(draws, rng))
    simulated.frequencies("their best arms, with ties shared", winners, [0.4, 0.35, 0.25])
    with simulated.near_miss("ties that go to the first arm"):
        simulated.frequencies("best arms", np.bincount(draws.argmax(axis=1)), [0.4, 0.35, 0.25])


def test_draws_on_one_region(simulated):
    """Draws conditioned on Ω₁ or on Ω₂ follow SciPy's density there, whichever arm leads."""
    covariance = [[0.5, -0.2], [-0.2, 1.3]]
    a, b = np.array([17, 12]), np.array([11, 15.5])
    laws = {
        "Gaussian": (
            Gaussian([1.5, 0.5], covariance),
            stats.multivariate_normal([1.5, 0.5], covariance).logpdf,
        ),
        "linear": (
            LinearPosterior([[1, 0, 0.5], [0, 1, -1]], [1, 1.5, 1], np.diag([0.4, 0.9, 0.4]), 1),
            stats.multivariate_normal([1.5, 0.5], covariance).logpdf,
        ),
        "Beta": (BetaPosterior(a, b), lambda points: stats.beta.logpdf(points, a, b).sum(axis=-1)),
    }
    for (kind, (state, log_density)), region in itertools.product(laws.items(), (0, 1)):
        label, log_mass = f"{kind} draws on Ω{'₁₂'[region]}", state.log_region_masses()[region]

        def check(draws):
            follow_density(simulated, label, draws, lambda x: log_density(x) - log_mass, [region])

        draws = state.sample_region(region, DRAWS, simulated.rng)
        check(draws)
        with simulated.near_miss(f"{label}, 5% further from M₁ = M₂"):
            check(widened(draws))


def test_regions_at_extreme_scales(simulated):
    """Conditioned draws follow closed forms where a region is hopeless, or an arm is narrow."""
    rng, few = simulated.rng, DRAWS // 100
    # Given that it beats Y ~ Beta(c, 1), X is Beta(a + c, b), and (Y/X)^c is uniform.
    for a, b, c in ((1, 1, 1e6), (1, 1e10, 1e10)):
        loser, winner = BetaPosterior([c, a], [1, b]).sample_region(1, few, rng).T
        follows(simulated, f"the winner, against Beta({c:g}, 1)", winner, stats.beta(a + c, b))
        follows(simulated, f"the loser, Beta({c:g}, 1)", (loser / winner) ** c, stats.uniform())
    for lead, narrow, region in itertools.product((-1e9, 1e9), (0, 1), (0, 1)):
        law = Gaussian(np.roll([0, lead], narrow), np.diag(np.roll([1e-60, 1], narrow)))
        thin, wide = np.roll(law.sample_region(region, few, rng), narrow, axis=1).T
        follows(simulated, "an arm 10³⁰ times the narrower", thin * 1e30, stats.norm())
        if (lead > 0) == (region == narrow):
            follows(simulated, "the other, 10⁹ deviations out", abs(wide) * 1e9, stats.expon())
    atoms = np.array([[0.6, 0.5], [0.4, 0.5], [0.4, 0.7]])
    state = FinitePosterior(atoms, [0.5, 0.05, 0.45], 1e-10).update(0, 0.6)
    draws = state.sample_region(1, few, rng)
    follow_atoms(simulated, "atoms of mass exp(−10¹⁸)", draws, atoms, [0, 0.1, 0.9])
    with simulated.near_miss("those atoms, with their prior lost in rounding"):
        follow_atoms(simulated, "atoms", draws, atoms, [0, 0.5, 0.5])


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda: Gaussian([0, 0], [[1, 2], [2, 1]]), "covariance must be positive definite"),
        (lambda: Gaussian([0, 0], [[2, 2], [2, 2]]), "covariance must be positive definite"),
        (lambda: Gaussian([0, 0], [[1, 0.5], [0, 1]]), "covariance must be symmetric"),
        (lambda: Gaussian([0, 0], [[1]]), "covariance must be 2 by 2"),
        (lambda: Gaussian([math.nan], [[1]]), "mean must be finite"),
        (lambda: GaussianPosterior([0], [[1]], 0), "noise_sd must be positive"),
        (
            lambda: GaussianPosterior([0], [[1]], 1).update(-1, 0),
            "arm must be an integer from 0 to 0",
        ),
        (lambda: GaussianPosterior([0], [[1]], 1).update(0, math.nan), "reward must be a finite"),
        (lambda: BetaPosterior([1, 0], [1, 1]), "a must be positive"),
        (
            lambda: BetaPosterior([1e20] * 2, [1e20] * 2).log_region_masses(),
            "a and b must be at most",
        ),
        (lambda: BetaPosterior([1], [1]).update(0, 2), "reward must lie in"),
        (lambda: FinitePosterior([[0.5], [0.6]], [0.5, 0.6]), "weights must sum to 1, not 1.1"),
        (lambda: FinitePosterior([[1.5]], [1]), "atoms must lie in"),
        (lambda: FinitePosterior([[1.0]], [1]).update(0, 0), "must be possible under some atom"),
    ],
)
def test_bad_input(build, message):
    with pytest.raises(InputError, match=message):
        build()
