"""Whether forcing helps, and from which step, judged on runs that played no part in the choice."""

import math
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy.special import stdtrit

from constructions.numerics.inputs import Array

CONFIDENCE = 0.999
# The share of the unforced regret that is worth saving. Enough runs make any trifle significant.
LEAST_SAVING = 0.05

Effect: TypeAlias = Literal["helps", "does not help", "does not clearly help"]


def effect_of_forcing(unforced: Array, forced: Array) -> Effect:
    """Test whether forcing saves more than `LEAST_SAVING`, given each run's final regret.

    The t test is paired, since runs of the same number share any means drawn from the prior.
    """
    runs = len(forced)
    saved = unforced - forced
    margin = stdtrit(runs - 1, CONFIDENCE) * saved.std(ddof=1) / math.sqrt(runs)
    lead = saved.mean() - LEAST_SAVING * unforced.mean()
    if lead > margin:
        return "helps"
    if lead <= -margin:
        return "does not help"
    return "does not clearly help"


def break_even(steps: NDArray[np.int64], unforced: Array, forced: Array) -> int:
    """The first of `steps` from which the forced curve, which ends lower, stays lower."""
    behind = np.flatnonzero(forced >= unforced)
    if len(behind) == 0:
        return int(steps[0])
    return int(steps[behind[-1] + 1])
