"""What a run shows, in plain sentences that the pages and both tables share."""

from collections.abc import Sequence

from approxts.claims.verdicts import wording
from approxts.claims.verdicts.judge import UNSETTLED
from approxts.claims.verdicts.results import Check, Commit, Finding, formal_proofs
from approxts.claims.verdicts.wording import NOT_RERUN, counted, listed, tally
from approxts.report.companion import PAPERS_OWN, Companion

MOST_NAMED = 4
# For each unsettled verdict: how to say it, and the statuses of checks that can cause it.
OUTCOMES = {"failed": "failed", "undecided": "is undecided", "unchecked": "is unchecked"}
CAUSES = {
    "failed": {"failed": "failed"},
    "undecided": {
        "undecided": "could not decide",
        "failed": "contradicted its proof in a simulation",
        "void": "gave void evidence",
    },
    "unchecked": {"not run": "did not run"},
}


def _main_verdicts(site: Companion) -> dict[str, str]:
    return {
        site.label(name): site.claims[name].verdict if name in site.claims else "unchecked"
        for name in site.main
    }


def headline(site: Companion) -> str:
    """Whether the main results hold. With none declared, only the verdicts are counted."""
    if not site.main:
        return f"Of {counted(len(site.claims), 'claim')}: {tally(site.results.claims)}."
    return wording.main_answer(_main_verdicts(site))


def reservations(site: Companion) -> str:
    return wording.main_reservations(_main_verdicts(site))


def answer(site: Companion) -> str:
    return f"{headline(site)} {reservations(site)}".strip()


def proved_in_coq(site: Companion) -> str:
    main = filter(None, map(site.claims.get, site.main))
    names = [site.label(c.id) for c in main if (c.verdict, c.basis) == ("confirmed", "kernel")]
    if not names:
        return ""
    proofs = "have formal proofs" if len(names) > 1 else "has a formal proof"
    checker = "the kernel of the proof assistant Coq"
    return f"{listed(names)} {proofs}, checked by {checker} within the scope given below."


def standing(site: Companion, name: str) -> str:
    """What follows a claim's name: its verdict, and why."""
    claim = site.claims.get(name)
    if claim is None:
        return "is not in this run."
    if claim.verdict in UNSETTLED:
        return f"{OUTCOMES[claim.verdict]}: {_cause(site, claim)}."
    return f"is {claim.verdict}. {support(site, claim)}"


def _cause(site: Companion, claim: Finding) -> str:
    for status, outcome in CAUSES[claim.verdict].items():
        checks = [check for check in claim.evidence if check.status == status]
        if status == "not run":  # a claim is never unchecked for want of Coq
            checks = [check for check in checks if check.kind != "formal"]
        if checks:
            return f"{len(checks)} of its checks {outcome}"
    others = [each for each in site.results.foundations(claim) if each.verdict == claim.verdict]
    if others:
        return f"it rests on {_names(site, others)}"
    return "it has no check that ran, or its evidence relies on a claim that is unchecked"


def support(site: Companion, claim: Finding) -> str:
    """What a claim's basis amounts to."""
    proofs = formal_proofs(claim.evidence)
    label = f" ({NOT_RERUN})" if claim.has_recorded_proof else ""
    if claim.basis is None:
        sentences = ["This results file does not record its basis."]
    elif claim.basis == "kernel":
        scopes = "; ".join(proof.scope for proof in proofs if proof.whole)
        sentences = [f"Coq's kernel checked its whole statement{label}, {scopes}."]
    else:
        sentences = [_proof(site, claim)]
        sentences += [f"Coq's kernel checked only a part{label}: {each.scope}." for each in proofs]
    if cited := site.results.cited_by(claim):
        sentences.append(f"It takes {listed(map(site.label, cited))} on trust.")
    if claim.corrected_form:
        sentences.insert(0, f"The corrected form is {claim.corrected_form}.")
    if claim.format_1_verdict not in (claim.verdict, None):
        sentences.append(f"Its results file says {claim.format_1_verdict}, by an older rule.")
    return " ".join(sentences)


def _proof(site: Companion, claim: Finding) -> str:
    written, total = len(claim.written_steps or ()), len(claim.steps or ())
    if claim.basis == "instances" and not total:
        return "It has no proof here, only checks of particular cases."
    if claim.basis == "machine":
        return "A machine checked every step of its proof."
    if written == total:
        return "It has a written proof, no step of which a machine checked."
    if written:
        checked = total - written
        return (
            f"A machine checked {checked} of its {total} proof steps. What remains is only written."
        )
    used = (site.claims[name] for name in claim.rests_on)
    weaker = [c for c in used if c.basis not in ("kernel", "machine") or c.origin == "cited"]
    return f"A machine checked its own steps, but not all that they use: {_names(site, weaker)}."


def _names(site: Companion, claims: Sequence[Finding]) -> str:
    names = [site.label(claim.id) for claim in claims[:MOST_NAMED]]
    more = len(claims) - len(names)
    return listed([*names, f"{more} more"] if more else names)


def coq_caveat(site: Companion) -> str:
    formal = [c for claim in site.results.claims for c in claim.evidence if c.kind == "formal"]
    if formal and all(check.status == "not run" for check in formal):
        return "The checks in Coq did not run, so no claim stands on its kernel here."
    if any(claim.has_recorded_proof for claim in site.results.claims):
        return f"Coq's results are {NOT_RERUN}: a recorded run had the same digest of the proofs."
    return ""


def alarm(site: Companion) -> str:
    """For the top of every page, since notes and guides read as if every check had passed."""
    unsettled = [claim for claim in site.results.claims if claim.verdict in UNSETTLED]
    if not unsettled:
        return ""
    void = wording.void_evidence(site.results)
    return " ".join([f"Not every claim passed in this run: {tally(unsettled)}.", *void])


def corrections(site: Companion) -> list[tuple[Finding, Check]]:
    return [
        (claim, check) for claim in site.groups.get(PAPERS_OWN, ()) for check in claim.corrections
    ]


def errors_found(site: Companion) -> str:
    count = len(corrections(site))
    found = f"The checks exhibit {counted(count, 'error') if count else 'no error'} in the paper."
    if alarm(site) or any(claim.id not in site.claims for claim in site.paper.claims):
        return f"{found} There may be {'more' if count else 'some'}, as some claims are unsettled."
    return found


def named_commit(commit: Commit | None) -> str:
    if commit is None:
        return "an unknown commit"
    return f"commit {commit.hash[:12]}" + (", with uncommitted changes" if commit.modified else "")


def provenance(site: Companion) -> str:
    results = site.results
    program = " ".join(filter(None, ["approxts", results.versions.get("approxts")]))
    run = f"seed {results.seed}" + (", thorough" if results.thorough else "")
    return f"Checked with {program} at {named_commit(results.commit)} ({run})."
