"""What `audit` and `audit_log` return."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from approxts.display import Columns, Passage, PrintedTable, Result, as_columns
from approxts.simulation.results import Simulation
from approxts.tools.audit.naming import Diagnosis, Size
from constructions.numerics.inputs import Array

if TYPE_CHECKING:
    from approxts.plotting.plot import Plot

FORMAT = 1
DIVERGENCE_HEADER = ("alpha", "step", "estimate", "low99", "high99")


@dataclass(frozen=True, repr=False)
class Diagnosed(Result):
    """What both kinds of audit have."""

    diagnosis: Diagnosis
    evidence: list[str]
    advice: list[str]
    caveats: list[str]
    alphas: tuple[float, ...]
    steps: list[int]
    divergence: Array
    lag: int | None = field(default=None, kw_only=True)
    size: Size | None = field(default=None, kw_only=True)
    effective_draws: int | None = field(default=None, kw_only=True)

    def divergence_rows(self) -> list[tuple[float, ...]]:
        return [
            (alpha, step, *values)
            for alpha, table in zip(self.alphas, self.divergence.tolist(), strict=True)
            for step, values in zip(self.steps, table, strict=True)
        ]

    def to_json(self) -> dict[str, Any]:
        def listed(values: Array, infinite: str | None) -> list[float | str | None]:
            return [value if value < math.inf else infinite for value in values.tolist()]

        curves = [
            {
                "alpha": alpha,
                "estimate": listed(estimate, "inf"),
                "low": listed(low, "inf"),
                "high": listed(high, None),
            }
            for alpha, (estimate, low, high) in zip(
                self.alphas, self.divergence.swapaxes(1, 2), strict=True
            )
        ]
        return {
            "format": FORMAT,
            **self._values("diagnosis", "lag", "evidence", "advice", "caveats", "effective_draws"),
            "size": self.size and self.size._asdict(),
            "steps": self.steps,
            "divergence": curves,
        }

    def _values(self, *names: str) -> dict[str, Any]:
        return {name: getattr(self, name) for name in names}

    def _brief(self) -> list[Passage]:
        return [
            f"Diagnosis: {self.diagnosis}{', because it lags' * bool(self.lag)}",
            *self.evidence,
        ]

    def _largest_divergences(self, among: str) -> PrintedTable:
        rows = [
            (
                f"{alpha:g}",
                f"{estimate:.3g}",
                f"{low:.3g}",
                f"{high:.3g}" if high < math.inf else "no bound",
            )
            for alpha, (estimate, low, high) in zip(
                self.alphas, self.divergence.max(axis=1), strict=True
            )
        ]
        title = f"The largest D_α(Π̄_t, Q̄_t) among the {among}, with 99% bounds:"
        return PrintedTable(title, ("α", "estimate", "at least", "at most"), rows)


@dataclass(frozen=True, repr=False)
class Audit(Diagnosed):
    """A live sampler's diagnosis.

    `divergence[i, j]` is (estimate, low, high) for the largest D_α among the runs, at `alphas[i]`
    and `steps[j]`. If the sampler draws from an old posterior, `lag` is the least that it falls
    behind, in pulls.
    """

    regret: Simulation

    def plots(self) -> Iterator[tuple[str, "Plot"]]:
        from approxts.simulation.plots.regret import regret_plot
        from approxts.tools.audit.plots import divergence_plot

        yield "divergence", divergence_plot(self)
        yield "regret", regret_plot(self.regret)

    def table(self) -> Columns:
        """The divergence at each α and step, for `pandas.DataFrame`."""
        return as_columns(DIVERGENCE_HEADER, self.divergence_rows())

    def passages(self) -> list[Passage]:
        tables = [self._largest_divergences("probed states"), *self.regret.passages()]
        return [*self._brief(), *tables, *self.advice, *self.caveats]

    def to_json(self) -> dict[str, Any]:
        return super().to_json() | {"regret": self.regret.to_json()}


class ArmPulls(NamedTuple):
    """`expected` is how often exact sampling would have pulled it, from the log's posteriors."""

    arm: str
    pulls: int
    expected: float
    starved: bool


@dataclass(frozen=True, repr=False)
class LogAudit(Diagnosed):
    """A log's diagnosis. Steps count the log's rows from 1.

    `onset` estimates the step where it went wrong, and `detected` is the step by which that was
    sure. `steps` and `divergence` are of the saved draws, and are empty without any.
    """

    rows: int
    p_value: float
    onset: int | None
    detected: int | None
    arms: list[ArmPulls]
    # The log₁₀ of the evidence against Thompson sampling, after each of `evidence_steps`.
    evidence_steps: list[int]
    log10_evidence: list[float]

    def plots(self) -> Iterator[tuple[str, "Plot"]]:
        from approxts.tools.audit.plots import divergence_plot, log_plot

        yield "log", log_plot(self)
        if self.steps:
            yield "divergence", divergence_plot(self)

    @property
    def starved(self) -> list[str]:
        """The arms that were pulled far too seldom, by the log's own names for them."""
        return [each.arm for each in self.arms if each.starved]

    def table(self) -> Columns:
        """Each arm's pulls beside exact sampling's, for `pandas.DataFrame`."""
        return as_columns(ArmPulls._fields, self.arms)

    def passages(self) -> list[Passage]:
        rows = [
            (each.arm, str(each.pulls), f"{each.expected:.1f}", "starved" * each.starved)
            for each in sorted(self.arms, key=lambda each: -abs(each.pulls - each.expected))
        ]
        title = "Pulls, and what exact sampling would have made of the same posteriors:"
        tables = [PrintedTable(title, ("arm", "pulls", "expected", ""), rows).shortened()]
        if self.steps:
            tables.append(self._largest_divergences("saved steps"))
        return [*self._brief(), *tables, *self.advice, *self.caveats]

    def to_json(self) -> dict[str, Any]:
        found = self._values("rows", "p_value", "onset", "detected", "starved")
        return super().to_json() | found | {"arms": [each._asdict() for each in self.arms]}
