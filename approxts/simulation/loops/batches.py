"""The pulls that the compiled loop holds back until a batch ends.

A posterior depends only on each arm's number of pulls and their mean reward, so they are pooled,
and a batch of any size takes the same memory. Each arm has two pools, for rewards of exactly 1
and for the rest, so that a Bernoulli model is only ever given a 0 or a 1.
"""

import numpy as np

from approxts.simulation.compiled.compiler import inlined
from approxts.simulation.compiled.lanes import aligned_copy
from constructions.numerics.inputs import Array

# The rows of a matrix with a column for each pool.
COUNT, MEAN_REWARD, ROWS = range(3)
POOLS_PER_ARM = 2


def empty_pools(arms: int) -> Array:
    """The pools of that many arms, with no pull in them."""
    return aligned_copy(np.zeros((ROWS, POOLS_PER_ARM * arms)))


@inlined
def hold(pools: Array, arm: int, reward: float) -> None:
    """Add a pull to its pool."""
    pool = POOLS_PER_ARM * arm
    if reward == 1:
        pool += 1
    pools[COUNT, pool] += 1
    pools[MEAN_REWARD, pool] += (reward - pools[MEAN_REWARD, pool]) / pools[COUNT, pool]


@inlined
def take(pools: Array, pool: int) -> tuple[int, float, float]:
    """Empty a pool, and return its arm, its mean reward and its number of pulls."""
    reward = pools[MEAN_REWARD, pool]
    pulls = pools[COUNT, pool]
    pools[MEAN_REWARD, pool] = 0.0
    pools[COUNT, pool] = 0.0
    return pool // POOLS_PER_ARM, reward, pulls


@inlined
def discard(pools: Array) -> None:
    """Empty every pool."""
    for pool in range(pools.shape[1]):
        take(pools, pool)
