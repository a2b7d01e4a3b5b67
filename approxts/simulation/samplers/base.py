"""What a sampler provides: a readable agent, and perhaps compiled kernels that do the same."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, Protocol, TypeAlias, TypeVar

import numpy as np
from numpy.random import Generator

from approxts.simulation.bandits.environment import Environment
from approxts.simulation.bandits.fields import Table
from approxts.simulation.bandits.problem import Problem
from approxts.simulation.compiled.compiler import inlined
from approxts.simulation.compiled.model import DrawArm, State
from approxts.simulation.compiled.models import AnyModel
from approxts.simulation.compiled.stream import Stream
from constructions.numerics.inputs import Array
from constructions.posteriors import Posterior, Sampleable, best_arms

Belief = TypeVar("Belief", bound=Posterior)
Parameters = TypeVar("Parameters")


class Agent(Protocol):
    def choose(self) -> int: ...

    def sample(self, n: int) -> Array:
        """For an audit: n rows, each of whose largest entries is a choice that it might make."""

    def update(self, arm: int, reward: float) -> None: ...


@dataclass
class PosteriorAgent(Generic[Belief]):
    """Keeps a posterior, and plays the best arm of a draw from `approximate(posterior)`."""

    posterior: Belief
    rng: Generator
    approximate: Callable[[Belief], Sampleable] = lambda posterior: posterior
    weight: float = 1.0

    def choose(self) -> int:
        return draw_best_arm(self.approximate(self.posterior), self.rng)

    def sample(self, n: int) -> Array:
        return self.approximate(self.posterior).sample(n, self.rng)

    def update(self, arm: int, reward: float) -> None:
        self.posterior = self.posterior.update(arm, reward, self.weight)


def draw_best_arm(law: Sampleable, rng: Generator) -> int:
    return int(best_arms(law.sample(1, rng), rng)[0])


class Run(NamedTuple, Generic[Parameters]):
    """What a kernel sees of the run that it is in."""

    state: State  # the exact posterior, as of its last refresh
    memory: Array  # the sampler's own, reset for each run
    parameters: Parameters  # the sampler's named tuple of numbers
    gaps: Array  # of the true means: for adversaries only


AnyRun: TypeAlias = Run[Any]


@inlined
def _start_nothing(run: AnyRun, stream: Stream) -> None:
    pass


@inlined
def _learn_nothing(run: AnyRun, arm: int, reward: float, pulls: float, stream: Stream) -> None:
    pass


class Routines(NamedTuple):
    """`learn(run, arm, reward, pulls, stream)` is called after each update of the exact posterior.

    `pulls` is 1, except at the end of a batch, where `reward` is the mean of that many.
    """

    choose: Callable[[AnyRun, Stream], int]
    start: Callable[[AnyRun, Stream], None] = _start_nothing
    learn: Callable[[AnyRun, int, float, float, Stream], None] = _learn_nothing


def playing(draw_arm: DrawArm) -> Routines:
    """The kernels of a sampler that only draws an arm from the exact posterior's state."""

    @inlined
    def choose(run: AnyRun, stream: Stream) -> int:
        return draw_arm(run.state, stream)

    return Routines(choose)


class Sampler(Table):
    """A sampler's fields are its keys in a `[[policy]]` table. Only `agent` must be written."""

    sampler: object  # its name, as a `Literal` with that default

    @property
    def label(self) -> str:
        return getattr(self.sampler, "__name__", str(self.sampler))

    def refusal(self, environment: Environment) -> str | None:
        """Why the sampler is not defined here, if it is not."""
        return None

    def agent(self, problem: Problem, gaps: Array, rng: Generator) -> Agent:
        """The definition, in plain Python."""
        raise NotImplementedError

    @staticmethod
    def routines(model: AnyModel, two_arms: bool) -> Routines | None:
        """The same, compiled for `model`. With None, `agent` runs on the reference loop."""
        return None

    def parameters(self) -> tuple[float, ...]:
        """What the kernels see as `run.parameters`."""
        return ()

    def memory(self, state: State, prior: Posterior) -> Array:
        """What the kernels see as `run.memory` when a run starts."""
        return np.zeros((0, prior.arms))
