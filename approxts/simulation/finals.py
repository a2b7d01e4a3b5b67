"""Each run's regret at the horizon, and its quantiles, in bounded memory.

Runs are independent and alike, so past a limit the first of them are a fair sample of the rest.
"""

import numpy as np

from constructions.numerics.inputs import Array

LEVELS = (0.05, 0.25, 0.5, 0.75, 0.95)
MOST_RANKED = 10**6  # runs of each policy, however many policies there are
MOST_KEPT = 10**7  # runs of all policies together


class Finals:
    """It must be given the blocks in order, and one policy after another."""

    def __init__(self, policies: int, runs: int) -> None:
        self.current = np.empty(min(runs, MOST_RANKED))
        self.kept = np.empty((policies, min(len(self.current), MOST_KEPT // policies)))
        self.table = np.empty((len(LEVELS), policies))

    @property
    def quantiles(self) -> dict[str, Array]:
        return dict(zip(map(str, LEVELS), self.table, strict=True))

    def add(self, policy: int, first_run: int, regrets: Array) -> None:
        room = self.current[first_run:]
        room[: len(regrets)] = regrets[: len(room)]
        if 0 < len(room) <= len(regrets):
            self.kept[policy] = self.current[: self.kept.shape[1]]
            self.table[:, policy] = np.quantile(self.current, LEVELS, overwrite_input=True)
