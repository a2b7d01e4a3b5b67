"""An audited sampler's error over time, and the evidence in a log."""

import math

import numpy as np

from approxts.display import MOST_ROWS_IN_BRIEF
from approxts.plotting.plot import COLOURS, Plot, legend, panels, styled
from approxts.plotting.policies import name_rows
from approxts.tools.audit.confidence import ERROR
from approxts.tools.audit.results import DIVERGENCE_HEADER, Diagnosed, LogAudit

# Bounds outside these are drawn at the panel's edge. The CSV has their values.
FLOOR, CEILING = 1e-4, 1e3


@styled
def divergence_plot(audit: Diagnosed) -> Plot:
    figure, row = panels(len(audit.alphas), 8.5, 2.9, sharey=True)
    for axes, alpha, table in zip(row, audit.alphas, audit.divergence, strict=True):
        estimate, low, high = np.clip(table, FLOOR, CEILING).T
        handles = [
            *axes.plot(audit.steps, estimate, ".-", color=COLOURS[2]),
            axes.fill_between(audit.steps, low, high, color=COLOURS[2], alpha=0.2, lw=0),
        ]
        if len(audit.steps) == 1:  # a band would have no width
            axes.vlines(audit.steps, low, high, color=COLOURS[2], alpha=0.2, lw=8)
        axes.set(
            title=rf"$\alpha = {alpha:g}$",
            xlabel="step $t$",
            xscale="log" if audit.steps[-1] >= 30 * audit.steps[0] > 0 else "linear",
            yscale="log",
            ylim=(FLOOR, CEILING),
        )
    row[0].set(ylabel=r"largest $D_\alpha(\bar\Pi_t, \bar Q_t)$")
    legend(figure, handles, ["estimate", "99% bounds, all holding at once"], 2)
    return Plot(figure, DIVERGENCE_HEADER, audit.divergence_rows())


@styled
def log_plot(audit: LogAudit) -> Plot:
    figure, [course, arms] = panels(2, 8.5, 3.6)
    handles = [
        *course.plot(audit.evidence_steps, audit.log10_evidence, color=COLOURS[2]),
        course.axhline(-math.log10(ERROR), color="grey", lw=0.8, ls="--"),
    ]
    labels = ["evidence", f"alarm, at p = {ERROR:g}"]
    if audit.onset:
        handles.append(course.axvline(audit.onset, color=COLOURS[1], lw=1, ls=":"))
        labels.append("where it went wrong")
    course.set(xlabel="step $t$", ylabel="log$_{10}$ evidence against Thompson sampling")

    shown = sorted(audit.arms, key=lambda each: -abs(each.pulls - each.expected))
    names, pulls, expected, _ = zip(*shown[:MOST_ROWS_IN_BRIEF], strict=True)
    arms.hlines(range(len(names)), pulls, expected, color="lightgrey")
    handles += [
        *arms.plot(pulls, range(len(names)), "o", color=COLOURS[1], ms=4, clip_on=False),
        *arms.plot(expected, range(len(names)), "|", color=COLOURS[0], ms=9, clip_on=False),
    ]
    which = "each arm" if len(names) == len(shown) else f"the {len(names)} arms that differ most"
    arms.set(xlabel=f"pulls of {which}", xlim=(0, None))
    name_rows(arms.yaxis, names)
    legend(figure, handles, [*labels, "the log's pulls", "exact sampling's"], 5)
    curve = zip(audit.evidence_steps, audit.log10_evidence, strict=True)
    return Plot(figure, ("step", "log10_evidence"), list(curve))
