"""Counting a sampler's choices at a few states of a run."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from approxts.errors import SamplerError
from approxts.simulation.bandits.problem import Problem
from approxts.simulation.experiments.policy import Policy
from approxts.simulation.samplers.base import PosteriorAgent
from approxts.tools.audit.dependence import effective_between_calls, effective_draws
from constructions.errors import InputError
from constructions.numerics.inputs import Array
from constructions.posteriors import Posterior, best_arms

# Past two arms Π̄ is slow to integrate, so it is counted too, from this many times the draws.
EXACT_DRAWS_FACTOR = 4
DRAWS_FOR_A_SPREAD = 1000


class Values(NamedTuple):
    """Each arm's draws against its posterior, in posterior standard deviations."""

    offset: Array
    spread: Array


class Probe(NamedTuple):
    """One state, just before `step`."""

    run: int
    step: int
    counts: Array  # of the sampler's choices
    effective: float  # the number of independent draws that those are worth
    log_law: Array  # log Π̄, exact or estimated
    exact_counts: Array | None  # behind that estimate
    means: Array  # the posterior's
    values: Values | None = None  # never used to name a fault
    second_counts: Array | None = None  # from another call

    @property
    def shares(self) -> Array:
        return self.counts / self.counts.sum()

    @property
    def law(self) -> Array:
        """Π̄, or an unbiased estimate of it."""
        counts = self.exact_counts
        return np.exp(self.log_law) if counts is None else counts / counts.sum()

    @property
    def error(self) -> Array:
        return self.shares - self.law

    @property
    def exact_noise(self) -> float:
        """The variance of `law`, as a multiple of one draw's."""
        return 0.0 if self.exact_counts is None else 1 / self.exact_counts.sum()


def probe_run(
    policy: Policy,
    problem: Problem,
    means: Array,
    steps: Collection[int],
    draws: int,
    run: int,
    rng: Generator,
) -> Iterator[Probe]:
    """In odd runs the sampler chooses the pulls. In even runs exact sampling does, which shows
    the sampler states that it would never reach alone."""
    exact, step = PosteriorAgent(problem.prior, rng), 1
    try:
        agent = policy.agent(problem, means.max() - means, rng)
        for step in range(1, max(steps) + 1):
            if step in steps:
                probe = compare(agent.sample(draws), exact.posterior, run, step, rng)
                yield probe._replace(second_counts=_count(agent.sample(draws), rng))
            arm = agent.choose() if run % 2 else exact.choose()
            reward = problem.reward_law.draw(means[arm], rng)
            agent.update(arm, reward)
            exact.update(arm, reward)
    except SamplerError as error:
        error.at(run, step)
        raise


def compare(
    draws: Array, posterior: Posterior, run: int, step: int, rng: Generator, fewest_exact: int = 0
) -> Probe:
    exact = posterior.sample(max(EXACT_DRAWS_FACTOR * len(draws), fewest_exact), rng)
    log_law, exact_counts = _exact_log_law(posterior), None
    if log_law is None:
        exact_counts = _count(exact, rng)
        log_law = np.log((exact_counts + 0.5) / (exact_counts + 0.5).sum())
    choices = best_arms(draws, rng)
    counts = np.bincount(choices, minlength=posterior.arms).astype(float)
    with np.errstate(all="ignore"):  # an arm that is known has no spread
        unit = exact[:DRAWS_FOR_A_SPREAD].std(axis=0)
        values = Values((draws.mean(axis=0) - posterior.mean) / unit, draws.std(axis=0) / unit)
    effective = effective_draws(draws, choices)
    return Probe(run, step, counts, effective, log_law, exact_counts, posterior.mean, values)


def _exact_log_law(posterior: Posterior) -> Array | None:
    if posterior.is_discrete or (posterior.arms == 2 and not posterior.rounds_to_ties):
        with suppress(InputError):  # such as two rows of features that differ only by rounding
            return posterior.arm_log_probabilities()
    return None


def _count(draws: Array, rng: Generator) -> Array:
    return np.bincount(best_arms(draws, rng), minlength=draws.shape[1]).astype(float)


def between_calls(probes: Sequence[Probe]) -> float:
    seconds = [each.second_counts for each in probes if each.second_counts is not None]
    return effective_between_calls([each.counts for each in probes], seconds)


def steadied(probes: Sequence[Probe]) -> list[Probe]:
    """One state's effective draws are a noisy estimate, and too high a one would accuse an exact
    sampler. So each is cut to the median at its step, and to what repeated calls show."""
    most = between_calls(probes)
    usual = {
        step: float(np.median([each.effective for each in probes if each.step == step]))
        for step in {each.step for each in probes}
    }
    return [each._replace(effective=min(each.effective, usual[each.step], most)) for each in probes]
