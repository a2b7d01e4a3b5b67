"""Telling policies apart in a plot, whether there are two or a thousand."""

import textwrap
from collections.abc import Callable, Sequence

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.ticker import LogFormatter

from approxts.plotting.plot import legend, panels
from constructions.numerics.inputs import Array

MOST_IN_LEGEND, MOST_TICKS, LONGEST_LABEL = 20, 25, 50
DECADES = 5


def named_panel(names: Sequence[str]) -> tuple[Figure, Axes, Callable[[Sequence[Artist]], None]]:
    """A figure with room for a legend of `names`, and the function that adds it."""
    labels = [textwrap.fill(name, 70) for name in names]
    columns = max(1, min(3, 70 // (6 + max(map(len, labels)))))
    lines = sum(label.count("\n") + 1 for label in labels)
    figure, [axes] = panels(1, 5.5, 3.3 + 0.2 * lines / columns)
    return figure, axes, lambda handles: legend(figure, handles, labels, columns)


def name_rows(axis: Axis, names: Sequence[str]) -> None:
    """Policy i is at i, from the top down, and as many as fit are named."""
    rows = np.unique(np.linspace(0, len(names) - 1, MOST_TICKS).round().astype(int))
    axis.set_ticks(rows, [label(names[row]) for row in rows], parse_math=False, fontsize=7)
    axis.axes.set_ylim(len(names) - 0.5, -0.5)


def label(name: str) -> str:
    """One short line. It keeps the end, where a sweep's values are."""
    name = " ".join(name.split())
    return name if len(name) <= LONGEST_LABEL else f"…{name[1 - LONGEST_LABEL :]}"


def regret_axis(axes: Axes, horizon: int, regrets: Array) -> None:
    """Logarithmic, but linear near 0 if some regret is that small."""
    least, most = regrets.min(), regrets.max()
    if least > most / 10**DECADES:
        axes.set_xlim(least / 1.2, most * 1.2)  # first, or equal regrets would give no range
        axes.set_xscale("log")
        axes.xaxis.set_major_formatter("{x:g}")
        axes.xaxis.set_minor_formatter(LogFormatter())
    elif most > 0:
        start = max(most / 10**DECADES, regrets[regrets > 0].min())
        axes.set_xscale("symlog", linthresh=10 ** np.floor(np.log10(start)), linscale=0.4)
        axes.set_xlim(0, most * 1.2)
    axes.set(xlabel=f"regret after {horizon} steps")
