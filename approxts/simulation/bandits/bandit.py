"""The `[bandit]` table: the true means, and the law of the rewards."""

import numbers
import re
import reprlib
import unicodedata
from collections import Counter
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, field_validator, model_validator

from approxts.simulation.bandits.fields import MOST_ARMS, PerArm, Positive, Table, broken_rule

SAVETXT_NUMBER = re.compile(r"\d\.\d{18}e\+0\d")  # as NumPy's savetxt writes an arm's number
WHOLE_WITH_POINT = re.compile(r"(\d+)\.0*")


def arm_name(label: object) -> str:
    """One spelling for each label, so that 3, "3" and " 3.0" are the same arm."""
    text = unicodedata.normalize("NFC", str(label).strip())
    if SAVETXT_NUMBER.fullmatch(text):
        text = str(float(text))
    whole = WHOLE_WITH_POINT.fullmatch(text)
    return whole[1] if whole else text


def _checked_name(label: object) -> str:
    if not isinstance(label, str | numbers.Real) or not arm_name(label):
        raise broken_rule(f"must be text or a number, not {reprlib.repr(label)}")
    return arm_name(label)


Names = Annotated[list[Annotated[str, BeforeValidator(_checked_name)]], Field(max_length=MOST_ARMS)]


class Bandit(Table):
    """The true bandit. `means` is None where the file says "prior": each run draws its own."""

    rewards: Literal["gaussian", "bernoulli"]
    means: PerArm | None
    noise_sd: Positive | None = None
    names: Names | None = None  # what a log calls the arms

    @field_validator("names")
    @classmethod
    def _distinct(cls, names: list[str] | None) -> list[str] | None:
        for name, count in Counter(names or ()).items():
            if count > 1:
                raise broken_rule(f"has {reprlib.repr(name)} {count} times")
        return names

    @field_validator("means", mode="before")
    @classmethod
    def _drawn_from_prior(cls, value: object) -> object:
        if not isinstance(value, str):
            return value
        if value != "prior":
            raise broken_rule(f'must be a list of numbers or "prior", not {value!r}')
        return None

    @model_validator(mode="after")
    def _fits_the_rewards(self) -> Self:
        if self.rewards == "gaussian":
            if self.noise_sd is None:
                raise broken_rule("is required for Gaussian rewards", key="noise_sd")
            return self
        if self.noise_sd is not None:
            raise broken_rule("does not fit Bernoulli rewards", key="noise_sd")
        if self.means is not None and not all(0 <= mean <= 1 for mean in self.means):
            raise broken_rule("must lie in [0, 1] for Bernoulli rewards", key="means")
        return self
