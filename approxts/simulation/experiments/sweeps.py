"""A `[[policy]]` table with lists stands for one policy at each point of their grid."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import Any, TypeAlias

import numpy as np
from pydantic import ValidationError

from approxts.simulation.bandits.fields import MOST_POLICIES
from approxts.simulation.experiments.messages import message_for
from approxts.simulation.experiments.policy import Policy
from constructions.errors import InputError

Key: TypeAlias = tuple[str, ...]  # such as ("scale",) or ("exploration", "rate")
Lists: TypeAlias = dict[Key, Any]

NEVER_SWEPT = ("name", "sampler", "exploration")
FEWEST_DIGITS, MOST_DIGITS = 6, 17  # of a value in a name


def expand(table: object, number: int, earlier: int) -> list[Policy]:
    """The policies of the file's table `number`, which follow `earlier` others."""
    lists = dict(_lists_in(table))
    for key, values in lists.items():
        if not len(values):
            raise InputError(f"policy {number}: {'.'.join(map(str, key))} must not be empty")
    # A misspelt key is a likelier cause than the size, so it is named first.
    first = _policy_at(table, number, {key: [next(iter(each))] for key, each in lists.items()}, {})
    size = math.prod(map(len, lists.values()))
    if earlier + size > MOST_POLICIES:
        raise InputError(
            f"policy {number} brings the number of policies to {earlier + size}, "
            f"past the limit of {MOST_POLICIES}"
        )
    if not lists:
        return [first]
    lists = {key: list(values) for key, values in lists.items()}
    points = product(*(range(len(values)) for values in lists.values()))
    policies = [
        _policy_at(table, number, lists, dict(zip(lists, each, strict=True))) for each in points
    ]
    labels = product(*(_labels(key, values, number) for key, values in lists.items()))
    return [
        policy.model_copy(update={"name": f"{policy.name} ({', '.join(label)})"})
        for policy, label in zip(policies, labels, strict=True)
    ]


def _lists_in(table: object, inside: Key = ()) -> Iterator[tuple[Key, Any]]:
    for key, value in table.items() if isinstance(table, Mapping) else ():
        if key == "exploration" and not inside:
            yield from _lists_in(value, (key,))
        elif key not in NEVER_SWEPT and _is_list(value):
            yield (*inside, key), value


def _is_list(value: object) -> bool:
    if isinstance(value, Sequence):
        return not isinstance(value, str | bytes)
    return getattr(value, "ndim", 0) > 0  # an array, or a pandas Series


def _policy_at(table: Any, number: int, lists: Lists, point: Mapping[Key, int]) -> Policy:
    """`point` has an index into each list, or else the first value is taken."""
    for key, values in lists.items():
        table = _replaced(table, key, values[point.get(key, 0)])
    try:
        return Policy.model_validate(table)
    except ValidationError as failure:
        error = failure.errors()[0]
        index = [point.get(key, 0) for key in lists if error["loc"][-len(key) :] == key]
        error["loc"] = ("policy", number - 1, *error["loc"], *index)
        raise InputError(message_for(error)) from None


def _replaced(table: Mapping[str, Any], key: Key, value: object) -> dict[str, Any]:
    return {**table, key[0]: _replaced(table[key[0]], key[1:], value) if key[1:] else value}


def _labels(key: Key, values: list[Any], number: int) -> list[str]:
    """Each value as in "scale=0.3", with as many digits as it takes to tell them apart."""
    for digits in range(FEWEST_DIGITS, MOST_DIGITS + 1):
        shown = [_shown(value, digits) for value in values]
        if len(set(shown)) == len(shown):
            return [f"{key[-1]}={each}" for each in shown]
    twice = next(value for value, each in zip(values, shown, strict=True) if shown.count(each) > 1)
    raise InputError(f"policy {number}: {'.'.join(key)} lists {_shown(twice, 15)} twice")


def _shown(value: Any, digits: int) -> str:
    if isinstance(value, str | bool | np.bool_):
        return str(value).lower()
    return f"{float(value):.{max(digits, 10) if value == int(value) else digits}g}"
