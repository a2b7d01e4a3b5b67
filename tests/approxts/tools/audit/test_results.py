"""An audit's result loads Matplotlib only for a plot."""

import subprocess
import sys

from tests.support import ROOT

PROGRAM = """
import sys
import approxts

result = approxts.audit_log(
    "examples/log/headlines.toml",
    "examples/log/pulls.csv",
    arm_column="headline",
    reward_column="clicked",
)
result.passages(), result.table(), result.to_json()
assert "matplotlib" not in sys.modules
assert [name for name, _ in result.plots()] == ["log"]
"""


def test_matplotlib_is_loaded_only_for_a_plot():
    subprocess.run([sys.executable, "-c", PROGRAM], cwd=ROOT, check=True)
