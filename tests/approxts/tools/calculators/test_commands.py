"""Both calculators as commands, which start without the heavy libraries."""

import json
import os
import subprocess
import sys

from tests.support import assert_refused, run


def test_commands():
    assert json.loads(
        run("divergence", "--alpha", "-1", "--p", "[0 1]", "--q", "1/2, 1/2", "--json").stdout
    ) == {"divergence": "inf"}
    printed = json.loads(
        run("bound", "--alpha", "-1", "--epsilon", "0.1", "--digits", 4, "--json").stdout
    )
    keys = "theorem1_r", "theorem2_min_z", "limit_wrong_probability", "max_wrong_probability"
    assert [printed[key] for key in keys] == [None, "0.8333", "0", None]
    assert_refused(
        run("divergence", "--alpha", 1, "--p", "1,3", "--q", "1,0", "--json"), "sums to 4"
    )


def test_an_ascii_terminal_still_gets_the_answer():
    finished = run(
        "bound", "--alpha", 0, "--epsilon", 2, env=os.environ | {"PYTHONIOENCODING": "ascii"}
    )
    assert "z* = 0.1353" in " ".join(finished.stdout.split())


def test_calculators_load_no_heavy_library():
    code = "import sys, approxts.cli; approxts.bound; approxts.divergence; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    ).stdout.split()
    assert "flint" in loaded
    assert not {"sympy", "scipy", "numba", "matplotlib"} & {*loaded}
