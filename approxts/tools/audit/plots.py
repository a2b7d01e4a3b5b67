"""Plots of an audited sampler's error over time, and of what a log shows."""

import math
from collections.abc import Sequence

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes

from approxts.display import MOST_ROWS_IN_BRIEF
from approxts.plotting.plot import COLOURS, Plot, legend, panels, styled
from approxts.plotting.policies import name_rows
from approxts.tools.audit.confidence import ERROR
from approxts.tools.audit.records import (
    DIVERGENCE_HEADER,
    ArmPulls,
    DivergenceCurves,
    furthest_first,
)
from constructions.numerics.inputs import Array

# Bounds outside these are drawn at the panel's edge. The CSV has their values.
FLOOR = 1e-4
CEILING = 1e3
# The steps get a logarithmic axis if the last is this many times the first.
WIDE_SPAN = 30


@styled
def divergence_plot(curves: DivergenceCurves) -> Plot:
    """A panel for each α, with the divergence and its bounds at each step."""
    figure, row = panels(len(curves.alphas), width=8.5, height=2.9, sharey=True)
    for axes, alpha, curve in zip(row, curves.alphas, curves.table, strict=True):
        handles = _draw_divergence(axes, alpha, curves.steps, curve)
    row[0].set(ylabel=r"largest $D_\alpha(\bar\Pi_t, \bar Q_t)$")
    legend(figure, handles, ["estimate", "99% bounds, all holding at once"], columns=2)
    return Plot(figure, DIVERGENCE_HEADER, curves.rows())


def _draw_divergence(axes: Axes, alpha: float, steps: list[int], curve: Array) -> list[Artist]:
    estimate, low, high = np.clip(curve, FLOOR, CEILING).T
    [line] = axes.plot(steps, estimate, ".-", color=COLOURS[2])
    band = axes.fill_between(steps, low, high, color=COLOURS[2], alpha=0.2, lw=0)
    if len(steps) == 1:  # The band has no width.
        axes.vlines(steps, low, high, color=COLOURS[2], alpha=0.2, lw=8)
    is_wide = steps[0] > 0 and steps[-1] >= WIDE_SPAN * steps[0]
    axes.set(
        title=rf"$\alpha = {alpha:g}$",
        xlabel="step $t$",
        xscale="log" if is_wide else "linear",
        yscale="log",
        ylim=(FLOOR, CEILING),
    )
    return [line, band]


@styled
def log_plot(
    steps: list[int], log10_wealth: list[float], onset: int | None, arms: Sequence[ArmPulls]
) -> Plot:
    """The wealth of the bets against Thompson sampling over time, beside each arm's pulls."""
    figure, [left, right] = panels(count=2, width=8.5, height=3.6)
    labelled = _draw_wealth(left, steps, log10_wealth, onset) | _draw_pulls(right, arms)
    legend(figure, list(labelled.values()), list(labelled), columns=5)
    rows = list(zip(steps, log10_wealth, strict=True))
    return Plot(figure, ("step", "log10_evidence"), rows)


def _draw_wealth(
    axes: Axes, steps: list[int], log10_wealth: list[float], onset: int | None
) -> dict[str, Artist]:
    [curve] = axes.plot(steps, log10_wealth, color=COLOURS[2])
    alarm = axes.axhline(-math.log10(ERROR), color="grey", lw=0.8, ls="--")
    labelled: dict[str, Artist] = {"evidence": curve, f"alarm, at p = {ERROR:g}": alarm}
    if onset:
        labelled["where it went wrong"] = axes.axvline(onset, color=COLOURS[1], lw=1, ls=":")
    axes.set(xlabel="step $t$", ylabel="log$_{10}$ evidence against Thompson sampling")
    return labelled


def _draw_pulls(axes: Axes, arms: Sequence[ArmPulls]) -> dict[str, Artist]:
    shown = furthest_first(arms)[:MOST_ROWS_IN_BRIEF]
    rows = range(len(shown))
    pulls = [each.pulls for each in shown]
    expected = [each.expected for each in shown]
    axes.hlines(rows, pulls, expected, color="lightgrey")
    [dots] = axes.plot(pulls, rows, "o", color=COLOURS[1], ms=4, clip_on=False)
    [ticks] = axes.plot(expected, rows, "|", color=COLOURS[0], ms=9, clip_on=False)
    which = "each arm" if len(shown) == len(arms) else f"the {len(shown)} arms that differ most"
    axes.set(xlabel=f"pulls of {which}", xlim=(0, None))
    name_rows(axes.yaxis, [each.arm for each in shown])
    return {"the log's pulls": dots, "exact sampling's": ticks}
