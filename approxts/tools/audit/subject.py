"""Turning the sampler that an audit is asked about into a policy."""

import difflib
import reprlib
from collections.abc import Mapping
from typing import TypeAlias

from approxts.simulation.experiments.experiment import Experiment, check_policies
from approxts.simulation.experiments.policy import UNFORCED, Policy
from approxts.simulation.samplers import SAMPLERS
from approxts.simulation.samplers.user import SamplerClass
from constructions.errors import InputError

Subject: TypeAlias = SamplerClass | str | Mapping[str, object]
MOST_POLICIES_LISTED = 10


def policy_of(subject: Subject, experiment: Experiment) -> Policy:
    """The subject's policy, without forcing or a split mode: the audit adds those itself."""
    named = {each.name: each for each in experiment.policies}
    if isinstance(subject, str) and subject in named:
        policy = named[subject]
    else:
        table = _as_table(subject, policy_names=list(named))
        policy = _checked_policy(table, experiment)
    return policy.model_copy(update={"exploration": UNFORCED, "mode": "approximate"})


def _as_table(subject: Subject, policy_names: list[str]) -> Mapping[str, object]:
    """The `[[policy]]` table for a table, a class, or text such as "scaled:scale=0.3"."""
    if isinstance(subject, Mapping):
        return subject
    if callable(subject):
        return {"sampler": subject, "name": "yours"}
    name, _, settings = str(subject).partition(":")
    if not isinstance(subject, str) or name not in SAMPLERS:
        raise InputError(_describe_unknown(subject, name, policy_names))
    table: dict[str, object] = {}
    for setting in settings.split(","):
        if setting.strip():
            key, _, value = setting.partition("=")
            table[key.strip()] = _number_or_text(value)
    table["sampler"] = name
    return table


def _describe_unknown(subject: object, name: str, policy_names: list[str]) -> str:
    message = "sampler must be a class (path.py:Name on the command line)"
    if policy_names:
        message += f", a policy's name ({', '.join(policy_names[:MOST_POLICIES_LISTED])})"
    message += f" or a built-in sampler ({', '.join(SAMPLERS)}), not {reprlib.repr(subject)}"
    close = difflib.get_close_matches(name, [*policy_names, *SAMPLERS], n=1)
    if close:
        message += f'; did you mean "{close[0]}"?'
    return message


def _number_or_text(text: str) -> float | str:
    try:
        return float(text)
    except ValueError:
        return text


def _checked_policy(table: Mapping[str, object], experiment: Experiment) -> Policy:
    try:
        policy, *others = check_policies([table], experiment.environment)
    except InputError as error:
        rule = str(error).removeprefix("policy 1: ").removeprefix("sampler ")
        if rule.endswith("is missing"):
            rule += ". Give a sampler's keys as in scaled:scale=0.3"
        raise InputError(f"sampler: {rule}") from None
    if others:
        raise InputError("sampler must be one sampler, and not a sweep")
    return policy
