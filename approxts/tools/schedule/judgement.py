"""Whether forcing helps, and from which step, judged on runs that played no part in the choice."""

import math
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy.special import stdtrit

from constructions.numerics.inputs import Array

CONFIDENCE = 0.999
LEAST_SAVING = 0.05  # of the unforced regret. With enough runs, any trifle would be significant


Verdict: TypeAlias = Literal["helps", "does not help", "does not clearly help"]


def judge(unforced: Array, forced: Array) -> Verdict:
    """Runs are paired, since those of one number share any means drawn from the prior."""
    saved, runs = unforced - forced, len(forced)
    reach = stdtrit(runs - 1, CONFIDENCE) * saved.std(ddof=1) / math.sqrt(runs)
    lead = saved.mean() - LEAST_SAVING * unforced.mean()
    if lead > reach:
        return "helps"
    return "does not help" if lead <= -reach else "does not clearly help"


def break_even(steps: NDArray[np.int64], unforced: Array, forced: Array) -> int:
    """The first of `steps` from which the forced curve, which ends lower, stays lower."""
    behind = np.flatnonzero(forced >= unforced)
    return int(steps[behind[-1] + 1 if len(behind) else 0])
