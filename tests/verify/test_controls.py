"""Near misses that are too slow for every run of verify/."""

import pytest

from approxts.claims.evidence import Settings
from approxts.simulation.evidence import SimulatedBandits
from verify.helpers.problems import INDEPENDENT_GAP
from verify.helpers.repair import refuse_a_summable_schedule
from verify.test_theorem_3 import FIVE_FINITE


@pytest.mark.parametrize("problem", [FIVE_FINITE, INDEPENDENT_GAP], ids=["5 arms", "correlated"])
def test_the_check_of_repair_refuses_a_summable_schedule(problem):
    simulated = SimulatedBandits(Settings())
    refuse_a_summable_schedule(simulated, "this bandit", problem)
    [refused] = simulated.near_misses
    assert "mean chance of a wrong arm" in refused.refusal
