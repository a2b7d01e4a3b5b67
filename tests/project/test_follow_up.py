"""Someone else's paper, in their own folder, as docs/follow-up.md describes it."""

import inspect
import re
import shlex
import shutil

import pytest

from approxts import Claim, InputError, Paper
from approxts.claims import evidence
from approxts.claims.verdicts.reader import read_results
from approxts.simulation.evidence import SimulatedBandits
from tests.support import RECORDED, ROOT, assert_refused, pytest_in, run, text

THEIR_PROOF, OUR_PROOF = "Solve for the share", "convex"


@pytest.fixture
def folder(tmp_path):
    ignored = shutil.ignore_patterns("__pycache__")
    return shutil.copytree(ROOT / "examples/follow-up", tmp_path / "my paper", ignore=ignored)


def test_it_uses_public_names_only(folder):
    sources = "".join(text(path) for path in folder.glob("*.py"))
    assert not re.search(r"(from|import) (approxts\.|constructions|verify)", sources)


@pytest.mark.slow
def test_pytest_judges_it_and_the_report_shows_its_own_notes(folder):
    finished = pytest_in(folder, "--results=run.json")
    assert finished.returncode == 0, finished.stdout
    claims = read_results(folder / "run.json").claims
    assert [(claim.verdict, claim.basis) for claim in claims] == [
        ("confirmed", "machine"),
        ("supported", "instances"),
    ]
    assert "recorded run" not in finished.stdout

    assert run("report", "--out=bare", "--results=run.json", cwd=folder).returncode == 0
    assert OUR_PROOF in text("paper_notes/theorem-1.md")
    assert OUR_PROOF not in text(folder / "bare/theorem-1.html")

    assert run("report", "--out=site", "--paper=.", cwd=folder).returncode == 0
    page, index = (text(folder / f"site/{name}.html") for name in ("theorem-1", "index"))
    assert THEIR_PROOF in page
    assert "The Price of a χ² Budget" in index
    assert "The main results hold" in index
    assert not (folder / "site/guides").exists()
    for path in (folder / "site").glob("*.*"):
        if path.suffix != ".inv":
            ours = "Thompson|Domke|arxiv|[Ll]anguage models|α-divergence|appendices"
            assert not re.search(ours, text(path)), path.name
    for path in (folder / "site").glob("*.html"):
        for target in re.findall(r'(?:href|src)="([\w./-]+)[#?"]', text(path)):
            assert (folder / "site" / target).is_file(), target


@pytest.mark.slow
def test_the_printed_command_reruns_a_failure(folder):
    checks = folder / "test_theorem_1.py"
    checks.write_text(text(checks).replace("found, 0.2,", "found, 0.21,"), encoding="utf-8")
    first = pytest_in(folder.parent, folder.name, "-k", "not share_of", "--seed=4")
    [command] = re.findall(r"rerun: pytest (.*)", first.stdout)
    again = pytest_in(folder.parent, *shlex.split(command))
    assert (first.returncode, again.returncode) == (1, 1)
    assert "verdicts (seed 4)" in again.stdout
    assert "is not 0.21" in again.stdout


def test_another_papers_results_are_refused(folder):
    finished = run("report", "--out=site", "--paper=.", "--results", RECORDED, cwd=folder)
    assert_refused(finished, "Thompson Sampling", "The Price of")
    assert_refused(run("report", "--out=site", "--paper=notes", cwd=folder), "conftest.py")
    assert_refused(run("verify", "--paper=absent", cwd=folder), "conftest.py")


def test_a_paper_is_checked_when_it_is_declared(tmp_path):
    def claim(name, **keys):
        return Claim(id=name, where="1", statement="So.", **keys)

    with pytest.raises(InputError, match="top is repeated, or precedes"):
        Paper(title="T", claims=[claim("top", rests_on=["base"]), claim("base")])
    with pytest.raises(InputError, match="notes must be a folder"):
        Paper(title="T", claims=[claim("base")], notes=tmp_path / "absent")
    with pytest.raises(InputError, match="must name claims, and top is not"):
        Paper(title="T", claims=[claim("base")], order=["top"])
    with pytest.raises(InputError, match="url must start with"):
        Paper(title="T", claims=[claim("base")], url="javascript:alert(1)")
    with pytest.raises(ValueError, match="rest_on"):
        claim("top", rest_on=["base"])


def test_every_argument_of_a_paper_is_documented():
    names = set(inspect.signature(Paper).parameters)
    assert names <= set(re.findall(r"`(\w+)`(?=,| \|)", text("docs/follow-up.md")))


@pytest.mark.parametrize(
    "kind",
    [evidence.Formal, evidence.Symbolic, evidence.Certified, evidence.Numeric, SimulatedBandits],
)
def test_every_helper_is_documented(kind):
    methods = inspect.getmembers(kind, inspect.isfunction)
    helpers = {name for name, _ in methods if not name.startswith("_")} - {"copy_into"}
    assert helpers <= set(re.findall(r"`(?:with |@)?(\w+)\(", text("docs/evidence.md")))
