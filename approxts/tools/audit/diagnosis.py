"""Whether a sampler's draws are the posterior's, and the evidence in words."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from approxts.tools.audit.confidence import Bounds
from approxts.tools.audit.lag import Freeze, longest_freeze
from approxts.tools.audit.naming import Diagnosis, Pattern, Size, greed_name, name_of, pattern_of
from approxts.tools.audit.pooled import errs_on_average
from approxts.tools.audit.probe import Probe

FEW_EFFECTIVE_DRAWS = 20
WORST_FIRST = "It prefers the arms with the lowest means: is a sign reversed, or the reward a cost?"


class Finding(NamedTuple):
    """Whether a sampler is consistent is a test with a known error. Its fault's name is not."""

    diagnosis: Diagnosis
    lag: int | None  # in pulls, if lagging is the cause
    size: Size
    evidence: list[str]


def diagnose(probes: Sequence[Probe], bounds: Sequence[Bounds]) -> Finding:
    """For a live sampler, which is probed at the same steps of several runs."""
    arms, pattern = [str(arm + 1) for arm in range(len(probes[0].counts))], pattern_of(probes)
    flagged, on_average = _differing(bounds), errs_on_average(probes)
    tally = (
        "Its choices differ from exact sampling's, by more than chance allows, at "
        f"{flagged or 'none'} of {len(probes)} probed states, "
        f"{'and' if bool(flagged) == on_average else 'but'} "
        f"{'' if on_average else 'not '}on average over them. {_describe_draws(probes)}"
    )
    if not flagged and not on_average:
        return Finding("consistent", None, pattern.size, [f"{tally} {describe_size(pattern.size)}"])
    freeze = longest_freeze(probes)
    lag = freeze.until - freeze.since if freeze and freeze.ends else None
    diagnosis = greed_name(pattern.upward) if lag else name_of(pattern)
    size = describe_size(pattern.size) + " The error is slight." * pattern.size.is_slight
    if flagged:
        probe, arm = _clearest(probes, bounds)
        size += f" It is clearest in run {probe.run}, step {probe.step}: {_picks(probe, arm, arms)}"
    accounts = [_describe_pattern(pattern, diagnosis, arms)]
    if freeze and (lag or freeze.until == probes[-1].step):
        accounts.insert(0 if lag else 1, _describe_freeze(freeze))
    return Finding(diagnosis, lag, pattern.size, [tally, size, " ".join(accounts)])


def diagnose_saved(
    probes: Sequence[Probe], bounds: Sequence[Bounds], names: Sequence[str]
) -> Finding:
    """For draws that were saved at a few steps of one run."""
    pattern, flagged = pattern_of(probes), _differing(bounds)
    words = (
        "The saved draws choose otherwise than exact sampling, by more than chance allows, at "
        f"{flagged or 'none'} of their {len(probes)} steps. {_describe_draws(probes)} "
        f"{describe_size(pattern.size)}"
    )
    if not flagged:
        return Finding("consistent", None, pattern.size, [words])
    diagnosis, (probe, arm) = name_of(pattern), _clearest(probes, bounds)
    more = f"The error is clearest after step {probe.step}: {_picks(probe, arm, names)} "
    return Finding(
        diagnosis, None, pattern.size, [words, more + _describe_pattern(pattern, diagnosis, names)]
    )


def _differing(bounds: Sequence[Bounds]) -> int:
    return sum(bool(each.discrepancy().any()) for each in bounds)


def _clearest(probes: Sequence[Probe], bounds: Sequence[Bounds]) -> tuple[Probe, int]:
    discrepancies = abs(np.array([each.discrepancy() for each in bounds]))
    state, arm = np.unravel_index(discrepancies.argmax(), discrepancies.shape)
    return probes[int(state)], int(arm)


def _picks(probe: Probe, arm: int, names: Sequence[str]) -> str:
    return (
        f"it picks arm {names[arm]} with probability {probe.shares[arm]:.3g}, and exact sampling "
        f"with {np.exp(probe.log_law[arm]):.3g}."
    )


def effective(probes: Sequence[Probe]) -> int:
    return max(1, round(float(np.median([each.effective for each in probes]))))


def _describe_draws(probes: Sequence[Probe]) -> str:
    draws = np.median([each.counts.sum() for each in probes])
    few = " That is too few to show much: take more draws."
    return (
        f"A state's {draws:.0f} draws have an effective size of about {effective(probes)}, which "
        "allows for their dependence." + few * (effective(probes) < FEW_EFFECTIVE_DRAWS)
    )


def describe_size(size: Size) -> str:
    return (
        f"On average {size.observed:.1%} of its choices are misplaced, where chance alone would "
        f"show about {size.chance:.1%}."
    )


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
    return (
        f"{pattern.steady:.1%} of its choices move between the same arms in every run, whichever "
        f"leads. Most of all, it picks arm {names[arm]} too "
        f"{'often' if pattern.by_arm[arm] > 0 else 'seldom'}. {greed}."
    )


def _describe_freeze(freeze: Freeze) -> str:
    still = f"at step {freeze.until} it still chooses as exact sampling did at step {freeze.since}"
    if freeze.ends:
        return (
            f"It lags by {freeze.until - freeze.since} or more pulls: {still}. Later it catches up."
        )
    return f"And {still}. It learns nothing, or it lags by more than this horizon."
