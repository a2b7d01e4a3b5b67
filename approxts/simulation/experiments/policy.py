"""A `[[policy]]` table: a sampler, when it is overridden, and what it is used for."""

import math
from collections.abc import Mapping
from typing import Annotated, Literal, Self

import numpy as np
from numpy.random import Generator
from pydantic import Field, TypeAdapter, model_validator

from approxts.simulation.bandits.fields import (
    MOST_HELD_PULLS,
    MOST_STEPS,
    Flag,
    Number,
    Table,
    Whole,
    broken_rule,
)
from approxts.simulation.bandits.problem import Problem
from approxts.simulation.samplers import BuiltIn, Sampler
from approxts.simulation.samplers.base import Agent
from approxts.simulation.samplers.batched import in_batches
from approxts.simulation.samplers.user import UserSampler
from constructions.numerics.inputs import Array

_BUILT_IN: TypeAdapter[Sampler] = TypeAdapter(BuiltIn)


class Exploration(Table):
    """Pull a uniform arm with probability p_t = min(1, rate / t^decay), up to step `until`.

    With `log`, the rate is multiplied by max(1, log t).
    """

    rate: Annotated[Number, Field(ge=0)]
    decay: Annotated[Number, Field(ge=0)]
    until: Annotated[Whole, Field(ge=0, le=MOST_STEPS)] = MOST_STEPS
    log: Flag = False

    def factor(self, t: int) -> float:
        # Not below 1, since log 1 = 0 would leave the first step unforced at any rate.
        return max(1.0, math.log(t)) if self.log else 1.0

    def probability(self, t: int) -> float:
        return min(1.0, self.rate * t**-self.decay * self.factor(t)) if t <= self.until else 0.0

    def probabilities(self, steps: Array) -> Array:
        """The same, for many steps at once."""
        factors = np.maximum(1, np.log(steps)) if self.log else 1
        return np.minimum(1, self.rate * steps**-self.decay * factors) * (steps <= self.until)


UNFORCED = Exploration(rate=0, decay=0)


class Policy(Table):
    sampler: Sampler
    name: Annotated[str, Field(min_length=1, max_length=200)]
    exploration: Exploration = UNFORCED
    mode: Literal["approximate", "approximate-sample", "approximate-update"] = "approximate"
    batch: Annotated[Whole, Field(ge=1, le=MOST_STEPS)] = 1  # pulls between refreshes

    def agent(self, problem: Problem, gaps: Array, rng: Generator) -> Agent:
        """The sampler's agent, inside a `Batched` if `batch` is above 1."""
        return in_batches(self.sampler.agent(problem, gaps, rng), self.batch)

    @model_validator(mode="after")
    def _batch_fits_in_memory(self) -> Self:
        if isinstance(self.sampler, UserSampler) and self.batch > MOST_HELD_PULLS:
            raise broken_rule(
                f"must be at most {MOST_HELD_PULLS} for a class of your own, whose updates are "
                "all kept until the batch ends",
                key="batch",
            )
        return self

    @model_validator(mode="before")
    @classmethod
    def _with_its_sampler(cls, table: object) -> object:
        """A file lists the sampler's keys among the policy's own."""
        if not isinstance(table, Mapping) or isinstance(table.get("sampler"), Sampler):
            return table
        own = {key: table[key] for key in cls.model_fields if key in table and key != "sampler"}
        rest = {key: value for key, value in table.items() if key not in own}
        # Only Python can give a class: a file never names code.
        read = (
            UserSampler.model_validate
            if callable(rest.get("sampler"))
            else _BUILT_IN.validate_python
        )
        sampler = read(rest, context=cls.model_fields)
        return {"name": sampler.label, **own, "sampler": sampler}
