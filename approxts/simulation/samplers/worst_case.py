"""The sampler that plays a wrong arm as often as the budget allows, at every step."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np
from numpy.random import Generator

from approxts.simulation.bandits.environment import Environment
from approxts.simulation.bandits.fields import Number, Positive
from approxts.simulation.bandits.problem import Problem
from approxts.simulation.compiled.choice import weighted_index
from approxts.simulation.compiled.compiler import inlined, subroutine
from approxts.simulation.compiled.model import DrawArm, State
from approxts.simulation.compiled.models import AnyModel
from approxts.simulation.compiled.stream import Stream, uniform
from approxts.simulation.compiled.tails import quick_exp, quick_log
from approxts.simulation.samplers.base import Agent, Routines, Run, Sampler
from approxts.simulation.samplers.budget import (
    EMPTY_LEDGER,
    LEDGER_SIZE,
    Budget,
    decide,
    is_allowed,
    is_refused,
    plays_wrong,
)
from constructions.mappings import worst_case_law
from constructions.numerics.inputs import Array
from constructions.numerics.terms import log_complement
from constructions.posteriors import Posterior
from constructions.posteriors.gaussian import Gaussian
from constructions.posteriors.linear import Linear

# Above this mass, drawing from Π until a wrong arm wins is cheaper than quadrature.
LOG_COMMON_MASS = math.log(0.002)
# The rows of memory. Bounds on δ have their own ledger, or they and δ would evict each other.
LOG_MASSES, SHARES, LEDGER, BOUNDS_LEDGER, ROWS = range(5)

Choose: TypeAlias = Callable[[Run[Budget], Stream], int]
LogBeats: TypeAlias = Callable[[State, int, int], float]
OfArm: TypeAlias = Callable[[State, int], float]


@dataclass
class WorstCaseAgent:
    posterior: Posterior
    law: Callable[[Array], Array]
    rng: Generator

    def choose(self) -> int:
        law = self.law(self.posterior.arm_log_probabilities())
        return int(self.rng.choice(len(law), p=law))

    def sample(self, n: int) -> Array:
        law = self.law(self.posterior.arm_log_probabilities())
        return self.rng.multinomial(1, law, n).astype(float)

    def update(self, arm: int, reward: float) -> None:
        self.posterior = self.posterior.update(arm, reward)


class WorstCase(Sampler):
    sampler: Literal["worst-case"] = "worst-case"
    alpha: Number
    epsilon: Positive

    def refusal(self, environment: Environment) -> str | None:
        prior = environment.example
        if isinstance(prior, Gaussian) and prior.arms > 2 and not prior.independent:
            return "needs prior.covariance to be diagonal when there are more than 2 arms"
        if isinstance(prior, Linear) and not prior.separates_two_arms():
            return "needs a linear prior to have 2 arms, whose rows of prior.features differ"
        return None

    def agent(self, problem: Problem, gaps: Array, rng: Generator) -> Agent:
        def law(log_law: Array) -> Array:
            return worst_case_law(log_law, gaps > 0, self.alpha, self.epsilon)

        return WorstCaseAgent(problem.prior, law, rng)

    def parameters(self) -> Budget:
        return Budget(self.alpha, self.epsilon)

    def memory(self, state: State, prior: Posterior) -> Array:
        memory = np.zeros((ROWS, max(prior.arms, LEDGER_SIZE)))
        memory[[LEDGER, BOUNDS_LEDGER], :LEDGER_SIZE] = EMPTY_LEDGER
        return memory

    @staticmethod
    def routines(model: AnyModel, two_arms: bool) -> Routines | None:
        ceiling, log_beats, log_best = model.log_not_best_at_most, model.log_beats, model.log_best
        if two_arms and log_beats:
            return Routines(_two_armed(model.draw_arm, ceiling, log_beats))
        if log_beats and log_best:
            return Routines(_many_armed(model.draw_arm, ceiling, log_beats, log_best))
        return Routines(_by_masses_alone(ceiling, log_best)) if log_best else None


@inlined
def _only_best_arm(gaps: Array) -> int:
    """−1 if several tie."""
    best, leaders = 0, 0
    for arm in range(len(gaps)):
        if gaps[arm] == 0:
            best, leaders = arm, leaders + 1
    return best if leaders == 1 else -1


@inlined
def _could_play_wrong(run: Run[Budget], log_bound: float, u: float) -> bool:
    """q_max rises with δ, so a draw that an upper bound on δ refuses is refused."""
    return plays_wrong(run.parameters, run.memory[BOUNDS_LEDGER], log_bound, u)


@subroutine
def _log_group_mass(run: Run[Budget], wrong: bool) -> float:
    """Sum the log masses in memory over the wrong arms or the rest, and keep their shares."""
    logs, shares, top, total = run.memory[LOG_MASSES], run.memory[SHARES], -math.inf, 0.0
    for arm in range(len(run.gaps)):
        if (run.gaps[arm] > 0) == wrong:
            top = max(top, logs[arm])
    for arm in range(len(run.gaps)):
        shares[arm] = 0.0
        if (run.gaps[arm] > 0) == wrong:
            shares[arm] = 1.0 if logs[arm] == top else quick_exp(logs[arm] - top)
            total += shares[arm]
    return top + quick_log(total) if total else top


@subroutine
def _choose_from_masses(run: Run[Budget], u: float, stream: Stream) -> int:
    log_right, log_wrong = _log_group_mass(run, False), _log_group_mass(run, True)
    log_total, ledger = np.logaddexp(log_wrong, log_right), run.memory[LEDGER]
    log_wrong, log_right, can_err = log_wrong - log_total, log_right - log_total, False
    for gap in run.gaps:
        can_err |= gap > 0
    if not can_err or not (
        is_allowed(ledger, log_wrong, u) or decide(run.parameters, ledger, log_wrong, log_right, u)
    ):
        _log_group_mass(run, False)
    return weighted_index(run.memory[SHARES], stream)


def _by_masses_alone(ceiling: OfArm, log_best: OfArm) -> Choose:
    @inlined
    def choose(run: Run[Budget], stream: Stream) -> int:
        u, best = uniform(stream), _only_best_arm(run.gaps)
        if best >= 0 and not _could_play_wrong(run, ceiling(run.state, best), u):
            return best
        for arm in range(len(run.gaps)):
            run.memory[LOG_MASSES, arm] = log_best(run.state, arm)
        return _choose_from_masses(run, u, stream)

    return choose


def _two_armed(draw_arm: DrawArm, ceiling: OfArm, log_beats: LogBeats) -> Choose:
    @inlined
    def choose(run: Run[Budget], stream: Stream) -> int:
        if run.gaps[0] == run.gaps[1]:
            return draw_arm(run.state, stream)
        best, u = int(run.gaps[0] > 0), uniform(stream)
        if not _could_play_wrong(run, ceiling(run.state, best), u):
            return best
        wrong, ledger = 1 - best, run.memory[LEDGER]
        log_wrong = log_beats(run.state, wrong, best)
        if is_allowed(ledger, log_wrong, u):
            return wrong
        if is_refused(ledger, log_wrong, u):
            return best
        # Near δ = 1, its complement has lost its digits.
        log_right = (
            log_complement(log_wrong) if log_wrong < -1 else log_beats(run.state, best, wrong)
        )
        return wrong if decide(run.parameters, ledger, log_wrong, log_right, u) else best

    return choose


def _many_armed(draw_arm: DrawArm, ceiling: OfArm, log_beats: LogBeats, log_best: OfArm) -> Choose:
    @inlined
    def choose(run: Run[Budget], stream: Stream) -> int:
        u, best = uniform(stream), _only_best_arm(run.gaps)
        if best >= 0:
            if not _could_play_wrong(run, ceiling(run.state, best), u):
                return best
            # δ lies between the largest and the sum of the chances of beating the best arm, so
            # most steps are decided without quadrature.
            low = high = -math.inf
            for arm in range(len(run.gaps)):
                if arm != best:
                    log_chance = log_beats(run.state, arm, best)
                    low, high = max(low, log_chance), np.logaddexp(high, log_chance)
            if not plays_wrong(run.parameters, run.memory[LEDGER], high, u):
                return best
            if low > LOG_COMMON_MASS and plays_wrong(run.parameters, run.memory[LEDGER], low, u):
                arm = best
                while arm == best:
                    arm = draw_arm(run.state, stream)
                return arm
        for arm in range(len(run.gaps)):
            run.memory[LOG_MASSES, arm] = log_best(run.state, arm)
        return _choose_from_masses(run, u, stream)

    return choose
