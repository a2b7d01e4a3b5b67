"""The plot of a search, which alone needs Matplotlib."""

import subprocess
import sys

from approxts import schedule
from tests.support import GAUSSIAN, experiment

NARROW = {"sampler": "scaled", "scale": 0.3}


def test_many_policies_get_a_row_each_with_a_second_dot_where_forcing_helps():
    scales = [0.01, 0.02, 0.03, 0.04, 0.05, 5, 6, 7, 8, 9]
    result = schedule(experiment(GAUSSIAN, NARROW | {"scale": scales}, horizon=200), runs=100)
    helped = [policy.regret for policy in result.policies if policy.verdict == "helps"]
    assert 0 < len(helped) < len(scales)
    unforced, forced = result.plot().axes[0].lines
    assert list(unforced.get_xdata()) == [policy.unforced_regret for policy in result.policies]
    assert list(forced.get_xdata()) == helped


def test_importing_schedule_loads_no_matplotlib():
    code = "import sys; from approxts import schedule; assert 'matplotlib' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True)
