"""How the regret at the horizon is spread among the runs, which shows the stuck ones."""

import numpy as np

from approxts.plotting.plot import COLOURS, Plot, legend, line, panels, styled
from approxts.plotting.policies import MOST_IN_LEGEND, name_rows, named_panel, regret_axis
from approxts.simulation.curves import Curves
from constructions.numerics.inputs import Array

POINTS = 200


@styled
def distribution_plot(result: Curves) -> Plot:
    return _tails(result) if len(result.names) <= MOST_IN_LEGEND else _quantiles(result)


def _tails(result: Curves) -> Plot:
    figure, axes, add_legend = named_panel(result.names)
    handles, rows = [], []
    for index, (name, regrets) in enumerate(zip(result.names, result.final_regret, strict=True)):
        levels, shares = _tail(regrets)
        # From 0 and down to the axis, so that runs which all lose the same still draw a line.
        handles += axes.step([0, *levels, levels[-1]], [1, *shares, 0], where="pre", **line(index))
        rows += [(name, *point) for point in zip(levels.tolist(), shares.tolist(), strict=True)]
    runs = result.final_regret.shape[1]
    axes.set(yscale="log", ylim=(0.5 / runs, 1.3), ylabel="share of runs that lose at least this")
    axes.set(title=f"{runs} runs")
    regret_axis(axes, result.steps[-1], result.final_regret)
    add_legend(handles)
    return Plot(figure, ("policy", "regret", "share_at_least"), rows)


def _tail(regrets: Array) -> tuple[Array, Array]:
    """Some of the regrets, denser among the worst, and the share of runs that reach each."""
    ordered, runs = np.sort(regrets), len(regrets)
    from_the_top = np.append(np.geomspace(1, runs, POINTS), np.linspace(1, runs, POINTS))
    levels = np.unique(ordered[-from_the_top.round().astype(int)])
    return levels, (runs - np.searchsorted(ordered, levels)) / runs


def _quantiles(result: Curves) -> Plot:
    figure, [axes] = panels(1, 7, 5.5)
    lowest, low, median, high, highest = table = np.array([*result.quantiles.values()])
    rows, mean = np.arange(len(result.names)), result.regret[:, -1]
    handles = [
        axes.fill_betweenx(rows, lowest, highest, step="mid", color=COLOURS[6], alpha=0.35, lw=0),
        axes.fill_betweenx(rows, low, high, step="mid", color=COLOURS[6], lw=0),
        *axes.plot(median, rows, ".", color=COLOURS[0], markersize=2.5),
        *axes.plot(mean, rows, ".", color=COLOURS[1], markersize=2.5),
    ]
    axes.set(title=f"{result.quantile_runs} runs of each policy")
    regret_axis(axes, result.steps[-1], np.append(table, mean))
    name_rows(axes.yaxis, result.names)
    legend(figure, handles, ["5% to 95% of runs", "25% to 75%", "median", "mean"], 4)
    header = ("policy", *(f"quantile_{level}" for level in result.quantiles))
    return Plot(
        figure,
        header,
        [(name, *each) for name, each in zip(result.names, table.T.tolist(), strict=True)],
    )
