"""Deciding whether a sampler's draws are the posterior's, and giving the reasons in words."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from approxts.tools.audit.confidence import Bounds
from approxts.tools.audit.lag import Freeze, longest_freeze
from approxts.tools.audit.naming import Diagnosis, Pattern, Size, greed_name, name_of, pattern_of
from approxts.tools.audit.pooled import errs_on_average
from approxts.tools.audit.probe import Probe, typical_effective_draws

FEW_EFFECTIVE_DRAWS = 20
WORST_FIRST = "It prefers the arms with the lowest means: is a sign reversed, or the reward a cost?"


class Assessment(NamedTuple):
    """A diagnosis, with its reasons in paragraphs.

    Whether a sampler is consistent is a test with a known error. Its fault's name is not.
    """

    diagnosis: Diagnosis
    lag: int | None  # in pulls, if lagging is the cause
    size: Size
    reasons: list[str]


def diagnose(probes: Sequence[Probe], bounds: Sequence[Bounds]) -> Assessment:
    """Assess a live sampler, which is probed at the same steps of several runs."""
    pattern = pattern_of(probes)
    flagged = _count_flagged(bounds)
    on_average = errs_on_average(probes)
    tally = f"{_describe_tests(flagged, len(probes), on_average)} {_describe_draws(probes)}"
    if not flagged and not on_average:
        reasons = [f"{tally} {describe_size(pattern.size)}"]
        return Assessment("consistent", lag=None, size=pattern.size, reasons=reasons)

    names = [str(arm + 1) for arm in range(len(probes[0].counts))]
    extent = describe_error(pattern.size)
    if flagged:
        probe, arm = _clearest(probes, bounds)
        picks = _describe_picks(probe, arm, names)
        extent += f" It is clearest in run {probe.run}, step {probe.step}: {picks}"

    freeze = longest_freeze(probes)
    if freeze and freeze.ends:
        diagnosis = greed_name(pattern.upward)
        account = f"{_describe_freeze(freeze)} {_describe_pattern(pattern, diagnosis, names)}"
        return Assessment(diagnosis, freeze.pulls, pattern.size, [tally, extent, account])

    diagnosis = name_of(pattern)
    account = _describe_pattern(pattern, diagnosis, names)
    if freeze and freeze.until == probes[-1].step:
        account += f" {_describe_freeze(freeze)}"
    return Assessment(diagnosis, lag=None, size=pattern.size, reasons=[tally, extent, account])


def diagnose_saved(
    probes: Sequence[Probe], bounds: Sequence[Bounds], names: Sequence[str]
) -> Assessment:
    """Assess draws that were saved at a few steps of one run."""
    pattern = pattern_of(probes)
    flagged = _count_flagged(bounds)
    tally = (
        "The saved draws choose otherwise than exact sampling, by more than chance allows, at "
        f"{flagged or 'none'} of their {len(probes)} steps. {_describe_draws(probes)} "
        f"{describe_size(pattern.size)}"
    )
    if not flagged:
        return Assessment("consistent", lag=None, size=pattern.size, reasons=[tally])
    diagnosis = name_of(pattern)
    probe, arm = _clearest(probes, bounds)
    account = (
        f"The error is clearest after step {probe.step}: {_describe_picks(probe, arm, names)} "
        f"{_describe_pattern(pattern, diagnosis, names)}"
    )
    return Assessment(diagnosis, lag=None, size=pattern.size, reasons=[tally, account])


def _count_flagged(bounds: Sequence[Bounds]) -> int:
    """The number of states at which some arm's two intervals miss each other."""
    return len([each for each in bounds if each.discrepancy().any()])


def _clearest(probes: Sequence[Probe], bounds: Sequence[Bounds]) -> tuple[Probe, int]:
    """The state and the arm whose two intervals are furthest apart."""
    discrepancies = abs(np.array([each.discrepancy() for each in bounds]))
    state, arm = np.unravel_index(discrepancies.argmax(), discrepancies.shape)
    return probes[int(state)], int(arm)


def describe_size(size: Size) -> str:
    """A sentence on how many choices are misplaced."""
    return (
        f"On average {size.observed:.1%} of its choices are misplaced, where chance alone would "
        f"show about {size.chance:.1%}."
    )


def describe_error(size: Size) -> str:
    """The size of an error that is known to be real, and whether it is slight."""
    words = describe_size(size)
    if size.is_slight:
        words += " The error is slight."
    return words


def _describe_tests(flagged: int, states: int, on_average: bool) -> str:
    tests_agree = bool(flagged) == on_average
    conjunction = "and" if tests_agree else "but"
    pooled = "on average" if on_average else "not on average"
    return (
        "Its choices differ from exact sampling's, by more than chance allows, at "
        f"{flagged or 'none'} of {states} probed states, {conjunction} {pooled} over them."
    )


def _describe_picks(probe: Probe, arm: int, names: Sequence[str]) -> str:
    return (
        f"it picks arm {names[arm]} with probability {probe.shares[arm]:.3g}, and exact sampling "
        f"with {np.exp(probe.log_law[arm]):.3g}."
    )


def _describe_draws(probes: Sequence[Probe]) -> str:
    draws = np.median([each.counts.sum() for each in probes])
    effective = typical_effective_draws(probes)
    words = (
        f"A state's {draws:.0f} draws have an effective size of about {effective}, which "
        "allows for their dependence."
    )
    if effective < FEW_EFFECTIVE_DRAWS:
        words += " That is too few to show much: take more draws."
    return words


def _describe_pattern(pattern: Pattern, diagnosis: Diagnosis, names: Sequence[str]) -> str:
    way = "higher" if pattern.upward > 0 else "lower"
    greed = (
        f"On balance {abs(pattern.upward):.1%} of its choices go to arms of {way} posterior mean"
    )
    if diagnosis != "biased":
        return f"{greed} than exact sampling would pick."
    if pattern.prefers_worst:
        return WORST_FIRST
    if pattern.runs == 1:
        return f"{greed}, which leaves most of the error unexplained."
    if pattern.is_erratic:
        return (
            f"{greed}, and {pattern.steady:.1%} to the same arms in every run. So the error is "
            "erratic: it has no steady direction. That is typical of too few particles, ensemble "
            "members or stored draws."
        )
    arm = int(abs(pattern.by_arm).argmax())
    how_often = "too often" if pattern.by_arm[arm] > 0 else "too seldom"
    return (
        f"{pattern.steady:.1%} of its choices move between the same arms in every run, whichever "
        f"leads. Most of all, it picks arm {names[arm]} {how_often}. {greed}."
    )


def _describe_freeze(freeze: Freeze) -> str:
    still = f"at step {freeze.until} it still chooses as exact sampling did at step {freeze.since}"
    if freeze.ends:
        return f"It lags by {freeze.pulls} or more pulls: {still}. Later it catches up."
    return f"And {still}. It learns nothing, or it lags by more than this horizon."
