"""Exact Thompson sampling in NumPy, vectorised across runs and tuned.

These use the same shortcuts as the compiled loop wherever NumPy gains from them. Each returns
every run's final regret.
"""

import numpy as np
from numpy.random import Generator

from constructions.numerics.inputs import Array


def two_gaussian_arms(runs: int, horizon: int, rng: Generator) -> Array:
    """Section 3's example. One draw decides the arm, and masks replace indexing."""
    mean_1 = np.full(runs, 0.1)
    mean_2 = np.full(runs, 0.9)
    prior_pulls = 0.04 / 0.25
    pulls_1, pulls_2 = np.full((2, runs), prior_pulls)
    share_1 = 1 / pulls_1
    share_2 = 1 / pulls_2
    noise = np.empty((2, runs))
    for _ in range(horizon):
        rng.standard_normal(out=noise)
        noise *= 0.2
        first = (mean_1 - mean_2 > np.sqrt(share_1 + share_2) * noise[0]).astype(float)
        second = 1 - first
        pulls_1 += first
        pulls_2 += second
        share_1 = 1 / pulls_1
        share_2 = 1 / pulls_2
        mean_1 += first * share_1 * (noise[1] + 0.6 - mean_1)
        mean_2 += second * share_2 * (noise[1] + 0.5 - mean_2)
    return 0.1 * (pulls_2 - prior_pulls)


def correlated_arms(runs: int, horizon: int, rng: Generator) -> Array:
    """Section 6.2's problem, by rank-one square-root updates."""
    arms = 50
    rows = np.arange(runs)
    regret = np.zeros(runs)
    mean = np.zeros((runs, arms))
    root = rng.random((runs, arms, arms)) / np.sqrt(arms)
    truth = (root @ rng.standard_normal((runs, arms, 1)))[..., 0]
    change = np.empty_like(root)
    gaps = truth.max(axis=1, keepdims=True) - truth
    for _ in range(horizon):
        arm = (mean + (root @ rng.standard_normal((runs, arms, 1)))[..., 0]).argmax(axis=1)
        row = root[rows, arm]
        column = (root @ row[..., None])[..., 0]
        total = column[rows, arm] + 1
        surprise = truth[rows, arm] + rng.standard_normal(runs) - mean[rows, arm]
        mean += column * (surprise / total)[:, None]
        column /= (total + np.sqrt(total))[:, None]
        root -= np.einsum("ri,rj->rij", column, row, out=change)
        regret += gaps[rows, arm]
    return regret


def bernoulli_arms(means: Array, runs: int, horizon: int, rng: Generator) -> Array:
    """Uniform priors. A ratio of Gamma draws orders the arms as Beta draws do."""
    shapes = np.ones((2, runs, len(means)))
    rows = np.arange(runs) * len(means)
    flat = shapes.reshape(-1)
    for _ in range(horizon):
        successes, failures = rng.standard_gamma(shapes)
        arm = (successes / failures).argmax(axis=1)
        flat[(rng.random(runs) >= means[arm]) * successes.size + rows + arm] += 1
    return (shapes.sum(axis=0) - 2) @ (means.max() - means)
