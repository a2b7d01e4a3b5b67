"""An agent that hears of its pulls only once a batch of them is complete."""

from array import array

from approxts.simulation.samplers.base import Agent
from constructions.numerics.inputs import Array


class Batched:
    """Holds updates back, and passes each `batch` of them to `agent` in order, with the last."""

    def __init__(self, agent: Agent, batch: int) -> None:
        self.agent, self.batch = agent, batch
        self._arms, self._rewards = array("i"), array("d")  # a fifth of the size of a list

    def choose(self) -> int:
        return self.agent.choose()

    def sample(self, n: int) -> Array:
        return self.agent.sample(n)

    def update(self, arm: int, reward: float) -> None:
        self._arms.append(arm)
        self._rewards.append(reward)
        if len(self._arms) == self.batch:
            for held in zip(self._arms, self._rewards, strict=True):
                self.agent.update(*held)
            del self._arms[:], self._rewards[:]


def in_batches(agent: Agent, batch: int) -> Agent:
    """The agent itself, if there is nothing to hold back."""
    return agent if batch == 1 else Batched(agent, batch)
