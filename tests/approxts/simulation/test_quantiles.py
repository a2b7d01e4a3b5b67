import tracemalloc

import numpy as np
import pytest

from approxts import Simulation, simulate
from approxts.simulation import finals
from approxts.simulation.experiments.reader import load
from approxts.simulation.loops.blocks import trace
from approxts.simulation.plots.distribution import distribution_plot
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


def test_the_plot_gives_the_share_of_runs_that_lose_as_much(every_run):
    result = simulate(TABLES)
    rows = distribution_plot(result).rows
    for name, regret, share in rows:
        assert share == (every_run[result.names.index(name)] >= regret).mean()
    assert max(regret for _, regret, _ in rows) == every_run.max()


@pytest.mark.parametrize("means", [[0.5, 0.5], [0.6, 0.5]])
def test_the_plot_of_one_run(means, tmp_path):
    result = simulate(experiment(GAUSSIAN, runs=1, bandit={"means": means}))
    plot = distribution_plot(result)
    plot.figure.savefig(tmp_path / "plot.png", dpi=30)
    assert plot.rows == [("exact", result.regret[0, -1], 1)]


def test_a_simulation_built_without_them():
    built = Simulation(("a",), np.array([1]), np.ones((1, 1)), np.ones((1, 1)), 2, 0)
    assert built.to_json()["policies"][0]["quantiles"] == {}


@pytest.mark.filterwarnings("error")
def test_runs_that_all_lose_the_same_are_plotted_with_no_warning(tmp_path):
    result = simulate(experiment(GAUSSIAN, {"sampler": "theorem-2"}, horizon=1))
    distribution_plot(result).save(tmp_path, "distribution")
    assert len((tmp_path / "distribution.csv").read_text().splitlines()) == 2
