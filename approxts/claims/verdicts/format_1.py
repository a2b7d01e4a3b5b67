"""Opening a results file of format 1.

There `confirmed` also covered written proofs, and `failed` covered every check that did not pass.
So its checks are judged again, and each claim keeps the file's own word as `format_1_verdict`.
"""

from approxts.claims.verdicts.judge import judge
from approxts.claims.verdicts.results import FORMAT, Check, Finding, Results, Verdict, voucher

VOIDED = "it passed, but its evidence counts only if "
REFUTATIONS = ("Refuted", "AssertionError")


def unearned_verdict(results: Results) -> str | None:
    """A verdict that does not follow from the file's checks by the rules of format 1."""
    for claim in results.claims:
        earned = _verdict(results, claim)
        if claim.verdict != earned:
            return f"{claim.id} is marked {claim.verdict}, but is {earned}"
    return None


def migrated(results: Results) -> Results:
    """The same run in today's format."""
    checks = {claim.id: [_restated(check) for check in claim.evidence] for claim in results.claims}
    findings = judge(results.claims, checks)
    for finding, stored in zip(findings, results.claims, strict=True):
        finding.format_1_verdict = stored.verdict
    return results.model_copy(update={"format": FORMAT, "claims": findings})


def _restated(check: Check) -> Check:
    if check.status != "failed" or not check.failure or check.failure.startswith(REFUTATIONS):
        return check
    if check.failure.startswith(VOIDED):
        return check.model_copy(update={"status": "void"})
    return check.model_copy(update={"status": "undecided"})


def _verdict(results: Results, claim: Finding) -> Verdict:
    checks = [each for each in claim.evidence if each.kind != "formal" or each.status == "failed"]
    vouchers = {voucher(results.claims, claim.id, check.kind) for check in claim.evidence}
    relied_on = [each for each in results.claims if each.id in {*claim.rests_on, *vouchers}]
    outcomes = {check.status for check in checks} | {each.verdict for each in relied_on}
    if "failed" in outcomes:
        return "failed"
    if not checks or outcomes & {"not run", "unchecked"}:
        return "unchecked"
    if claim.origin == "cited":
        return "cited"
    if claim.basis == "instances" or all(check.kind == "simulated" for check in checks):
        return "supported"
    return "corrected" if any(check.correction for check in checks) else "confirmed"
