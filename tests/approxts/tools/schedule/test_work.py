"""How many runs a search is given."""

from approxts.simulation.experiments.reader import load
from approxts.tools.schedule.work import runs_for
from tests.support import GAUSSIAN, experiment

NARROW = {"sampler": "scaled", "scale": 0.3}


def test_the_work_is_bounded():
    def runs(policy, horizon):
        return runs_for(load(experiment(GAUSSIAN, policy, horizon=horizon)), None)

    assert runs(NARROW, 10) == [20000]
    assert runs({"sampler": dict}, 100) < runs(NARROW, 10**5) < runs(NARROW, 10**4)
    assert sum(runs(NARROW | {"scale": range(1, 1001)}, 10**4)) < 40 * runs(NARROW, 10**4)[0]
