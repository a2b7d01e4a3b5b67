"""The `bayesianbandits` package's linear regression as a sampler. Install it separately."""

import numpy as np
from bayesianbandits import NormalRegressor

from approxts import GaussianPosterior, Problem


class BayesianBandits:
    """The regressor's prior is N(0, I), so each arm's features are a row of our prior's root."""

    def __init__(self, problem: Problem[GaussianPosterior], rng: np.random.Generator) -> None:
        if problem.noise_sd is None:
            raise ValueError("this example needs Gaussian rewards")
        self.offset = problem.prior.mean
        self.features = np.linalg.cholesky(problem.prior.covariance)
        self.regressor = NormalRegressor(alpha=1, beta=problem.noise_sd**-2, random_state=rng)

    def update(self, arm: int, reward: float) -> None:
        self.regressor.partial_fit(self.features[[arm]], np.array([reward - self.offset[arm]]))

    def sample(self, n: int) -> np.ndarray:
        return self.offset + self.regressor.sample(self.features, size=n)
