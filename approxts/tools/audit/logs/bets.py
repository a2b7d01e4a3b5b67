"""A test of a log by betting, which holds however the log's rows depend on the earlier ones.

A bet names a weight f(arm) for each block, from earlier rows alone. Each row multiplies its wealth
by f(the logged arm) over the mean of f among that arm and its rivals. Under Thompson sampling those
arms are exchangeable, so the factor has mean 1. docs/logs.md has the whole argument.
"""

import math
from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple, TypeAlias

import numpy as np
from scipy.special import logsumexp

from approxts.tools.audit.leaning import leaders, standing
from approxts.tools.audit.logs.replay import MOST_ROWS, Replay, block_edges
from constructions.numerics.inputs import Array

Family: TypeAlias = Literal["greed", "arm", "lag"]

# Strengths a factor of about 2 apart, so one is near enough to the best.
TILTS = np.array([0.02, 0.05, 0.12, 0.25, 0.5, 1, 2, 4])
TILTS = np.concatenate([TILTS, -TILTS])
UNIFORM_SHARES = (0.003, 0.01, 0.03, 0.1, 0.3, 1.0)
PERIODS = [2, 3, 4, 5, 8, 10, 16, 20, 25, 30, 32, 40, 50, 64, 100, 128, 200, 250, 256, 500, 512]
PERIODS += [1000, 1024, 2000, 5000, 10_000, 50_000, 100_000]
DELAYS = (1, 2, 3, 5, 7, 10, 14, 20, 30, 50, 70, 100, 200, 500, 1000, 3000, 10_000)
LAG_STRENGTHS = (0.5, 1.0)
MOST_BLOCKS = len(block_edges(MOST_ROWS)) - 1


class Win(NamedTuple):
    """The stretch of blocks over which one bet gained most."""

    score: float  # its log wealth, less the log of its share of the stake
    first: int
    last: int
    detail: int  # the arm, or the lag in pulls


class Betting(NamedTuple):
    log_wealth: Array  # of all bets together, after each block
    wins: dict[Family, Win]


def bet(replay: Replay) -> Betting:
    """The families share a stake of 1 equally, and so do the bets in each."""
    # Half of each stake is bet from the first row, and the rest in equal parts from each block.
    log_starts = np.full((len(replay.pulls), 1), -math.log(2 * MOST_BLOCKS))
    log_starts[0] = -math.log(2)
    total, wins = np.full(len(replay.pulls), -np.inf), {}
    for family, bets in FAMILIES.items():
        wealth, best, count = np.full_like(total, -np.inf), [], 0
        for gains, details in bets(replay):
            after = gains.cumsum(axis=0)
            stakes = log_starts - (after - gains)
            each = after + np.logaddexp.accumulate(stakes)
            wealth, count = np.logaddexp(wealth, logsumexp(each, axis=1)), count + len(details)
            scores = after + np.maximum.accumulate(stakes)
            last, column = map(int, np.unravel_index(scores.argmax(), scores.shape))
            first = int(stakes[: last + 1, column].argmax())
            best.append(Win(float(scores[last, column]), first, last, details[column]))
        share = -math.log(len(FAMILIES) * count)
        total, win = np.logaddexp(total, wealth + share), max(best)
        wins[family] = win._replace(score=win.score + share)
    return Betting(total, wins)


# Each yields the log gains of some bets, as blocks × bets, and a detail for each bet.
Bets: TypeAlias = Iterator[tuple[Array, list[int]]]


def _pooled(replay: Replay) -> tuple[Array, Array]:
    """Each block's rows, and each arm's share among the logged arms and their rivals."""
    rows, rivals = replay.pulls.sum(axis=1, keepdims=True), replay.rivals[:, None]
    return rows, (replay.pulls + rivals * replay.due) / (rows * (1 + rivals))


def _gains(replay: Replay, log_weights: Array) -> Array:
    """By Jensen's inequality this is at most the sum of the rows' own log factors."""
    rows, shares = _pooled(replay)
    mean = (shares * np.exp(log_weights)).sum(axis=1, keepdims=True)
    return (replay.pulls * log_weights).sum(axis=1, keepdims=True) - rows * np.log(mean)


def _on_arms(replay: Replay) -> Bets:
    """`_gains` for the weight e^tilt on one arm and 1 on the rest, for all arms at once."""
    rows, shares = _pooled(replay)
    for tilt in TILTS:
        gains = tilt * replay.pulls - rows * np.log1p(math.expm1(tilt) * shares)
        yield gains, list(range(shares.shape[1]))


def _on_greed(replay: Replay) -> Bets:
    forecast, arms = replay.forecast, replay.pulls.shape[1]
    for score in (
        leaders(replay.means),
        2 * standing(replay.means, forecast),
        np.log(forecast) / 2,
    ):
        for tilt in TILTS:
            yield _gains(replay, tilt * score), [0]
    for share in UNIFORM_SHARES:
        yield _gains(replay, np.log(1 - share + share / (arms * forecast))), [0]


def _on_lags(replay: Replay) -> Bets:
    starts, log_forecast = replay.edges[:-1], np.log(replay.forecast)
    refreshed = [(period, starts - starts % period) for period in PERIODS]
    delayed = [(delay, (starts - delay).clip(min=0)) for delay in DELAYS]
    for lag, rows_seen in (*refreshed, *delayed):
        stale = log_forecast[np.searchsorted(starts, rows_seen, side="right") - 1]
        for strength in LAG_STRENGTHS:
            yield _gains(replay, strength * (stale - log_forecast)), [lag]


FAMILIES: dict[Family, Callable[[Replay], Bets]] = {
    "greed": _on_greed,
    "arm": _on_arms,
    "lag": _on_lags,
}
