"""Reward laws. They are named tuples, so that the compiled loop can take them as they are."""

from typing import NamedTuple, TypeAlias

from numpy.random import Generator


class GaussianRewards(NamedTuple):
    """A reward is the arm's mean plus Gaussian noise."""

    noise_sd: float

    def draw(self, mean: float, rng: Generator) -> float:
        """One reward of an arm with this mean."""
        return float(rng.normal(mean, self.noise_sd))


class BernoulliRewards(NamedTuple):
    """A reward is 1 with the chance of the arm's mean, and otherwise 0."""

    @property
    def noise_sd(self) -> None:
        """None, which is how a posterior is told that its rewards are Bernoulli."""
        return None

    def draw(self, mean: float, rng: Generator) -> float:
        """One reward of an arm with this mean."""
        return 1.0 if rng.random() < mean else 0.0


RewardLaw: TypeAlias = GaussianRewards | BernoulliRewards
