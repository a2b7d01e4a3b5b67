"""What a sampler is told about its bandit."""

from dataclasses import dataclass
from typing import Generic

from typing_extensions import TypeVar

from approxts.simulation.bandits.rewards import BernoulliRewards, GaussianRewards, RewardLaw
from constructions.posteriors import Posterior

Belief = TypeVar("Belief", bound=Posterior, default=Posterior, covariant=True)


@dataclass(frozen=True)
class Problem(Generic[Belief]):
    """What a sampler is told. `noise_sd` is None for Bernoulli rewards.

    A sampler that needs one kind of prior can say so, as in `Problem[GaussianPosterior]`.
    """

    arms: int
    prior: Belief
    noise_sd: float | None

    @property
    def rewards(self) -> str:
        return "bernoulli" if self.noise_sd is None else "gaussian"

    @property
    def reward_law(self) -> RewardLaw:
        return BernoulliRewards() if self.noise_sd is None else GaussianRewards(self.noise_sd)
