"""The sampler that an audit is asked about, as a policy."""

import difflib
import reprlib
from collections.abc import Mapping
from contextlib import suppress
from typing import TypeAlias

from approxts.simulation.experiments.experiment import Experiment, check_policies
from approxts.simulation.experiments.policy import UNFORCED, Policy
from approxts.simulation.samplers import SAMPLERS
from approxts.simulation.samplers.user import SamplerClass
from constructions.errors import InputError

Subject: TypeAlias = SamplerClass | str | Mapping[str, object]
MOST_POLICIES_LISTED = 10


def policy_of(subject: Subject, experiment: Experiment) -> Policy:
    """Without forcing or a split mode: the audit adds those itself."""
    named = {each.name: each for each in experiment.policies}
    if isinstance(subject, str) and subject in named:
        policy = named[subject]
    else:
        policy = _built(_table(subject, [*named]), experiment)
    return policy.model_copy(update={"exploration": UNFORCED, "mode": "approximate"})


def _table(subject: Subject, policies: list[str]) -> Mapping[str, object]:
    if isinstance(subject, Mapping):
        return subject
    if callable(subject):
        return {"sampler": subject, "name": "yours"}
    name, _, settings = str(subject).partition(":")
    if not isinstance(subject, str) or name not in SAMPLERS:
        close = difflib.get_close_matches(name, [*policies, *SAMPLERS], 1)
        own = (
            f", a policy's name ({', '.join(policies[:MOST_POLICIES_LISTED])})" if policies else ""
        )
        raise InputError(
            f"sampler must be a class (path.py:Name on the command line){own} or a built-in "
            f"sampler ({', '.join(SAMPLERS)}), not {reprlib.repr(subject)}"
            + (f'; did you mean "{close[0]}"?' if close else "")
        )
    pairs = (each.partition("=") for each in settings.split(",") if each.strip())
    return {key.strip(): _number(value) for key, _, value in pairs} | {"sampler": name}


def _number(text: str) -> float | str:
    with suppress(ValueError):
        return float(text)
    return text


def _built(table: Mapping[str, object], experiment: Experiment) -> Policy:
    try:
        policy, *others = check_policies([table], experiment.environment)
    except InputError as error:
        rule = str(error).removeprefix("policy 1: ").removeprefix("sampler ")
        hint = ". Give a sampler's keys as in scaled:scale=0.3" * rule.endswith("is missing")
        raise InputError(f"sampler: {rule}{hint}") from None
    if others:
        raise InputError("sampler must be one sampler, and not a sweep")
    return policy
