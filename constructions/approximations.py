"""The approximations that the paper simulates, for Gaussian posteriors."""

from dataclasses import dataclass
from typing import overload

import numpy as np

from constructions.numerics import inputs
from constructions.numerics.inputs import Array
from constructions.posteriors.gaussian import Gaussian, GaussianPosterior
from constructions.posteriors.linear import Linear, LinearPosterior


@overload
def scaled(posterior: Gaussian, scale: float) -> Gaussian: ...
@overload
def scaled(posterior: Linear, scale: float) -> Linear: ...
def scaled(posterior: Gaussian | Linear, scale: float) -> Gaussian | Linear:
    """The same mean, with every standard deviation multiplied by `scale`."""
    if isinstance(posterior, Linear):
        return posterior.with_weights(scaled(posterior.weights, scale))
    return Gaussian.from_root(posterior.mean, inputs.positive("scale", scale) * posterior.root)


@dataclass(frozen=True)
class Ensemble:
    """Ensemble sampling: each member is the posterior mean under its own perturbed data."""

    posterior: GaussianPosterior | LinearPosterior
    members: Array

    @classmethod
    def draw(
        cls, prior: GaussianPosterior | LinearPosterior, models: int, rng: np.random.Generator
    ) -> "Ensemble":
        return cls(prior, prior.sample(models, rng))

    def update(self, arm: int, reward: float, rng: np.random.Generator) -> "Ensemble":
        perturbed = rng.normal(reward, self.posterior.noise_sd, len(self.members))
        moves = np.outer(perturbed - self.members[:, arm], self.posterior.gain(arm))
        return Ensemble(self.posterior.update(arm, reward), self.members + moves)

    def sample(self, n: int, rng: np.random.Generator) -> Array:
        return self.members[rng.integers(len(self.members), size=n)]
