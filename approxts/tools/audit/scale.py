"""What the values of a sampler's draws say. That is told apart, since only their order decides."""

import warnings
from collections.abc import Sequence

import numpy as np

from approxts.tools.audit.probe import Probe

FAR = 2  # posterior standard deviations


def describe_values(probes: Sequence[Probe]) -> list[str]:
    """From each run's last state, where data and not the prior should set the draws."""
    last = max(each.step for each in probes)
    values = np.array([each.values for each in probes if each.step == last])
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):
        offsets, spreads = np.nanmedian(abs(np.where(np.isfinite(values), values, np.nan)), axis=0)
        known, spread = offsets[~np.isnan(offsets)], np.nanmedian(spreads)
    if not len(known):
        return []
    ratio = f"{round(spread, 6):.2g}" if spread < 10 else f"{spread:.3g}"
    # A bias moves one arm or a few. A change of units moves most, however little they are pulled.
    if (known > FAR).mean() > 0.5:
        return [
            "Apart from that, its draws are not on the scale of the means: they are typically "
            f"{np.median(known):.3g} posterior standard deviations off, with {ratio} times the "
            "spread. Other units, or logits, change no choice, and play no part in the diagnosis."
        ]
    if not 0.8 < spread < 1.25:
        return [
            f"Apart from that, its draws typically have {ratio} times the posterior's spread. That "
            "plays no part in the diagnosis, since a change of scale changes no choice."
        ]
    return []
