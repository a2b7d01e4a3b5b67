"""Monte Carlo evidence. A check's intervals all hold at once, except with probability 10⁻⁶."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from approxts.evidence import intervals
from approxts.evidence.base import Evidence, Refuted, Settings, Undecided
from approxts.verdicts.results import Measurement
from constructions.inputs import Array

if TYPE_CHECKING:
    from approxts.simulation.records import Records

CHECK_ERROR = 1e-6
MOST_INTERVALS = 20
ERROR = CHECK_ERROR / MOST_INTERVALS
# Regret is a float sum of up to 10⁶ gaps, so a share of it can pass 1 by this much.
ROUNDING = 1e-9


class Estimate(NamedTuple):
    label: str
    mean: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.label} = {self.mean:.6g} [{self.low:.6g}, {self.high:.6g}]"


class Simulated(Evidence):
    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self.estimates = 0

    def trace(
        self, problem: Mapping[str, Any], policy: Mapping[str, Any], runs: int, steps: Sequence[int]
    ) -> "Records":
        """Fresh runs of one policy on the compiled loop, recorded after each of `steps`."""
        return self.traces([{**problem, "policy": [policy]}], runs, steps)[0]

    def traces(
        self, experiments: Sequence[Mapping[str, Any]], runs: int, steps: Sequence[int]
    ) -> list["Records"]:
        """The same for every policy of several experiments, which then share the cores."""
        from approxts.experiments.reader import load  # numba loads only if a check simulates
        from approxts.simulation.blocks import trace

        sizes = {"runs": runs, "horizon": int(steps[-1])}
        seeded = ({**each, **sizes, "seed": int(self.rng.integers(2**63))} for each in experiments)
        return trace([load(each) for each in seeded], steps)

    def bounded(self, label: str, samples: Array, most: float, horizon: int) -> Estimate:
        """The mean of independent runs' values, each of which lies in [0, most]."""
        __tracebackhide__ = True
        shares = np.asarray(samples, dtype=float) / most
        if not -ROUNDING <= shares.min() <= shares.max() <= 1 + ROUNDING:
            raise Refuted(f"{label}: a run's value lies outside [0, {most}]")
        low, high = intervals.bounded_mean(shares.clip(0, 1), ERROR)
        method = f"finite-sample bound; {len(shares)} runs of {horizon} steps"
        return self._estimate(label, shares.mean() * most, low * most, high * most, method)

    def per_step(self, label: str, total: Array, steps: int, most: float) -> Estimate:
        """The mean conditional expectation of a term in [0, most], from each run's sum of them."""
        mean, reach = total.mean() / steps, most * intervals.azuma_reach(len(total) * steps, ERROR)
        method = f"Azuma's inequality; {len(total)} runs of {steps} steps"
        return self._estimate(label, mean, mean - reach, mean + reach, method)

    def normal(self, label: str, mean: float, stderr: float, runs: int, horizon: int) -> Estimate:
        reach = intervals.student_reach(stderr, runs, ERROR)
        method = f"normal approximation; {runs} runs of {horizon} steps"
        return self._estimate(label, mean, mean - reach, mean + reach, method)

    def unbounded(self, label: str, samples: Array, horizon: int) -> Estimate:
        stderr = np.std(samples, ddof=1) / np.sqrt(len(samples))
        return self.normal(label, float(np.mean(samples)), stderr, len(samples), horizon)

    def difference(self, label: str, first: Estimate, second: Estimate) -> Estimate:
        """first − second. It holds whenever both do, so it spends no further error."""
        ends = first.mean - second.mean, first.low - second.high, first.high - second.low
        return self._keep(Estimate(label, *ends), "difference of two intervals")

    def _estimate(self, label: str, mean: float, low: float, high: float, method: str) -> Estimate:
        self.estimates += 1
        if self.estimates > MOST_INTERVALS:
            raise Undecided(f"{label}: a check's error covers {MOST_INTERVALS} intervals at most")
        return self._keep(Estimate(label, mean, low, high), f"{method}; error {ERROR:g}")

    def _keep(self, estimate: Estimate, method: str) -> Estimate:
        label, mean, low, high = estimate
        if not np.isfinite([mean, low, high]).all():
            raise Undecided(f"{estimate} is not finite")
        self.measurements[label] = Measurement(
            label=label, method=method, value=mean, interval=(low, high)
        )
        return estimate

    def increasing(self, *values: Estimate | float) -> None:
        """Each interval, or number, lies wholly below the next."""
        __tracebackhide__ = True
        for first, second in pairwise(values):
            high = first.high if isinstance(first, Estimate) else first
            low = second.low if isinstance(second, Estimate) else second
            self._require(high < low, f"{first} is not below {second}")

    def covers(self, estimate: Estimate, predicted: float) -> None:
        __tracebackhide__ = True
        margin = ROUNDING * abs(predicted)
        inside = estimate.low - margin <= predicted <= estimate.high + margin
        self._require(inside, f"{estimate} misses the predicted {predicted:.6g}")

    def linear(self, rate: Estimate, floor: float) -> None:
        """A rate that converges to its floor is positive, and reaches the floor."""
        __tracebackhide__ = True
        self.increasing(0, rate)
        self._require(rate.high >= floor * (1 - ROUNDING), f"{rate} is below the floor {floor:.6g}")

    def sublinear(self, windows: Sequence[Estimate], control: Estimate) -> None:
        """Regret per step falls from window to window, to below the first and below the control."""
        __tracebackhide__ = True
        self.increasing(*(window.high for window in reversed(windows)))
        self.increasing(windows[-1], windows[0])
        self.increasing(windows[-1], control)

    def _require(self, holds: bool, problem: str) -> None:
        __tracebackhide__ = True
        if not holds:
            raise Refuted(problem)
        self.assertions += 1
