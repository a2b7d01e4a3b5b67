"""Putting a table of saved draws in order: its columns as the prior's arms, its rows as drawn."""

import re
import reprlib
from typing import Any

import pandas as pd

from approxts.simulation.bandits.bandit import arm_name
from approxts.tools.audit.logs.arms import NAME_THEM, Arms
from constructions.errors import InputError

SAMPLE_AXES = ("chain", "draw", "sample")
NOT_ARMS = re.compile(r"|unnamed: \d+|index|\.?(chain|draw|iteration|sample)|.*__", re.IGNORECASE)
ROW_KEYS = (".chain", "chain", ".iteration", "iteration", ".draw", "draw")


def is_arviz(saved: Any) -> bool:
    return any(hasattr(saved, each) for each in ("posterior", "data_vars", "dims"))


def in_order(draws: Any, arms: Arms) -> Any:
    """Columns are matched to the arms by name if they can be, and else by position."""
    if is_arviz(draws) and not isinstance(draws, pd.DataFrame):
        draws = _from_arviz(draws, len(arms.names))
    is_named = False
    if isinstance(draws, pd.DataFrame):
        draws = draws.set_axis([arm_name(each) for each in draws.columns], axis="columns")
        labels = {
            name: place
            for place, name in enumerate(draws.columns)
            if name in arms.names or not NOT_ARMS.fullmatch(name)
        }
        places, is_named = _places(labels, arms)
        draws = _as_drawn(draws, arms).iloc[:, places]
    if not is_named and not arms.ordered:
        raise InputError(
            "saved draws: the arms' order is ambiguous. Name the columns as the log names the "
            f"arms, or {NAME_THEM}"
        )
    return draws


def _as_drawn(draws: pd.DataFrame, arms: Arms) -> pd.DataFrame:
    """Shuffling a chain hides its dependence, which would make exact draws look wrong."""
    header = [*draws.columns]
    keys = [each for each in ROW_KEYS if header.count(each) == 1 and each not in arms.names]
    numeric = [each for each in keys if pd.api.types.is_numeric_dtype(draws[each])]
    return draws.reset_index(drop=True).sort_values(numeric, kind="stable")


def _from_arviz(saved: Any, arms: int) -> pd.DataFrame:
    saved = getattr(saved, "posterior", saved)
    variables = [*saved.data_vars.values()] if hasattr(saved, "data_vars") else [saved]
    fitting = [
        each
        for each in variables
        if [size for axis, size in each.sizes.items() if axis not in SAMPLE_AXES] == [arms]
    ]
    if len(fitting) != 1:
        raise InputError(
            f"saved draws: {len(fitting)} variables have one axis of {arms} arms besides chain and "
            'draw. Pass the one that holds the means, as in idata.posterior["mu"]'
        )
    [variable] = fitting
    [axis] = (each for each in variable.dims if each not in SAMPLE_AXES)
    if "sample" in variable.indexes:  # ArviZ's `extract` shuffles them, and keeps their places
        variable = variable.sortby("sample")
    ordered = variable.transpose(*(each for each in SAMPLE_AXES if each in variable.dims), axis)
    return pd.DataFrame(ordered.to_numpy().reshape(-1, arms), columns=variable[axis].to_numpy())


def _places(labels: dict[str, int], arms: Arms) -> tuple[list[int], bool]:
    """Each arm's column, and whether names gave it."""
    count, pulled = len(arms.names), {arms.names[arm] for arm in arms.of_label}
    if [*labels] == _counting(0, count) and {*labels} != {*arms.names}:
        return [*labels.values()], False  # the labels that pandas and ArviZ give by default
    if places := _by_name(labels, arms.names):
        if _could_be_places(arms.names) and places != sorted(places):
            raise InputError(
                f"saved draws: the columns {reprlib.repr([*labels])} are ambiguous, as their "
                "numbers may be the arms' names or their places. Pass an array, or list the "
                f"columns in the order of bandit.names, {reprlib.repr(arms.names)}"
            )
        return places, True
    if not arms.ordered and pulled <= {*labels} and len(labels) == count:
        spare = (place for name, place in labels.items() if name not in pulled)
        return [labels[name] if name in pulled else next(spare) for name in arms.names], True
    for start in (0, 1):
        if places := _by_name(labels, _counting(start, count)):
            return places, False
    raise InputError(
        f"saved draws: the columns {reprlib.repr([*labels])} must be the arms' names, "
        f"{reprlib.repr(arms.names)}, or be numbered in the prior's order, as mu[0], mu[1] are"
    )


def _counting(start: int, count: int) -> list[str]:
    return [str(start + arm) for arm in range(count)]


def _could_be_places(names: list[str]) -> bool:
    """Whether they are the numbers from 0 or from 1, in another order."""
    orders = (_counting(start, len(names)) for start in (0, 1))
    return any(names != order and {*names} == {*order} for order in orders)


def _by_name(labels: dict[str, int], names: list[str]) -> list[int]:
    """The columns that have these names, bare or as all of one variable's: mu[a], mu.a or mu_a."""
    if {*names} <= {*labels}:
        return [labels[name] for name in names]
    pattern = re.compile(rf"(.*\D){re.escape(names[0])}(\]?)")
    variables = []
    for found in filter(None, map(pattern.fullmatch, labels)):
        spelt = [f"{found[1]}{name}{found[2]}" for name in names]
        numbered = re.compile(rf"{re.escape(found[1])}\d+\]?")
        if {*filter(numbered.fullmatch, labels)} <= {*spelt} <= {*labels}:
            variables.append([labels[label] for label in spelt])
    return variables[0] if len(variables) == 1 else []
