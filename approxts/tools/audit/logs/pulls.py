"""Reading a log's arms and rewards, from a file, a data frame or arrays."""

import os
import reprlib
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from approxts.simulation.bandits.bandit import arm_name
from approxts.simulation.bandits.fields import LARGEST, MOST_ARMS
from approxts.tools.audit.logs.arms import Label
from approxts.tools.audit.logs.csv_file import CsvFile, with_decimal_points
from approxts.tools.audit.logs.replay import MOST_ROWS
from constructions.errors import InputError
from constructions.numerics.inputs import Array

MOST_ROWS_TIMES_ARMS, MOST_BYTES = 10**9, 4 * 2**30
TRUTH = {"true": 1.0, "false": 0.0}
MOST_COLUMNS_LISTED = 12


class Pulls(NamedTuple):
    """Row i pulled the arm that the log calls `labels[codes[i]]`."""

    labels: list[Label]
    codes: NDArray[np.int32]
    rewards: Array
    place: Callable[[int], str]  # of a label's `first`, for messages


def read_pulls(log: Any, columns: tuple[str, str], arms: int, bernoulli: bool) -> Pulls:
    if columns[0] == columns[1]:
        raise InputError(f"the arm and the reward need different columns, not both {columns[0]!r}")
    most = min(MOST_ROWS, MOST_ROWS_TIMES_ARMS // arms)
    if isinstance(log, str | os.PathLike):
        file = CsvFile(
            Path(log), MOST_BYTES, lambda header: any(_matches(header, each) for each in columns)
        )
        where = [_position(file.header, each, f"line 1 of {file.path}") for each in columns]
        return _gather(file.rows(where), file.place, most, bernoulli)
    table = _in_memory(log, columns, most)
    return _gather([table], lambda row: f"log, row {row} (counting from 0)", most, bernoulli)


def _matches(header: Sequence[object], name: str) -> list[int]:
    """A column of that very name, or else one that differs in case, spaces or NumPy's "# "."""
    same = [index for index, each in enumerate(header) if each == name]
    alike = str(name).strip().casefold()
    return same or [
        i for i, each in enumerate(header) if str(each).strip("# \t").casefold() == alike
    ]


def _position(header: Sequence[object], name: str, source: str) -> int:
    found = _matches(header, name)
    if len(found) > 1:
        raise InputError(f"{source} has {len(found)} columns called {name!r}")
    if not found:
        listed = ", ".join(map(reprlib.repr, header[:MOST_COLUMNS_LISTED]))
        more = ", and more" if len(header) > MOST_COLUMNS_LISTED else ""
        raise InputError(
            f"{source} has no column {name!r}. It has {listed}{more}. Name the columns with "
            "--arm-column and --reward-column, or arm_column and reward_column in Python"
        )
    return found[0]


def _in_memory(log: Any, columns: tuple[str, str], most: int) -> pd.DataFrame:
    if isinstance(log, np.ndarray) and log.dtype.names:
        header = list(log.dtype.names)
    elif hasattr(log, "columns") or hasattr(log, "keys"):
        header = list(log.columns if hasattr(log, "columns") else log.keys())
    elif isinstance(log, tuple) and len(log) == 2:
        header, log = list(columns), dict(zip(columns, log, strict=True))
    else:
        raise InputError(
            "log must be a path, a data frame, a dictionary of columns or a tuple (arms, rewards), "
            f"not {reprlib.repr(log)}"
        )
    arms, rewards = (_column(log[header[_position(header, each, "log")]]) for each in columns)
    if len(arms) != len(rewards):
        raise InputError(f"log has {len(arms)} arms and {len(rewards)} rewards")
    _within(len(arms), most)
    return pd.DataFrame({"arm": arms, "reward": rewards})


def _column(values: Any) -> NDArray[Any]:
    """Rows are paired by position, and never by a data frame's index."""
    column = np.asanyarray(values, dtype=None if hasattr(values, "dtype") else object)
    if column.ndim != 1 or (column.dtype == object and any(map(pd.api.types.is_list_like, column))):
        raise InputError(f"each of log's columns must be a flat list, not {reprlib.repr(values)}")
    return np.array(column.tolist(), object) if np.ma.is_masked(column) else column


def _within(rows: int, most: int) -> None:
    if rows > most:
        raise InputError(f"log has more than the limit of {most} rows, for this many arms")


def _gather(
    chunks: Iterable[pd.DataFrame], place: Callable[[int], str], most: int, bernoulli: bool
) -> Pulls:
    firsts: dict[str, int] = {}
    numbers: dict[str, int] = {}
    codes, rewards, rows = [], [], 0
    for chunk in chunks:
        _within(rows := rows + len(chunk), most)
        arms, paid = (chunk[name] for name in chunk.columns)
        own_codes, spellings = pd.factorize(arms, use_na_sentinel=False)
        starts, renumbered = chunk.index[np.unique(own_codes, return_index=True)[1]], []
        for spelling, record in zip(spellings, starts, strict=True):
            if pd.isna(spelling) or not (name := arm_name(spelling)):
                raise InputError(f"{place(record)}: the arm is missing")
            firsts.setdefault(name, record)
            renumbered.append(numbers.setdefault(name, len(numbers)))
            if len(numbers) > 2 * MOST_ARMS:
                raise InputError(f"log has over {MOST_ARMS} different arms: is that the column?")
        codes.append(np.array(renumbered, np.int32)[own_codes])
        rewards.append(_rewards(paid, place, bernoulli))
    if not rows:
        raise InputError("log has no rows")
    joined = np.concatenate(codes)
    counts = np.bincount(joined).tolist()
    labels = [Label(name, counts[code], firsts[name]) for name, code in numbers.items()]
    return Pulls(labels, joined, np.concatenate(rewards), place)


def _rewards(cells: pd.Series, place: Callable[[int], str], bernoulli: bool) -> Array:
    codes, spellings = pd.factorize(cells, use_na_sentinel=False)
    values = np.array([_number(each) for each in with_decimal_points(spellings)], dtype=float)[
        codes
    ]
    allowed = (values == 0) | (values == 1) if bernoulli else abs(values) <= LARGEST
    if allowed.all():
        return values
    record, cell = next(iter(cells[~allowed].items()))
    if pd.isna(cell) or cell == "":
        raise InputError(f"{place(record)}: the reward is missing")
    rule = (
        "0, 1, True or False for Bernoulli rewards"
        if bernoulli
        else f"a number such as 0.5, with no thousands separator, of size at most {LARGEST:g}"
    )
    raise InputError(f"{place(record)}: the reward must be {rule}, not {reprlib.repr(str(cell))}")


def _number(cell: Any) -> float:
    try:
        return float(cell)
    except (TypeError, ValueError, OverflowError):
        return TRUTH.get(str(cell).strip().casefold(), np.nan)
