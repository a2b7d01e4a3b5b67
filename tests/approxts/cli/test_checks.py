"""Running someone's own folder of checks."""

import shutil

import pytest

from tests.support import ROOT, run

PROJECT = """[tool.pytest.ini_options]
addopts = "--cov"
required_plugins = ["pytest-cov"]
"""


@pytest.mark.slow
def test_the_project_around_a_paper_may_ask_for_other_plugins(tmp_path):
    (tmp_path / "pyproject.toml").write_text(PROJECT)
    paper = shutil.copytree(ROOT / "examples/follow-up", tmp_path / "paper")
    finished = run("verify", "--paper", paper, "--claim=theorem-1", "--workers=1")
    assert finished.returncode == 0, finished.stderr
    assert "confirmed" in finished.stdout
