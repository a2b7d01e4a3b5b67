"""Reading a results file back, of any released format, and refusing one that is damaged."""

import json
from pathlib import Path

from pydantic import ValidationError

from approxts.claims.verdicts import format_1
from approxts.claims.verdicts.judge import judge
from approxts.claims.verdicts.obligations import overreach
from approxts.claims.verdicts.results import FORMAT, Results
from approxts.files import read_text
from constructions.errors import InputError

MOST_FILE_BYTES = 16 * 2**20
BASIS_KEYS = ("basis", "written_steps", "cites")


def read_results(path: Path) -> Results:
    """The run that `path` holds, in today's format."""
    results = _parsed(path)
    if problem := _unearned(results):
        raise _damaged(path, problem)
    return format_1.migrated(results) if results.format == 1 else results


def _damaged(path: Path, problem: str) -> InputError:
    return InputError(f"{path} is a damaged results file: {problem}")


def _parsed(path: Path) -> Results:
    text = read_text(path, MOST_FILE_BYTES)
    try:
        version = json.loads(text)["format"]
    except (ValueError, RecursionError) as error:
        raise _damaged(path, f"it is not valid JSON ({error})") from None
    except (KeyError, TypeError):
        raise _damaged(path, "format is missing") from None
    if version not in (1, FORMAT):
        raise InputError(f"{path} has format {version!r}, and this version reads 1 and {FORMAT}")
    try:
        return Results.model_validate_json(text)
    except ValidationError as failure:
        first = failure.errors()[0]
        place = ".".join(map(str, first["loc"])) or "claims"
        raise _damaged(path, f"{place}: {first['msg']}") from None


def _unearned(results: Results) -> str | None:
    """What the file says that does not follow from its own checks."""
    if len({claim.steps is None for claim in results.claims}) > 1:
        return "only some claims have steps"
    is_current = results.format == FORMAT
    earned = judge(results.claims, {claim.id: claim.evidence for claim in results.claims})
    for claim, judged in zip(results.claims, earned, strict=True):
        if is_current and claim.verdict != judged.verdict:
            return f"{claim.id} is marked {claim.verdict}, but is {judged.verdict}"
        for key in (*BASIS_KEYS, "corrected_form") if is_current else BASIS_KEYS:
            if getattr(claim, key) != getattr(judged, key):
                return f"{claim.id} has {key} {getattr(claim, key)}, not {getattr(judged, key)}"
        for check in claim.evidence:
            if problem := overreach(claim, check):
                return f"{check.name} {problem}"
    return None if is_current else format_1.unearned_verdict(results)
