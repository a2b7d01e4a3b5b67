"""Remarks on the values of a sampler's draws. The diagnosis uses only which arm's is highest."""

import warnings
from collections.abc import Sequence

import numpy as np

from approxts.tools.audit.probe import Probe

FAR = 2  # posterior standard deviations
# A spread between these multiples of the posterior's is not worth a remark.
NARROW = 0.8
WIDE = 1.25


def describe_values(probes: Sequence[Probe]) -> list[str]:
    """A paragraph if the draws are off the posterior's scale, and otherwise none."""
    # At each run's last state, the data and not the prior should set the draws.
    last = max(each.step for each in probes)
    values = np.array([each.values for each in probes if each.step == last])
    # An arm whose mean is known has no finite values, and NumPy warns of their median.
    sizes = abs(np.where(np.isfinite(values), values, np.nan))
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):
        offsets, spreads = np.nanmedian(sizes, axis=0)
        spread = np.nanmedian(spreads)
    offsets = offsets[~np.isnan(offsets)]
    if not len(offsets):
        return []
    ratio = _format_ratio(spread)
    # A bias moves one arm or a few. A change of units moves most, however little they are pulled.
    if np.count_nonzero(offsets > FAR) > len(offsets) / 2:
        return [
            "Apart from that, its draws are not on the scale of the means: they are typically "
            f"{np.median(offsets):.3g} posterior standard deviations off, with {ratio} times the "
            "spread. Other units, or logits, change no choice, and play no part in the diagnosis."
        ]
    if not NARROW < spread < WIDE:
        return [
            f"Apart from that, its draws typically have {ratio} times the posterior's spread. That "
            "plays no part in the diagnosis, since a change of scale changes no choice."
        ]
    return []


def _format_ratio(ratio: float) -> str:
    if ratio < 10:
        # Constant draws have a spread of rounding error, which should read as 0.
        return f"{round(ratio, ndigits=6):.2g}"
    return f"{ratio:.3g}"
