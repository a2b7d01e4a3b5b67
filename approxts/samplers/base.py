"""What a sampler provides: a readable agent, and compiled kernels that are tested against it."""

from collections.abc import Callable
from dataclasses import dataclass
from types import ModuleType
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.random import Generator

from approxts.experiments.environment import Environment
from approxts.experiments.fields import Table
from approxts.simulation.compiler import kernel
from approxts.simulation.stream import Stream
from constructions.inputs import Array
from constructions.posteriors import Posterior, best_arms


class Agent(Protocol):
    def choose(self) -> int: ...

    def update(self, arm: int, reward: float) -> None: ...


@dataclass
class PosteriorAgent:
    """Keeps a posterior, and plays the best arm of a draw from `approximate(posterior)`."""

    posterior: Any
    rng: Generator
    approximate: Callable[[Any], Any] = lambda posterior: posterior
    weight: float = 1.0

    def choose(self) -> int:
        return int(best_arms(self.approximate(self.posterior).sample(1, self.rng), self.rng)[0])

    def update(self, arm: int, reward: float) -> None:
        self.posterior = self.posterior.update(arm, reward, self.weight)


class Run(NamedTuple):
    """What a kernel sees of the run that it is in."""

    state: Array  # the exact posterior, packed by its model
    memory: Array  # the sampler's own, reset for each run
    parameters: Array
    gaps: Array  # of the true means: for adversaries only


@kernel
def _start_nothing(run: Run, stream: Stream) -> None:
    pass


@kernel
def _learn_nothing(run: Run, arm: int, reward: float, stream: Stream) -> None:
    pass


class Kernels(NamedTuple):
    """`learn` is called after the exact posterior has been updated."""

    choose: Callable[[Run, Stream], int]
    start: Callable[[Run, Stream], None] = _start_nothing
    learn: Callable[[Run, int, float, Stream], None] = _learn_nothing


class Sampler(Table):
    """A sampler's fields are its keys in a `[[policy]]` table."""

    def refusal(self, environment: Environment) -> str | None:
        """Why the sampler is not defined here, if it is not."""
        return None

    def agent(self, prior: Posterior, gaps: Array, rng: Generator) -> Agent:
        raise NotImplementedError

    @staticmethod
    def kernels(model: ModuleType, two_arms: bool) -> Kernels:
        raise NotImplementedError

    def parameters(self) -> list[float]:
        return [getattr(self, field) for field in type(self).model_fields]

    def memory(self, state: Array, arms: int) -> Array:
        return np.zeros((1, arms))
