"""A particle filter, for any prior and either kind of reward."""

import numpy as np

from approxts import Problem


class ParticleFilter:
    """Reweight by each reward; when few particles matter, resample and jitter them.

    The jitter is Liu and West's, which keeps the cloud's mean and covariance.
    """

    size = 1000
    shrink = 0.9

    def __init__(self, problem: Problem, rng: np.random.Generator) -> None:
        self.rng = rng
        self.noise_sd = problem.noise_sd
        self.particles = problem.prior.sample(self.size, rng)
        self.log_weights, self.weights = np.zeros(self.size), np.ones(self.size)

    def update(self, arm: int, reward: float) -> None:
        means = self.particles[:, arm]
        if self.noise_sd is None:
            self.log_weights += np.log((means if reward else 1 - means).clip(1e-12, 1))
        else:
            self.log_weights -= ((reward - means) / self.noise_sd) ** 2 / 2
        self.weights = np.exp(self.log_weights - self.log_weights.max())
        if self.weights.sum() ** 2 < self.size / 2 * (self.weights @ self.weights):
            self._rejuvenate()

    def _rejuvenate(self) -> None:
        chosen = self.sample(self.size)
        centre = chosen.mean(axis=0)
        covariance = np.atleast_2d(np.cov(chosen.T))
        jitter = self.rng.multivariate_normal(
            0 * centre, (1 - self.shrink**2) * covariance, self.size
        )
        self.particles = centre + self.shrink * (chosen - centre) + jitter
        self.log_weights, self.weights = np.zeros(self.size), np.ones(self.size)

    def sample(self, n: int) -> np.ndarray:
        ladder = self.weights.cumsum()
        return self.particles[ladder.searchsorted(ladder[-1] * self.rng.random(n))]
