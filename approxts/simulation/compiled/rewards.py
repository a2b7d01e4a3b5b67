"""The compiled twin of each reward law."""

from collections.abc import Callable
from typing import Any, TypeAlias

from approxts.simulation.bandits.rewards import BernoulliRewards, GaussianRewards, RewardLaw
from approxts.simulation.compiled.compiler import inlined
from approxts.simulation.compiled.stream import Stream, normal, uniform

# (law, mean, stream): one reward
DrawReward: TypeAlias = Callable[[Any, float, Stream], float]


@inlined
def _draw_gaussian(law: GaussianRewards, mean: float, stream: Stream) -> float:
    return mean + law.noise_sd * normal(stream)


@inlined
def _draw_bernoulli(law: BernoulliRewards, mean: float, stream: Stream) -> float:
    return 1.0 if uniform(stream) < mean else 0.0


DRAW_REWARD: dict[type[RewardLaw], DrawReward] = {
    GaussianRewards: _draw_gaussian,
    BernoulliRewards: _draw_bernoulli,
}
