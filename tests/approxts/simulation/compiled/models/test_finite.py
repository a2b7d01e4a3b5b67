"""The finite model's updates, against Bayes' rule."""

import itertools
import math

import numpy as np
from scipy import stats
from scipy.special import softmax

from approxts.simulation.compiled.models import finite
from constructions.posteriors.finite import FinitePosterior
from tests.helpers.compiled import POWERS, history, replayed
from verify.helpers import oracle


def test_finite_updates(numeric):
    """The weights and the best-arm law are Bayes' rule's, for both reward laws."""
    atoms = [[0.5, 0.5, 0.1], [0.2, 0.7, 0.7], [0.9, 0.1, 0.3], [0.3, 0.2, 0.6]]
    prior = {"kind": "finite", "atoms": atoms, "weights": [0.4, 0.3, 0.2, 0.1]}
    for noise_sd, power in itertools.product((None, 1.5), POWERS):
        problem = {"bandit": {"noise_sd": noise_sd}, "prior": prior}
        pulled, rewards, pulls, totals = history(numeric.rng, 3, coins=noise_sd is None)
        start = FinitePosterior(atoms, prior["weights"], noise_sd)
        state, seen = replayed(start, pulled, rewards, power), (power * pulls, power * totals)
        [expected] = softmax(oracle.finite_log_weights(problem, *seen), axis=1)
        # The largest weight is kept at 1, so that a long run cannot underflow.
        finite.weigh(state)
        found = state[finite.WEIGHT]
        numeric.agree(
            "weights against Bayes' rule", found, expected / expected.max(), tolerance=1e-11
        )
        found = softmax([finite.log_best(state, arm) for arm in range(3)])
        numeric.agree("Π̄", found, oracle.posterior_arm_laws(problem, *seen)[0], tolerance=1e-11)
    far = replayed(FinitePosterior([[0.6, 0.5], [0.4, 0.5]], [0.5, 0.5]), [0], [1], 10**4)
    odds = finite.log_best(far, 0) - finite.log_best(far, 1)
    numeric.agree("log odds after 10⁴ successes", odds, 10**4 * np.log(1.5), tolerance=1e-12)
    # The first two atoms share a log-likelihood of −10¹⁸, and the prior rules out the third.
    for order in itertools.permutations(range(3)):
        atoms, weights = np.array([[0.6, 0.5], [0.4, 0.5], [0.5, 0.4]]), np.array([0.25, 0.75, 0])
        start = FinitePosterior(atoms[[*order]], weights[[*order]], 1e-10)
        finite.weigh(state := replayed(start, [1], [0.4], 1))
        for found in (0.75 * state[finite.WEIGHT], start.update(1, 0.4).weights):
            numeric.agree(
                "weights after a pull that teaches nothing", found, start.weights, tolerance=1e-14
            )
        coins = FinitePosterior(atoms[[*order]], softmax([0, 1, 2])[[*order]])
        finite.weigh(state := replayed(coins, [1], [1], 1e30))
        expected = np.array([1 / math.e, 1, 0])[[*order]]
        numeric.agree(
            "the same for 10³⁰ successes", state[finite.WEIGHT], expected, tolerance=1e-14
        )
        # The first reward tells two atoms apart by a little. The second moves the lead to them.
        atoms = np.array([[0, 0.4], [0, 0.5], [1e-10, 0.5]])[[*order]]
        start = FinitePosterior(atoms, [1 / 3] * 3, 1e-10)
        finite.weigh(state := replayed(start, [0, 1], [0, 0.6], 1))
        expected = np.array([0, 1, math.exp(-0.5)])[[*order]]
        numeric.agree(
            "weights after a vast shared term", state[finite.WEIGHT], expected, tolerance=1e-14
        )
    never = finite.pack(FinitePosterior([[0.6, 0.5]], [1]))
    numeric.agree("an arm that is never best", finite.log_best(never, 1), -np.inf, tolerance=0)


def test_finite_updates_on_hard_histories(numeric):
    """The weights stay Bayes' rule's over 200 pulls that overturn the first leader, and where a
    mean of 0 or 1 rules an atom out. That holds in any order, and for the plain class too."""
    means, arms = np.array([0, 0.45, 0.55, 1]), np.zeros(200, int)
    for noise_sd, rewards in (
        (None, np.ones(3)),
        (None, np.zeros(3)),
        (None, np.repeat([0.0, 1], [99, 101])),
        (0.7, np.repeat([-0.1, 1.1], [99, 101])),
    ):
        for atoms in (np.roll(means, turn)[:, None] for turn in range(4)):
            law = stats.norm(atoms, noise_sd).logpdf if noise_sd else stats.bernoulli(atoms).logpmf
            expected, pulled = softmax(law(rewards).sum(axis=1)), arms[: len(rewards)]
            plain = FinitePosterior(np.hstack([atoms, atoms]), [0.25] * 4, noise_sd)
            finite.weigh(state := replayed(plain, pulled, rewards, 1.0))
            for reward in rewards:
                plain = plain.update(0, reward)
            for found in (state[finite.WEIGHT] / state[finite.WEIGHT].sum(), plain.weights):
                # Each of 200 updates rounds a log of up to 100.
                numeric.agree("weights against Bayes' rule", found, expected, tolerance=1e-11)
