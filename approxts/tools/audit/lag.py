"""Recognising a sampler that draws from an earlier posterior."""

import itertools
import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from approxts.tools.audit.probe import Probe, by_step

# A sampler is frozen if its squared distance from an old posterior is under this share of the new
# posterior's. One that counts a quarter of each reward moves a tenth as far or more, so it is not.
FROZEN = 0.02
# It has caught up once it has gone this share of the way that the posterior has.
CAUGHT_UP = 0.5
# The mean distance over the runs is allowed this many standard errors.
STANDARD_ERRORS = 2


class Freeze(NamedTuple):
    """At step `until` the sampler still chooses as exact sampling did at step `since`."""

    since: int
    until: int
    ends: bool  # whether it has caught up at some later probed step

    @property
    def pulls(self) -> int:
        """How long the freeze is seen to last."""
        return self.until - self.since


def longest_freeze(probes: Sequence[Probe]) -> Freeze | None:
    """The longest freeze between two probed steps, if there is one. The latest wins a tie."""
    at = by_step(probes)
    freezes = []
    for since, until in itertools.combinations(at, 2):
        if _is_frozen(at[since], at[until]):
            later_steps = [step for step in at if step > until]
            ends = any(_has_caught_up(at[since], at[step]) for step in later_steps)
            freezes.append(Freeze(since, until, ends))
    return max(freezes, key=lambda freeze: (freeze.pulls, freeze.since), default=None)


def _is_frozen(earlier: Sequence[Probe], later: Sequence[Probe]) -> bool:
    """Whether the later choices are the earlier posterior's. Both lists have a probe a run."""
    pairs = zip(earlier, later, strict=True)
    distances = np.array([_distance_from_old_law(old, new) for old, new in pairs])
    margin = STANDARD_ERRORS * distances.std(ddof=1) / math.sqrt(len(distances))
    at_most = float(abs(distances.mean()) + margin)
    return at_most < FROZEN * _posterior_move(earlier, later)


def _has_caught_up(earlier: Sequence[Probe], later: Sequence[Probe]) -> bool:
    pairs = zip(earlier, later, strict=True)
    # Each is the sampler's move along the posterior's, on the scale of a squared distance.
    followed = [(new.shares - old.shares) @ (new.law - old.law) for old, new in pairs]
    return float(np.mean(followed)) > CAUGHT_UP * _posterior_move(earlier, later)


def _posterior_move(earlier: Sequence[Probe], later: Sequence[Probe]) -> float:
    """The squared distance that Π̄ has moved, averaged over the runs."""
    moves = []
    for old, new in zip(earlier, later, strict=True):
        squared_distance = ((old.law - new.law) ** 2).sum()
        moves.append(squared_distance - _noise(old) - _noise(new))
    return float(np.mean(moves))


def _distance_from_old_law(old: Probe, new: Probe) -> float:
    """The squared distance from the old Π̄ to the sampler's new law of choices."""
    assert new.second_counts is not None
    second_shares = new.second_counts / new.second_counts.sum()
    # The two calls have independent noise, which cancels on average in their product.
    product = (new.shares - old.law) @ (second_shares - old.law)
    return float(product - _noise(old))


def _noise(probe: Probe) -> float:
    """What counting Π̄ from draws adds to a squared distance, on average."""
    return probe.exact_noise * float(probe.law @ (1 - probe.law))
