"""The value types and size limits of experiment files."""

from typing import Annotated, Any

import numpy as np
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

MOST_ARMS = 1000
MOST_ATOMS = 10**4
MOST_RUNS = 10**8
MOST_STEPS = 10**9
MOST_POLICIES = 100
MOST_MODELS = 10**4
MOST_FILE_BYTES = 32 * 2**20
# Products of four such numbers still fit in a float.
LARGEST, SMALLEST = 1e50, 1e-50


def _numeric(value: Any) -> Any:
    if isinstance(value, str | bool):
        raise ValueError(f"must be a number, not {value!r}")
    return value


def _moderate(value: Any) -> Any:
    if isinstance(_numeric(value), int | float | np.number) and not abs(value) <= LARGEST:
        raise ValueError(f"must be a finite number of size at most {LARGEST:g}, not {value}")
    return value


def _positive(value: Any) -> Any:
    if isinstance(_moderate(value), int | float | np.number) and not value >= SMALLEST:
        raise ValueError(f"must be positive (at least {SMALLEST:g}), not {value}")
    return value


Number = Annotated[float, BeforeValidator(_moderate)]
Positive = Annotated[float, BeforeValidator(_positive)]
Whole = Annotated[int, BeforeValidator(_numeric)]
PerArm = Annotated[list[Number], Field(min_length=1, max_length=MOST_ARMS)]


class Table(BaseModel):
    """A TOML table with no unknown key."""

    model_config = ConfigDict(extra="forbid", frozen=True)
