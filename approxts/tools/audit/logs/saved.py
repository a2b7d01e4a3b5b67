"""Saved draws of the arms' means, from any of their usual forms to one array for each step."""

import os
import re
import reprlib
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from approxts.simulation.bandits.bandit import arm_name
from approxts.tools.audit.logs.arms import Arms
from approxts.tools.audit.logs.saved_columns import in_order, is_arviz
from approxts.tools.audit.logs.saved_files import read_draws
from constructions.errors import InputError
from constructions.numerics.inputs import Array

FEWEST_DRAWS = 20
MOST_STEPS = 200
MOST_NUMBERS = 10**7
# This matches a step that is written as 100, step_100 or t=100.
STEP_KEY = re.compile(r"(?:step|t)?[ _=-]?(?P<step>\d{1,12})")
# A column with one of these names probably holds steps, and ignoring it would pool their draws.
LIKE_A_STEP = {"t", "time", "timestep", "time_step", "steps", "round", "pulls", "rows"}


def saved_by_step(saved: Any, arms: Arms, rows: int) -> dict[int, Array]:
    """Each step's draws × arms, earliest step first.

    A step is the number of the log's rows that the draws had seen: all, unless it is given.
    """
    if isinstance(saved, str | os.PathLike):
        saved = read_draws(Path(saved), arms.names)
    found: dict[int, Array] = {}
    for key, draws in _split_by_step(saved, rows, arms):
        step = _step_of(key, rows)
        if step in found:
            raise InputError(f"saved draws: step {step} is given twice")
        found[step] = _checked(in_order(draws, arms), step, len(arms.names))
        numbers = sum(each.size for each in found.values())
        if len(found) > MOST_STEPS or numbers > MOST_NUMBERS:
            raise InputError(
                f"saved draws: the limit is {MOST_STEPS} steps and {MOST_NUMBERS} numbers"
            )
    if not found:
        raise InputError("saved draws: there are none")
    return dict(sorted(found.items()))


def _split_by_step(saved: Any, rows: int, arms: Arms) -> Iterable[tuple[object, Any]]:
    """Each step as the user wrote it, with its draws."""
    if isinstance(saved, pd.DataFrame):
        step_columns = [each for each in saved.columns if str(each).strip().lower() == "step"]
        if step_columns:
            steps = saved[step_columns[0]]
            return saved.drop(columns=step_columns).groupby(steps, dropna=False)
        _refuse_misnamed_steps(saved, arms)
    elif isinstance(saved, Mapping) and not is_arviz(saved):
        return saved.items()
    return [(rows, saved)]


def _refuse_misnamed_steps(saved: pd.DataFrame, arms: Arms) -> None:
    for name in map(arm_name, saved.columns):
        if name.lower() in LIKE_A_STEP and name not in arms.names:
            raise InputError(
                f"saved draws: if the column {name!r} is the number of rows seen, call it "
                "step. If not, drop it"
            )


def _step_of(key: object, rows: int) -> int:
    found = STEP_KEY.fullmatch(arm_name(key).lower())
    is_negative = str(key).startswith("-")
    if not found or is_negative or int(found["step"]) > rows:
        raise InputError(
            f"saved draws: a step must be a number of rows seen, from 0 to the log's {rows}, "
            f"not {reprlib.repr(str(key))}"
        )
    return int(found["step"])


def _checked(draws: Any, step: int, arms: int) -> Array:
    place = f"saved draws at step {step}"
    try:
        real = np.asanyarray(draws).astype(float, casting="same_kind")
    except (TypeError, ValueError):
        raise InputError(f"{place} must be a table of real numbers") from None
    array = np.ma.filled(real, np.nan)
    if array.ndim != 2 or array.shape[1] != arms:
        message = f"{place} have the shape {array.shape}, not (draws, {arms})"
        if array.ndim == 3:
            message += f". If these are chains, join them with reshape(-1, {arms})"
        raise InputError(message)
    if len(array) < FEWEST_DRAWS:
        raise InputError(f"{place} must number at least {FEWEST_DRAWS}, not {len(array)}")
    if not np.isfinite(array).all():
        raise InputError(f"{place} have NaN, an infinity, or text such as 0,5 in place of 0.5")
    return np.asarray(array)
