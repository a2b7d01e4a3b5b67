"""Exact Thompson sampling, and the same from a Gibbs posterior."""

from typing import Literal, NamedTuple

from numpy.random import Generator

from approxts.simulation.bandits.fields import Positive
from approxts.simulation.bandits.problem import Problem
from approxts.simulation.compiled.compiler import inlined
from approxts.simulation.compiled.model import State
from approxts.simulation.compiled.models import AnyModel
from approxts.simulation.compiled.stream import Stream
from approxts.simulation.samplers.base import Agent, PosteriorAgent, Routines, Run, Sampler, playing
from constructions.numerics.inputs import Array
from constructions.posteriors import Posterior


class Exact(Sampler):
    sampler: Literal["exact"] = "exact"

    def agent(self, problem: Problem, gaps: Array, rng: Generator) -> Agent:
        return PosteriorAgent(problem.prior, rng)

    @staticmethod
    def routines(model: AnyModel, two_arms: bool) -> Routines:
        return playing(model.draw_arm)


class Tempering(NamedTuple):
    learning_rate: float


class Gibbs(Sampler):
    """The likelihood is raised to the power `learning_rate`."""

    sampler: Literal["gibbs"] = "gibbs"
    learning_rate: Positive

    def agent(self, problem: Problem, gaps: Array, rng: Generator) -> Agent:
        return PosteriorAgent(problem.prior, rng, weight=self.learning_rate)

    def parameters(self) -> Tempering:
        return Tempering(self.learning_rate)

    def memory(self, state: State, prior: Posterior) -> Array:
        return state

    @staticmethod
    def routines(model: AnyModel, two_arms: bool) -> Routines:
        draw_arm, update = model.draw_arm, model.update

        @inlined
        def choose(run: Run[Tempering], stream: Stream) -> int:
            return draw_arm(run.memory, stream)

        @inlined
        def learn(
            run: Run[Tempering], arm: int, reward: float, pulls: float, stream: Stream
        ) -> None:
            update(run.memory, arm, reward, run.parameters.learning_rate * pulls)

        return Routines(choose, learn=learn)
