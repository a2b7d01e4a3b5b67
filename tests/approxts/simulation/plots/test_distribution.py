"""The plot of the regret's distribution among the runs."""

import numpy as np
import pytest

from approxts import simulate
from approxts.simulation.experiments.reader import load
from approxts.simulation.loops.blocks import trace
from approxts.simulation.plots.distribution import distribution_plot
from tests.support import GAUSSIAN, experiment

TABLES = experiment(
    GAUSSIAN, {"sampler": "scaled", "scale": [0.3, 1]}, runs=2500, bandit={"means": "prior"}
)


@pytest.fixture(scope="module")
def every_run():
    return np.array([records.regret[:, 0] for records in trace([load(TABLES)], [20])])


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


@pytest.mark.filterwarnings("error")
def test_runs_that_all_lose_the_same_are_plotted_with_no_warning(tmp_path):
    result = simulate(experiment(GAUSSIAN, {"sampler": "theorem-2"}, horizon=1))
    distribution_plot(result).save(tmp_path, "distribution")
    assert len((tmp_path / "distribution.csv").read_text().splitlines()) == 2
