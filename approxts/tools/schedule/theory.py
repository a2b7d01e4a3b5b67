"""What is proved of a policy under a schedule, or why nothing is."""

import math
from typing import NamedTuple

import numpy as np

from approxts.simulation.bandits.environment import Environment
from approxts.simulation.experiments.policy import Exploration, Policy
from approxts.simulation.samplers import Sampler
from approxts.simulation.samplers.bayesian import Exact
from approxts.simulation.samplers.budget import Budget
from approxts.simulation.samplers.gaussian import MeanField, Scaled
from approxts.simulation.samplers.worst_case import WorstCase
from constructions.divergences import gaussian_divergence
from constructions.posteriors.gaussian import Gaussian, GaussianPosterior
from constructions.regret_bound import (
    GaussianBandit,
    schedule_exponent,
    worst_exponent,
    wrong_pulls_bound,
)

# A sampler that meets a budget at any α is held to this one. Lower ones hardly tighten the bound.
USUAL_ALPHA = -2.0


class Guarantee(NamedTuple):
    """What holds for every sampler within the budget `epsilon` at `alpha`."""

    alpha: float
    epsilon: float
    order: str  # of the expected regret as T grows
    bound: float  # on the expected regret at the horizon
    vacuous: bool  # the bound is only the cost of always pulling the worst arm


def obstacle(policy: Policy, environment: Environment) -> str | None:
    """Why no rate is proved, if none is."""
    prior, sampler = environment.example, policy.sampler
    if policy.batch > 1:
        return f"the rates need a posterior refreshed at every pull, not batch = {policy.batch}"
    if isinstance(sampler, WorstCase) and sampler.alpha > 0:
        return "a budget at α > 0 allows linear regret under every schedule (Theorem 1)"
    if not isinstance(prior, GaussianPosterior) or not prior.independent:
        return "the rates need Gaussian rewards and an independent Gaussian prior"
    if environment.bandit.means is None:
        return "the rates are for fixed means, and these are drawn from the prior"
    if prior.arms == 1:
        return "there is only one arm"
    if _bandit(environment).smallest_gap == 0:
        return "the rates need one best arm, ahead of the others"
    if policy.mode != "approximate":
        return f'the rates are not about mode "{policy.mode}"'
    if not _budgets(sampler, prior.arms):
        return "this sampler is not known to meet a budget at some α ≤ 0 at every step"
    return None


def guarantee(
    policy: Policy, environment: Environment, exploration: Exploration, horizon: int
) -> Guarantee:
    """For a policy with no `obstacle`, under one of the open-ended shapes."""
    bandit, bound = _bandit(environment), regret_bound(policy, environment, exploration, horizon)
    alpha, epsilon = _budgets(policy.sampler, environment.arms)[0]
    order, worst = _order(bandit, alpha, exploration), float(horizon * bandit.gaps.max())
    return Guarantee(alpha, epsilon, order, bound or worst, vacuous=bound is None)


def regret_bound(
    policy: Policy, environment: Environment, exploration: Exploration, horizon: int
) -> float | None:
    """For a policy with no `obstacle`, under any schedule. None if the bound is vacuous."""
    bandit, budget = _bandit(environment), _budgets(policy.sampler, environment.arms)[0]
    with np.errstate(all="ignore"):
        pulls = wrong_pulls_bound(bandit, *budget, exploration.probabilities, horizon)
    return float(pulls * bandit.gaps.max()) if pulls < horizon else None


def _bandit(environment: Environment) -> GaussianBandit:
    prior = environment.example
    assert isinstance(prior, GaussianPosterior)
    means = np.array(environment.bandit.means)
    return GaussianBandit(means, prior.mean, abs(np.diag(prior.root)), prior.noise_sd)


def _budgets(sampler: Sampler, arms: int) -> list[Budget]:
    """Those at α ≤ 0 that it meets at every step on independent arms, the strongest first."""
    if isinstance(sampler, WorstCase):
        return [sampler.parameters()]
    if isinstance(sampler, Exact | MeanField):
        return [Budget(USUAL_ALPHA, 0.0)]
    if not isinstance(sampler, Scaled):
        return []
    # The divergence is the same from every posterior, and finite while α (scale² − 1) > −1.
    excess = sampler.scale**2 - 1
    alphas = (max(USUAL_ALPHA, -0.5 / excess) if excess > 0 else USUAL_ALPHA, 0.0)
    p, q = (Gaussian.from_root(np.zeros(arms), np.eye(arms) * each) for each in (1, sampler.scale))
    budgets = (Budget(alpha, gaussian_divergence(alpha, p, q)) for alpha in alphas)
    return [budget for budget in budgets if budget.epsilon < math.inf]


def _order(bandit: GaussianBandit, alpha: float, exploration: Exploration) -> str:
    if exploration.log:
        return "log² T" if alpha < 0 else "√T"
    theta = schedule_exponent(bandit, exploration.rate)
    power = worst_exponent(alpha, exploration.decay, theta)
    if exploration.decay == 1 and power == 1 - theta:  # the stuck runs set the order
        unit = 100 if theta > 0.1 else 10**4
        rounded_up = (math.floor(unit * power) + 1) / unit  # which covers a factor T^o(1)
        return f"T^{rounded_up:g}" if rounded_up < 1 else "T"
    return "√T" if power else "log T"
