"""Replaying a log's posterior, and counting what Thompson sampling would have pulled from it."""

import functools
import itertools
from collections.abc import Callable
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from approxts.simulation.compiled.compiler import entry_point
from approxts.simulation.compiled.lanes import aligned_copy
from approxts.simulation.compiled.model import State
from approxts.simulation.compiled.models import AnyModel, model_of
from approxts.simulation.compiled.stream import Stream, stream_from
from constructions.errors import InputError
from constructions.numerics.inputs import Array
from constructions.posteriors import Posterior, after_pulls
from constructions.posteriors.linear import LinearPosterior

MOST_ROWS = 10**7
# A block is one row at first. Later it grows, to 1% of the rows before it.
SINGLE_ROWS, ROWS_TO_GROW = 200, 100
# Beside each row, exact sampling draws this many arms, or more to make so many a block.
FEWEST_RIVALS, RIVALS_A_BLOCK = 4, 200
# The posterior moves fastest in the early blocks, so their forecasts get more draws.
EARLY_ROWS, EARLY_FORECAST, LATE_FORECAST = 400, 4000, 1000

Indices: TypeAlias = NDArray[np.int64]
Advance: TypeAlias = Callable[[State, Indices, Array, int, int, int, int, Array, Stream], None]


class Replay(NamedTuple):
    """Block b is the rows from `edges[b]` up to `edges[b + 1]`. The tables are blocks × arms."""

    edges: Indices
    pulls: Array  # the log's
    due: Array  # exact sampling's pulls from the same posteriors, averaged over the rivals
    rivals: Indices  # for each block, the exact draws beside each row
    # These two use only the rows before the block.
    forecast: Array  # Π̄, estimated and never 0
    means: Array

    def blocks(self, first: int, last: int) -> "Replay":
        kept = slice(first, last + 1)
        tables = (self.pulls, self.due, self.forecast, self.means)
        pulls, due, forecast, means = (each[kept] for each in tables)
        return Replay(self.edges[first : last + 2], pulls, due, self.rivals[kept], forecast, means)

    def with_arms(self, columns: Indices) -> "Replay":
        tables = (self.pulls, self.due, self.forecast, self.means)
        pulls, due, forecast, means = (each[:, columns] for each in tables)
        return Replay(self.edges, pulls, due, self.rivals, forecast, means)


def _block_rows(first: int) -> int:
    return 1 + max(first - SINGLE_ROWS, 0) // ROWS_TO_GROW


def block_edges(rows: int) -> Indices:
    """A longer log has the same blocks first, so its test only continues a shorter one's."""
    edges = [0]
    while edges[-1] < rows:
        edges.append(edges[-1] + _block_rows(edges[-1]))
    return np.array(edges).clip(max=rows)


def replay(
    prior: Posterior,
    arms: Indices,
    rewards: Array,
    batch: int,
    rng: np.random.Generator,
    progress: Callable[[int, int], None],
) -> Replay:
    model, edges = model_of(prior), block_edges(len(arms))
    if model is None:
        raise InputError("a log can be replayed only under a prior that has compiled kernels")
    if isinstance(prior, LinearPosterior) and not prior.keeps_digits(len(arms), len(arms)):
        raise InputError(
            "rounding would swamp so wide a prior over this log: narrow prior.covariance"
        )
    advance, state, stream = _advance(model), aligned_copy(model.pack(prior)), stream_from(rng)
    pulls, due, forecast, means = np.zeros((4, len(edges) - 1, prior.arms))
    rivals = np.maximum(FEWEST_RIVALS, [RIVALS_A_BLOCK // _block_rows(each) for each in edges[:-1]])
    forecasts = np.where(edges[:-1] < EARLY_ROWS, EARLY_FORECAST, LATE_FORECAST)
    work = (forecasts + rivals * np.diff(edges)).cumsum().tolist()
    posterior = prior
    for block, (first, last) in enumerate(itertools.pairwise(edges.tolist())):
        means[block], pulls[block] = posterior.mean, np.bincount(arms[first:last], None, prior.arms)
        # First, since this refuses a reward that the prior rules out, and the kernels do not.
        posterior = after_rows(posterior, arms, rewards, first - first % batch, last - last % batch)
        advance(
            state, arms, rewards, first, first + 1, 0, forecasts[block], forecast[block], stream
        )
        advance(state, arms, rewards, first, last, batch, rivals[block], due[block], stream)
        progress(work[block], work[-1])
    forecast = (forecast + 0.5) / (forecast + 0.5).sum(axis=1, keepdims=True)
    return Replay(edges, pulls, due / rivals[:, None], rivals, forecast, means)


def after_rows(prior: Posterior, arms: Indices, rewards: Array, first: int, last: int) -> Posterior:
    pulled = arms[first:last]
    counts, totals = (np.bincount(pulled, each, prior.arms) for each in (None, rewards[first:last]))
    try:
        return after_pulls(prior, counts.astype(float), totals.astype(float))
    except InputError as error:
        steps = f"step {last}" if last == first + 1 else f"steps {first + 1} to {last}"
        raise InputError(f"the prior does not fit the log's {steps}: {error}") from None


@functools.cache
def _advance(model: AnyModel) -> Advance:
    draw_arm, update = model.draw_arm, model.update

    @entry_point
    def advance(
        state: State,
        arms: Indices,
        rewards: Array,
        first: int,
        last: int,
        batch: int,
        draws: int,
        counts: Array,
        stream: Stream,
    ) -> None:
        """Count `draws` exact choices before each row. With a `batch` of 0, learn nothing."""
        for row in range(first, last):
            for _ in range(draws):
                counts[draw_arm(state, stream)] += 1
            if batch and (row + 1) % batch == 0:
                for held in range(row + 1 - batch, row + 1):
                    update(state, arms[held], rewards[held], 1.0)

    return advance
