"""One audit, from an experiment and a live sampler to a diagnosis."""

import dataclasses
from collections.abc import Callable

import numpy as np

from approxts.simulation.experiments.experiment import Experiment
from approxts.simulation.experiments.policy import Exploration, Policy
from approxts.simulation.experiments.reader import Source, load
from approxts.simulation.loops.blocks import generator
from approxts.simulation.results import Simulation
from approxts.simulation.samplers.bayesian import Exact
from approxts.simulation.samplers.user import UserSampler
from approxts.simulation.simulate import Progress, run_policies
from approxts.tools.audit import advice
from approxts.tools.audit.confidence import ALPHAS, divergence_table, simultaneous_bounds
from approxts.tools.audit.diagnosis import diagnose, effective
from approxts.tools.audit.probe import Probe, probe_run, steadied
from approxts.tools.audit.results import Audit
from approxts.tools.audit.scale import describe_values
from approxts.tools.audit.subject import Subject, policy_of
from constructions.errors import InputError

PROBE_RUNS, PROBE_STEPS = 20, 10
# Defaults that keep a sampler taking 100 µs a step under half a minute.
USUAL_HORIZON, USUAL_STEPS, USUAL_DRAWS = 3000, 30_000, 2000
FEWEST_DRAWS, MOST_DRAWN_NUMBERS = 100, 10**7


def audit(
    experiment: Source,
    sampler: Subject,
    *,
    runs: int | None = None,
    horizon: int | None = None,
    draws: int = USUAL_DRAWS,
    progress: Progress | None = None,
) -> Audit:
    """Run a sampler in the experiment's bandit, beside the exact posterior.

    `sampler` is your own class, the name of one of the experiment's policies, a built-in sampler
    such as "mean-field" or "scaled:scale=0.3", or a dictionary shaped like a `[[policy]]` table.
    `runs` and `horizon` default to the experiment's own, cut to 3000 steps a run and 30000 in all.
    """
    sized = _sized(experiment, runs, horizon)
    most = MOST_DRAWN_NUMBERS // sized.environment.arms
    if not isinstance(draws, int) or not FEWEST_DRAWS <= draws <= most:
        raise InputError(f"draws must be an integer from {FEWEST_DRAWS} to {most}, not {draws!r}")
    subject = policy_of(sampler, sized)
    policies = _policies(sized, subject)
    report, total = progress or (lambda done, total: None), PROBE_RUNS + len(policies) * sized.runs
    probes = take_probes(sized, subject, draws, lambda done: report(done, total))
    bounds = simultaneous_bounds(probes)
    finding = diagnose(probes, bounds)
    regret = run_policies(
        dataclasses.replace(sized, policies=policies),
        lambda done, _: report(PROBE_RUNS + done, total),
    )
    steps = sorted({probe.step for probe in probes})
    table = divergence_table(probes, bounds).reshape(len(ALPHAS), PROBE_RUNS, len(steps), 3)
    values = describe_values(probes) if isinstance(subject.sampler, UserSampler) else []
    return Audit(
        finding.diagnosis,
        [*finding.evidence, *values, *_compare_regrets(regret)],
        advice.advice_for(finding),
        [f"{advice.DIVERGENCE_CAVEAT} {advice.ONLY_EXPOSES}", advice.DEPENDENCE_CAVEAT],
        ALPHAS,
        steps,
        table.max(axis=1),
        regret,
        lag=finding.lag,
        size=finding.size,
        effective_draws=effective(probes),
    )


def take_probes(
    experiment: Experiment, subject: Policy, draws: int, report: Callable[[int], None]
) -> list[Probe]:
    steps = {*np.geomspace(1, experiment.horizon, PROBE_STEPS).round().astype(int).tolist()}
    probes: list[Probe] = []
    for run in range(1, PROBE_RUNS + 1):
        rng = generator(experiment.seed, run, 2)  # streams 0 and 1 belong to the simulation
        [(problem, [means])] = experiment.environment.instances(1, rng)
        probes += probe_run(subject, problem, means, steps, draws, run, rng)
        report(run)
    return steadied(probes)


def _sized(source: Source, runs: int | None, horizon: int | None) -> Experiment:
    experiment = load(source, runs=runs, horizon=horizon)
    horizon = experiment.horizon if horizon else min(experiment.horizon, USUAL_HORIZON)
    runs = experiment.runs if runs else min(experiment.runs, max(2, USUAL_STEPS // horizon))
    return dataclasses.replace(experiment, runs=runs, horizon=horizon)


def _policies(experiment: Experiment, subject: Policy) -> tuple[Policy, ...]:
    def yours(name: str, **changes: object) -> Policy:
        return subject.model_copy(update={"name": name, **changes})

    forced = Exploration(rate=experiment.environment.arms, decay=1)
    return (
        Policy(name="exact", sampler=Exact()),
        yours("yours"),
        yours("yours, forced", exploration=forced),
        yours("yours, approximate sample", mode="approximate-sample"),
        yours("yours, approximate update", mode="approximate-update"),
        Policy(name="exact, forced", sampler=Exact(), exploration=forced),
        *(each.model_copy(update={"name": f"file: {each.name}"}) for each in experiment.policies),
    )


def _compare_regrets(regret: Simulation) -> list[str]:
    """Only differences whose 95% intervals do not overlap are mentioned."""
    low, high = (dict(zip(regret.names, ends[:, -1], strict=True)) for ends in regret.interval())
    findings = {
        ("yours", "exact"): "Its regret is above exact sampling's.",
        ("exact", "yours"): "Its regret is below exact sampling's on this bandit.",
        ("yours", "yours, forced"): "Forced exploration, at p_t = k/t for k arms, lowers it.",
        ("yours, approximate sample", "exact"): "It samples badly: it loses even when exact "
        "sampling gathers the data.",
        ("yours, approximate update", "exact"): "It feeds the posterior badly: exact sampling "
        "loses on the data that it gathers.",
    }
    found = [words for (worse, better), words in findings.items() if low[worse] > high[better]]
    return [" ".join(found) or "These runs do not separate its regret from exact sampling's."]
