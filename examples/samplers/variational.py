"""Mean-field variational inference by stochastic ascent of the ELBO, for Gaussian arms."""

import numpy as np

from approxts import GaussianPosterior, Problem


class Variational:
    """An independent Gaussian, moved by a few reparameterised gradient steps after each reward."""

    learning_rate = 0.5
    steps = 4

    def __init__(self, problem: Problem[GaussianPosterior], rng: np.random.Generator) -> None:
        if problem.noise_sd is None:
            raise ValueError("this example needs Gaussian rewards")
        self.rng = rng
        self.weight = problem.noise_sd**-2
        # The log joint's gradient at m is pull − precision·m.
        self.precision = np.linalg.inv(problem.prior.covariance)
        self.pull = self.precision @ problem.prior.mean
        self.mean = problem.prior.mean
        self.spread = np.sqrt(np.diag(problem.prior.covariance))
        self._ascend(10 * self.steps)

    def update(self, arm: int, reward: float) -> None:
        self.precision[arm, arm] += self.weight
        self.pull[arm] += self.weight * reward
        self._ascend(self.steps)

    def _ascend(self, steps: int) -> None:
        step = self.learning_rate / np.abs(self.precision).sum(axis=1)
        for noise in self.rng.standard_normal((steps, 8, len(self.mean))):
            # ∇(log joint − log q) along the draw: it vanishes wherever q is the posterior.
            gradient = (
                self.pull - (self.mean + self.spread * noise) @ self.precision + noise / self.spread
            )
            widening = (gradient * noise).sum(axis=0) * self.spread / len(noise)
            self.mean = self.mean + step * gradient.sum(axis=0) / len(noise)
            self.spread = self.spread * np.exp(self.learning_rate / 2 * np.tanh(widening))

    def sample(self, n: int) -> np.ndarray:
        return self.mean + self.spread * self.rng.standard_normal((n, len(self.mean)))
