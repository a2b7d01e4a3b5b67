"""The recorded run, changed as if something had gone wrong."""

from approxts.claims.verdicts.judge import judge
from approxts.claims.verdicts.reader import read_results
from approxts.claims.verdicts.results import with_foundations
from tests.support import RECORDED
from verify.conftest import pytest_approxts_paper

PAPER = pytest_approxts_paper()
NO_COQ = {"formal": "not run"}


def changed_run(statuses=None, only=None):
    """`statuses` is by a check's kind or by `claim#check`. `only` keeps a few claims, for speed."""
    results, statuses = read_results(RECORDED), statuses or {}
    if only:
        kept = with_foundations(results.claims, only)
        results.claims = [claim for claim in results.claims if claim.id in kept]
    for claim in results.claims:
        for check in claim.evidence:
            status = statuses.get(f"{claim.id}#{check.name}") or statuses.get(check.kind)
            check.status = status or check.status
    results.claims = judge(results.claims, {claim.id: claim.evidence for claim in results.claims})
    return results
