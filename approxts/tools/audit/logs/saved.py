"""Saved draws of the arms' means, from any of their usual forms to one array for each step."""

import os
import re
import reprlib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from approxts.simulation.bandits.bandit import arm_name
from approxts.tools.audit.logs.arms import Arms
from approxts.tools.audit.logs.saved_columns import in_order, is_arviz
from approxts.tools.audit.logs.saved_files import MOST_NUMBERS, read_draws
from constructions.errors import InputError
from constructions.numerics.inputs import Array

FEWEST_DRAWS, MOST_STEPS = 20, 200
LIKE_A_STEP = {"t", "time", "timestep", "time_step", "steps", "round", "pulls", "rows"}


def saved_by_step(saved: Any, arms: Arms, rows: int) -> dict[int, Array]:
    """A step is the number of the log's rows that the draws had seen: all, unless it is given."""
    if isinstance(saved, str | os.PathLike):
        saved = read_draws(Path(saved), len(arms.names), arms.names)
    found: dict[int, Array] = {}
    for key, draws in _steps(saved, rows, arms):
        digits = re.fullmatch(r"(?:step|t)?[ _=-]?(\d{1,12})", arm_name(key).lower())
        if not digits or str(key).startswith("-") or int(digits[1]) > rows:
            raise InputError(
                f"saved draws: a step must be a number of rows seen, from 0 to the log's {rows}, "
                f"not {reprlib.repr(str(key))}"
            )
        if (step := int(digits[1])) in found:
            raise InputError(f"saved draws: step {step} is given twice")
        found[step] = _checked(in_order(draws, arms), step, len(arms.names))
        if len(found) > MOST_STEPS or sum(each.size for each in found.values()) > MOST_NUMBERS:
            raise InputError(
                f"saved draws: the limit is {MOST_STEPS} steps and {MOST_NUMBERS} numbers"
            )
    if not found:
        raise InputError("saved draws: there are none")
    return dict(sorted(found.items()))


def _steps(saved: Any, rows: int, arms: Arms) -> Iterator[tuple[object, Any]]:
    if isinstance(saved, pd.DataFrame):
        steps = [each for each in saved.columns if str(each).strip().lower() == "step"]
        if steps:
            yield from saved.drop(columns=steps).groupby(saved[steps[0]], dropna=False)
            return
        for name in map(arm_name, saved.columns):
            if name.lower() in LIKE_A_STEP and name not in arms.names:
                raise InputError(
                    f"saved draws: if the column {name!r} is the number of rows seen, call it "
                    "step. If not, drop it"
                )
    elif isinstance(saved, Mapping) and not is_arviz(saved):
        yield from saved.items()
        return
    yield rows, saved


def _checked(draws: Any, step: int, arms: int) -> Array:
    place = f"saved draws at step {step}"
    try:
        array = np.ma.filled(np.asanyarray(draws).astype(float, casting="same_kind"), np.nan)
    except (TypeError, ValueError):
        raise InputError(f"{place} must be a table of real numbers") from None
    if array.ndim != 2 or array.shape[1] != arms:
        joined = f". If these are chains, join them with reshape(-1, {arms})" * (array.ndim == 3)
        raise InputError(f"{place} have the shape {array.shape}, not (draws, {arms}){joined}")
    if len(array) < FEWEST_DRAWS:
        raise InputError(f"{place} must number at least {FEWEST_DRAWS}, not {len(array)}")
    if not np.isfinite(array).all():
        raise InputError(f"{place} have NaN, an infinity, or text such as 0,5 in place of 0.5")
    return np.asarray(array)
