"""emcee's ensemble MCMC, unthinned, for a Gaussian prior and Gaussian rewards."""

import math

import emcee
import numpy as np

from approxts import GaussianPosterior, Problem


class Emcee:
    """The walkers go on from call to call. Their draws are dependent, and the audit allows for it.

    Walkers that have not caught up with new rewards are a real error, so they first burn in.
    """

    burn_in = 60

    def __init__(self, problem: Problem[GaussianPosterior], rng: np.random.Generator) -> None:
        if problem.noise_sd is None:
            raise ValueError("this example needs Gaussian rewards")
        self.weight = problem.noise_sd**-2
        walkers = max(32, 4 * problem.arms)
        # The log posterior at m is pull·m − m·precision·m/2, up to a constant.
        self.precision = np.linalg.inv(problem.prior.covariance)
        self.pull = self.precision @ problem.prior.mean
        self.positions = problem.prior.sample(walkers, rng)
        self.is_fresh = True
        self.chain = emcee.EnsembleSampler(walkers, problem.arms, self._log_density, vectorize=True)
        self.chain.random_state = np.random.RandomState(rng.integers(2**32)).get_state()

    def _log_density(self, means: np.ndarray) -> np.ndarray:
        return means @ self.pull - ((means @ self.precision) * means).sum(axis=1) / 2

    def update(self, arm: int, reward: float) -> None:
        self.precision[arm, arm] += self.weight
        self.pull[arm] += self.weight * reward
        self.is_fresh = False

    def sample(self, n: int) -> np.ndarray:
        discard = 0 if self.is_fresh else self.burn_in
        self.chain.reset()
        # Bare positions, so that emcee works their densities out afresh.
        state = self.chain.run_mcmc(self.positions, discard + math.ceil(n / len(self.positions)))
        self.positions = state.coords
        self.is_fresh = True
        return self.chain.get_chain(discard=discard, flat=True)[:n]
