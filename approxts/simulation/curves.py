"""The numbers that a simulation finds, from which its words and its plots are made."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray
from scipy.special import stdtrit

from approxts.simulation.finals import MOST_RANKED
from constructions.numerics.inputs import Array

CURVE_HEADER = ("policy", "step", "regret", "stderr", "low95", "high95")


@dataclass(frozen=True, repr=False)
class Curves:
    """Row i of `regret` and `stderr` is the curve of `names[i]` at each of `steps`.

    Row i of `final_regret` is each run's regret at the horizon, and `quantiles["0.5"][i]` is the
    median. In a very large simulation both are of the first runs only: see `quantile_runs`.
    """

    names: tuple[str, ...]
    steps: NDArray[np.int64]
    regret: Array
    stderr: Array
    runs: int
    seed: int
    quantiles: dict[str, Array] = field(default_factory=dict)
    final_regret: Array = field(default_factory=lambda: np.empty((0, 0)))

    @property
    def quantile_runs(self) -> int:
        """How many of each policy's runs the quantiles are of."""
        return min(self.runs, MOST_RANKED)

    def interval(self) -> tuple[Array, Array]:
        """The ends of Student's 95% interval, at each step separately. NaN for a single run."""
        reach = stdtrit(self.runs - 1, 0.975) * self.stderr
        return self.regret - reach, self.regret + reach

    def curve_rows(self) -> list[tuple[object, ...]]:
        tables = (table.tolist() for table in (self.regret, self.stderr, *self.interval()))
        return [
            (name, *point)
            for name, *curves in zip(self.names, *tables, strict=True)
            for point in zip(self.steps.tolist(), *curves, strict=True)
        ]
