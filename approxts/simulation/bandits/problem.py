"""What a sampler is told about its bandit."""

from dataclasses import dataclass
from typing import Generic

from typing_extensions import TypeVar

from approxts.simulation.bandits.rewards import BernoulliRewards, GaussianRewards, RewardLaw
from constructions.posteriors import Posterior

Belief = TypeVar("Belief", bound=Posterior, default=Posterior, covariant=True)


@dataclass(frozen=True)
class Problem(Generic[Belief]):
    """What a sampler of your own is told, as the first argument of its ``__init__``.

    A sampler that needs one kind of prior can say so, as in ``Problem[GaussianPosterior]``.

    Attributes:
        arms: The number of arms.
        prior: The posterior before any pull. It is the sampler's own copy.
        noise_sd: The standard deviation of Gaussian rewards, or None for Bernoulli rewards.

    Example:
        >>> import approxts
        >>> prior = approxts.BetaPosterior([1, 1], [1, 1])
        >>> approxts.Problem(arms=2, prior=prior, noise_sd=None).rewards
        'bernoulli'
    """

    arms: int
    prior: Belief
    noise_sd: float | None

    @property
    def rewards(self) -> str:
        """The kind of rewards, which is "gaussian" or "bernoulli"."""
        return "bernoulli" if self.noise_sd is None else "gaussian"

    @property
    def reward_law(self) -> RewardLaw:
        """The law of the rewards, whose ``draw(mean, rng)`` gives one."""
        return BernoulliRewards() if self.noise_sd is None else GaussianRewards(self.noise_sd)
