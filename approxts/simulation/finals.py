"""Each run's regret at the horizon, and its quantiles, in bounded memory.

Runs are independent and alike, so past a limit the first of them are a fair sample of the rest.
"""

import numpy as np

from constructions.numerics.inputs import Array

LEVELS = (0.05, 0.25, 0.5, 0.75, 0.95)
MOST_RANKED = 10**6  # runs of each policy, however many policies there are
MOST_KEPT = 10**7  # runs of all policies together


class Finals:
    """Collects the final regrets. It must be given the blocks in order, policy after policy."""

    def __init__(self, policies: int, runs: int) -> None:
        ranked_runs = min(runs, MOST_RANKED)
        kept_runs = min(ranked_runs, MOST_KEPT // policies)
        self.kept = np.empty((policies, kept_runs))
        self._ranked = np.empty(ranked_runs)  # of the policy whose blocks are arriving
        self._quantiles = np.empty((len(LEVELS), policies))

    @property
    def quantiles(self) -> dict[str, Array]:
        """For each level, that quantile of every policy."""
        return dict(zip(map(str, LEVELS), self._quantiles, strict=True))

    def add(self, policy: int, first_run: int, regrets: Array) -> None:
        """Take the final regrets of one block, which starts at the policy's run `first_run`."""
        room = len(self._ranked) - first_run
        if room <= 0:
            return
        taken = regrets[:room]
        self._ranked[first_run : first_run + len(taken)] = taken
        if len(taken) == room:
            self._finish(policy)

    def _finish(self, policy: int) -> None:
        kept_runs = self.kept.shape[1]
        self.kept[policy] = self._ranked[:kept_runs]  # before the quantiles reorder them
        self._quantiles[:, policy] = np.quantile(self._ranked, LEVELS, overwrite_input=True)
