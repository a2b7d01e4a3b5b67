"""An audited sampler's error over time."""

import numpy as np

from approxts.auditing.run import Audit
from approxts.figures.plot import COLOURS, Plot, legend, panels, styled

# Bounds outside these are drawn at the panel's edge. The CSV has their values.
FLOOR, CEILING = 1e-4, 1e3


@styled
def divergence_plot(audit: Audit) -> Plot:
    figure, row = panels(len(audit.alphas), 8.5, 2.9, sharey=True)
    rows = []
    for axes, alpha, table in zip(row, audit.alphas, audit.divergence, strict=True):
        estimate, low, high = np.clip(table, FLOOR, CEILING).T
        handles = [
            *axes.plot(audit.steps, estimate, ".-", color=COLOURS[2]),
            axes.fill_between(audit.steps, low, high, color=COLOURS[2], alpha=0.2, lw=0),
        ]
        axes.set(
            title=rf"$\alpha = {alpha:g}$",
            xlabel="step $t$",
            xscale="log",
            yscale="log",
            ylim=(FLOOR, CEILING),
        )
        rows += [
            (alpha, step, *values) for step, values in zip(audit.steps, table.tolist(), strict=True)
        ]
    row[0].set(ylabel=r"largest $D_\alpha(\bar\Pi_t, \bar Q_t)$")
    legend(figure, handles, ["estimate", "99% bounds, all holding at once"], 2)
    return Plot(figure, ("alpha", "step", "estimate", "low99", "high99"), rows)
