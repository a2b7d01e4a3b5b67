"""From an experiment to a recommendation for each of its policies."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from approxts.simulation.experiments.experiment import Experiment, check_policies
from approxts.simulation.experiments.policy import UNFORCED, Exploration, Policy
from approxts.simulation.experiments.reader import Source, load
from approxts.simulation.results import Simulation
from approxts.simulation.samplers.bayesian import Exact
from approxts.simulation.samplers.user import SamplerClass
from approxts.simulation.simulate import Progress
from approxts.tools.schedule import theory
from approxts.tools.schedule.curves import BEST, LASTING, OWN, PLAIN, final_mean
from approxts.tools.schedule.effect import break_even, effect_of_forcing
from approxts.tools.schedule.notes import explain
from approxts.tools.schedule.results import OpenEnded, Recommendation, Schedules
from approxts.tools.schedule.search import search
from approxts.tools.schedule.trials import Trials
from approxts.tools.schedule.work import runs_for
from constructions.errors import InputError

TICKS = 1000  # of progress, for each policy


def schedule(
    experiment: Source,
    *,
    alpha: float | None = None,
    epsilon: float | None = None,
    sampler: SamplerClass | None = None,
    horizon: int | None = None,
    runs: int | None = None,
    seed: int | None = None,
    workers: int | None = None,
    progress: Progress | None = None,
) -> Schedules:
    """Search for how much to force each of the experiment's policies, for its horizon.

    A forced step pulls a uniform arm, as in Theorem 3 (Section 5.1). Schedules are tuned by
    simulation, and the choice is measured again on fresh runs. A budget or a `sampler` takes the
    place of the experiment's policies.

    Args:
        experiment: The path of an experiment file, or its tables as a mapping.
        alpha: With `epsilon`, ask about the worst case within the budget ε on D_α.
        epsilon: That budget's ε.
        sampler: A sampler class of your own to ask about.
        horizon: The number of steps, in place of the experiment's.
        runs: How many fresh runs measure each choice, from 20 to 10⁶. The search grows with them.
            By default they are what fits in about 10 s of one core for each policy. The
            experiment's own `runs` is not used.
        seed: The seed, in place of the experiment's.
        workers: How many workers share the runs, as in `simulate`. The result does not depend
            on it.
        progress: Called now and then with the work done and the total.

    Returns:
        A `Schedules`, with a `Recommendation` for each policy.

    Raises:
        InputError: If the experiment or an argument is not valid, if there is no policy, or if
            `runs` is not given and the search would take over an hour of one core.
        SamplerError: If a sampler class of your own fails.

    Example:
        >>> import approxts
        >>> covariance = [[0.25, 0], [0, 0.25]]
        >>> tables = {
        ...     "horizon": 500,
        ...     "bandit": {"rewards": "gaussian", "means": [0.6, 0.5], "noise_sd": 0.2},
        ...     "prior": {"kind": "gaussian", "mean": [0.1, 0.9], "covariance": covariance},
        ...     "policy": [{"sampler": "scaled", "scale": 0.3}],
        ... }
        >>> [narrow] = approxts.schedule(tables, runs=200).policies
        >>> narrow.verdict, narrow.regret < narrow.unforced_regret
        ('helps', True)
    """
    loaded = load(experiment, horizon=horizon, seed=seed, runs=1)
    checked = _with_policies(loaded, alpha, epsilon, sampler)
    sizes = runs_for(checked, runs)

    def report(finished_policies: int, share_of_next: float) -> None:
        if progress:
            progress(int(TICKS * (finished_policies + share_of_next)), TICKS * len(sizes))

    recommendations = []
    for place, (policy, size) in enumerate(zip(checked.policies, sizes, strict=True)):
        trials = Trials(replace(checked, runs=size), policy, workers, partial(report, place))
        recommendations.append(_recommend(trials))
    report(len(sizes), share_of_next=0)
    return Schedules(tuple(recommendations), checked.horizon, checked.seed)


def _with_policies(
    experiment: Experiment, alpha: float | None, epsilon: float | None, sampler: object
) -> Experiment:
    """The experiment, with any policies that the arguments ask for in place of its own."""
    if (alpha is None) != (epsilon is None):
        missing = "alpha" if alpha is None else "epsilon"
        raise InputError(f"{missing} is missing: a budget needs both --alpha and --epsilon")
    if sampler is not None and not callable(sampler):
        raise InputError(f"sampler must be a class, not {sampler!r}")

    tables: list[dict[str, object]] = []
    if sampler is not None:
        tables.append({"sampler": sampler})
    if alpha is not None:
        tables.append({"sampler": "worst-case", "alpha": alpha, "epsilon": epsilon})
    if not tables and not experiment.policies:
        raise InputError("policy is missing: add a [[policy]] table, or give --alpha and --epsilon")

    try:
        policies = check_policies(tables, experiment.environment)
    except InputError as error:
        # The message opens with the policy's number, which would mislead: it is not in the file.
        reason = str(error).split(": ", maxsplit=1)[-1]
        raise InputError(reason) from None
    return replace(experiment, policies=policies or experiment.policies)


def _recommend(trials: Trials) -> Recommendation:
    experiment = trials.experiment
    policy = trials.policy
    best, lasting = search(trials.explore, experiment.horizon, experiment.runs)
    fresh = trials.confirm(_schedules_to_compare(policy, best, lasting))

    advice = _without_forcing(policy, fresh)
    obstacle = theory.obstacle(policy, experiment.environment)
    if advice.verdict == "helps":
        advice = _with_forcing(advice, fresh, best, lasting)
        if not obstacle:
            advice = _with_proofs(advice, trials, best, lasting)

    is_exact = policy.sampler == Exact() and policy.batch == 1
    has_fixed_means = experiment.environment.bandit.means is not None
    notes = explain(advice, fresh, obstacle, exact_on_fixed_means=is_exact and has_fixed_means)
    return replace(advice, notes=list(notes))


def _schedules_to_compare(
    policy: Policy, best: Exploration, lasting: Exploration
) -> dict[str, Exploration]:
    """By the names of their curves. The unforced one is the first, and the best the second."""
    schedules = {PLAIN: UNFORCED, BEST: best}
    if lasting != best:
        schedules[LASTING] = lasting
    if policy.exploration.probability(1) > 0:
        schedules[OWN] = policy.exploration
    return schedules


def _without_forcing(policy: Policy, fresh: Simulation) -> Recommendation:
    """What the fresh runs show, with no schedule recommended."""
    unforced_runs, forced_runs, *_ = fresh.final_regret
    regret, stderr = final_mean(fresh, PLAIN)
    own_regret = None
    if OWN in fresh.names:
        own_regret, _ = final_mean(fresh, OWN)
    # Every run's regret would take too much memory in a sweep of 1000 policies.
    no_runs = np.empty((len(fresh.names), 0))
    return Recommendation(
        name=policy.name,
        verdict=effect_of_forcing(unforced_runs, forced_runs),
        exploration=None,
        regret=regret,
        stderr=stderr,
        unforced_regret=regret,
        unforced_stderr=stderr,
        own_regret=own_regret,
        break_even=None,
        bound=None,
        open_ended=None,
        runs=fresh.runs,
        notes=[],
        curves=replace(fresh, final_regret=no_runs),
    )


def _with_forcing(
    advice: Recommendation, fresh: Simulation, best: Exploration, lasting: Exploration
) -> Recommendation:
    unforced_curve, forced_curve, *_ = fresh.regret
    regret, stderr = final_mean(fresh, BEST)
    lasting_regret, lasting_stderr = final_mean(fresh, BEST if lasting == best else LASTING)
    return replace(
        advice,
        exploration=_as_typed(best),
        regret=regret,
        stderr=stderr,
        break_even=break_even(fresh.steps, unforced_curve, forced_curve),
        open_ended=OpenEnded(_as_typed(lasting), lasting_regret, lasting_stderr),
    )


def _with_proofs(
    advice: Recommendation, trials: Trials, best: Exploration, lasting: Exploration
) -> Recommendation:
    assert advice.open_ended
    environment = trials.experiment.environment
    horizon = trials.experiment.horizon
    guarantee = theory.guarantee(trials.policy, environment, lasting, horizon)
    return replace(
        advice,
        bound=theory.regret_bound(trials.policy, environment, best, horizon),
        open_ended=replace(advice.open_ended, **guarantee._asdict()),
    )


def _as_typed(exploration: Exploration) -> dict[str, Any]:
    """The schedule's table as a person would type it, with no defaults and no ".0"."""
    table = exploration.model_dump(exclude_defaults=True)
    for key, value in table.items():
        if isinstance(value, float) and value.is_integer():
            table[key] = int(value)
    return table
