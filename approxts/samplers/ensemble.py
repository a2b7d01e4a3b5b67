"""Ensemble sampling, after Lu and Van Roy."""

import math
from dataclasses import dataclass
from types import ModuleType
from typing import Annotated

import numpy as np
from numpy.random import Generator
from pydantic import Field

from approxts.experiments.environment import Environment
from approxts.experiments.fields import MOST_MODELS, Whole
from approxts.samplers.base import Agent, Kernels, PosteriorAgent, Run
from approxts.samplers.gaussian import GaussianSampler
from approxts.simulation.compiler import kernel
from approxts.simulation.models.choice import largest, uniform_index
from approxts.simulation.models.independent import NOISE_PRECISION
from approxts.simulation.stream import Stream, normal
from constructions import approximations
from constructions.inputs import Array
from constructions.posteriors import Posterior
from constructions.posteriors.gaussian import GaussianPosterior

# A member starts about one prior deviation out, and its first update cancels that many digits.
WIDEST = 1e12


@dataclass
class EnsembleAgent(PosteriorAgent):
    def update(self, arm: int, reward: float) -> None:
        self.posterior = self.posterior.update(arm, reward, self.rng)


class Ensemble(GaussianSampler):
    models: Annotated[Whole, Field(ge=1, le=MOST_MODELS)]

    def refusal(self, environment: Environment) -> str | None:
        prior = environment.example
        if isinstance(prior, GaussianPosterior) and abs(prior.root).max() > WIDEST * prior.noise_sd:
            return f"needs prior.covariance to give spreads below {WIDEST:g} times the noise"
        return super().refusal(environment)

    def agent(self, prior: Posterior, gaps: Array, rng: Generator) -> Agent:
        assert isinstance(prior, GaussianPosterior)
        return EnsembleAgent(approximations.Ensemble.draw(prior, self.models, rng), rng)

    def memory(self, state: Array, arms: int) -> Array:
        return np.zeros((self.models, arms))

    @staticmethod
    def kernels(model: ModuleType, two_arms: bool) -> Kernels:
        @kernel
        def start(run: Run, stream: Stream) -> None:
            for member in range(len(run.memory)):
                model.draw_means(run.state, 1.0, run.memory[member], stream)

        @kernel
        def choose(run: Run, stream: Stream) -> int:
            return largest(run.memory[uniform_index(len(run.memory), stream)], stream)

        @kernel
        def learn(run: Run, arm: int, reward: float, stream: Stream) -> None:
            noise_sd = 1 / math.sqrt(run.state[NOISE_PRECISION, arm])
            for member in range(len(run.memory)):
                perturbed = reward + noise_sd * normal(stream)
                model.follow(run.state, run.memory[member], arm, perturbed)

        return Kernels(choose, start, learn)
