"""Each run's final regret, and its quantiles."""

import tracemalloc

import numpy as np
import pytest

from approxts import simulate
from approxts.simulation import finals
from approxts.simulation.experiments.reader import load
from approxts.simulation.loops.blocks import trace
from tests.support import GAUSSIAN, experiment

LEVELS = [0.05, 0.25, 0.5, 0.75, 0.95]
TABLES = experiment(
    GAUSSIAN, {"sampler": "scaled", "scale": [0.3, 1]}, runs=2500, bandit={"means": "prior"}
)


@pytest.fixture(scope="module")
def every_run():
    return np.array([records.regret[:, 0] for records in trace([load(TABLES)], [20])])


def test_they_are_those_of_every_run(every_run):
    result = simulate(TABLES, workers=3)
    assert (result.final_regret == every_run).all()
    for policy, regrets in zip(result.to_json()["policies"], every_run, strict=True):
        expected = dict(zip(map(str, LEVELS), np.quantile(regrets, LEVELS), strict=True))
        assert policy["quantiles"] == expected


def test_past_the_limits_they_are_of_the_first_runs(every_run, monkeypatch):
    monkeypatch.setattr(finals, "MOST_RANKED", 1500)
    monkeypatch.setattr(finals, "MOST_KEPT", 600)
    result = simulate(TABLES)
    assert (result.final_regret == every_run[:, :300]).all()
    assert (result.quantiles["0.75"] == np.quantile(every_run[:, :1500], 0.75, axis=1)).all()
    assert result.regret[:, -1] == pytest.approx(every_run.mean(axis=1))


def test_memory_at_the_limits_of_runs_and_policies():
    tracemalloc.start()
    store = finals.Finals(1000, 10**8)
    store.add(999, 10**8 - 1000, np.ones(1000))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 100e6
