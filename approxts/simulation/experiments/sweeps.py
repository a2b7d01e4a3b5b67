"""A `[[policy]]` table with lists stands for one policy at each point of their grid."""

import math
from collections.abc import Mapping, Sequence
from itertools import product
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from pydantic import ValidationError

from approxts.simulation.bandits.fields import MOST_POLICIES
from approxts.simulation.experiments.messages import message_for
from approxts.simulation.experiments.policy import Policy
from constructions.errors import InputError

Key: TypeAlias = tuple[str, ...]  # such as ("scale",) or ("exploration", "rate")

NEVER_SWEPT = ("name", "sampler", "exploration")

# The significant digits of a value in a name.
FEWEST_DIGITS = 6
WHOLE_DIGITS = 10  # at least, so that a count up to 10⁹ is written in full
MOST_DIGITS = 17  # which tell any two floats apart
MESSAGE_DIGITS = 15  # which show a decimal as it was typed


class SweptValue(NamedTuple):
    """One value from the list of a swept key."""

    key: Key
    position: int
    value: object


def expand(table: object, number: int, earlier: int) -> list[Policy]:
    """The policies of the file's table `number`, which follow `earlier` others."""
    lists = _lists_in(table)
    for key, values in lists.items():
        if len(values) == 0:
            raise InputError(f"policy {number}: {_dotted(key)} must not be empty")

    # A misspelt key is a likelier cause than the size, so one policy is checked first.
    first_point = [SweptValue(key, 0, next(iter(values))) for key, values in lists.items()]
    first_policy = _policy_at(table, number, first_point)
    total = earlier + math.prod(len(values) for values in lists.values())
    if total > MOST_POLICIES:
        raise InputError(
            f"policy {number} brings the number of policies to {total}, "
            f"past the limit of {MOST_POLICIES}"
        )
    if not lists:
        return [first_policy]
    return _grid(table, number, lists)


def _grid(table: object, number: int, lists: Mapping[Key, Any]) -> list[Policy]:
    """A policy for each point, named by its values. The last list varies fastest."""
    axes = [_axis(key, values) for key, values in lists.items()]
    policies = [_policy_at(table, number, point) for point in product(*axes)]
    # The labels come second, since only a checked value can be shown as a number.
    label_axes = [_labels(key, list(values), number) for key, values in lists.items()]
    named = []
    for policy, labels in zip(policies, product(*label_axes), strict=True):
        name = f"{policy.name} ({', '.join(labels)})"
        named.append(policy.model_copy(update={"name": name}))
    return named


def _axis(key: Key, values: Any) -> list[SweptValue]:
    return [SweptValue(key, position, value) for position, value in enumerate(values)]


def _lists_in(table: object, inside: Key = ()) -> dict[Key, Any]:
    """The swept keys of a policy and of its exploration, in the file's order, with their lists."""
    if not isinstance(table, Mapping):
        return {}
    lists = {}
    for key, value in table.items():
        if key == "exploration" and not inside:
            lists.update(_lists_in(value, inside=(key,)))
        elif key not in NEVER_SWEPT and _is_list(value):
            lists[(*inside, key)] = value
    return lists


def _is_list(value: object) -> bool:
    if isinstance(value, Sequence):
        return not isinstance(value, str | bytes)
    return getattr(value, "ndim", 0) > 0  # an array, or a pandas Series


def _policy_at(table: Any, number: int, point: Sequence[SweptValue]) -> Policy:
    """The policy with one value in place of each list. A mistake names its place in the list."""
    for swept in point:
        table = _replaced(table, swept.key, swept.value)
    try:
        return Policy.model_validate(table)
    except ValidationError as failure:
        error = failure.errors()[0]
        path = error["loc"]
        positions = [swept.position for swept in point if path[-len(swept.key) :] == swept.key]
        error["loc"] = ("policy", number - 1, *path, *positions)
        raise InputError(message_for(error)) from None


def _replaced(table: Mapping[str, Any], key: Key, value: object) -> dict[str, Any]:
    """A copy of the table, with `value` at `key`."""
    outer = key[0]
    inner = key[1:]
    if inner:
        value = _replaced(table[outer], inner, value)
    return {**table, outer: value}


def _labels(key: Key, values: list[Any], number: int) -> list[str]:
    """Each value as in "scale=0.3", with as many digits as it takes to tell them apart."""
    for digits in range(FEWEST_DIGITS, MOST_DIGITS + 1):
        texts = [_shown(value, digits) for value in values]
        if len(set(texts)) == len(texts):
            return [f"{key[-1]}={text}" for text in texts]
    position = next(index for index, text in enumerate(texts) if texts.count(text) > 1)
    repeated = _shown(values[position], MESSAGE_DIGITS)
    raise InputError(f"policy {number}: {_dotted(key)} lists {repeated} twice")


def _shown(value: Any, digits: int) -> str:
    if isinstance(value, str | bool | np.bool_):
        return str(value).lower()
    if value == int(value):
        digits = max(digits, WHOLE_DIGITS)
    return f"{float(value):.{digits}g}"


def _dotted(key: Key) -> str:
    return ".".join(map(str, key))
