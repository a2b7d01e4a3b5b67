"""Exact Thompson sampling, and the same from a Gibbs posterior."""

from types import ModuleType

from numpy.random import Generator

from approxts.experiments.fields import Positive
from approxts.samplers.base import Agent, Kernels, PosteriorAgent, Run, Sampler
from approxts.simulation.compiler import kernel
from approxts.simulation.stream import Stream
from constructions.inputs import Array
from constructions.posteriors import Posterior


class Exact(Sampler):
    def agent(self, prior: Posterior, gaps: Array, rng: Generator) -> Agent:
        return PosteriorAgent(prior, rng)

    @staticmethod
    def kernels(model: ModuleType, two_arms: bool) -> Kernels:
        @kernel
        def choose(run: Run, stream: Stream) -> int:
            return model.draw_arm(run.state, stream)

        return Kernels(choose)


class Gibbs(Sampler):
    """The likelihood is raised to the power `learning_rate`."""

    learning_rate: Positive

    def agent(self, prior: Posterior, gaps: Array, rng: Generator) -> Agent:
        return PosteriorAgent(prior, rng, weight=self.learning_rate)

    def memory(self, state: Array, arms: int) -> Array:
        return state

    @staticmethod
    def kernels(model: ModuleType, two_arms: bool) -> Kernels:
        @kernel
        def choose(run: Run, stream: Stream) -> int:
            return model.draw_arm(run.memory, stream)

        @kernel
        def learn(run: Run, arm: int, reward: float, stream: Stream) -> None:
            model.update(run.memory, arm, reward, run.parameters[0])

        return Kernels(choose, learn=learn)
