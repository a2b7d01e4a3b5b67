"""Samplers that replace the posterior's covariance."""

from types import ModuleType

from numpy.random import Generator

from approxts.experiments.environment import Environment
from approxts.experiments.fields import Positive
from approxts.samplers.base import Agent, Kernels, PosteriorAgent, Run, Sampler
from approxts.samplers.bayesian import Exact
from approxts.simulation.compiler import kernel
from approxts.simulation.models import correlated, independent
from approxts.simulation.models.choice import largest
from approxts.simulation.stream import Stream
from constructions.approximations import mean_field, scaled
from constructions.inputs import Array
from constructions.posteriors import Posterior
from constructions.posteriors.finite import FinitePosterior
from constructions.posteriors.gaussian import Gaussian


class GaussianSampler(Sampler):
    def refusal(self, environment: Environment) -> str | None:
        if isinstance(environment.example, Gaussian):
            return None
        return f'needs a Gaussian prior, not prior.kind "{environment.prior.kind}"'


class Scaled(GaussianSampler):
    """Section 3's Q and Z: every standard deviation is multiplied by `scale`."""

    scale: Positive

    def agent(self, prior: Posterior, gaps: Array, rng: Generator) -> Agent:
        return PosteriorAgent(prior, rng, lambda posterior: scaled(posterior, self.scale))

    @staticmethod
    def kernels(model: ModuleType, two_arms: bool) -> Kernels:
        @kernel
        def choose(run: Run, stream: Stream) -> int:
            return model.draw_scaled_arm(run.state, run.parameters[0], stream)

        return Kernels(choose)


class MeanField(Sampler):
    """Mean-field variational inference. It is exact where the arms are independent."""

    def refusal(self, environment: Environment) -> str | None:
        if isinstance(environment.example, FinitePosterior):
            return 'needs a Gaussian or Beta prior, not prior.kind "finite"'
        return None

    def agent(self, prior: Posterior, gaps: Array, rng: Generator) -> Agent:
        if isinstance(prior, Gaussian):
            return PosteriorAgent(prior, rng, mean_field)
        return PosteriorAgent(prior, rng)

    @staticmethod
    def kernels(model: ModuleType, two_arms: bool) -> Kernels:
        @kernel
        def choose(run: Run, stream: Stream) -> int:
            draw = run.memory[0]
            independent.draw_means(run.state, 1.0, draw, stream)
            return largest(draw, stream)

        return Kernels(choose) if model is correlated else Exact.kernels(model, two_arms)
