"""From an experiment to a recommendation for each of its policies."""

from dataclasses import replace
from typing import Any

import numpy as np

from approxts.simulation.experiments.experiment import Experiment, check_policies
from approxts.simulation.experiments.policy import UNFORCED, Exploration
from approxts.simulation.experiments.reader import Source, load
from approxts.simulation.samplers.bayesian import Exact
from approxts.simulation.samplers.user import SamplerClass
from approxts.simulation.simulate import Progress
from approxts.tools.schedule.judgement import break_even, judge
from approxts.tools.schedule.notes import explain
from approxts.tools.schedule.results import (
    BEST,
    LASTING,
    OWN,
    PLAIN,
    OpenEnded,
    Recommendation,
    Schedules,
)
from approxts.tools.schedule.search import search
from approxts.tools.schedule.theory import guarantee, obstacle, regret_bound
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

    In their place, `alpha` and `epsilon` ask about the worst case within that budget, and `sampler`
    about a class of your own. `runs` fresh runs measure each choice, and the search grows with
    them. The experiment's own `runs` is not used.
    """
    loaded = load(experiment, horizon=horizon, seed=seed, runs=1)
    checked = _with_policies(loaded, alpha, epsilon, sampler)
    sizes = runs_for(checked, runs)
    found: list[Recommendation] = []
    report, total = progress or (lambda done, total: None), TICKS * len(sizes)
    for policy, size in zip(checked.policies, sizes, strict=True):
        trials = Trials(
            replace(checked, runs=size),
            policy,
            workers,
            lambda share: report(int(TICKS * (len(found) + share)), total),
        )
        found.append(_recommend(trials))
    report(total, total)
    return Schedules(tuple(found), checked.horizon, checked.seed)


def _with_policies(
    experiment: Experiment, alpha: float | None, epsilon: float | None, sampler: object
) -> Experiment:
    if (alpha is None) != (epsilon is None):
        missing = "alpha" if alpha is None else "epsilon"
        raise InputError(f"{missing} is missing: a budget needs both --alpha and --epsilon")
    if sampler is not None and not callable(sampler):
        raise InputError(f"sampler must be a class, not {sampler!r}")
    tables: list[dict[str, object]] = [] if sampler is None else [{"sampler": sampler}]
    if alpha is not None:
        tables.append({"sampler": "worst-case", "alpha": alpha, "epsilon": epsilon})
    if not tables and not experiment.policies:
        raise InputError("policy is missing: add a [[policy]] table, or give --alpha and --epsilon")
    try:
        policies = check_policies(tables, experiment.environment)
    except InputError as error:  # these are not the file's, so their numbers would mislead
        raise InputError(str(error).split(": ", 1)[-1]) from None
    return replace(experiment, policies=policies or experiment.policies)


def _recommend(trials: Trials) -> Recommendation:
    experiment, policy = trials.experiment, trials.policy
    chosen, lasting = search(trials.explore, experiment.horizon, experiment.runs)
    schedules = {PLAIN: UNFORCED, BEST: chosen}
    if chosen != lasting:
        schedules[LASTING] = lasting
    if policy.exploration.probability(1) > 0:
        schedules[OWN] = policy.exploration
    fresh = trials.confirm(schedules)
    ends = {
        name: (float(regret[-1]), float(stderr[-1]))
        for name, regret, stderr in zip(fresh.names, fresh.regret, fresh.stderr, strict=True)
    }
    verdict, reason = judge(*fresh.final_regret[:2]), obstacle(policy, experiment.environment)
    table = step = bound = open_ended = None
    if verdict == "helps":
        table, step = _table(chosen), break_even(fresh.steps, *fresh.regret[:2])
        open_ended = OpenEnded(_table(lasting), *ends.get(LASTING, ends[BEST]))
        if not reason:
            proof = guarantee(policy, experiment.environment, lasting, experiment.horizon)
            open_ended = replace(open_ended, **proof._asdict())
            bound = regret_bound(policy, experiment.environment, chosen, experiment.horizon)
    found = Recommendation(
        policy.name,
        verdict,
        table,
        *ends[BEST if table else PLAIN],
        *ends[PLAIN],
        own_regret=ends[OWN][0] if OWN in ends else None,
        break_even=step,
        bound=bound,
        open_ended=open_ended,
        runs=experiment.runs,
        notes=[],
        curves=replace(fresh, final_regret=np.empty((len(ends), 0))),  # too much for 1000 policies
    )
    exact = policy.sampler == Exact() and policy.batch == 1
    lucky = exact and experiment.environment.bandit.means is not None
    return replace(found, notes=[*explain(found, fresh, reason, lucky)])


def _table(exploration: Exploration) -> dict[str, Any]:
    """As a person would type it."""
    keys = exploration.model_dump(exclude_defaults=True)
    return {
        key: int(value) if isinstance(value, float) and value.is_integer() else value
        for key, value in keys.items()
    }
