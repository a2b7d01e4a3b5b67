"""Naming a fault from the sampler's choices alone, so that rescaling its draws changes nothing.

Misplaced choices have two accounts. *Greed* moves them to arms of higher or lower posterior mean.
A *steady* error moves them between the same arms in every run, whichever arm leads.
"""

import math
from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from approxts.tools.audit.leaning import above, ranks
from approxts.tools.audit.probe import Probe, between_calls
from constructions.numerics.inputs import Array

Diagnosis: TypeAlias = Literal["consistent", "under-explores", "over-explores", "biased"]

# An error is slight if it moves under this share of the choices.
SLIGHT = 0.02
# Noise that moves this share of the choices could hide a larger error.
NOISY = 0.1
# Uniform choices have an average rank of ½. Far below that is no longer exploring.
PERVERSE_RANK = 0.25
# One arm often leads throughout, and then both accounts fit. So the steady one must explain far
# more than greed, or explain a little more and leave far less unexplained.
FAR_MORE = 1.25
A_LITTLE_MORE = 1.05
FAR_LESS = 0.25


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
        """Whether the error is small, and the noise too small to hide a large one."""
        return self.misplaced < SLIGHT and self.chance < NOISY

    @staticmethod
    def of(errors: Array, variances: Array) -> "Size":
        """The size of these errors, where an exact sampler's would have these variances."""
        usual_errors = np.sqrt(2 / np.pi * variances)  # the mean size of a centred normal variable
        return Size(observed=_total_variation(errors), chance=_total_variation(usual_errors))


def _total_variation(errors: Array) -> float:
    """Its average over a table of states × arms."""
    return float(abs(errors).sum(axis=-1).mean() / 2)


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
        """Whether neither account explains half of the error."""
        return max(abs(self.upward), self.steady) < self.size.misplaced / 2


def pattern_of(probes: Sequence[Probe]) -> Pattern:
    """Measure how many choices are misplaced at these states, and where they go."""
    errors = np.array([each.error for each in probes])
    shares = np.array([each.shares for each in probes])
    means = np.array([each.means for each in probes])
    runs = np.array([each.run for each in probes])
    errors_by_run = np.array([errors[runs == run].mean(axis=0) for run in np.unique(runs)])
    return Pattern(
        size=Size.of(errors, _variances(probes)),
        upward=_upward_share(errors, means),
        steady=_steady_share(errors_by_run),
        by_arm=errors.mean(axis=0),
        prefers_worst=prefers_worst(shares, means),
        runs=len(errors_by_run),
    )


def _upward_share(errors: Array, means: Array) -> float:
    # Each arm's mean is a level, and this is the net share of choices that crosses it upward.
    crossing = above(means, errors, ties=True)
    return float((crossing.max(axis=1) + crossing.min(axis=1)).mean())


def _steady_share(errors_by_run: Array) -> float:
    # The other runs say which way each arm errs, so that noise counts for nothing.
    others = errors_by_run.sum(axis=0) - errors_by_run
    agreeing = np.sign(others) * errors_by_run
    of_all_arms = agreeing.sum(axis=1).mean() / 2
    # With many arms, one arm's error is plainer alone than among the noise of the rest.
    plainest_arms = abs(others).argmax(axis=1)
    of_one_arm = agreeing[np.arange(len(agreeing)), plainest_arms].mean()
    return float(max(of_all_arms, of_one_arm, 0))


def _variances(probes: Sequence[Probe]) -> Array:
    """The variances that an exact sampler's errors would have, as states × arms."""
    # A state's own effective draws are cautious, so repeated calls say better what is usual.
    usual_draws = None if probes[0].second_counts is None else between_calls(probes)
    variances = []
    for probe in probes:
        of_one_draw = (probe.law * (1 - probe.law)).clip(min=0)
        draws = usual_draws or probe.effective
        variances.append(of_one_draw * (1 / draws + probe.exact_noise))
    return np.array(variances)


def prefers_worst(choices: Array, means: Array) -> bool:
    """Whether the chosen arms' means rank, on average, near the bottom."""
    # A state at which all the means are equal says nothing.
    means_differ = np.ptp(means, axis=1, keepdims=True) > 0
    telling = np.where(means_differ, choices, 0)
    # For k arms the ranks run from 1/2k to 1 − 1/2k, and these run from 0 to 1.
    arms = means.shape[1]
    stretched = (ranks(means) * arms - 0.5) / max(arms - 1, 1)
    return bool((telling * stretched).sum() < PERVERSE_RANK * telling.sum())


def name_of(pattern: Pattern) -> Diagnosis:
    """The name for the fault of a sampler that is known to have one."""
    is_reversed = pattern.prefers_worst and pattern.upward < 0
    if _is_clearly_steady(pattern) or pattern.is_erratic or is_reversed:
        return "biased"
    return greed_name(pattern.upward)


def _is_clearly_steady(pattern: Pattern) -> bool:
    greed = abs(pattern.upward)
    if pattern.steady > FAR_MORE * greed:
        return True
    left_by_steady = pattern.size.misplaced - pattern.steady
    left_by_greed = pattern.size.misplaced - greed
    return pattern.steady > A_LITTLE_MORE * greed and left_by_steady < FAR_LESS * left_by_greed


def greed_name(upward: float) -> Diagnosis:
    """The name for moving this share of the choices to arms of higher mean."""
    return "under-explores" if upward > 0 else "over-explores"
