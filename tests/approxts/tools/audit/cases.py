"""Experiments and samplers that the live audit's tests share."""

import numpy as np

from benchmarks.audit.samplers import (
    bandit,
)
from tests.support import GAUSSIAN, ROOT, experiment

EXAMPLE = ROOT / "examples/section-3.toml"
CORRELATED = experiment(
    GAUSSIAN,
    bandit={"means": "prior"},
    prior={"mean": [0, 0, 0], "covariance": np.eye(3) / 10 + 0.4},
)
TWO = bandit("gaussian", 2, 60)
COINS = bandit("bernoulli", 3, 30)


def distorted(scale=1, shift=0, weight=1):
    class Sampler:
        def __init__(self, problem, rng):
            self.posterior, self.rng = problem.prior, rng

        def update(self, arm, reward):
            self.posterior = self.posterior.update(arm, reward, weight)

        def sample(self, n):
            draws = self.posterior.sample(n, self.rng)
            return draws + (scale - 1) * (draws - self.posterior.mean) + shift

    return Sampler
