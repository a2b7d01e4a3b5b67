"""Putting a table of saved draws in order: its columns as the prior's arms, its rows as drawn."""

import re
import reprlib
from typing import Any

import pandas as pd

from approxts.simulation.bandits.bandit import arm_name
from approxts.tools.audit.logs.arms import NAME_THEM, Arms, counting
from constructions.errors import InputError

SAMPLE_AXES = ("chain", "draw", "sample")
# These headings are the bookkeeping of pandas, ArviZ and Stan. The first is an empty one.
NOT_ARMS = re.compile(r"|unnamed: \d+|index|\.?(chain|draw|iteration|sample)|.*__", re.IGNORECASE)
# These columns give the order in which the rows were drawn, the most significant first.
ROW_KEYS = (".chain", "chain", ".iteration", "iteration", ".draw", "draw")


def is_arviz(saved: Any) -> bool:
    """Whether this looks like ArviZ data, or an xarray dataset or variable."""
    return any(hasattr(saved, each) for each in ("posterior", "data_vars", "dims"))


def in_order(draws: Any, arms: Arms) -> Any:
    """Put the draws in order. Columns are matched to the arms by name, or else by position."""
    if is_arviz(draws) and not isinstance(draws, pd.DataFrame):
        draws = _from_arviz(draws, len(arms.names))
    is_named = False
    if isinstance(draws, pd.DataFrame):
        draws = draws.set_axis([arm_name(each) for each in draws.columns], axis="columns")
        places, is_named = _places(_arm_columns(draws, arms), arms)
        draws = _as_drawn(draws, arms).iloc[:, places]
    if not is_named and not arms.ordered:
        raise InputError(
            "saved draws: the arms' order is ambiguous. Name the columns as the log names the "
            f"arms, or {NAME_THEM}"
        )
    return draws


def _arm_columns(draws: pd.DataFrame, arms: Arms) -> dict[str, int]:
    """The heading and the place of each column that could be an arm's."""
    return {
        name: place
        for place, name in enumerate(draws.columns)
        if name in arms.names or not NOT_ARMS.fullmatch(name)
    }


def _as_drawn(draws: pd.DataFrame, arms: Arms) -> pd.DataFrame:
    """Sort the rows by chain and draw, if the table has those columns.

    Shuffling a chain hides its dependence, which would make exact draws look wrong.
    """
    header = list(draws.columns)
    keys = [each for each in ROW_KEYS if header.count(each) == 1 and each not in arms.names]
    numeric = [each for each in keys if pd.api.types.is_numeric_dtype(draws[each])]
    return draws.reset_index(drop=True).sort_values(numeric, kind="stable")


def _from_arviz(saved: Any, arms: int) -> pd.DataFrame:
    """The draws of the one variable that has an axis of arms, one chain after another."""
    saved = getattr(saved, "posterior", saved)
    variables = list(saved.data_vars.values()) if hasattr(saved, "data_vars") else [saved]
    fitting = [each for each in variables if _shape_of_a_draw(each) == [arms]]
    if len(fitting) != 1:
        raise InputError(
            f"saved draws: {len(fitting)} variables have one axis of {arms} arms besides chain and "
            'draw. Pass the one that holds the means, as in idata.posterior["mu"]'
        )
    [variable] = fitting
    [arm_axis] = [axis for axis in variable.dims if axis not in SAMPLE_AXES]
    if "sample" in variable.indexes:
        # ArviZ's `extract` shuffles the draws, and keeps their places in this index.
        variable = variable.sortby("sample")
    sample_axes = [axis for axis in SAMPLE_AXES if axis in variable.dims]
    table = variable.transpose(*sample_axes, arm_axis).to_numpy().reshape(-1, arms)
    return pd.DataFrame(table, columns=variable[arm_axis].to_numpy())


def _shape_of_a_draw(variable: Any) -> list[int]:
    return [size for axis, size in variable.sizes.items() if axis not in SAMPLE_AXES]


def _places(columns: dict[str, int], arms: Arms) -> tuple[list[int], bool]:
    """The place of each arm's column, and whether names gave it."""
    count = len(arms.names)
    headings = list(columns)
    # pandas and ArviZ number columns from 0 by default, which says nothing of their names.
    if headings == counting(0, count) and set(headings) != set(arms.names):
        return list(columns.values()), False

    places = _by_name(columns, arms.names)
    if places:
        if _could_be_places(arms.names) and places != sorted(places):
            raise InputError(
                f"saved draws: the columns {reprlib.repr(headings)} are ambiguous, as their "
                "numbers may be the arms' names or their places. Pass an array, or list the "
                f"columns in the order of bandit.names, {reprlib.repr(arms.names)}"
            )
        return places, True

    # An arm that was never pulled has no name in the log, so it takes any column that is left.
    pulled = {arms.names[arm] for arm in arms.of_label}
    if not arms.ordered and pulled <= set(headings) and len(headings) == count:
        left = (place for name, place in columns.items() if name not in pulled)
        return [columns[name] if name in pulled else next(left) for name in arms.names], True

    for start in (0, 1):
        places = _by_name(columns, counting(start, count))
        if places:
            return places, False
    raise InputError(
        f"saved draws: the columns {reprlib.repr(headings)} must be the arms' names, "
        f"{reprlib.repr(arms.names)}, or be numbered in the prior's order, as mu[0], mu[1] are"
    )


def _could_be_places(names: list[str]) -> bool:
    """Whether the names are the numbers from 0 or from 1, in another order."""
    orders = [counting(start, len(names)) for start in (0, 1)]
    return any(names != order and set(names) == set(order) for order in orders)


def _by_name(columns: dict[str, int], names: list[str]) -> list[int]:
    """The places of the columns that have these names, or none if that is not clear.

    The names may be bare, or all those of one variable, as in mu[a], mu.a or mu_a.
    """
    if set(names) <= set(columns):
        return [columns[name] for name in names]
    first_arm = re.compile(rf"(?P<prefix>.*\D){re.escape(names[0])}(?P<suffix>\]?)")
    variables = []
    for heading in columns:
        found = first_arm.fullmatch(heading)
        if not found:
            continue
        wanted = [f"{found['prefix']}{name}{found['suffix']}" for name in names]
        # A variable with further numbered columns has more entries than there are arms.
        numbered = re.compile(rf"{re.escape(found['prefix'])}\d+\]?")
        has_more = any(numbered.fullmatch(each) for each in set(columns) - set(wanted))
        if set(wanted) <= set(columns) and not has_more:
            variables.append([columns[each] for each in wanted])
    return variables[0] if len(variables) == 1 else []
