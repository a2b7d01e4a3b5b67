"""One audit, from a prior and a log of pulls to a diagnosis."""

import importlib.util
import math
from typing import Any

import numpy as np

from approxts.simulation.experiments.reader import Source
from approxts.simulation.loops.blocks import generator
from approxts.simulation.simulate import Progress
from approxts.tools.audit import advice
from approxts.tools.audit.confidence import ALPHAS, divergence_table, simultaneous_bounds
from approxts.tools.audit.diagnosis import diagnose_saved, effective
from approxts.tools.audit.logs.arms import match_arms
from approxts.tools.audit.logs.bets import bet
from approxts.tools.audit.logs.replay import after_rows, replay
from approxts.tools.audit.logs.setting import load_setting, treats_arms_alike
from approxts.tools.audit.logs.verdict import judge
from approxts.tools.audit.probe import compare
from approxts.tools.audit.results import ArmPulls, LogAudit
from approxts.tools.audit.scale import describe_values
from constructions.errors import InputError
from constructions.numerics import inputs

STREAM = 3  # 0 and 1 belong to the simulation, and 2 to a live audit
FEWEST_EXACT_DRAWS = 8000


def audit_log(
    experiment: Source,
    log: Any,
    *,
    arm_column: str = "arm",
    reward_column: str = "reward",
    saved_draws: Any = None,
    batch: int = 1,
    progress: Progress | None = None,
) -> LogAudit:
    """Test whether a log's pulls could be Thompson sampling's, under the experiment's prior.

    `log` is a CSV file, a data frame, a dictionary of columns, or a tuple (arms, rewards), oldest
    pull first. `saved_draws` is a file, an array of draws × arms, a data frame or ArviZ data, from
    after the last row; or a dictionary of those, keyed by the number of rows seen. `batch` says
    that the sampler is meant to refresh its posterior only every so many pulls.
    """
    if importlib.util.find_spec("pandas") is None:
        raise InputError('a log needs pandas: install approxts with pip install ".[logs]"')
    from approxts.tools.audit.logs.pulls import read_pulls
    from approxts.tools.audit.logs.saved import saved_by_step

    if (batch := inputs.count("batch", batch)) < 1:
        raise InputError("batch must be at least 1")
    prior, bernoulli, names, seed = load_setting(experiment)
    report = progress or (lambda done, total: None)
    report(0, 1)
    pulls = read_pulls(log, (arm_column, reward_column), prior.arms, bernoulli)
    alike = treats_arms_alike(prior)
    arms = match_arms(pulls.labels, names, prior.arms, alike, pulls.place)
    pulled, rows = np.array(arms.of_label)[pulls.codes], len(pulls.codes)
    saved = {} if saved_draws is None else saved_by_step(saved_draws, arms, rows)

    # A new label can renumber the earlier ones, but not change the order in which they came.
    # Replaying alike arms in that order makes a longer log's test continue a shorter one's.
    places = np.argsort([*dict.fromkeys([*(arms.of_label if alike else ()), *range(prior.arms)])])
    rng, batch = generator(seed, 0, STREAM), min(batch, rows + 1)
    replayed = replay(prior, places[pulled], pulls.rewards, batch, rng, report).with_arms(places)
    betting = bet(replayed)
    verdict = judge(replayed, betting, arms.names)
    finding, caveats = verdict.finding, [f"{arms.note} {advice.LOG_CAVEAT}".strip()]

    probes, posterior, seen = [], prior, 0
    for step, draws in saved.items():
        used = step - step % batch
        posterior, seen = after_rows(posterior, pulled, pulls.rewards, seen, used), used
        probes.append(compare(draws, posterior, 1, step, rng, FEWEST_EXACT_DRAWS))
    bounds, evidence = simultaneous_bounds(probes), finding.evidence
    if probes:
        drawn = diagnose_saved(probes, bounds, arms.names)
        evidence = [*evidence, *drawn.evidence, *describe_values(probes)]
        caveats.append(f"{advice.DIVERGENCE_CAVEAT} {advice.SAVED_CAVEAT}")
        if finding.diagnosis == "consistent" != drawn.diagnosis:
            finding = drawn

    totals = zip(arms.names, replayed.pulls.sum(axis=0), replayed.due.sum(axis=0), strict=True)
    return LogAudit(
        finding.diagnosis,
        evidence,
        advice.advice_for(finding),
        caveats,
        ALPHAS,
        [*saved],
        divergence_table(probes, bounds),
        lag=finding.lag,
        size=finding.size,
        effective_draws=effective(probes) if probes else None,
        rows=rows,
        p_value=verdict.p_value,
        onset=verdict.onset,
        detected=verdict.detected,
        arms=[
            ArmPulls(name, int(made), float(due), arm in verdict.starved)
            for arm, (name, made, due) in enumerate(totals)
        ],
        evidence_steps=replayed.edges[1:].tolist(),
        log10_evidence=(betting.log_wealth / math.log(10)).tolist(),
    )
