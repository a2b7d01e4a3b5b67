"""The rules that turn checks into a verdict and a basis."""

import functools
from collections.abc import Mapping, Sequence

from approxts.claims.verdicts.obligations import written_steps
from approxts.claims.verdicts.results import (
    Basis,
    Check,
    Claim,
    Finding,
    Kind,
    Verdict,
    formal_proofs,
    voucher,
)

MEANINGS: dict[Verdict, str] = {
    "confirmed": "It is proved, by Coq's kernel or by a machine check of every step.",
    "supported": "Its checks passed, but some of its proof is only written, or it has none.",
    "corrected": "A witness shows that it is wrong as printed. Its basis is the corrected form's.",
    "cited": "Another paper's result. It is taken on trust, and checked on instances only.",
    "failed": "A check found evidence against it, or against a claim that its proof uses.",
    "undecided": "A check could not decide, or evidence that it needs is void.",
    "unchecked": "Some of its checks, or of those it relies on, did not run.",
}
BASES: dict[Basis, str] = {  # strongest first
    "kernel": "Coq's kernel checked the whole statement.",
    "machine": "A check discharges each step of its proof, and each claim that it uses is proved.",
    "written": "It has a proof, but a step of it, or of a proof that it uses, is only written.",
    "instances": "There is no proof of it here, only checks of particular cases.",
}
PROVED: tuple[Basis, ...] = ("kernel", "machine")
BROKEN: tuple[Verdict, ...] = ("failed", "undecided")
UNSETTLED: tuple[Verdict, ...] = (*BROKEN, "unchecked")


def judge(claims: Sequence[Claim], checks: Mapping[str, list[Check]]) -> list[Finding]:
    """Each claim's finding. `claims` lists each claim after all that it rests on."""
    by_id = {claim.id: claim for claim in claims}

    @functools.cache
    def finding(name: str) -> Finding:
        claim = by_id[name]
        own_checks = checks.get(name, [])
        vouchers = {
            check.kind: finding(other)
            for check in own_checks
            if (other := voucher(claims, name, check.kind))
        }
        foundations = [finding(other) for other in claim.rests_on]
        return _finding(claim, own_checks, foundations, vouchers)

    return [finding(claim.id) for claim in claims]


def _finding(
    claim: Claim, checks: list[Check], foundations: list[Finding], vouchers: Mapping[Kind, Finding]
) -> Finding:
    """`vouchers` has, for some kinds of evidence, the claim on which that kind relies."""
    evidence = [_voided_if_unsound(check, vouchers.get(check.kind)) for check in checks]
    declared = {key: value for key, value in claim if key in Claim.model_fields}
    found = Finding(**declared, evidence=evidence, verdict="unchecked")

    if claim.steps is not None:  # a results file of the first release has none
        found.written_steps = written_steps(claim, evidence)
        found.basis = _basis(claim, evidence, foundations)
        if found.basis == "kernel":
            foundations = []  # the kernel's proof uses no other claim
        found.cites = _cited(foundations)

    standing: Verdict = "confirmed" if found.basis in PROVED else "supported"
    if obstacle := _obstacle(found, foundations, vouchers):
        found.verdict = obstacle
    elif claim.origin == "cited":
        found.verdict = "cited"
    elif found.corrections:
        found.verdict = "corrected"
        found.corrected_form = standing
    else:
        found.verdict = standing
    return found


def _voided_if_unsound(check: Check, relied_on: Finding | None) -> Check:
    """A broken simulator says nothing either way, so a refutation is as void as a pass."""
    if relied_on is None or relied_on.verdict not in BROKEN:
        return check
    if check.status in ("not run", "void"):
        return check
    reason = f"This evidence counts only if {relied_on.id} holds, and that is {relied_on.verdict}."
    if check.failure:
        reason += f" The check gave {check.failure}"
    return check.model_copy(update={"status": "void", "failure": reason})


def _basis(claim: Claim, checks: list[Check], foundations: Sequence[Finding]) -> Basis:
    """The weakest link. A cited result counts as written: its proof is in another paper."""
    if any(proof.whole for proof in formal_proofs(checks)):
        return "kernel"
    if not claim.steps:
        return "instances"
    links: list[Basis] = ["written" if written_steps(claim, checks) else "machine"]
    for each in foundations:
        links.append("written" if each.origin == "cited" else each.basis or "written")
    return max(links, key=list(BASES).index)


def _cited(foundations: Sequence[Finding]) -> list[str]:
    names = {name for each in foundations for name in each.cites or ()}
    return sorted(names | {each.id for each in foundations if each.origin == "cited"})


def _obstacle(
    claim: Finding, foundations: Sequence[Finding], vouchers: Mapping[Kind, Finding]
) -> Verdict | None:
    """The worst thing that keeps a claim from passing, if anything does."""
    outcomes = {each.verdict for each in foundations}
    outcomes |= {"unchecked" for each in vouchers.values() if each.verdict == "unchecked"}
    for check in claim.evidence:
        relies_on_other_code = check.kind == "simulated" or check.kind in vouchers
        is_proved_without_it = relies_on_other_code and claim.basis in PROVED
        if outcome := _outcome(check, is_proved_without_it):
            outcomes.add(outcome)
    if not claim.kinds:
        outcomes.add("unchecked")
    return next((verdict for verdict in UNSETTLED if verdict in outcomes), None)


def _outcome(check: Check, is_proved_without_it: bool) -> Verdict | None:
    """What one check does to its claim. None leaves the claim to stand on its basis."""
    match check.status:
        case "failed":
            # Between a proof and a simulation, the fault may be the simulator's.
            return "undecided" if is_proved_without_it else "failed"
        case "undecided":
            return "undecided"
        case "void":
            return None if is_proved_without_it else "undecided"
        case "not run":
            return None if check.kind == "formal" else "unchecked"  # Coq is optional
        case "passed":
            return None
