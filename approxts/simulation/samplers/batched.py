"""An agent that hears of its pulls only once a batch of them is complete."""

from array import array

from approxts.simulation.samplers.base import Agent
from constructions.numerics.inputs import Array


class Batched:
    """An `Agent` that holds updates back until it has `batch`, and then gives `agent` them all."""

    def __init__(self, agent: Agent, batch: int) -> None:
        self.agent = agent
        self.batch = batch
        # A batch can be millions of pulls, and arrays take a fifth of the memory of lists.
        self._arms = array("i")
        self._rewards = array("d")

    def choose(self) -> int:
        return self.agent.choose()

    def sample(self, n: int) -> Array:
        return self.agent.sample(n)

    def update(self, arm: int, reward: float) -> None:
        self._arms.append(arm)
        self._rewards.append(reward)
        if len(self._arms) == self.batch:
            self._pass_on()

    def _pass_on(self) -> None:
        for arm, reward in zip(self._arms, self._rewards, strict=True):
            self.agent.update(arm, reward)
        del self._arms[:]
        del self._rewards[:]


def in_batches(agent: Agent, batch: int) -> Agent:
    """The agent with its updates held back, or the agent itself if `batch` is 1."""
    return agent if batch == 1 else Batched(agent, batch)
