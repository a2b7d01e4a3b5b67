"""The rule that turns checks into a verdict."""

from collections.abc import Mapping, Sequence

from approxts.verdicts.results import Check, Claim, Finding, Verdict

MEANINGS: dict[Verdict, str] = {
    "confirmed": "Its checks, and those of all it rests on, ran and passed.",
    "supported": "The same, but its own evidence is simulation alone.",
    "corrected": "A witness shows that it is wrong as printed. The corrected form is confirmed.",
    "cited": "Another paper's result. It is taken on trust, and checked on instances only.",
    "failed": "One of its checks failed, or a claim that it rests on did.",
    "unchecked": "Some of its checks, or of those it rests on, did not run.",
}


def verdict(claim: Claim, checks: Sequence[Check], foundations: Sequence[Finding]) -> Verdict:
    outcomes = {check.status for check in checks} | {each.verdict for each in foundations}
    if "failed" in outcomes:
        return "failed"
    if not checks or outcomes & {"not run", "unchecked"}:
        return "unchecked"
    if claim.origin == "cited":
        return "cited"
    if all(check.kind == "simulated" for check in checks):
        return "supported"
    return "corrected" if any(check.correction for check in checks) else "confirmed"


def judge(claims: Sequence[Claim], checks: Mapping[str, list[Check]]) -> list[Finding]:
    """`claims` lists each claim after all that it rests on."""
    findings: dict[str, Finding] = {}
    for claim in claims:
        evidence = checks.get(claim.id, [])
        outcome = verdict(claim, evidence, [findings[other] for other in claim.rests_on])
        findings[claim.id] = Finding.model_validate(
            dict(claim) | {"verdict": outcome, "evidence": evidence}
        )
    return list(findings.values())
