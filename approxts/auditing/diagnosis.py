"""Naming a sampler's fault, with the evidence for it."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Literal, TypeAlias

import numpy as np

from approxts.auditing.confidence import Bounds
from approxts.auditing.probe import Probe
from constructions.inputs import Array

Diagnosis: TypeAlias = Literal["consistent", "under-explores", "over-explores", "biased"]


def diagnose(probes: Sequence[Probe], bounds: Sequence[Bounds]) -> tuple[Diagnosis, list[str]]:
    """Whether the sampler is consistent is a test with a known error. Its fault's name is not."""
    discrepancies = np.array([each.discrepancy() for each in bounds])
    flagged = discrepancies.any(axis=1)
    draws = probes[0].counts.sum()
    tally = (
        "Its best-arm law differs from the posterior's, by more than chance allows, at "
        f"{flagged.sum() or 'none'} of {len(probes)} probed states ({draws:.0f} draws each)."
    )
    if not flagged.any():
        return "consistent", [tally]
    state, arm = np.unravel_index(abs(discrepancies).argmax(), discrepancies.shape)
    probe = probes[int(state)]
    favourites = [each.favourite for each in probes]
    leaning = discrepancies[np.arange(len(probes)), favourites]
    greedy, timid = (leaning > 0).sum(), (leaning < 0).sum()
    evidence = [
        f"{tally} The clearest is run {probe.run}, step {probe.step}: it picks arm {arm + 1} with "
        f"probability {probe.counts[arm] / draws:.3g}, and the posterior with "
        f"{np.exp(probe.log_law[arm]):.3g}. It picks the arm with the highest posterior mean too "
        f"often at {greedy} states, and too seldom at {timid}."
    ]
    if probe.centred is None:
        off_centre, too_greedy = bool(greedy) == bool(timid), greedy > 0
    else:
        location, spread = _effects(probes)
        off_centre, too_greedy = location > abs(spread), spread > 0
        evidence.append(
            f"On average its centre moves {location:.2g} of the probability between arms, and its "
            f"spread moves {abs(spread):.2g} {'to' if too_greedy else 'from'} that leading arm."
        )
    return "biased" if off_centre else "under-explores" if too_greedy else "over-explores", evidence


def _effects(probes: Sequence[Probe]) -> tuple[float, float]:
    """The probability moved by the draws' centre, and that moved to the favourite by their spread.

    Shifts are averaged over runs first, so an error with no steady direction cancels.
    """
    shifts: dict[int, list[Array]] = defaultdict(list)
    spreads = []
    for probe in probes:
        assert probe.centred is not None
        shifts[probe.step].append(probe.counts / probe.counts.sum() - probe.centred)
        spreads.append((probe.centred - np.exp(probe.log_law))[probe.favourite])
    location = np.mean([abs(np.mean(each, axis=0)).sum() / 2 for each in shifts.values()])
    return float(location), float(np.mean(spreads))
