"""Simulated evidence about bandits: fresh runs, and the shapes that regret can take."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from approxts.claims.evidence.simulated import ROUNDING, Estimate, Simulated
from approxts.simulation.loops.records import Records

# A linear rate must be told from this share of its floor.
SHORT_OF_FLOOR = 0.8


class SimulatedBandits(Simulated):
    """What a check gets as its `simulated` fixture."""

    def trace(
        self,
        problem: Mapping[str, object],
        policy: Mapping[str, object],
        runs: int,
        steps: Sequence[int],
        reference: bool = False,
    ) -> Records:
        """Fresh runs of one policy, recorded after each of `steps`.

        They use the compiled loop, or with `reference` the plain one, which draws from the objects
        in `constructions`.
        """
        return self.traces([{**problem, "policy": [policy]}], runs, steps, reference)[0]

    def traces(
        self,
        experiments: Sequence[Mapping[str, object]],
        runs: int,
        steps: Sequence[int],
        reference: bool = False,
    ) -> list[Records]:
        """The same for every policy of several experiments, which then share the cores."""

        # These load numba, which a check that only estimates a mean does not need.
        from approxts.simulation.experiments.reader import load
        from approxts.simulation.loops.blocks import trace

        horizon = int(steps[-1])
        checked = [
            load(each, runs=runs, horizon=horizon, seed=int(self.rng.integers(2**63)))
            for each in experiments
        ]
        return trace(checked, steps, reference)

    def linear(self, rate: Estimate, floor: float) -> None:
        """A rate that converges to its floor reaches it, and is clear of 80% of it."""
        __tracebackhide__ = True
        self._require(floor > 0, f"a linear rate needs a positive floor, not {floor:.6g}")
        self._require(rate.high >= floor * (1 - ROUNDING), f"{rate} is below the floor {floor:.6g}")
        self._resolve(
            rate.low > SHORT_OF_FLOOR * floor,
            f"{rate} is not clear of {SHORT_OF_FLOOR:.0%} of the floor {floor:.6g}",
        )
        self.beside(rate.label, f"the floor is {floor:.4g}")

    def sublinear(self, windows: Sequence[Estimate], control: Estimate) -> None:
        """Regret per step falls from window to window, to below the first and below the control."""
        __tracebackhide__ = True
        for earlier, later in pairwise(windows):
            self._resolve(later.high < earlier.high, f"{later} has not fallen from {earlier}")
            self.beside(later.label, f"predicted to fall from {earlier.mean:.4g}")
        self.increasing(windows[-1], windows[0])
        self.increasing(windows[-1], control)
