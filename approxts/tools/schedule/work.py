"""How many runs a search can afford. It goes by rough costs and never by the clock, so that a seed
gives the same answer on any machine."""

from numbers import Real

from approxts.simulation.bandits.environment import Environment
from approxts.simulation.experiments.experiment import Experiment
from approxts.simulation.experiments.policy import Policy
from approxts.simulation.finals import MOST_RANKED
from approxts.simulation.loops.compiled_loop import can_compile
from approxts.simulation.samplers.ensemble import Ensemble
from approxts.simulation.samplers.worst_case import WorstCase
from approxts.tools.schedule.search import USUAL_SHARES
from constructions.errors import InputError
from constructions.posteriors.beta import BetaPosterior
from constructions.posteriors.finite import FinitePosterior
from constructions.posteriors.gaussian import Gaussian
from constructions.posteriors.linear import Linear

# A policy takes about this many runs for each one that measures its choice.
SHARES = USUAL_SHARES + 3
# In seconds of one core: for a policy, for all of them, and past which we ask before starting.
USUAL_SECONDS, SHARED_SECONDS, MOST_SECONDS = 10, 300, 3600
FEWEST_RUNS, FEWEST_USUAL_RUNS, MOST_USUAL_RUNS = 20, 100, 20_000
PYTHON_STEP = 50_000  # nanoseconds, as are all the costs


def runs_for(experiment: Experiment, runs: int | None) -> list[int]:
    """For each policy, how many fresh runs measure its choice. The search grows in proportion."""
    policies = experiment.policies
    if runs is not None:
        if not isinstance(runs, Real) or not FEWEST_RUNS <= runs <= MOST_RANKED or runs % 1:
            raise InputError(
                f"runs must be an integer from {FEWEST_RUNS} to {MOST_RANKED}, not {runs!r}"
            )
        return [int(runs)] * len(policies)
    costs = [SHARES * _run_cost(each, experiment) / 1e9 for each in policies]
    if (least := FEWEST_USUAL_RUNS * sum(costs)) > MOST_SECONDS:
        raise InputError(
            f"the search would take about {least / 3600:.3g} hours of one core: shorten the "
            "horizon, list fewer policies, or give --runs to go ahead"
        )
    seconds = min(USUAL_SECONDS, SHARED_SECONDS / len(policies))
    affordable = (int(float(f"{seconds / cost:.2g}")) for cost in costs)
    return [min(max(each, FEWEST_USUAL_RUNS), MOST_USUAL_RUNS) for each in affordable]


def _run_cost(policy: Policy, experiment: Experiment) -> float:
    environment = experiment.environment
    start = 300_000 + environment.arms**3 / 4 if environment.prior.fresh_each_run else 500
    return start + experiment.horizon * _step_cost(policy, environment)


def _step_cost(policy: Policy, environment: Environment) -> float:
    sampler, prior, arms = policy.sampler, environment.example, environment.arms
    unknowns = prior.features.shape[1] if isinstance(prior, Linear) else arms
    if isinstance(prior, FinitePosterior):
        cost = 15.0 * len(prior.atoms) + 5 * arms
    elif isinstance(prior, Linear):
        cost = 30 * unknowns + unknowns**2 + arms * (2 + unknowns / 5)
    elif isinstance(prior, Gaussian) and prior.independent:
        cost = 8 if arms == 2 else 10 * arms
    else:
        cost = 20 * arms if isinstance(prior, BetaPosterior) else 10 * arms + arms**2 / 20
    if not can_compile(sampler, prior):
        return PYTHON_STEP + 10 * cost
    if isinstance(sampler, Ensemble):
        return cost + sampler.models * (4 + unknowns / 4)
    if isinstance(sampler, WorstCase):
        by_quadrature = arms > 2 and not isinstance(prior, FinitePosterior)
        return cost * (3 if not by_quadrature else 500 if isinstance(prior, BetaPosterior) else 50)
    return cost
