"""A result that cannot be saved is still printed, and leaves `--out` as it was."""

import resource

import pytest

from tests.approxts.test_files import contents
from tests.support import ROOT, run

EXAMPLE = ROOT / "examples/section-3.toml"


@pytest.mark.parametrize("name", ["regret.pdf", "regret.csv"])
def test_a_folder_in_a_files_place_changes_nothing(tmp_path, name):
    (tmp_path / name).mkdir()
    (tmp_path / "regret.png").write_text("earlier")
    before, finished = contents(tmp_path), run("simulate", EXAMPLE, "--out", tmp_path)
    assert (finished.returncode, contents(tmp_path)) == (2, before)
    assert f"{name} is a folder" in finished.stderr
    assert "8.2095" in finished.stdout


def test_no_room_for_the_files_keeps_the_table(tmp_path):
    def no_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

    finished = run("simulate", EXAMPLE, "--out", tmp_path / "new/out", preexec_fn=no_room)
    assert (finished.returncode, contents(tmp_path)) == (2, {})
    assert finished.stderr.count("error: cannot write") == 1
    assert "Traceback" not in finished.stderr
    assert "8.2095" in finished.stdout
