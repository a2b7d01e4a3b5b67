"""What a run records for the site: its commit, and the formulas that each check calls."""

import json
import subprocess

from approxts.claims.calls import formulas_called
from approxts.claims.verdicts.environment import commit
from approxts.claims.verdicts.results import Commit
from constructions import formulas
from constructions.bounds import theorem_1_r
from constructions.formulas import escape_rate
from tests.support import installed


def repository(folder):
    """Makes one with a single commit, and returns that commit's hash."""

    def git(*arguments):
        identity = ["-c", "user.name=A", "-c", "user.email=a@example.com"]
        command = [installed("git"), *identity, *arguments]
        return subprocess.check_output(command, cwd=folder, text=True).strip()

    (folder / "notes").mkdir()
    (folder / "notes/old.md").write_text("So.")
    git("init", "-q")
    git("add", ".")
    git("commit", "-qm", "Start")
    return git("rev-parse", "HEAD")


def test_a_checkout_names_its_commit_and_owns_up_to_changes(tmp_path):
    head = repository(tmp_path)
    (tmp_path / "my-results.json").touch()
    assert commit(tmp_path) == Commit(hash=head, modified=False)
    (tmp_path / "notes/new.md").touch()
    assert commit(tmp_path) == Commit(hash=head, modified=True)
    (tmp_path / "notes/new.md").unlink()
    (tmp_path / "notes/old.md").write_text("Not so.")
    assert commit(tmp_path) == Commit(hash=head, modified=True)


def test_an_install_names_pips_commit_and_never_that_of_a_repository_around_it(tmp_path):
    repository(tmp_path)
    root, record = tmp_path / "approxts/bundled", tmp_path / "approxts-0.1.0.dist-info"
    root.mkdir(parents=True)
    record.mkdir()
    assert commit(root) is None
    (record / "direct_url.json").write_text(json.dumps({"vcs_info": {"commit_id": "a" * 40}}))
    assert commit(root) == Commit(hash="a" * 40, modified=False)


def helper():
    return escape_rate


def a_check(generator):
    """It mentions formulas.divergence, and a library's function has a formula's name."""
    return formulas.theorem_2_z, helper(), theorem_1_r, generator


def test_calls_are_followed_through_helpers_and_formulas_only():
    called = formulas_called(a_check, formulas)
    assert sorted(called) == ["escape_rate", "pull_information", "theorem_2_z"]
    assert called["theorem_2_z"].startswith("def theorem_2_z(")
