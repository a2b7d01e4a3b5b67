"""Recognising a sampler that draws from an earlier posterior."""

import itertools
import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from approxts.tools.audit.probe import Probe
from constructions.numerics.inputs import Array

# A squared distance, as a share of how far the posterior has moved. A sampler that counts a
# quarter of each reward moves a tenth as far or more, and is not called frozen.
FROZEN = 0.02
CAUGHT_UP = 0.5  # of the way that the posterior has gone


class Freeze(NamedTuple):
    """At step `until` it still chooses as exact sampling did at step `since`."""

    since: int
    until: int
    ends: bool  # whether it has caught up at some later probed step


def longest_freeze(probes: Sequence[Probe]) -> Freeze | None:
    steps = sorted({each.step for each in probes})
    at = {step: [each for each in probes if each.step == step] for step in steps}
    frozen = [
        (until - since, since, until)
        for since, until in itertools.combinations(steps, 2)
        if _at_most(_apart(at[until], at[since])) < FROZEN * _moved(at[since], at[until])
    ]
    if not frozen:
        return None
    _, since, until = max(frozen)
    later = (at[step] for step in steps if step > until)
    ends = any(_followed(at[since], each) > CAUGHT_UP * _moved(at[since], each) for each in later)
    return Freeze(since, until, ends)


def _noise(probe: Probe) -> float:
    return probe.exact_noise * float(probe.law @ (1 - probe.law))


def _moved(earlier: Sequence[Probe], later: Sequence[Probe]) -> float:
    pairs = zip(earlier, later, strict=True)
    return float(np.mean([((a.law - b.law) ** 2).sum() - _noise(a) - _noise(b) for a, b in pairs]))


def _followed(earlier: Sequence[Probe], later: Sequence[Probe]) -> float:
    """The sampler's move along the posterior's, on the scale of `_moved`."""
    pairs = zip(earlier, later, strict=True)
    return float(np.mean([(b.shares - a.shares) @ (b.law - a.law) for a, b in pairs]))


def _apart(samplers: Sequence[Probe], posteriors: Sequence[Probe]) -> Array:
    """For each run, their squared distance. Multiplying two calls' errors cancels the noise."""
    distances = []
    for sampler, posterior in zip(samplers, posteriors, strict=True):
        assert sampler.second_counts is not None
        again = sampler.second_counts / sampler.second_counts.sum()
        product = (sampler.shares - posterior.law) @ (again - posterior.law)
        distances.append(product - _noise(posterior))
    return np.array(distances)


def _at_most(distances: Array) -> float:
    return float(abs(distances.mean()) + 2 * distances.std(ddof=1) / math.sqrt(len(distances)))
