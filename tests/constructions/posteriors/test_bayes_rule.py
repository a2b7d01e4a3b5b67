"""The posteriors in `constructions` obey Bayes' rule, and their draws follow them."""

import functools
import itertools

import numpy as np
from scipy import stats
from scipy.special import log_softmax, softmax

from constructions.approximations import scaled
from constructions.numerics.masses.beta_logits import sample_given_winner, sample_under_steps
from constructions.posteriors import after_pulls, best_arms
from constructions.posteriors.beta import BetaPosterior
from constructions.posteriors.finite import FinitePosterior
from constructions.posteriors.gaussian import Gaussian, GaussianPosterior
from constructions.posteriors.linear import LinearPosterior
from tests.helpers.limits import hold_limits
from tests.helpers.linear_algebra import errors_in_spreads
from verify.helpers import oracle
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

ATOMS = np.array([[0.5, 0.5, 0.1], [0.2, 0.7, 0.7], [0.9, 0.1, 0.3], [0.3, 0.2, 0.6]])
WEIGHTS = np.array([0.4, 0.3, 0.2, 0.1])


def random_history(rng, coins):
    """Twelve pulls of three arms, and their pulls and totals."""
    arms = rng.integers(3, size=12)
    rewards = 1.0 * (rng.random(12) < 0.5) if coins else rng.normal(0.5, 0.5, 12)
    return arms, rewards, np.bincount(arms, minlength=3), np.bincount(arms, rewards, 3)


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
        numeric.agree("log prior against SciPy", prior.log_density(points), before, 1e-12, 1)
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
                numeric.agree(label, np.diff(found), np.diff(bayes), 1e-12, 100, prior=kind)
            else:
                numeric.agree(label, found, log_softmax(bayes), 1e-12, 100, prior=kind)
                numeric.agree("the mean", state.mean, np.exp(log_softmax(bayes)) @ ATOMS, 1e-10)
    numeric.agree("the mean", priors["Beta"].mean, stats.beta.mean(a, b), 1e-12)
    found = FinitePosterior(ATOMS, WEIGHTS).log_density(ATOMS[[3, 0, 0]])
    numeric.agree("log masses at some of the atoms", found, np.log(WEIGHTS[[3, 0, 0]]), 1e-14)
    outside = [[0.5, 0.5, 1.01], [-0.01, 0.5, 0.5]]
    for prior in (BetaPosterior([1] * 3, [1] * 3), priors["atoms with Gaussian noise"]):
        numeric.agree("no density off the support", prior.log_density(outside), -np.inf, 0)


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
            numeric.agree(label, np.diff(found), np.diff(bayes), 1e-11, 100, weights=weights)
            numeric.agree("the arms' mean", state.mean, centre, 1e-10, 1)
            numeric.agree("the arms' covariance", state.covariance, after, 1e-10, 1)
        for found, weight in ((state.gain(2), 1), (state.gain(2, 2.5), 2.5)):
            expected = after[2] / (after[2, 2] + 0.7**2 / weight)
            numeric.agree("the arms' gain", found, expected, 1e-10, 1)
        numeric.agree("scaled by 3", scaled(state, 3).covariance, 9 * after, 1e-10, 1)
        precisions = np.diag(np.linalg.inv(covariance)) + pulls @ features**2 / 0.7**2
        expected, found = features / precisions @ features.T, state.mean_field()
        numeric.agree("mean-field's covariance", found.covariance, expected, 1e-10, 1)
        numeric.agree("mean-field's mean", found.mean, centre, 1e-10, 1)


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
        numeric.agree("Π̄, linear arms", found, expected, 5e-5, 1)
    for rows, expected in {(0, 1): law(0, 1), (1, 0): law(1, 0), (1, 1): [1, 0]}.items():
        numeric.agree("region masses", np.exp(state(*rows).log_region_masses()), expected, 1e-13)
    for rows in ([0], [0, 1]):
        x, points = features[rows], numeric.rng.normal(size=(4, len(rows)))
        expected = stats.multivariate_normal(x @ mean, x @ covariance @ x.T).logpdf(points)
        numeric.agree(
            "log density of the arms", state(*rows).log_density(points), expected, 1e-12, 1
        )
    ties = state(1, 1).sample_region(0, 5, numeric.rng)
    numeric.agree("draws of arms with the same features", ties[:, 0], ties[:, 1], 0)
    kinds = [[each.is_discrete, each.rounds_to_ties] for each in (state(2, 2), state(0, 2))]
    numeric.agree("only zero features give an atom", np.array(kinds, int), [[1, 0], [0, 0]], 0)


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
    numeric.agree("the updates counted", [state.updates, state.total_weight], [50, 10**4], 0)
    skewed = LinearPosterior([[2, -3], [1, 0]], [-1, 2], [[0.25, 0.3], [0.3, 1]], 0.5)
    numeric.agree("breadth, by its definition", skewed.breadth, (2 * 1.5 + 3 * 3) / 0.5, 1e-15)
    apart = [int(each.separates_two_arms()) for each in (near(1), near(0), near(1, [0, 0]))]
    numeric.agree("two arms that differ; two that do not; three", apart, [1, 0, 0], 0)
    kept = [int(prior.keeps_digits(updates, 4)) for updates in (500_000, 510_000)]
    numeric.agree("updates that keep their digits, and too many", kept, [1, 0], 0)
    numeric.agree("Π̄ of nearly equal arms", np.exp(near(1e-12).log_region_masses()), 0.5, 1e-12)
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


def test_evidence_of_any_size(numeric):
    """A vast term that atoms share, or a vast prior mean, does not swamp a little evidence."""
    label, twins = "weights after a vast shared term", [[0.1, 0.25], [0.6, 0.5], [0.4, 0.5]]
    for noise_sd, reward, weight in (
        (1e-10, 0.4, 1),
        (1, 1e30, 1),
        (None, 1, 1e30),
        (None, 0.4, 1e30),
    ):
        prior = FinitePosterior(twins, [0.5, 0.001, 0.499], noise_sd)
        numeric.agree(label, prior.update(1, reward, weight).weights, [0, 0.002, 0.998], 1e-13)
    # One reward tells two atoms apart by a little. The next moves the lead to them, from far away.
    expected = softmax([-np.inf, -np.inf, 0, -0.5])
    for noise_sd in (1e-10, 1e-100):
        atoms = [[0, 0.4], [0, 0.47], [0, 0.5], [noise_sd, 0.5]]
        state = FinitePosterior(atoms, [0.25] * 4, noise_sd).update(0, 0).update(1, 0.6)
        numeric.agree(label, state.weights, expected, 1e-13)
        numeric.agree(label, state.update(1, 0.5).weights, expected, 1e-13)
    # The same, with two atoms that were far behind, and that the last reward barely tells apart.
    behind = FinitePosterior([[0, -1e11], [1e10, 0], [1e10, 1]], [0.5, 0.25, 0.25], 1).update(0, 0)
    numeric.agree(label, behind.update(1, 0).weights, expected[1:], 1e-13)
    for failure in (0, 1):
        coins = FinitePosterior(abs(failure - np.array(twins)), [0.2, 0.2, 0.6])
        state = coins.update(0, failure).update(1, 1 - failure, 1e30).update(1, 1 - failure)
        numeric.agree(label, state.weights, np.array([0, 0.08, 0.36]) / 0.44, 1e-13)
    found = GaussianPosterior([1e20], [[1e60]], 1).update(0, 0.6).mean
    numeric.agree("the mean, under a vague and distant prior", found, 0.6, 1e-15)


def test_arms_in_any_units(numeric):
    """Each arm may have its own unit, however far apart they are."""
    for _ in range(10):
        mean, points = numeric.rng.normal(size=4), numeric.rng.normal(size=(2, 4))
        root, units = (
            np.eye(4) + numeric.rng.uniform(-0.2, 0.2, (4, 4)),
            2.0 ** np.arange(-300, 400, 200),
        )
        root[np.triu_indices(4, 1)] *= 1e-12  # a poor pivot, unless each row is in its own unit
        law = Gaussian.from_root(units * mean, units[:, None] * root[::-1])
        plain = stats.multivariate_normal(mean, (root @ root.T)[::-1, ::-1])
        numeric.agree(
            "log density", law.log_density(units * points), plain.logpdf(points), 1e-12, 1e3
        )
    # A vast arm is barely correlated with a tiny one, whose digits it must not swamp.
    root, units = np.array([[1, 0, 0], [1e-15, 1, 0], [1e-15, 0.5, 1]]), np.array([1e-20, 1, 1e20])
    law = Gaussian.from_root(np.zeros(3), units[:, None] * root)
    expected = stats.multivariate_normal(cov=root @ root.T).logpdf(points[:, :3])
    numeric.agree("log density", law.log_density(units * points[:, :3]), expected, 1e-12, 1e3)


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


def test_masses_of_atoms(numeric):
    """Tied arms share an atom's weight, and between two regions a tie counts with Ω₁."""
    found = np.exp(FinitePosterior(ATOMS, WEIGHTS).arm_log_probabilities())
    numeric.agree("Π̄, atoms with ties", found, [0.2 + 0.2, 0.2 + 0.15, 0.15 + 0.1], 1e-14)
    found = np.exp(FinitePosterior(ATOMS[:, :2], WEIGHTS).log_region_masses())
    numeric.agree("a tie counts with Ω₁", found, [0.7, 0.3], 1e-14)
    rounded = FinitePosterior(ATOMS, WEIGHTS * (1 + 1e-10))
    numeric.agree("weights that nearly sum to 1 are scaled", rounded.weights, WEIGHTS, 1e-14)
    draws = np.array([[[0.1, 0.3, 0.2], [0.9, 0.3, 0.2]], [[0, 0, 1], [0.5, 0.6, 0.1]]])
    numeric.agree("a table of draws' best arms", best_arms(draws, numeric.rng), [[1, 0], [2, 1]], 0)
    points, state = np.vstack([ATOMS, ATOMS + 1]), FinitePosterior(ATOMS, WEIGHTS)
    masses = np.append(WEIGHTS, np.zeros(len(ATOMS)))
    for which in (1, [0, 4, 2], [[3, 2], [5, 0], [1, 1]]):
        found = np.exp(state.log_density(points[which]))
        numeric.agree("masses at one point, a row or a table of them", found, masses[which], 1e-14)


def test_rounding_keeps_a_draw_in_its_region(numeric):
    """Where most Beta draws round to 0 or to 1, a region's winner still wins strictly."""
    for (a, b), region in itertools.product(((1e-3, 1), (1, 1e-3)), (0, 1)):
        draws = BetaPosterior([a, a], [b, b]).sample_region(region, 100, numeric.rng)
        numeric.less("the loser's draw is below the winner's", *draws.T[[1 - region, region]])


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
        numeric.agree("distinct draws in 50", len(draws), 50, 0, route=route)
    rare = FinitePosterior([[0.6, 0.5], [0.4, 0.5]], [1, 1e-300])
    numeric.agree("a region of weight 10⁻³⁰⁰", rare.sample_region(1, 1, rng), [[0.4, 0.5]], 0)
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


def test_the_slow_route_to_a_region(simulated):
    """Where tilting fails, Beta draws are made by inversion. They follow SciPy's density too."""
    a, b = np.array([17, 12]), np.array([11, 15.5])
    label, log_mass = "Beta draws on Ω₂, by inversion", BetaPosterior(a, b).log_region_masses()[1]

    def check(draws):
        def log_density(points):
            return stats.beta.logpdf(points, a, b).sum(axis=-1) - log_mass

        follow_density(simulated, label, draws, log_density, [1])

    # A twentieth of the usual draws, so a fault must be √20 times as large to show as plainly.
    draws = stats.logistic.cdf(sample_given_winner(a, b, 1, DRAWS // 20, simulated.rng))
    check(draws)
    with simulated.near_miss(f"{label}, 28% further from M₁ = M₂"):
        check(functools.reduce(lambda each, _: widened(each), range(5), draws))


def test_rejection_from_steps(simulated):
    """The slow route's rejection is exact even on so few nodes that a peak hides between two."""
    nodes = np.array([[-9, -2, -1.2, 1.2], [1.2, 1.5, 4, 9]])
    draws = sample_under_steps(lambda y: 7 - y * y / 2, nodes, DRAWS, simulated.rng)
    follows_closely(simulated, "normal draws from six steps", draws, stats.norm())
    nodes = np.array([[-9.0, -3, 0, 3, 9]])
    draws = sample_under_steps(lambda y: -y * y / 2, nodes, DRAWS, simulated.rng)
    follows_closely(simulated, "normal draws from four steep steps", draws, stats.norm())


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
