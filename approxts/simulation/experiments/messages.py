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
    kind, context = error["type"], error.get("ctx", {})
    # pydantic puts the chosen variant in the path, and a file has no such level.
    path = [step for step in error["loc"] if step not in (*PRIORS, *SAMPLERS)]
    if key := context.get("key") or context.get("discriminator", "").strip("'"):
        path.append(key)
    template = SPECIAL_RULES.get((str(path[-1]), kind), RULES.get(kind, "is not valid: {msg}"))
    rule = template.format_map({**error, **context, "given": reprlib.repr(error["input"])})
    if kind in ("float_type", "int_type") and isinstance(error["input"], list):
        rule += ", and not a list: only a policy's parameters can be swept"
    if kind == "union_tag_not_found":
        slips = difflib.get_close_matches(key, map(str, error["input"]), 1)
        rule += f' (found "{slips[0]}")' if slips else ""
    return f"{_place(path)} {rule}"


def _place(path: list[int | str]) -> str:
    """As in "prior.mean[1]", or "policy 2: scale"."""
    match path:
        case ["policy", int(index)]:
            return f"policy {index + 1}"
        case ["policy", int(index), *inside]:
            return f"policy {index + 1}: {_place(inside)}"
    return "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in path)[1:]
