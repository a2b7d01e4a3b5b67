"""Each of pydantic's error types, in the words of an experiment file."""

import difflib
import reprlib

from pydantic_core import ErrorDetails

from approxts.simulation.bandits.priors import PRIORS
from approxts.simulation.samplers import SAMPLERS

RULES = {
    "broken_rule": "{rule}",
    "missing": "is missing",
    "model_type": "must be a table",
    "model_attributes_type": "must be a table",
    "list_type": "must be a list",
    "too_short": "must not be empty",
    "too_long": "must have at most {max_length} entries",
    "string_type": "must be text in quotes",
    "string_too_short": "must not be empty",
    "string_too_long": "must have at most {max_length} characters",
    "float_type": "must be a number that fits in a float",
    "int_type": "must be a valid integer",
    "int_from_float": "must be a valid integer, with no fractional part",
    "greater_than_equal": "must be greater than or equal to {ge:.0f}",
    "less_than_equal": "must be less than or equal to {le:.0f}",
    "literal_error": "must be {expected}, not {given}",
    "union_tag_invalid": "must be one of {expected_tags}, not {tag!r}",
    "union_tag_not_found": "is missing",
}
SPECIAL_RULES = {
    ("policy", "list_type"): "must be written [[policy]]",
    ("exploration", "model_type"): "must be a table, such as {{ rate = 1, decay = 1 }}",
}


def message_for(error: ErrorDetails) -> str:
    """The place of a mistake in the file, and the rule that it breaks."""
    path = _path(error)
    key = str(path[-1])
    return f"{_place(path)} {_rule(error, key)}{_hint(error, key)}"


def _path(error: ErrorDetails) -> list[int | str]:
    """The keys and list indices that lead to the mistake."""
    # pydantic puts the chosen variant in the path, and a file has no such level.
    path = [step for step in error["loc"] if step not in (*PRIORS, *SAMPLERS)]
    context = error.get("ctx", {})
    if context.get("key"):  # a table's own validator named it
        path.append(context["key"])
    elif "discriminator" in context:  # the key that chooses the variant, which pydantic quotes
        path.append(context["discriminator"].strip("'"))
    return path


def _rule(error: ErrorDetails, key: str) -> str:
    kind = error["type"]
    usual_template = RULES.get(kind, "is not valid: {msg}")
    template = SPECIAL_RULES.get((key, kind), usual_template)
    details = {**error, **error.get("ctx", {}), "given": reprlib.repr(error["input"])}
    return template.format_map(details)


def _hint(error: ErrorDetails, key: str) -> str:
    """The likely cause, as words to follow the rule, or else nothing."""
    given = error["input"]
    if error["type"] in ("float_type", "int_type") and isinstance(given, list):
        return ", and not a list: only a policy's parameters can be swept"
    if error["type"] == "union_tag_not_found":
        misspellings = difflib.get_close_matches(key, map(str, given), n=1)
        if misspellings:
            return f' (found "{misspellings[0]}")'
    return ""


def _place(path: list[int | str]) -> str:
    """As in "prior.mean[1]", or "policy 2: scale"."""
    match path:
        case ["policy", int(index)]:
            return f"policy {index + 1}"
        case ["policy", int(index), *inside]:
            return f"policy {index + 1}: {_place(inside)}"
    steps = [f"[{step}]" if isinstance(step, int) else f".{step}" for step in path]
    return "".join(steps).removeprefix(".")
