"""Agreement of two independent routes, and searches for a counterexample."""

from collections.abc import Callable
from typing import Any

import hypothesis
import mpmath
import numpy as np

from approxts.evidence.base import Evidence, Refuted, failure


class Numeric(Evidence):
    def agree(
        self,
        label: str,
        found: Any,
        expected: Any,
        tolerance: float,
        scale: float = 0,
        **inputs: Any,
    ) -> None:
        """|found − expected| ≤ tolerance · max(|expected|, scale), entry by entry."""
        __tracebackhide__ = True
        if not np.size(found):
            raise Refuted(failure(label, "there is nothing to compare", inputs))
        worst = 0.0
        for x, y in np.broadcast(np.asarray(found), np.asarray(expected)):
            size = max(abs(y), scale)
            error = 0 if x == y else abs(x - y) / size if 0 < size < mpmath.inf else mpmath.inf
            if not error <= tolerance:
                raise Refuted(failure(label, f"{x} is not {y} to within {tolerance:g}", inputs))
            worst = max(worst, float(error))
        step = self._passed(label, f"largest relative error; {tolerance:g} is allowed")
        step.value, step.tolerance = max(step.value or 0, worst), tolerance

    def at_most(self, label: str, low: Any, high: Any, slack: float = 0, **inputs: Any) -> None:
        """low ≤ high + slack, entry by entry. The slack is for rounding only."""
        __tracebackhide__ = True
        if not np.all(np.asarray(low) <= np.asarray(high) + slack) or not np.size(low):
            raise Refuted(failure(label, f"{low} exceeds {high}", inputs))
        self._passed(label, f"inequality, with {slack:.1g} for rounding" if slack else "inequality")

    def less(self, label: str, low: Any, high: Any, **inputs: Any) -> None:
        __tracebackhide__ = True
        if not np.all(np.asarray(low) < np.asarray(high)) or not np.size(low):
            raise Refuted(failure(label, f"{low} is not below {high}", inputs))
        self._passed(label, "strict inequality")

    def search(self, **strategies: Any) -> Callable[[Callable[..., None]], None]:
        """Run the decorated property at once, on examples that Hypothesis draws and shrinks."""

        def run(statement: Callable[..., None]) -> None:
            __tracebackhide__ = True
            settings = hypothesis.settings(
                max_examples=self.size(150, 3000),
                database=None,
                deadline=None,
                derandomize=False,
                report_multiple_bugs=False,
                phases=[hypothesis.Phase.generate, hypothesis.Phase.shrink],
                suppress_health_check=list(hypothesis.HealthCheck),
            )
            seeded = hypothesis.seed(int(self.rng.integers(2**63)))
            seeded(settings(hypothesis.given(**strategies)(statement)))()

        return run
