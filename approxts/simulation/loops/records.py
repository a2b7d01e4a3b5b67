"""What either loop writes down."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from constructions.numerics.inputs import Array


class Records(NamedTuple):
    """Each run after each of `steps`. Pulls and total rewards determine the posterior."""

    steps: NDArray[np.int64]
    regret: Array  # runs × steps
    pulls: Array  # runs × steps × arms, or with no arms if only the regret is kept
    totals: Array  # of the rewards, in the same shape as `pulls`

    @classmethod
    def empty(cls, steps: NDArray[np.int64], runs: int, arms: int) -> "Records":
        """Room for that many runs, with its entries not yet set."""
        shape = (runs, len(steps))
        return cls(steps, np.empty(shape), np.empty((*shape, arms)), np.empty((*shape, arms)))

    @classmethod
    def joined(cls, blocks: Sequence["Records"]) -> "Records":
        """The runs of all the blocks, in order."""
        return cls(
            blocks[0].steps,
            np.concatenate([block.regret for block in blocks]),
            np.concatenate([block.pulls for block in blocks]),
            np.concatenate([block.totals for block in blocks]),
        )

    def rows(self, first: int, count: int) -> "Records":
        """A view of `count` runs, so that writing to it fills these records."""
        runs = slice(first, first + count)
        return Records(self.steps, self.regret[runs], self.pulls[runs], self.totals[runs])
