"""Strict inequalities at stated points or boxes, by ball arithmetic."""

from collections.abc import Callable
from itertools import pairwise
from typing import Any

from flint import arb

from approxts.evidence.base import Evidence, Refuted, Undecided, failure
from constructions.balls import Ball, enclose, refinements

MOST_BITS = 2**16


class Certified(Evidence):
    def increasing(self, label: str, compute: Callable[[], tuple[Any, ...]], **inputs: Any) -> None:
        """Each value that `compute` returns is strictly below the next.

        Arb answers False to an undecided comparison, so only a True is ever relied on.
        """
        __tracebackhide__ = True
        for values in refinements(lambda: [arb(value) for value in compute()], 128, MOST_BITS):
            pairs = list(pairwise(values))
            if pairs and all(low < high for low, high in pairs):
                self._passed(label, "ball arithmetic")
                return
            for low, high in pairs:
                if low >= high:
                    problem = f"{low.str(20)} is not below {high.str(20)}"
                    raise Refuted(failure(label, problem, inputs))
        raise Undecided(failure(label, f"undecided at {MOST_BITS} bits", inputs))

    def value(self, label: str, compute: Callable[[], Ball]) -> None:
        """Record a value, every digit of which is certified."""
        self.record(label, enclose(compute, 64))
        self.measurements[label].method = "ball arithmetic"
