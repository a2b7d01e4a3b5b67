"""Deciding which of the prior's arms each of a log's labels means."""

import reprlib
from collections.abc import Callable, Sequence
from typing import NamedTuple, NoReturn

from constructions.errors import InputError

NAME_THEM = "list the log's arms in the prior's order under [bandit], as names = [...]"
LIKE_MISSING = ("na", "n/a", "nan", "none", "null")


class Label(NamedTuple):
    name: str
    rows: int
    first: int  # the record where it first appears


class Arms(NamedTuple):
    names: list[str]  # in the prior's order
    of_label: list[int]
    ordered: bool  # whether that order is known. If not, the prior makes it immaterial
    note: str


def match_arms(
    labels: Sequence[Label],
    named: Sequence[str] | None,
    arms: int,
    alike: bool,
    place: Callable[[int], str],
) -> Arms:
    """`named` is the file's list, and `alike` says that the prior treats all arms the same."""

    def refuse(label: Label, reason: str) -> NoReturn:
        raise InputError(f"{place(label.first)}: the arm {reprlib.repr(label.name)} {reason}")

    found = [each.name for each in labels]
    starts = _possible_starts(found, arms)
    if named and (set(found) & set(named) or len(starts) != 1):
        for label in labels:
            if label.name not in named:
                refuse(label, "is not in bandit.names")
        return Arms([*named], [named.index(each) for each in found], True, "")
    if len(starts) == 1:
        [start] = starts
        names = [*named] if named else [str(start + arm) for arm in range(arms)]
        note = f"The log counts its arms from {start}."
        return Arms(names, [int(each) - start for each in found], True, note)

    if stray := _stray(labels, arms):
        refuse(*stray)
    if not alike:
        doubt = (
            f"pulls neither arm 0 nor arm {arms}, so it may count from 0 or from 1"
            if starts
            else f"does not say which of the prior's arms {reprlib.repr(found[0])} is"
        )
        raise InputError(f"the arms' order is ambiguous: the log {doubt}. Please {NAME_THEM}")
    names = sorted(found, key=lambda name: (len(name) if _is_number(name) else 0, name))
    spare = [f"(never pulled {number})" for number in range(1, arms - len(found) + 1)]
    note = "The log does not give the arms' order. The prior treats them alike, so any order does."
    for name in found:
        if name.casefold() in LIKE_MISSING:
            note += f" It takes {name!r} for an arm's name, and not for a missing value."
    return Arms(names + spare, [names.index(each) for each in found], False, note)


def _is_number(name: str) -> bool:
    return name.isascii() and name.isdigit() and len(name) < 20


def _possible_starts(names: Sequence[str], arms: int) -> list[int]:
    if not all(map(_is_number, names)):
        return []
    return [start for start in (0, 1) if all(0 <= int(each) - start < arms for each in names)]


def _stray(labels: Sequence[Label], arms: int) -> tuple[Label, str] | None:
    """A label that is probably a slip, and why."""
    rarest_first = sorted(labels, key=lambda each: (each.rows, -each.first))
    commonest = {each.name.casefold(): each for each in rarest_first}
    numbers = sum(each.rows for each in labels if _is_number(each.name))
    mostly_numbers = 2 * numbers > sum(each.rows for each in labels)
    for label in rarest_first:
        if (twin := commonest[label.name.casefold()]) != label:
            return label, f"differs only in case from {twin.name!r}. If both are arms, {NAME_THEM}"
        if mostly_numbers and not _is_number(label.name):
            return label, f"is no whole number, as the others are. If it is an arm, {NAME_THEM}"
    if len(labels) > arms:
        outside = [each for each in rarest_first if mostly_numbers and int(each.name) > arms]
        return [*outside, *rarest_first][0], (
            f"is one too many: the log has {len(labels)} different arms, and the prior {arms}"
        )
    return None
