"""Regret curves with their 95% bands."""

from collections.abc import Sequence

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from approxts.plotting.plot import Plot, line, panels, styled
from approxts.plotting.policies import MOST_IN_LEGEND, name_rows, named_panel
from approxts.simulation.curves import CURVE_HEADER, Curves


def draw_curves(axes: Axes, result: Curves, names: Sequence[str]) -> list[Artist]:
    low, high = result.interval()
    handles: list[Artist] = []
    for index, row in enumerate(map(result.names.index, names)):
        handles += axes.plot(result.steps, result.regret[row], **line(index))
        axes.fill_between(
            result.steps, low[row], high[row], color=line(index)["color"], alpha=0.2, lw=0
        )
    axes.set(xlabel="step $t$")
    axes.margins(x=0)
    if axes is axes.figure.axes[0]:
        axes.set(ylabel="mean cumulative regret")
    return handles


@styled
def regret_plot(result: Curves) -> Plot:
    if len(result.names) > MOST_IN_LEGEND:
        return _shaded_by_policy(result)
    figure, axes, add_legend = named_panel(result.names)
    add_legend(draw_curves(axes, result, result.names))
    axes.set(title=f"{result.runs} runs, with 95% bands", ylim=(0, None))
    return Plot(figure, CURVE_HEADER, result.curve_rows())


def _shaded_by_policy(result: Curves) -> Plot:
    figure, [axes] = panels(1, 8, 4.5)
    curves = [np.column_stack([result.steps, regret]) for regret in result.regret]
    lines = LineCollection(curves, array=np.arange(len(curves)), cmap="viridis", linewidths=0.7)
    axes.add_collection(lines)
    axes.margins(x=0)
    axes.set(xlabel="step $t$", ylabel="mean cumulative regret", title=f"{result.runs} runs")
    axes.set(ylim=(0, None))
    name_rows(figure.colorbar(lines).ax.yaxis, result.names)
    return Plot(figure, CURVE_HEADER, result.curve_rows())
