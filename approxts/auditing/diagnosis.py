"""Naming a sampler's fault, with the evidence for it and what the theorems advise."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Literal, TypeAlias

import numpy as np

from approxts.auditing.confidence import Bounds
from approxts.auditing.probe import Probe
from constructions.inputs import Array

Diagnosis: TypeAlias = Literal["consistent", "under-explores", "over-explores", "biased"]

_FORCE = (
    "Theorem 3: if the error at some α ≤ 0 stays bounded, however large the bound, then forced "
    "exploration makes the regret sub-linear. Pull a uniform arm with a probability that tends to 0 "
    "and has an infinite sum; 1/√t frees stuck runs far sooner than 1/t."
)
ADVICE: dict[Diagnosis, list[str]] = {
    "consistent": [
        "No change is called for. An error too small to see here can still give linear regret "
        "(Theorems 1 and 2), and forced exploration insures against the second kind."
    ],
    "under-explores": [
        "Theorem 2: a sampler that neglects an arm can keep the posterior from ever learning about "
        "it, and its regret can then be linear.",
        _FORCE,
    ],
    "over-explores": [
        "Forced exploration will not help: the sampler already tries doubtful arms too often. "
        "Narrow it. Theorem 1: a small error at α > 0 is no safeguard against linear regret, so "
        "watch whether the error at α ≤ 0 keeps growing."
    ],
    "biased": [
        "The draws are centred in the wrong place, so check the update and the prior first. If the "
        "shift does not shrink with the posterior, the error at α ≤ 0 can grow without limit, and "
        "then no theorem protects the sampler.",
        _FORCE,
    ],
}
CAVEATS = [
    "This error is the one that Theorem 3 budgets. By Lemma 2 it is a lower bound on the error in "
    "the means. An audit sees finitely many steps: it can expose a sampler, and cannot certify one.",
    "The bounds assume that the draws of one sample(n) call are independent given the sampler's "
    "state. Successive states of one Markov chain are not, and can raise a false alarm.",
]


def diagnose(probes: Sequence[Probe], bounds: Sequence[Bounds]) -> tuple[Diagnosis, list[str]]:
    """Whether the sampler is consistent is a test with a known error. Its fault's name is not."""
    discrepancies = np.array([each.discrepancy() for each in bounds])
    flagged = discrepancies.any(axis=1)
    tally = (
        f"Its best-arm law differs from the posterior's, by more than chance allows, at "
        f"{flagged.sum() or 'none'} of {len(probes)} probed states ({probes[0].counts.sum():.0f} draws each)."
    )
    if not flagged.any():
        return "consistent", [tally]
    state, arm = np.unravel_index(abs(discrepancies).argmax(), discrepancies.shape)
    probe = probes[state]
    clearest = (
        f"The clearest is run {probe.run}, step {probe.step}: it picks arm {arm + 1} with probability "
        f"{probe.counts[arm] / probe.counts.sum():.3g}, and the posterior with {np.exp(probe.log_law[arm]):.3g}."
    )
    leaning = np.array(
        [row[each.favourite] for row, each in zip(discrepancies, probes, strict=True)]
    )
    greedy, timid = (leaning > 0).sum(), (leaning < 0).sum()
    evidence = [
        f"{tally} {clearest} It picks the arm with the highest posterior mean too often at {greedy} "
        f"states, and too seldom at {timid}."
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
