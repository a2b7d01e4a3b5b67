"""What `simulate` returns: its curves, in words, as JSON and as plots."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from approxts.display import MOST_ROWS_IN_BRIEF, Columns, Passage, PrintedTable, Result, as_columns
from approxts.simulation.curves import CURVE_HEADER, Curves
from constructions.numerics.inputs import Array

if TYPE_CHECKING:
    from approxts.plotting.plot import Plot

FORMAT = 1


@dataclass(frozen=True, repr=False)
class Simulation(Curves, Result):
    """Each policy's mean regret over time, and its spread among the runs."""

    def plots(self) -> Iterator[tuple[str, "Plot"]]:
        """The mean regret, and its distribution at the horizon."""
        # Matplotlib is slow to import, so only a call for a plot loads it.
        from approxts.simulation.plots.distribution import distribution_plot
        from approxts.simulation.plots.regret import regret_plot

        yield "regret", regret_plot(self)
        yield "distribution", distribution_plot(self)

    def table(self) -> Columns:
        """The mean regret of each policy at each step, for `pandas.DataFrame`."""
        return as_columns(CURVE_HEADER, self.curve_rows())

    def passages(self) -> list[Passage]:
        means, lows, highs = (curve[:, -1] for curve in (self.regret, *self.interval()))
        rows = []
        for row, name in enumerate(self.names):
            mean, interval = f"{means[row]:.5g}", f"[{lows[row]:.5g}, {highs[row]:.5g}]"
            quantiles = [f"{each[row]:.4g}" for each in self.quantiles.values()]
            ends = {f"{lows[row]:.4g}", f"{highs[row]:.4g}"}
            if {*quantiles, *ends} <= {f"{means[row]:.4g}", "nan"}:
                quantiles = [""] * 5  # they would only repeat the mean
            rows.append((name, mean, interval if self.runs > 1 else "needs 2 runs", *quantiles))
        title = (
            f"Mean regret after {self.steps[-1]} steps, over {self.runs} runs (seed {self.seed}):"
        )
        header = ("policy", "regret", "95% interval", "q05", "q25", "median", "q75", "q95")
        blocks: list[Passage] = [PrintedTable(title, header, rows)]
        if self.quantile_runs < self.runs:
            blocks.append(f"The quantiles are of each policy's first {self.quantile_runs} runs.")
        if len(rows) > MOST_ROWS_IN_BRIEF:
            for word, row in (("Least", int(means.argmin())), ("Most", int(means.argmax()))):
                blocks.append(f"{word} regret: {self.names[row]}, with {means[row]:.5g}")
        return blocks

    def to_json(self) -> dict[str, Any]:
        def listed(values: Array) -> list[float | None]:
            return [None if np.isnan(value) else value for value in values.tolist()]

        policies = [
            {
                "name": name,
                "regret": float(regret[-1]),
                "stderr": listed(stderr)[-1],
                "interval": listed(np.array([low[-1], high[-1]])),
                "quantiles": {level: float(each[row]) for level, each in self.quantiles.items()},
                "curve": {"regret": listed(regret), "stderr": listed(stderr)},
            }
            for row, (name, regret, stderr, low, high) in enumerate(
                zip(self.names, self.regret, self.stderr, *self.interval(), strict=True)
            )
        ]
        sizes = {"horizon": int(self.steps[-1]), "runs": self.runs, "seed": self.seed}
        sizes["quantile_runs"] = self.quantile_runs
        return {"format": FORMAT, **sizes, "steps": self.steps.tolist(), "policies": policies}
