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
        location, noise, spread = _effects(probes)
        off_centre, too_greedy = location > abs(spread), spread > 0
        evidence.append(
            f"On average its centre moves {location:.2g} of the probability between arms, and its "
            f"spread moves {abs(spread):.2g} {'to' if too_greedy else 'from'} that leading arm."
        )
        if off_centre and location < 2 * noise:
            evidence[-1] += " The centre is erratic: it is off in no steady direction."
        elif location / 2 < abs(spread) < 2 * location:
            evidence[-1] += " Both matter, so another seed could name the other fault."
    return "biased" if off_centre else "under-explores" if too_greedy else "over-explores", evidence


def _effects(probes: Sequence[Probe]) -> tuple[float, float, float]:
    """The probability that the draws' centre moves steadily, with its standard error, and that
    which their spread moves to the favourite."""
    shifts: dict[int, list[Array]] = defaultdict(list)
    spreads = []
    for probe in probes:
        assert probe.centred is not None
        shifts[probe.step].append(probe.counts / probe.counts.sum() - probe.centred)
        spreads.append((probe.centred - np.exp(probe.log_law))[probe.favourite])
    table = np.array([*shifts.values()])  # steps × runs × arms
    steady, noise = abs(table.mean(axis=1)), table.std(axis=1, ddof=1) / np.sqrt(table.shape[1])
    return steady.sum(axis=1).mean() / 2, noise.sum(axis=1).mean() / 2, float(np.mean(spreads))
