"""What either loop writes down."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from constructions.inputs import Array


class Records(NamedTuple):
    """Each run after each of `steps`. Pulls and total rewards determine the posterior."""

    steps: NDArray[np.int64]
    regret: Array  # runs × steps
    pulls: Array  # runs × steps × arms, or with no arms if only the regret is kept
    totals: Array

    @classmethod
    def empty(cls, steps: NDArray[np.int64], runs: int, arms: int) -> "Records":
        shape = (runs, len(steps))
        return cls(steps, np.empty(shape), np.empty((*shape, arms)), np.empty((*shape, arms)))

    @classmethod
    def joined(cls, blocks: Sequence["Records"]) -> "Records":
        steps, *tables = zip(*blocks, strict=True)
        return cls(steps[0], *map(np.concatenate, tables))

    def rows(self, first: int, count: int) -> "Records":
        return Records(self.steps, *(table[first : first + count] for table in self[1:]))
