"""Regret curves with their 95% bands."""

from collections.abc import Sequence

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from approxts.plotting.plot import Plot, line, panels, styled
from approxts.plotting.policies import MOST_IN_LEGEND, name_lines, name_rows, panel_with_room_for
from approxts.simulation.curves import CURVE_HEADER, Curves


def draw_curves(axes: Axes, result: Curves, names: Sequence[str]) -> list[Artist]:
    """Draw the named policies' curves and bands, and return the lines for a legend."""
    low, high = result.interval()
    handles: list[Artist] = []
    for index, name in enumerate(names):
        row = result.names.index(name)
        style = line(index)
        handles += axes.plot(result.steps, result.regret[row], **style)
        axes.fill_between(result.steps, low[row], high[row], color=style["color"], alpha=0.2, lw=0)
    axes.set(xlabel="step $t$")
    axes.margins(x=0)
    is_first_panel = axes is axes.figure.axes[0]
    if is_first_panel:
        axes.set(ylabel="mean cumulative regret")
    return handles


@styled
def regret_plot(result: Curves) -> Plot:
    """Each policy's mean regret over time."""
    if len(result.names) > MOST_IN_LEGEND:
        return _shaded_by_policy(result)
    figure, axes = panel_with_room_for(result.names)
    handles = draw_curves(axes, result, result.names)
    name_lines(figure, handles, result.names)
    axes.set(title=f"{result.runs} runs, with 95% bands", ylim=(0, None))
    return Plot(figure, CURVE_HEADER, result.curve_rows())


def _shaded_by_policy(result: Curves) -> Plot:
    """Too many curves for a legend, so a colour bar names them."""
    figure, [axes] = panels(1, width=8, height=4.5)
    curves = [np.column_stack([result.steps, regret]) for regret in result.regret]
    lines = LineCollection(curves, array=np.arange(len(curves)), cmap="viridis", linewidths=0.7)
    axes.add_collection(lines)
    axes.margins(x=0)
    axes.set(xlabel="step $t$", ylabel="mean cumulative regret", title=f"{result.runs} runs")
    axes.set(ylim=(0, None))
    colour_bar = figure.colorbar(lines)
    name_rows(colour_bar.ax.yaxis, result.names)
    return Plot(figure, CURVE_HEADER, result.curve_rows())
