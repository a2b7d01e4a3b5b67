"""The command `approxts simulate`."""

import json

from approxts import simulate
from tests.support import ROOT, assert_refused, run

EXAMPLE = ROOT / "examples/section-3.toml"


def test_command_writes_its_files_and_clean_json(tmp_path):
    finished = run("simulate", EXAMPLE, "--json", "--workers", 2, "--out", tmp_path / "new/out")
    printed = json.loads(finished.stdout)
    assert (
        printed
        == json.loads((tmp_path / "new/out/regret.json").read_text())
        == simulate(EXAMPLE).to_json()
    )
    assert printed["format"] == 1
    assert {"name", "regret", "stderr"} <= printed["policies"][0].keys()
    assert {path.name for path in (tmp_path / "new/out").iterdir()} == {
        "regret.json",
        *(
            f"{name}.{kind}"
            for name in ("regret", "distribution")
            for kind in ("csv", "pdf", "png")
        ),
    }
    assert "100%" in finished.stderr


def test_bad_options(tmp_path):
    (tmp_path / "file").touch()
    assert_refused(run("simulate", EXAMPLE, "--out", tmp_path / "file"), "cannot write")
    assert_refused(run("simulate", EXAMPLE, "--workers", 0), "workers")
    assert_refused(run("simulate", tmp_path / "absent.toml"), "absent.toml")
