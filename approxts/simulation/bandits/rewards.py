"""Reward laws. They are named tuples, so that the compiled loop can take them as they are."""

from typing import NamedTuple, TypeAlias

from numpy.random import Generator


class GaussianRewards(NamedTuple):
    noise_sd: float

    def draw(self, mean: float, rng: Generator) -> float:
        return float(rng.normal(mean, self.noise_sd))


class BernoulliRewards(NamedTuple):
    @property
    def noise_sd(self) -> None:
        return None

    def draw(self, mean: float, rng: Generator) -> float:
        return float(rng.random() < mean)


RewardLaw: TypeAlias = GaussianRewards | BernoulliRewards
