"""Reading a results file back."""

import json
from pathlib import Path

from pydantic import ValidationError

from approxts.files import read_text
from approxts.verdicts.judge import verdict
from approxts.verdicts.results import FORMAT, Results
from constructions.errors import InputError

MOST_FILE_BYTES = 16 * 2**20


def read_results(path: Path) -> Results:
    text, damaged = read_text(path, MOST_FILE_BYTES), f"{path} is a damaged results file"
    try:
        version = json.loads(text)["format"]
    except (ValueError, RecursionError) as error:
        raise InputError(f"{damaged}: it is not valid JSON ({error})") from None
    except (KeyError, TypeError):
        raise InputError(f"{damaged}: format is missing") from None
    if version != FORMAT:
        raise InputError(f"{path} has format {version!r}, and this version reads format {FORMAT}")
    try:
        results = Results.model_validate_json(text)
    except ValidationError as failure:
        first = failure.errors()[0]
        place = ".".join(map(str, first["loc"])) or "claims"
        raise InputError(f"{damaged}: {place}: {first['msg']}") from None
    for claim in results.claims:
        earned = verdict(claim, claim.evidence, results.foundations(claim))
        if claim.verdict != earned:
            raise InputError(f"{damaged}: {claim.id} is marked {claim.verdict}, but is {earned}")
    return results
