"""Naming a fault from the sampler's choices alone, so that rescaling its draws changes nothing."""

import math
from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from approxts.tools.audit.leaning import above, ranks
from approxts.tools.audit.probe import Probe, between_calls
from constructions.numerics.inputs import Array

Diagnosis: TypeAlias = Literal["consistent", "under-explores", "over-explores", "biased"]

# An error is slight if it moves under the first share of the choices, and noise that could hide a
# larger one moves under the second.
SLIGHT, QUIET = 0.02, 0.1
# Uniform choices have an average rank of ½. Far below that is no longer exploring.
PERVERSE_RANK = 0.25


class Size(NamedTuple):
    """The share of a sampler's choices that differ from exact sampling's: a total variation."""

    observed: float
    chance: float  # about what an exact sampler would show

    @property
    def misplaced(self) -> float:
        """A rough estimate of the share without the noise."""
        return math.sqrt(max(self.observed**2 - self.chance**2, 0))

    @property
    def is_slight(self) -> bool:
        return self.misplaced < SLIGHT and self.chance < QUIET

    @staticmethod
    def of(errors: Array, variances: Array) -> "Size":
        """From tables of states × arms."""
        usual = np.sqrt(2 / np.pi * variances)
        return Size(*(float(each.sum(axis=-1).mean() / 2) for each in (abs(errors), usual)))


class Pattern(NamedTuple):
    """Where the misplaced choices go. Each is a share of all choices, averaged over the states."""

    size: Size
    upward: float  # to arms of higher posterior mean, less those to arms of lower
    steady: float  # to the same arms in every run, wherever those stand
    by_arm: Array
    prefers_worst: bool
    runs: int

    @property
    def is_erratic(self) -> bool:
        return max(abs(self.upward), self.steady) < self.size.misplaced / 2


def pattern_of(probes: Sequence[Probe]) -> Pattern:
    errors, shares, means = (
        np.array([getattr(each, name) for each in probes]) for name in ("error", "shares", "means")
    )
    crossing = above(means, errors, ties=True)  # each level of the mean, upward
    upward = (crossing.max(axis=1) + crossing.min(axis=1)).mean()
    runs = np.array([each.run for each in probes])
    by_run = np.array([errors[runs == run].mean(axis=0) for run in np.unique(runs)])
    # The other runs say which way each arm errs, so that noise counts for nothing.
    others = by_run.sum(axis=0) - by_run
    signed = np.sign(others) * by_run
    # With many arms, one arm's error is plainer alone than among the noise of the rest.
    plainest = signed[np.arange(len(signed)), abs(others).argmax(axis=1)]
    steady = max(signed.sum(axis=1).mean() / 2, plainest.mean(), 0)
    size, worst = Size.of(errors, _variances(probes)), prefers_worst(shares, means)
    return Pattern(size, float(upward), float(steady), errors.mean(axis=0), worst, len(by_run))


def _variances(probes: Sequence[Probe]) -> Array:
    """Of an exact sampler's errors. A state's effective draws are cautious, so that repeated calls
    say better what is usual."""
    usual = None if probes[0].second_counts is None else between_calls(probes)
    per_draw = np.array([(each.law * (1 - each.law)).clip(min=0) for each in probes])
    return per_draw * [[1 / (usual or each.effective) + each.exact_noise] for each in probes]


def prefers_worst(choices: Array, means: Array) -> bool:
    """States at which all the means are equal say nothing."""
    telling = choices * (np.ptp(means, axis=1, keepdims=True) > 0)
    arms = means.shape[1]
    # Ranks run from 1/2k to 1 − 1/2k, and these from 0 to 1.
    stretched = (ranks(means) * arms - 0.5) / max(arms - 1, 1)
    return bool((telling * stretched).sum() < PERVERSE_RANK * telling.sum())


def name_of(pattern: Pattern) -> Diagnosis:
    """One arm often leads throughout, and then both accounts fit. So `steady` must clearly win:
    by explaining a quarter more, or by leaving only a quarter as much unexplained."""
    greed, steady, whole = abs(pattern.upward), pattern.steady, pattern.size.misplaced
    clearly_steady = steady > 1.25 * greed or (
        steady > 1.05 * greed and whole - steady < (whole - greed) / 4
    )
    if clearly_steady or pattern.is_erratic or (pattern.prefers_worst and pattern.upward < 0):
        return "biased"
    return greed_name(pattern.upward)


def greed_name(upward: float) -> Diagnosis:
    return "under-explores" if upward > 0 else "over-explores"
