"""Whether a uniform draw u is below q_max(δ), in compiled code and with no root-finding.

δ is the posterior's mass on the wrong arms, and q_max(δ) the most that the budget lets them have.

d_α(δ, ·) rises beyond δ, so one evaluation of it decides. And q_max rises with δ, so a draw that
was refused settles every larger draw at every smaller mass, and one that was allowed settles the
reverse. A *ledger* keeps one of each, and most steps need nothing else.
"""

import math
from typing import NamedTuple

from approxts.simulation.compiled.compiler import inlined, subroutine
from approxts.simulation.compiled.intrinsics import unlikely
from constructions.numerics.inputs import Array
from constructions.numerics.terms import binary_divergence, log_complement

# The entries of a ledger.
REFUSED_LOG_MASS, REFUSED_DRAW, ALLOWED_LOG_MASS, ALLOWED_DRAW, LEDGER_SIZE = range(5)
EMPTY_LEDGER = (0.0, 1.0, 0.0, -1.0)  # no draw is that large, or that small
# An entry is for a log mass this much less favourable, so that it outlasts the next few pulls.
SLACK = 0.1


class Budget(NamedTuple):
    """The error that a sampler may make at each step: D_α ≤ ε."""

    alpha: float
    epsilon: float


@inlined
def is_refused(ledger: Array, log_wrong: float, u: float) -> bool:
    """Whether the ledger shows that `u` ≥ q_max(δ)."""
    return log_wrong <= ledger[REFUSED_LOG_MASS] and u >= ledger[REFUSED_DRAW]


@inlined
def is_allowed(ledger: Array, log_wrong: float, u: float) -> bool:
    """Whether the ledger shows that `u` < q_max(δ)."""
    return log_wrong >= ledger[ALLOWED_LOG_MASS] and u <= ledger[ALLOWED_DRAW]


@subroutine
def _below_q_max(budget: Budget, log_wrong: float, log_right: float, u: float) -> bool:
    log_u = math.log(u)
    if log_u <= log_wrong:
        return True
    spent = binary_divergence(budget.alpha, log_wrong, log_right, log_u, math.log1p(-u))
    return spent < budget.epsilon


@subroutine
def decide(budget: Budget, ledger: Array, log_wrong: float, log_right: float, u: float) -> bool:
    """Whether `u` < q_max(δ), worked out afresh and then entered in the ledger."""
    allowed = _below_q_max(budget, log_wrong, log_right, u)
    smaller = (1 + SLACK) * log_wrong - SLACK
    larger = (1 - SLACK) * log_wrong
    nearby = smaller if allowed else larger
    if _below_q_max(budget, nearby, log_complement(nearby), u) == allowed:
        if allowed:
            ledger[ALLOWED_LOG_MASS] = nearby
            ledger[ALLOWED_DRAW] = u
        else:
            ledger[REFUSED_LOG_MASS] = nearby
            ledger[REFUSED_DRAW] = u
    return allowed


@inlined
def plays_wrong(budget: Budget, ledger: Array, log_wrong: float, u: float) -> bool:
    """Whether `u` < q_max(δ), from the ledger if it can tell.

    `log_wrong` may be an upper bound on log δ, and so may be above 0.
    """
    if unlikely(not is_refused(ledger, log_wrong, u)):
        if log_wrong >= 0 or is_allowed(ledger, log_wrong, u):
            return True
        return decide(budget, ledger, log_wrong, log_complement(log_wrong), u)
    return False
