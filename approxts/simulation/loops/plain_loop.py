"""The plain Python loop: the definition that the compiled one is tested against."""

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

from approxts.errors import SamplerError
from approxts.simulation.bandits.problem import Problem
from approxts.simulation.experiments.policy import Policy
from approxts.simulation.loops.records import Records
from approxts.simulation.samplers.base import PosteriorAgent
from approxts.simulation.samplers.batched import in_batches
from constructions.numerics.inputs import Array


def play(
    policy: Policy, problem: Problem, means: Array, horizon: int, rng: Generator
) -> Iterator[tuple[int, int, float]]:
    """At each step: the arm that is scored, the arm that is pulled, and the pull's reward."""
    gaps = means.max() - means
    agent = policy.agent(problem, gaps, rng)
    exact = in_batches(PosteriorAgent(problem.prior, rng), policy.batch)
    for t in range(1, horizon + 1):
        if rng.random() < policy.exploration.probability(t):
            scored = pulled = int(rng.integers(problem.arms))
        elif policy.mode == "approximate-sample":
            scored = agent.choose()
            pulled = exact.choose()
        elif policy.mode == "approximate-update":
            scored = exact.choose()
            pulled = agent.choose()
        else:
            scored = pulled = agent.choose()
        reward = problem.reward_law.draw(means[pulled], rng)
        agent.update(pulled, reward)
        if policy.mode != "approximate":
            exact.update(pulled, reward)
        yield scored, pulled, reward


def run_reference(
    policy: Policy, problem: Problem, truths: Array, records: Records, rng: Generator, first: int
) -> None:
    """Play one run for each row of `truths`, and fill that row of `records`.

    `first` is the number of earlier runs, so that a sampler's error can say where it happened.
    """
    columns = {step: column for column, step in enumerate(records.steps.tolist())}
    horizon = max(columns)
    keeps_pulls = records.pulls.size > 0
    for row, means in enumerate(truths):
        gaps = means.max() - means
        pulls = np.zeros(problem.arms)
        totals = np.zeros(problem.arms)
        regret = 0.0
        t = 0
        try:
            for scored, pulled, reward in play(policy, problem, means, horizon, rng):
                t += 1
                regret += gaps[scored]
                pulls[pulled] += 1
                totals[pulled] += reward
                if t in columns:
                    records.regret[row, columns[t]] = regret
                    if keeps_pulls:
                        records.pulls[row, columns[t]] = pulls
                        records.totals[row, columns[t]] = totals
        except SamplerError as error:
            error.at(first + row + 1, t + 1)
            raise
