"""One audit, from a prior and a log of pulls to a diagnosis."""

import importlib.util
import math
from typing import Any, NamedTuple

import numpy as np

from approxts.simulation.experiments.reader import Source
from approxts.simulation.loops.blocks import generator
from approxts.simulation.simulate import Progress
from approxts.tools.audit import advice
from approxts.tools.audit.confidence import ALPHAS, divergence_table, simultaneous_bounds
from approxts.tools.audit.diagnosis import diagnose_saved
from approxts.tools.audit.logs.arms import Arms, match_arms
from approxts.tools.audit.logs.bets import bet
from approxts.tools.audit.logs.diagnosis import diagnose_pulls
from approxts.tools.audit.logs.replay import Indices, Replay, after_rows, last_refresh, replay
from approxts.tools.audit.logs.setting import Setting, load_setting, treats_arms_alike
from approxts.tools.audit.probe import Probe, compare, typical_effective_draws
from approxts.tools.audit.records import ArmPulls
from approxts.tools.audit.results import LogAudit
from approxts.tools.audit.scale import describe_values
from constructions.errors import InputError
from constructions.numerics import inputs
from constructions.numerics.inputs import Array
from constructions.posteriors import Posterior

STREAM = 3  # The random streams 0 and 1 belong to the simulation, and 2 to a live audit.
FEWEST_EXACT_DRAWS = 8000


class History(NamedTuple):
    """A log and its saved draws, with the arms numbered as the prior's are."""

    arms: Arms
    pulled: Indices
    rewards: Array
    saved: dict[int, Array]  # by the number of rows seen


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

    The audit replays the posterior, and bets on each pull against exact draws from it. Exact
    Thompson sampling raises a false alarm at most 1 time in 100, however long the log. Saved draws
    add at most 1 in 200 if they are independent, and give bounds on the α-divergence that Theorem 3
    budgets (§5.1). docs/logs.md has the method and the forms of input.

    Args:
        experiment: The path of an experiment file, or a dictionary of its tables. It needs only
            the law of the rewards and the prior.
        log: Every pull, oldest first: the path of a CSV file, a data frame, a dictionary of
            columns, or a tuple (arms, rewards).
        arm_column: The name of the column that holds the arms.
        reward_column: The name of the column that holds the rewards.
        saved_draws: The sampler's draws of the arms' means after the last row: a path, an array of
            draws × arms, a data frame or ArviZ data. Draws from several steps can be a dictionary
            of tables, keyed by the number of rows seen.
        batch: The sampler is meant to refresh its posterior only every so many pulls.
        progress: A function that is called with the work done and the work in all.

    Returns:
        A `LogAudit`, with the diagnosis, a p-value and each arm's pulls.

    Raises:
        InputError: If the experiment, the log, the saved draws or an argument is not valid, if the
            log's arms cannot be matched to the prior's, or if pandas is not installed.

    Example:
        This system never tries its second arm.

        >>> import approxts
        >>> experiment = {
        ...     "bandit": {"rewards": "bernoulli", "names": ["red", "blue"]},
        ...     "prior": {"kind": "beta", "a": [1, 1], "b": [1, 1]},
        ... }
        >>> log = {"arm": ["red"] * 60, "reward": [1, 0] * 30}
        >>> result = approxts.audit_log(experiment, log)
        >>> result.p_value < 0.01
        True
        >>> result.starved
        ['blue']
    """
    if importlib.util.find_spec("pandas") is None:
        raise InputError('a log needs pandas: install approxts with pip install ".[logs]"')
    batch = inputs.count("batch", batch)
    if batch < 1:
        raise InputError("batch must be at least 1")
    setting = load_setting(experiment)
    report = progress or (lambda done, total: None)
    report(0, 1)
    history = _read(log, (arm_column, reward_column), saved_draws, setting)

    # All batches longer than the log act alike, and compiled code needs one that fits in 64 bits.
    batch = min(batch, len(history.pulled) + 1)
    rng = generator(setting.seed, 0, STREAM)
    replayed = _replay(history, setting.prior, batch, rng, report)
    probes = _probe_saved(history, setting.prior, batch, rng)
    return _diagnose(history.arms, replayed, probes)


def _read(log: Any, columns: tuple[str, str], saved_draws: Any, setting: Setting) -> History:
    # These import pandas, which is optional.
    from approxts.tools.audit.logs.pulls import read_pulls
    from approxts.tools.audit.logs.saved import saved_by_step

    prior = setting.prior
    pulls = read_pulls(log, columns, prior.arms, setting.bernoulli)
    alike = treats_arms_alike(prior)
    arms = match_arms(pulls.labels, setting.names, prior.arms, alike, pulls.place)
    pulled = np.array(arms.of_label)[pulls.codes]
    saved = {} if saved_draws is None else saved_by_step(saved_draws, arms, rows=len(pulled))
    return History(arms, pulled, pulls.rewards, saved)


def _replay(
    history: History, prior: Posterior, batch: int, rng: np.random.Generator, report: Progress
) -> Replay:
    order = list(range(prior.arms))
    if treats_arms_alike(prior):
        # A new label can renumber the earlier ones, but not change the order in which they came.
        # Replaying the arms in that order makes a longer log's test continue a shorter one's.
        order = list(dict.fromkeys(history.arms.of_label + order))
    places = np.argsort(order)
    replayed = replay(prior, places[history.pulled], history.rewards, batch, rng, report)
    return replayed.with_arms(places)


def _probe_saved(
    history: History, prior: Posterior, batch: int, rng: np.random.Generator
) -> list[Probe]:
    """Compare each step's saved draws with the posterior of the last refresh before it."""
    probes = []
    posterior = prior
    rows_learnt = 0
    for step, draws in history.saved.items():
        refresh = last_refresh(step, batch)
        posterior = after_rows(posterior, history.pulled, history.rewards, rows_learnt, refresh)
        rows_learnt = refresh
        probes.append(
            compare(draws, posterior, run=1, step=step, rng=rng, fewest_exact=FEWEST_EXACT_DRAWS)
        )
    return probes


def _diagnose(arms: Arms, replayed: Replay, probes: list[Probe]) -> LogAudit:
    """The pulls give the diagnosis. If they show nothing, the saved draws may give it."""
    betting = bet(replayed)
    test = diagnose_pulls(replayed, betting, arms.names)
    assessment = test.assessment
    reasons = list(assessment.reasons)
    caveats = [f"{arms.note} {advice.LOG_CAVEAT}".strip()]

    bounds = simultaneous_bounds(probes)
    if probes:
        of_draws = diagnose_saved(probes, bounds, arms.names)
        reasons.extend(of_draws.reasons)
        reasons.extend(describe_values(probes))
        caveats.append(f"{advice.DIVERGENCE_CAVEAT} {advice.SAVED_CAVEAT}")
        if assessment.diagnosis == "consistent" and of_draws.diagnosis != "consistent":
            assessment = of_draws

    return LogAudit(
        diagnosis=assessment.diagnosis,
        evidence=reasons,
        advice=advice.advice_for(assessment),
        caveats=caveats,
        alphas=ALPHAS,
        steps=[probe.step for probe in probes],
        divergence=divergence_table(probes, bounds),
        lag=assessment.lag,
        size=assessment.size,
        effective_draws=typical_effective_draws(probes) if probes else None,
        rows=int(replayed.edges[-1]),
        p_value=test.p_value,
        onset=test.onset,
        detected=test.detected,
        arms=_arm_pulls(replayed, arms.names, test.starved),
        evidence_steps=replayed.edges[1:].tolist(),
        log10_evidence=(betting.log_wealth / math.log(10)).tolist(),
    )


def _arm_pulls(replayed: Replay, names: list[str], starved: list[int]) -> list[ArmPulls]:
    pulls = replayed.pulls.sum(axis=0)
    due = replayed.due.sum(axis=0)
    return [
        ArmPulls(name, pulls=int(pulls[arm]), expected=float(due[arm]), starved=arm in starved)
        for arm, name in enumerate(names)
    ]
