"""The loop runs as plain Python too."""

import json
import os
import subprocess
import sys

import numpy as np
import pytest

from approxts import simulate
from tests.support import text


@pytest.mark.slow
def test_without_the_compiler_the_loop_makes_the_same_picks():
    released = json.loads(text("tests/project/releases/125afb2/interface.json"))["simulations"]
    experiments = [each["experiment"] | {"horizon": 30, "runs": 4} for each in released]
    regrets = f"[approxts.simulate(each).regret[:, -1].tolist() for each in {experiments}]"
    program = f"import approxts\nprint({regrets})"
    printed = subprocess.check_output(
        [sys.executable, "-W", "error::RuntimeWarning", "-c", program],
        env=os.environ | {"NUMBA_DISABLE_JIT": "1"},
    )
    compiled = [simulate(each).regret[:, -1] for each in experiments]
    assert np.concatenate(json.loads(printed)) == pytest.approx(np.concatenate(compiled), abs=1e-9)
