"""Sampling from the mappings of Theorems 1 and 2, which both favour the second arm."""

from types import ModuleType

from numpy.random import Generator

from approxts.experiments.environment import Environment
from approxts.experiments.fields import Number, Positive
from approxts.samplers.base import Agent, Kernels, PosteriorAgent, Run, Sampler
from approxts.simulation.compiler import kernel
from approxts.simulation.stream import Stream, uniform
from constructions.bounds import theorem_1_r
from constructions.inputs import Array
from constructions.mappings import theorem_1_mapping, theorem_2_mapping
from constructions.posteriors import Posterior
from constructions.posteriors.finite import FinitePosterior


class Mapping(Sampler):
    def refusal(self, environment: Environment) -> str | None:
        prior, means = environment.example, environment.bandit.means
        if prior.arms != 2:
            return f"needs 2 arms, not {prior.arms}"
        if means is not None and means[0] < means[1]:
            return "favours the second arm as the worse one: list the better first in bandit.means"
        if isinstance(prior, FinitePosterior) and not environment.always_keeps(
            prior.atoms, among=prior.atoms[:, 1] > prior.atoms[:, 0]
        ):
            return "needs prior.atoms to keep mass on Ω₂, where the second arm is best"
        return None


class Theorem1(Mapping):
    """Theorem 1's mapping at r*, the most that the budget allows."""

    alpha: Number
    epsilon: Positive

    def refusal(self, environment: Environment) -> str | None:
        if self.alpha <= 0:
            return f"needs alpha > 0, not {self.alpha:g}"
        return super().refusal(environment)

    def parameters(self) -> list[float]:
        return [theorem_1_r(self.alpha, self.epsilon)]

    def agent(self, prior: Posterior, gaps: Array, rng: Generator) -> Agent:
        [r] = self.parameters()
        return PosteriorAgent(prior, rng, lambda posterior: theorem_1_mapping(posterior, r))

    @staticmethod
    def kernels(model: ModuleType, two_arms: bool) -> Kernels:
        @kernel
        def choose(run: Run, stream: Stream) -> int:
            kept = uniform(stream) < 1 / run.parameters[0]
            return model.draw_arm(run.state, stream) if kept else 1

        return Kernels(choose)


class Theorem2(Mapping):
    def agent(self, prior: Posterior, gaps: Array, rng: Generator) -> Agent:
        return PosteriorAgent(prior, rng, theorem_2_mapping)

    @staticmethod
    def kernels(model: ModuleType, two_arms: bool) -> Kernels:
        @kernel
        def choose(run: Run, stream: Stream) -> int:
            return 1

        return Kernels(choose)
