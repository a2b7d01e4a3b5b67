"""Each policy's regret with and without the recommended forcing."""

import math

import numpy as np
from matplotlib.artist import Artist
from matplotlib.figure import Figure

from approxts.plotting.plot import COLOURS, Plot, blank, legend, line, panels, styled
from approxts.plotting.policies import label, name_rows, regret_axis
from approxts.simulation.curves import CURVE_HEADER
from approxts.tools.schedule.results import CURVES, Schedules

MOST_PANELS, COLUMNS = 9, 3


@styled
def schedule_plot(result: Schedules) -> Plot:
    figure = _curves(result) if len(result.policies) <= MOST_PANELS else _ends(result)
    rows = ((each.name, *row) for each in result.policies for row in each.curves.curve_rows())
    return Plot(figure, ("policy", "schedule", *CURVE_HEADER[1:]), rows)


def _curves(result: Schedules) -> Figure:
    count = len(result.policies)
    columns, rows = min(count, COLUMNS), math.ceil(count / COLUMNS)
    figure = blank(2.7 + 2.8 * columns, 0.5 + 3 * rows)
    handles: dict[str, Artist] = {}
    for place, each in enumerate(result.policies, 1):
        axes, curves = figure.add_subplot(rows, columns, place), each.curves
        lone = "o" if len(curves.steps) == 1 else None  # one step makes no line
        for name, regret, *band in zip(
            curves.names, curves.regret, *curves.interval(), strict=True
        ):
            style = line(CURVES.index(name))
            [handles[name]] = axes.plot(curves.steps, regret, marker=lone, **style)
            axes.fill_between(curves.steps, *band, color=style["color"], alpha=0.2, lw=0)
        if each.break_even:
            handles["break-even"] = axes.axvline(each.break_even, color="grey", lw=0.8, ls=":")
        if (positive := curves.regret[curves.regret > 0]).size:
            axes.set(yscale="log", ylim=(positive.min() / 1.5, positive.max() * 1.5))
        axes.set(xscale="log", xlabel="step $t$", ylabel="mean cumulative regret")
        verdict = "" if each.exploration else f"\nforcing {each.verdict}"
        axes.set_title(label(each.name) + verdict, parse_math=False)
    legend(figure, [*handles.values()], [*handles], min(len(handles), 2 + columns))
    return figure


def _ends(result: Schedules) -> Figure:
    figure, [axes] = panels(1, 7, 5.5)
    ends = np.array([(each.unforced_regret, each.regret) for each in result.policies])
    rows = np.arange(len(ends))
    helped = [row for row, each in enumerate(result.policies) if each.exploration]
    axes.hlines(rows, ends[:, 0], ends[:, 1], color="lightgrey", lw=0.8)
    handles = [
        *axes.plot(ends[:, 0], rows, ".", color=COLOURS[0]),
        *axes.plot(ends[helped, 1], helped, ".", color=COLOURS[1]),
    ]
    regret_axis(axes, result.horizon, ends)
    name_rows(axes.yaxis, [each.name for each in result.policies])
    legend(figure, handles, ["unforced", "forced, where that helps"], 2)
    return figure
