"""A user's own sampler class, run with its faults named."""

import copy
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.random import Generator

from approxts.samplers.base import Sampler
from constructions.errors import InputError
from constructions.inputs import Array
from constructions.posteriors import Posterior, best_arms


class SamplerError(InputError):
    """A user's sampler raised or returned nonsense. Its own exception is the `__cause__`."""

    def at(self, run: int, step: int) -> "SamplerError":
        self.args = (f"run {run}, step {step}: {self}",)
        return self


@dataclass(frozen=True)
class Problem:
    """What a sampler is told. `noise_sd` is None for Bernoulli rewards."""

    arms: int
    prior: Any
    noise_sd: float | None

    @property
    def rewards(self) -> str:
        return "bernoulli" if self.noise_sd is None else "gaussian"


class UserAgent:
    def __init__(self, factory: Callable[..., Any], prior: Posterior, rng: Generator) -> None:
        self.name, self.arms, self.rng = getattr(factory, "__name__", "sampler"), prior.arms, rng
        # A copy, so that a sampler which updates the prior's arrays in place harms no other run.
        problem = Problem(prior.arms, copy.deepcopy(prior), getattr(prior, "noise_sd", None))
        self.sampler = self._guarded("__init__", lambda: factory(problem, rng))

    def choose(self) -> int:
        draw = self.sample(1)
        arm = int(draw.argmax())
        tied = np.count_nonzero(draw == draw[0, arm]) > 1
        return int(best_arms(draw, self.rng)[0]) if tied else arm

    def update(self, arm: int, reward: float) -> None:
        self._guarded("update", lambda: self.sampler.update(arm, reward))

    def sample(self, n: int) -> Array:
        returned = self._guarded("sample", lambda: self.sampler.sample(n))
        call = f"{self.name}.sample({n})"
        try:
            draws = np.asarray(returned).astype(float, casting="same_kind")
        except (TypeError, ValueError):
            kind = getattr(returned, "dtype", type(returned).__name__)
            raise SamplerError(f"{call} returned {kind}, not an array of real numbers") from None
        if draws.shape != (n, self.arms):
            raise SamplerError(f"{call} returned shape {draws.shape}, not {(n, self.arms)}")
        if not np.isfinite(draws).all():
            raise SamplerError(f"{call} returned NaN or an infinity")
        return draws

    def _guarded(self, method: str, call: Callable[[], Any]) -> Any:
        try:
            return call()
        except (Exception, SystemExit) as error:
            kind = type(error).__name__
            raise SamplerError(f"{self.name}.{method} raised {kind}: {error}") from error


class UserSampler(Sampler):
    factory: Callable[..., Any]

    def agent(self, prior: Posterior, gaps: Array, rng: Generator) -> UserAgent:
        return UserAgent(self.factory, prior, rng)
