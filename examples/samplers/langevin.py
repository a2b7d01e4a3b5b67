"""Unadjusted Langevin MCMC, for a Gaussian prior and Gaussian rewards."""

import numpy as np

from approxts import GaussianPosterior, Problem


class Langevin:
    """Each draw is the end of its own short chain, so one call's draws are independent.

    With no accept step the chain settles too wide, by a factor 1/(1 − step_size/2) in variance.
    """

    step_size = 0.4
    steps = 12

    def __init__(self, problem: Problem[GaussianPosterior], rng: np.random.Generator) -> None:
        if problem.noise_sd is None:
            raise ValueError("this example needs Gaussian rewards")
        self.rng = rng
        self.weight = problem.noise_sd**-2
        self.position = problem.prior.mean
        # The log posterior's gradient at m is pull − precision·m.
        self.precision = np.linalg.inv(problem.prior.covariance)
        self.pull = self.precision @ problem.prior.mean

    def update(self, arm: int, reward: float) -> None:
        self.precision[arm, arm] += self.weight
        self.pull[arm] += self.weight * reward

    def sample(self, n: int) -> np.ndarray:
        # Row sums bound the curvature, so the chain is stable however sharp the posterior gets.
        step = self.step_size / np.abs(self.precision).sum(axis=1)
        chains = self.position
        for kick in np.sqrt(2 * step) * self.rng.standard_normal((self.steps, n, len(step))):
            chains = chains + step * (self.pull - chains @ self.precision) + kick
        self.position = chains[0].copy()
        return chains
