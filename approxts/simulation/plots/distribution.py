"""How the regret at the horizon is spread among the runs, which shows the stuck ones."""

import numpy as np

from approxts.plotting.plot import COLOURS, Plot, legend, line, panels, styled
from approxts.plotting.policies import (
    MOST_IN_LEGEND,
    name_lines,
    name_rows,
    panel_with_room_for,
    regret_axis,
)
from approxts.simulation.curves import Curves
from constructions.numerics.inputs import Array

POINTS = 200  # of a tail, on each of a linear and a logarithmic scale
BLACK = COLOURS[0]
VERMILION = COLOURS[1]
SKY_BLUE = COLOURS[6]


@styled
def distribution_plot(result: Curves) -> Plot:
    """Each policy's tail of regret or, if there are too many for a legend, its quantiles."""
    if len(result.names) > MOST_IN_LEGEND:
        return _quantiles(result)
    return _tails(result)


def _tails(result: Curves) -> Plot:
    figure, axes = panel_with_room_for(result.names)
    handles = []
    rows = []
    for index, name in enumerate(result.names):
        levels, shares = _tail(result.final_regret[index])
        # The line runs from 0 and down to the axis, so it shows even if all runs lose the same.
        handles += axes.step([0, *levels, levels[-1]], [1, *shares, 0], where="pre", **line(index))
        for level, share in zip(levels.tolist(), shares.tolist(), strict=True):
            rows.append((name, level, share))
    runs = result.final_regret.shape[1]
    axes.set(yscale="log", ylim=(0.5 / runs, 1.3), ylabel="share of runs that lose at least this")
    axes.set(title=f"{runs} runs")
    regret_axis(axes, result.steps[-1], result.final_regret)
    name_lines(figure, handles, result.names)
    return Plot(figure, ("policy", "regret", "share_at_least"), rows)


def _tail(regrets: Array) -> tuple[Array, Array]:
    """Some of the regrets, denser among the worst, and the share of runs that reach each."""
    ordered = np.sort(regrets)
    runs = len(regrets)
    spaced = np.append(np.geomspace(1, runs, POINTS), np.linspace(1, runs, POINTS))
    ranks_from_the_top = spaced.round().astype(int)
    levels = np.unique(ordered[-ranks_from_the_top])
    runs_below = np.searchsorted(ordered, levels)
    return levels, (runs - runs_below) / runs


def _quantiles(result: Curves) -> Plot:
    figure, [axes] = panels(1, width=7, height=5.5)
    quantiles = np.array(list(result.quantiles.values()))  # levels × policies
    q05, q25, median, q75, q95 = quantiles
    mean = result.regret[:, -1]
    heights = np.arange(len(result.names))
    handles = [
        axes.fill_betweenx(heights, q05, q95, step="mid", color=SKY_BLUE, alpha=0.35, lw=0),
        axes.fill_betweenx(heights, q25, q75, step="mid", color=SKY_BLUE, lw=0),
        *axes.plot(median, heights, ".", color=BLACK, markersize=2.5),
        *axes.plot(mean, heights, ".", color=VERMILION, markersize=2.5),
    ]
    axes.set(title=f"{result.quantile_runs} runs of each policy")
    regret_axis(axes, result.steps[-1], np.append(quantiles, mean))
    name_rows(axes.yaxis, result.names)
    legend(figure, handles, ["5% to 95% of runs", "25% to 75%", "median", "mean"], columns=4)
    header = ("policy", *(f"quantile_{level}" for level in result.quantiles))
    rows = list(zip(result.names, *quantiles.tolist(), strict=True))
    return Plot(figure, header, rows)
