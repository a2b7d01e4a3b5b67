"""From the bets on a log to its diagnosis."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from approxts.tools.audit.confidence import ERROR
from approxts.tools.audit.diagnosis import WORST_FIRST, Assessment, describe_error, describe_size
from approxts.tools.audit.leaning import leaders, standing
from approxts.tools.audit.logs.bets import Betting, Family, Win
from approxts.tools.audit.logs.replay import Replay
from approxts.tools.audit.naming import Diagnosis, Size, greed_name, prefers_worst
from constructions.numerics.inputs import Array

# One arm often leads throughout a log, and slow learning looks like a lag. So those two accounts
# must beat greed by these odds, and a lag by this factor of the score too.
CLEAR_ODDS = math.log(20)
LAG_MARGIN = 1.15
OTHER_ACCOUNTS: dict[Family, str] = {"arm": "a bias for or against one arm", "lag": "a lag"}
# A smaller p-value is rounded up to this, since 0 would claim certainty.
LEAST_P_VALUE = 1e-300
# A starved arm falls short of its due by more than this many standard deviations.
STARVED_DEVIATIONS = 3
MOST_ARMS_LISTED = 10


class PullsTest(NamedTuple):
    """What the test of a log's pulls shows. `LogAudit` describes the fields."""

    assessment: Assessment
    p_value: float
    onset: int | None
    detected: int | None
    starved: list[int]


def diagnose_pulls(replay: Replay, betting: Betting, names: Sequence[str]) -> PullsTest:
    """Test the pulls, and explain a failure by the bet that won most."""
    rows = int(replay.edges[-1])
    highest_log_wealth = max(betting.log_wealth.max(), 0)
    p_value = max(math.exp(-highest_log_wealth), LEAST_P_VALUE)
    if p_value > ERROR:
        size = _size(replay)
        tally = f"Its {rows} pulls could be Thompson sampling's (p = {p_value:.2g})."
        reasons = [f"{tally} {describe_size(size)}"]
        assessment = Assessment("consistent", lag=None, size=size, reasons=reasons)
        return PullsTest(assessment, p_value, onset=None, detected=None, starved=[])

    family = _best_account(betting.wins)
    win = betting.wins[family]
    stretch = replay.segments(win.first, win.last)
    onset = int(stretch.edges[0]) + 1
    end = int(stretch.edges[-1])
    first_alarm = np.argmax(betting.log_wealth >= -math.log(ERROR))
    detected = int(replay.edges[first_alarm + 1])
    size = _size(stretch)
    starved = _starved(stretch)

    diagnosis, account = _account(stretch, family, win.detail, names)
    if family == "greed":
        account += _describe_doubts(betting.wins)
    when = "from the start" if onset == 1 else f"near step {onset}"
    reasons = [
        f"Its {rows} pulls are not Thompson sampling's (p ≤ {p_value:.2g}), and that was sure by "
        f"step {detected}. It went wrong {when}.",
        f"The error is plainest in steps {onset} to {end}. {describe_error(size)} {account}",
        _describe_starved(stretch, starved, names),
    ]
    lag = win.detail if family == "lag" else None
    return PullsTest(Assessment(diagnosis, lag, size, reasons), p_value, onset, detected, starved)


def _best_account(wins: Mapping[Family, Win]) -> Family:
    greed = wins["greed"].score
    arm = wins["arm"].score
    lag = wins["lag"].score
    if lag > max(greed + CLEAR_ODDS, LAG_MARGIN * greed, arm):
        return "lag"
    if arm > greed + CLEAR_ODDS:
        return "arm"
    return "greed"


def _describe_doubts(wins: Mapping[Family, Win]) -> str:
    """A further sentence on the accounts that greed does not clearly beat, if there are any."""
    close_score = wins["greed"].score - CLEAR_ODDS
    close = [words for family, words in OTHER_ACCOUNTS.items() if wins[family].score > close_score]
    if not close:
        return ""
    return f" These pulls would fit {' or '.join(close)} about as well."


def _due_variances(replay: Replay) -> Array:
    """The binomial variance of exact sampling's pulls, as segments × arms."""
    rows = replay.pulls.sum(axis=1, keepdims=True)
    return replay.due * (1 - replay.due / rows)


def _size(replay: Replay) -> Size:
    """The share of the pulls that are misplaced.

    Errors can cancel over the rows, so they are totalled both by arm and by the arm's rank, and the
    total that stands further above chance is kept.
    """
    errors = replay.pulls - replay.due
    # The due pulls are counted from the rivals, which adds their noise to the log's.
    variances = _due_variances(replay) * (1 + 1 / replay.rivals[:, np.newaxis])
    by_arm = np.array([errors, variances])
    by_rank = np.take_along_axis(by_arm, np.argsort(replay.means)[np.newaxis], axis=2)
    rows = replay.pulls.sum()
    sizes = []
    for errors, variances in (by_arm, by_rank):
        sizes.append(Size.of(errors.sum(axis=0) / rows, variances.sum(axis=0) / rows**2))
    return max(sizes, key=lambda size: size.observed - size.chance)


def _account(
    stretch: Replay, family: Family, detail: int, names: Sequence[str]
) -> tuple[Diagnosis, str]:
    """The fault's name and its description, given the family and the detail of the best bet."""
    errors = stretch.pulls - stretch.due
    upward = (errors * standing(stretch.means, stretch.forecast)).sum()
    greed = greed_name(upward)
    if family == "lag":
        return greed, f"It lags: its pulls fit a posterior that is up to about {detail} pulls old."
    if family == "arm":
        that_arm = np.zeros(len(names))
        that_arm[detail] = 1
        how_often = _describe_share(stretch, marked=that_arm)
        return "biased", (
            f"It pulls arm {names[detail]} {how_often}. Exploration alone does not explain that."
        )
    if upward < 0 and prefers_worst(stretch.pulls, stretch.means):
        return "biased", WORST_FIRST
    way = "higher" if upward > 0 else "lower"
    how_often = _describe_share(stretch, marked=leaders(stretch.means))
    return greed, (
        f"Its pulls go to arms of {way} posterior mean than they should. "
        f"It pulls the arm whose mean is highest {how_often}."
    )


def _describe_share(stretch: Replay, marked: Array) -> str:
    """How often the arms that are marked with a 1 are pulled."""
    logged = (stretch.pulls * marked).sum() / stretch.pulls.sum()
    due = (stretch.due * marked).sum() / stretch.due.sum()
    return f"{logged:.1%} of the time, against {due:.1%} for exact sampling"


def _starved(stretch: Replay) -> list[int]:
    """The arms that got under half their due, by more than chance and one pull. Worst first."""
    pulls = stretch.pulls.sum(axis=0)
    due = stretch.due.sum(axis=0)
    shortfall = due - pulls
    deviation = np.sqrt(_due_variances(stretch).sum(axis=0))
    is_starved = (pulls < due / 2) & (shortfall > STARVED_DEVIATIONS * deviation) & (shortfall > 1)
    return sorted(np.flatnonzero(is_starved).tolist(), key=lambda arm: -shortfall[arm])


def _describe_starved(stretch: Replay, starved: list[int], names: Sequence[str]) -> str:
    if not starved:
        return "No single arm is clearly starved in those steps."
    pulls = stretch.pulls.sum(axis=0)
    due = stretch.due.sum(axis=0)
    listed = [f"arm {names[arm]} ({pulls[arm]:.0f} of {due[arm]:.0f})" for arm in starved]
    if len(listed) > MOST_ARMS_LISTED:
        listed[MOST_ARMS_LISTED:] = [f"and {len(listed) - MOST_ARMS_LISTED} more"]
    return f"Starved in those steps, with the pulls made and those due: {', '.join(listed)}."
