"""A checked experiment, built from the tables of a file."""

import difflib
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Literal, TypeVar

from pydantic import Field, ValidationError

from approxts.experiments.environment import Bandit, Environment
from approxts.experiments.fields import MOST_POLICIES, MOST_RUNS, MOST_STEPS, Number, Table, Whole
from approxts.experiments.priors import PRIORS
from approxts.samplers import SAMPLERS, Sampler
from approxts.samplers.user import UserSampler
from constructions.errors import InputError

FORMAT = 1
SomeTable = TypeVar("SomeTable", bound=Table)


class Exploration(Table):
    """Pull a uniform arm with probability p_t = min(1, rate / t^decay), up to step `until`."""

    rate: Annotated[Number, Field(ge=0)]
    decay: Annotated[Number, Field(ge=0)]
    until: Annotated[Whole, Field(ge=0, le=MOST_STEPS)] = MOST_STEPS

    def probability(self, t: int) -> float:
        return min(1.0, self.rate * t**-self.decay) if t <= self.until else 0.0


class Policy(Table):
    name: Annotated[str, Field(min_length=1, max_length=200)]
    sampler: Sampler
    exploration: Exploration = Exploration(rate=0, decay=0)
    mode: Literal["approximate", "approximate-sample", "approximate-update"] = "approximate"


class Outline(Table):
    format: Whole = FORMAT
    horizon: Annotated[Whole, Field(ge=1, le=MOST_STEPS)]
    runs: Annotated[Whole, Field(ge=1, le=MOST_RUNS)]
    seed: Annotated[Whole, Field(ge=0)] = 0
    bandit: dict[str, Any]
    prior: dict[str, Any]
    policy: list[dict[str, Any]] = Field(default_factory=list, max_length=MOST_POLICIES)


@dataclass(frozen=True)
class Experiment:
    horizon: int
    runs: int
    seed: int
    environment: Environment
    policies: tuple[Policy, ...]


def build_experiment(tables: Mapping[str, Any]) -> Experiment:
    if tables.get("format", FORMAT) != FORMAT:
        raise InputError(f"format must be {FORMAT} for this version, not {tables['format']!r}")
    outline = _table(Outline, tables, "")
    bandit = _table(Bandit, outline.bandit, "bandit.")
    prior = _table(_variant(PRIORS, outline.prior, "prior.", "kind"), outline.prior, "prior.")
    environment = Environment(bandit, prior)
    environment.check()
    policies: dict[str, Policy] = {}
    for number, table in enumerate(outline.policy, 1):
        policy = _policy(table, environment, f"policy {number}: ")
        if policies.setdefault(policy.name, policy) is not policy:
            raise InputError(f'policy {number}: name "{policy.name}" is already taken')
    return Experiment(
        outline.horizon, outline.runs, outline.seed, environment, (*policies.values(),)
    )


def _policy(table: Mapping[str, Any], environment: Environment, where: str) -> Policy:
    common = {key: value for key, value in table.items() if key in Policy.model_fields}
    parameters = {key: value for key, value in table.items() if key not in common}
    if callable(table.get("sampler")):  # only Python can say this: a file never names code
        kind: type[Sampler] = UserSampler
        parameters["factory"] = table["sampler"]
    else:
        kind = _variant(SAMPLERS, table, where, "sampler")
    sampler = _table(kind, parameters, where, Policy.model_fields)
    label = getattr(table["sampler"], "__name__", str(table["sampler"]))
    if reason := sampler.refusal(environment):
        raise InputError(f'{where}sampler "{label}" {reason}')
    return _table(Policy, {"name": label, **common, "sampler": sampler}, where)


def _variant(
    kinds: Mapping[str, type[SomeTable]], table: Mapping[str, Any], where: str, key: str
) -> type[SomeTable]:
    if key not in table:
        slips = difflib.get_close_matches(key, map(str, table), 1)
        found = f' (found "{slips[0]}")' if slips else ""
        raise InputError(f"{where}{key} is missing{found}")
    if not isinstance(table[key], str) or table[key] not in kinds:
        raise InputError(f"{where}{key} must be one of {', '.join(kinds)}, not {table[key]!r}")
    return kinds[table[key]]


def _table(
    kind: type[SomeTable], table: Mapping[str, Any], where: str, neighbours: Collection[str] = ()
) -> SomeTable:
    try:
        return kind.model_validate(table)
    except ValidationError as failure:
        # A misspelt key is also a missing one, and the misspelling is the cause.
        error = min(failure.errors(), key=lambda error: error["type"] != "extra_forbidden")
    path = "".join(f"[{p}]" if isinstance(p, int) else f".{p}" for p in error["loc"])[1:]
    if error["type"] == "extra_forbidden":
        known = (
            [*Exploration.model_fields] if error["loc"][1:] else [*kind.model_fields, *neighbours]
        )
        close = difflib.get_close_matches(str(error["loc"][-1]), known, 1)
        hint = f'did you mean "{close[0]}"?' if close else f"the keys are {', '.join(known)}"
        raise InputError(f"{where}{path} is not a known key; {hint}")
    rule = {
        "missing": "is missing",
        "dict_type": "must be a table",
        "model_type": "must be a table, such as { rate = 1, decay = 1 }",
        "too_long": "must have at most {} entries".format(error.get("ctx", {}).get("max_length")),
        "too_short": "must not be empty",
        "string_too_short": "must not be empty",
        "literal_error": f"{error['msg']}, not {error['input']!r}",
        "list_type": "must be written [[policy]]" if path == "policy" else "must be a list",
    }.get(error["type"], error["msg"])
    for opening, replacement in (
        ("Value error, ", ""),
        ("Input should", "must"),
        ("String should", "must"),
    ):
        rule = rule.replace(opening, replacement, 1)
    raise InputError(f"{where}{path} {rule}")
