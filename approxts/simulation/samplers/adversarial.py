"""Sampling from the mappings of Theorems 1 and 2, which both favour the second arm."""

from typing import Literal, NamedTuple

from numpy.random import Generator

from approxts.simulation.bandits.environment import Environment
from approxts.simulation.bandits.fields import Number, Positive
from approxts.simulation.bandits.problem import Problem
from approxts.simulation.compiled.compiler import inlined
from approxts.simulation.compiled.models import AnyModel
from approxts.simulation.compiled.stream import Stream, uniform
from approxts.simulation.samplers.base import Agent, AnyRun, PosteriorAgent, Routines, Run, Sampler
from constructions.bounds import theorem_1_r
from constructions.mappings import theorem_1_mapping, theorem_2_mapping
from constructions.numerics.inputs import Array
from constructions.posteriors.linear import Linear

SECOND_ARM = 1


class MappingSampler(Sampler):
    """A sampler that needs two arms, of which the second is no better but could seem so."""

    def refusal(self, environment: Environment) -> str | None:
        prior = environment.example
        means = environment.bandit.means
        if prior.arms != 2:
            return f"needs 2 arms, not {prior.arms}"
        if means is not None and means[0] < means[1]:
            return "favours the second arm as the worse one: list the better first in bandit.means"
        if isinstance(prior, Linear) and not prior.separates_two_arms():
            return "needs the two rows of prior.features to differ, so that either arm can be best"
        if not environment.prior.keeps_second_arm_possible(environment.bandit):
            return "needs prior.atoms to keep mass on Ω₂, where the second arm is best"
        return None


class Division(NamedTuple):
    """What the routines of `Theorem1` see: the r by which the mass of Ω₁ is divided."""

    r: float


class Theorem1(MappingSampler):
    """Theorem 1's mapping at r*, the most that the budget allows."""

    sampler: Literal["theorem-1"] = "theorem-1"
    alpha: Number
    epsilon: Positive

    def refusal(self, environment: Environment) -> str | None:
        if self.alpha <= 0:
            return f"needs alpha > 0, not {self.alpha:g}"
        return super().refusal(environment)

    def parameters(self) -> Division:
        return Division(theorem_1_r(self.alpha, self.epsilon))

    def agent(self, problem: Problem, gaps: Array, rng: Generator) -> Agent:
        r = self.parameters().r
        return PosteriorAgent(
            problem.prior, rng, approximate=lambda posterior: theorem_1_mapping(posterior, r)
        )

    @staticmethod
    def routines(model: AnyModel, two_arms: bool) -> Routines:
        draw_arm = model.draw_arm

        @inlined
        def choose(run: Run[Division], stream: Stream) -> int:
            # The mapping is a mixture: the posterior with weight 1/r, and the rest on Ω₂.
            kept = uniform(stream) < 1 / run.parameters.r
            return draw_arm(run.state, stream) if kept else SECOND_ARM

        return Routines(choose)


class Theorem2(MappingSampler):
    """Theorem 2's mapping: the posterior, conditioned on the second arm being best."""

    sampler: Literal["theorem-2"] = "theorem-2"

    def agent(self, problem: Problem, gaps: Array, rng: Generator) -> Agent:
        return PosteriorAgent(problem.prior, rng, approximate=theorem_2_mapping)

    @staticmethod
    def routines(model: AnyModel, two_arms: bool) -> Routines:
        @inlined
        def choose(run: AnyRun, stream: Stream) -> int:
            return SECOND_ARM

        return Routines(choose)
