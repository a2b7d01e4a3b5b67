"""From the bets on a log to its diagnosis."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from approxts.tools.audit.confidence import ERROR
from approxts.tools.audit.diagnosis import WORST_FIRST, Finding, describe_size
from approxts.tools.audit.leaning import leaders, standing
from approxts.tools.audit.logs.bets import Betting, Family, Win
from approxts.tools.audit.logs.replay import Replay
from approxts.tools.audit.naming import Diagnosis, Size, greed_name, prefers_worst
from constructions.numerics.inputs import Array

# One arm often leads throughout a log, and slow learning looks like a lag. So those two accounts
# must beat greed by these odds, and a lag by this factor of the score too.
CLEAR_ODDS, LAG_MARGIN = math.log(20), 1.15
RIVAL_ACCOUNTS: dict[Family, str] = {"arm": "a bias for or against one arm", "lag": "a lag"}
MOST_ARMS_LISTED = 10


class Verdict(NamedTuple):
    finding: Finding
    p_value: float
    onset: int | None
    detected: int | None
    starved: list[int]


def judge(replay: Replay, betting: Betting, names: Sequence[str]) -> Verdict:
    rows, wins = int(replay.edges[-1]), betting.wins
    # Rounded up, since 0 would claim certainty.
    p_value = max(math.exp(-max(betting.log_wealth.max(), 0)), 1e-300)
    if p_value > ERROR:
        size = _size(replay)
        tally = f"Its {rows} pulls could be Thompson sampling's (p = {p_value:.2g})."
        finding = Finding("consistent", None, size, [f"{tally} {describe_size(size)}"])
        return Verdict(finding, p_value, None, None, [])

    family = _best_account(wins)
    win = wins[family]
    stretch = replay.blocks(win.first, win.last)
    onset, end = int(stretch.edges[0]) + 1, int(stretch.edges[-1])
    detected = int(replay.edges[1 + np.argmax(betting.log_wealth >= -math.log(ERROR))])
    size, starved = _size(stretch), _starved(stretch)
    diagnosis, account = _account(stretch, family, win.detail, names)
    rivals = [
        words
        for other, words in RIVAL_ACCOUNTS.items()
        if family == "greed" and wins[other].score > win.score - CLEAR_ODDS
    ]
    if rivals:
        account += f" These pulls would fit {' or '.join(rivals)} about as well."
    when = "from the start" if onset == 1 else f"near step {onset}"
    evidence = [
        f"Its {rows} pulls are not Thompson sampling's (p ≤ {p_value:.2g}), and that was sure by "
        f"step {detected}. It went wrong {when}.",
        f"The error is plainest in steps {onset} to {end}. {describe_size(size)}"
        + " The error is slight." * size.is_slight
        + f" {account}",
        _describe_starved(stretch, starved, names),
    ]
    finding = Finding(diagnosis, win.detail if family == "lag" else None, size, evidence)
    return Verdict(finding, p_value, onset, detected, starved)


def _best_account(wins: Mapping[Family, Win]) -> Family:
    greed, arm, lag = wins["greed"].score, wins["arm"].score, wins["lag"].score
    if lag > max(greed + CLEAR_ODDS, LAG_MARGIN * greed, arm):
        return "lag"
    return "arm" if arm > greed + CLEAR_ODDS else "greed"


def _size(replay: Replay) -> Size:
    """Errors can cancel over the rows, so they are totalled both by arm and by the arm's rank."""
    rows = replay.pulls.sum(axis=1, keepdims=True)
    variances = replay.due * (1 - replay.due / rows) * (1 + 1 / replay.rivals[:, None])
    tables = np.array([replay.pulls - replay.due, variances])
    by_rank = np.take_along_axis(tables, np.argsort(replay.means)[None], axis=2)
    sizes = (
        Size.of(errors.sum(axis=0) / rows.sum(), variances.sum(axis=0) / rows.sum() ** 2)
        for errors, variances in (tables, by_rank)
    )
    return max(sizes, key=lambda size: size.observed - size.chance)


def _account(
    stretch: Replay, family: Family, detail: int, names: Sequence[str]
) -> tuple[Diagnosis, str]:
    def shares(weights: Array) -> str:
        logged, due = ((each * weights).sum() / each.sum() for each in (stretch.pulls, stretch.due))
        return f"{logged:.1%} of the time, against {due:.1%} for exact sampling"

    upward = ((stretch.pulls - stretch.due) * standing(stretch.means, stretch.forecast)).sum()
    greed = greed_name(upward)
    if family == "lag":
        return greed, f"It lags: its pulls fit a posterior that is up to about {detail} pulls old."
    if family == "arm":
        pulled = shares(np.arange(len(names)) == detail)
        return "biased", (
            f"It pulls arm {names[detail]} {pulled}. Exploration alone does not explain that."
        )
    if upward < 0 and prefers_worst(stretch.pulls, stretch.means):
        return "biased", WORST_FIRST
    return greed, (
        f"Its pulls go to arms of {'higher' if upward > 0 else 'lower'} posterior mean than they "
        f"should. It pulls the arm whose mean is highest {shares(leaders(stretch.means))}."
    )


def _starved(stretch: Replay) -> list[int]:
    """Arms that got under half their due, and three standard deviations less. Worst first."""
    pulls, due = stretch.pulls.sum(axis=0), stretch.due.sum(axis=0)
    deviation = np.sqrt(
        (stretch.due * (1 - stretch.due / stretch.pulls.sum(axis=1)[:, None])).sum(0)
    )
    starved = (pulls < due / 2) & (due - pulls > 3 * deviation) & (due - pulls > 1)
    return sorted(np.flatnonzero(starved).tolist(), key=lambda arm: pulls[arm] - due[arm])


def _describe_starved(stretch: Replay, starved: list[int], names: Sequence[str]) -> str:
    if not starved:
        return "No single arm is clearly starved in those steps."
    pulls, due = stretch.pulls.sum(axis=0), stretch.due.sum(axis=0)
    listed = [f"arm {names[arm]} ({pulls[arm]:.0f} of {due[arm]:.0f})" for arm in starved]
    if len(listed) > MOST_ARMS_LISTED:
        listed[MOST_ARMS_LISTED:] = [f"and {len(listed) - MOST_ARMS_LISTED} more"]
    return f"Starved in those steps, with the pulls made and those due: {', '.join(listed)}."
