"""The approximations that the paper simulates, for Gaussian posteriors.

`scaled` makes the too-wide and too-narrow laws of §3, and `Ensemble` is the ensemble sampling of
§6. The mean-field approximation is each posterior's own `mean_field`.
"""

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
    root = inputs.positive("scale", scale) * posterior.root
    return Gaussian.from_root(posterior.mean, root)


@dataclass(frozen=True)
class Ensemble:
    """Ensemble sampling: each member is the posterior mean under its own perturbed data.

    Attributes:
        posterior: The exact posterior, whose gain all the members share.
        members: A mean vector in each row.
    """

    posterior: GaussianPosterior | LinearPosterior
    members: Array

    @classmethod
    def draw(
        cls, prior: GaussianPosterior | LinearPosterior, models: int, rng: np.random.Generator
    ) -> "Ensemble":
        """An ensemble of `models` draws from the prior."""
        return cls(prior, prior.sample(models, rng))

    def update(self, arm: int, reward: float, rng: np.random.Generator) -> "Ensemble":
        """The ensemble after each member has seen the reward with fresh noise of its own."""
        perturbed = rng.normal(reward, self.posterior.noise_sd, len(self.members))
        surprises = perturbed - self.members[:, arm]
        moves = np.outer(surprises, self.posterior.gain(arm))
        return Ensemble(self.posterior.update(arm, reward), self.members + moves)

    def sample(self, n: int, rng: np.random.Generator) -> Array:
        """An (n, arms) array of members, chosen uniformly with replacement."""
        chosen = rng.integers(len(self.members), size=n)
        return self.members[chosen]
