"""The value types and size limits of experiment files."""

import difflib
import reprlib
from collections.abc import Iterable, Mapping
from typing import Annotated, get_args

import numpy as np
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationInfo,
    model_validator,
)
from pydantic_core import PydanticCustomError

MOST_ARMS = 1000
MOST_ATOMS = 10**4
MOST_RUNS = 10**8
MOST_STEPS = 10**9
MOST_POLICIES = 1000
MOST_MODELS = 10**4
MOST_HELD_PULLS = 10**7  # in a batch for a user's class, which must be given each of them
MOST_FILE_BYTES = 32 * 2**20
# Products of four such numbers still fit in a float.
LARGEST = 1e50
SMALLEST = 1e-50


def broken_rule(rule: str, key: str | None = None) -> PydanticCustomError:
    """An error whose message follows its key's name. A table's own validator names the `key`."""
    return PydanticCustomError("broken_rule", "{rule}", {"rule": rule, "key": key})


def _numeric(value: object) -> object:
    if isinstance(value, str | bytes | bool | np.bool_):
        raise broken_rule(f"must be a number, not {value!r}")
    return value


def _true_or_false(value: object) -> object:
    if not isinstance(value, bool | np.bool_):
        raise broken_rule(f"must be true or false, not {reprlib.repr(value)}")
    return bool(value)


def _moderate(value: float) -> float:
    if not abs(value) <= LARGEST:  # written so, it refuses NaN too
        raise broken_rule(f"must be a finite number of size at most {LARGEST:g}, not {value:g}")
    return value


def _positive(value: float) -> float:
    if value < SMALLEST:
        raise broken_rule(f"must be positive (at least {SMALLEST:g}), not {value:g}")
    return value


# Ranges are tested after conversion, so that they hold for a Fraction or a Decimal too.
Number = Annotated[float, BeforeValidator(_numeric), AfterValidator(_moderate)]
Positive = Annotated[Number, AfterValidator(_positive)]
Whole = Annotated[int, BeforeValidator(_numeric)]
Flag = Annotated[bool, BeforeValidator(_true_or_false)]
PerArm = Annotated[list[Number], Field(min_length=1, max_length=MOST_ARMS, fail_fast=True)]


def _in_rows(value: object) -> object:
    if isinstance(value, list) and value and isinstance(value[0], int | float):
        raise broken_rule("must be a list of rows, such as [[0.25, 0], [0, 0.25]]")
    return value


Rows = Annotated[list[PerArm], Field(fail_fast=True), BeforeValidator(_in_rows)]


class Table(BaseModel):
    """A TOML table with no unknown key."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, table: object, info: ValidationInfo) -> object:
        """Refuse an unknown key before all else, since a misspelt key is also a missing one.

        The context lists the keys of a table that this one is written inside.
        """
        if not isinstance(table, Mapping):
            return table  # pydantic refuses it, unless it is already a `Table`
        for key in table:
            if key not in cls.model_fields:
                outer_keys = info.context or ()
                hint = _hint(str(key), known=[*cls.model_fields, *outer_keys])
                raise broken_rule(f"is not a known key; {hint}", key=str(key) or '""')
        return table


def _hint(key: str, known: Iterable[str]) -> str:
    distinct = list(dict.fromkeys(known))
    close = difflib.get_close_matches(key, distinct, n=1)
    if close:
        return f'did you mean "{close[0]}"?'
    return f"the keys are {', '.join(distinct)}"


def variants(tagged_union: object) -> list[str]:
    """The names by which a file chooses among the union's tables."""
    union, field = get_args(tagged_union)
    return [table.model_fields[field.discriminator].default for table in get_args(union)]
