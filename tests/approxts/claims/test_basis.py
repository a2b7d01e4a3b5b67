"""What a claim stands on, and what the summary says of it."""

import pytest

from approxts.claims.verdicts.obligations import read_steps
from tests.approxts.claims.suite import CRASH, FALSE, SAMPLED, TRUE, discharging, proof, run_suite

CLAIMS = """
    claim("whole", main=True), claim("partial", main=True), claim("seen", origin="this project"),
    claim("quoted", origin="cited"), claim("above", rests_on=["whole", "partial"]),
    claim("guess", rests_on=["seen"]), claim("citing", rests_on=["quoted"], main=True),
    claim("parts"), claim("engine", rests_on=["parts"], vouches_for="simulated")"""
CHECKS = {
    "whole": discharging(1) + discharging(2, kind="certified") + SAMPLED,
    "partial": discharging(2),
    "seen": TRUE,
    "quoted": TRUE,
    "above": discharging(1),
    "guess": discharging(1),
    "citing": discharging(1),
    "parts": SAMPLED,
    "engine": TRUE,
}
NOTES = {
    "whole": proof("Algebra.", "Witness."),
    "partial": proof("First.", "Second.", "Third."),
    "seen": "# A claim\n\n## Evidence\n\n1. Not a step.\n",
    **{name: proof("Only.") for name in ("above", "guess", "citing")},
}


@pytest.fixture
def suite(tmp_path):
    def run(*arguments, **replaced):
        return run_suite(tmp_path, CLAIMS, CHECKS | replaced, NOTES, *arguments)

    return run


def test_each_basis_and_the_conclusion(suite):
    finished = suite()
    found = {name: (claim.verdict, claim.basis) for name, claim in finished.claims.items()}
    assert found == {
        "whole": ("confirmed", "machine"),
        "partial": ("supported", "written"),
        "seen": ("supported", "instances"),
        "quoted": ("cited", "instances"),
        "above": ("supported", "written"),
        "guess": ("supported", "instances"),
        "citing": ("supported", "written"),
        "parts": ("supported", "instances"),
        "engine": ("supported", "instances"),
    }
    assert finished.claims["partial"].written_steps == [1, 3]
    assert finished.claims["citing"].cites == ["quoted"]
    expected = [
        "whole holds. partial and citing are supported, but not proved by machine.",
        "The paper's main results whole confirmed machine",
        "partial supported written (steps 1 and 3 of 3)",
        "citing supported written (through quoted; cites quoted)",
        "The paper's other claims",
        "above supported written (through partial)",
        "Ours seen supported instances",
        "Of all 9 claims: 1 confirmed, 7 supported and 1 cited.",
        "the written steps; 1 cited result",
    ]
    places = [finished.summary.index(words) for words in expected]
    assert places == sorted(places)


def test_main_results_with_the_same_title_are_all_counted(tmp_path):
    notes = dict.fromkeys(["first", "second"], "# A theorem\n\n" + proof("So."))
    checks = {"first": FALSE, "second": discharging(1)}
    claims = 'claim("first", main=True), claim("second", main=True)'
    assert "NOT all confirmed" in run_suite(tmp_path, claims, checks, notes).summary


def test_a_failed_or_skipped_check_discharges_nothing(suite):
    failed = suite(whole=discharging(1, 2, body="symbolic.positive('sign', -1)"))
    assert (failed.claims["whole"].verdict, failed.claims["whole"].basis) == ("failed", "written")
    assert "The main results are NOT all confirmed." in failed.summary
    skipped = suite("-k", "not certified")
    assert skipped.claims["whole"].written_steps == [2]
    assert "This run does not settle the main results" in skipped.summary


@pytest.mark.parametrize(
    ("check", "message"),
    [
        (discharging(3), "discharges step 3, and the proof of whole has 2"),
        (discharging(1, kind="certified"), "step 1 is not a witness"),
        (discharging(2, kind="numeric"), "is numeric, so it cannot discharge a step"),
    ],
)
def test_a_check_cannot_claim_more_than_its_kind_shows(suite, check, message):
    finished = suite(whole=check)
    assert finished.returncode > 1
    assert message in finished.stdout + finished.stderr


def test_a_false_claim_with_one_true_step_is_not_confirmed(tmp_path):
    """For every x > 0, x² > x/2."""
    check = "import sympy\nx = sympy.Symbol('x', positive=True)\n" + discharging(
        1, body="symbolic.equal('factors', x**2 - x / 2, x * (2 * x - 1) / 2)"
    )
    notes = {"false": proof("Factor.", "TODO")}
    finished = run_suite(tmp_path, 'claim("false", main=True)', {"false": check}, notes)
    assert finished.verdicts == ["supported"]
    assert "No main result is confirmed." in finished.summary
    assert "written (step 2 of 2)" in finished.summary


@pytest.mark.parametrize(("steps", "standing"), [((1,), "confirmed"), ((1, 2), "supported")])
def test_a_corrected_form_shows_its_own_standing(tmp_path, steps, standing):
    check = discharging(1) + TRUE + "    numeric.corrects('Swapped.')\n"
    finished = run_suite(tmp_path, 'claim("slip")', {"slip": check}, {"slip": proof(*steps)})
    slip = finished.claims["slip"]
    assert (slip.verdict, slip.corrected_form) == ("corrected", standing)
    assert f"Swapped. The corrected form is {standing}." in finished.summary


MISSED = SAMPLED.replace("0.5)", "2)")


@pytest.mark.parametrize(
    ("fault", "simulation"),
    [({"engine": FALSE}, SAMPLED), ({"parts": FALSE}, MISSED), ({"engine": CRASH}, MISSED)],
    ids=["it passes anyway", "it is refuted", "the simulator crashes"],
)
def test_a_broken_simulator_voids_its_evidence_and_fails_no_other_claim(suite, fault, simulation):
    finished = suite(**fault, whole=discharging(1, 2) + simulation, seen=TRUE + simulation)
    whole = finished.claims["whole"]
    assert finished.returncode == 1
    assert [check.status for check in whole.evidence] == ["passed", "void"]
    assert (whole.verdict, whole.basis) == ("confirmed", "machine")
    others = [finished.claims[name].verdict for name in ("seen", "guess", "partial")]
    assert others == ["undecided", "undecided", "supported"]
    assert "The simulated evidence of 2 claims is void, because engine" in finished.summary


def test_a_simulation_alone_overturns_no_proof_but_fails_an_unproved_claim(suite):
    finished = suite(whole=discharging(1, 2) + MISSED, seen=MISSED)
    assert finished.returncode == 1
    assert [finished.claims[name].verdict for name in ("whole", "seen")] == ["undecided", "failed"]
    assert "the fault may be the simulator's" in finished.summary


def test_simulated_evidence_waits_for_the_simulator(suite):
    assert suite("test_whole.py").claims["whole"].verdict == "unchecked"
    assert suite("--claim=whole").claims["engine"].verdict == "supported"
    assert suite("--claim=partial").claims["engine"].verdict == "unchecked"


def test_one_claim_is_shown_with_its_evidence_and_alone(suite):
    summary = suite("--claim=whole").summary
    for words in ("whole is so.", "1. Algebra. [discharged by test_symbolic_1]", "predicted 0.5"):
        assert words in summary
    assert "unchecked" not in summary
    assert "partial" not in summary


@pytest.mark.parametrize(
    "second",
    [
        "\n**Step 2.** TODO",
        "   2. **Sign.** TODO",
        "\n   2. TODO",
        "\n## Proof of the sign\n\nTODO",
    ],
)
def test_a_slip_in_the_numbering_hides_no_step(second):
    assert len(read_steps(f"## Proof\n\nLet x > 0.\n\n1. **Factor.** So.\n{second}\n")) == 2


def test_a_step_may_have_a_list_of_its_own():
    assert len(read_steps("## Proof\n\n1. **Cases.** Two:\n\n   1. One.\n   2. Another.\n")) == 1


def test_a_simulation_overturns_no_proof_in_a_paper_with_no_claim_about_the_simulator(tmp_path):
    checks = {"proved": discharging(1) + MISSED}
    finished = run_suite(tmp_path, 'claim("proved")', checks, {"proved": proof("So.")})
    assert (finished.returncode, finished.verdicts) == (1, ["undecided"])


def test_a_proof_with_no_numbers_is_one_step():
    note = "# A claim\n\n## Proof\n\nOne line.\n\nAnother.\n\n## Trusted\n"
    assert [step.number for step in read_steps(note)] == [1]
