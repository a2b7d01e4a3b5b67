"""A simulation's means and errors depend on the seed alone, and take bounded memory."""

import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from threadpoolctl import threadpool_info

from approxts import simulate
from approxts.simulation.experiments.reader import load
from approxts.simulation.loops.blocks import trace
from approxts.simulation.simulate import curve_steps
from tests.support import GAUSSIAN, experiment

EXACT, NARROW = {"sampler": "exact"}, {"sampler": "scaled", "scale": 0.3}


def test_results_depend_on_the_seed_alone():
    tables = experiment(GAUSSIAN, NARROW, EXACT, runs=5500, bandit={"means": "prior"})
    one, four = (simulate(tables, workers=workers) for workers in (1, 4))
    assert one.to_json() == four.to_json()
    assert (simulate(tables | {"policy": [EXACT]}).regret[0] == one.regret[1]).all()
    assert (simulate(tables | {"seed": 1}).regret != one.regret).all()


def test_no_two_runs_share_their_draws_and_moments_merge():
    tables = experiment(GAUSSIAN, runs=3500)
    [records], result = trace([load(tables)], [20]), simulate(tables)
    assert len(np.unique(records.totals.sum(axis=2))) == 3500
    assert result.regret[0, -1] == pytest.approx(records.regret.mean())
    assert result.stderr[0, -1] == pytest.approx(records.regret.std(ddof=1) / np.sqrt(3500))


def test_memory_does_not_grow_with_the_work():
    simulate(experiment(GAUSSIAN))  # compile first
    tracemalloc.start()
    simulate(experiment(GAUSSIAN, horizon=10**6, runs=200))
    simulate(experiment(GAUSSIAN, horizon=100, runs=10**6), workers=2)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 20e6  # keeping every step would take 800 MB or more


@pytest.mark.parametrize("horizon", [1, 7, 100, 101, 10**9])
def test_curves_span_the_horizon(horizon):
    steps = curve_steps(horizon)
    assert (steps[0], steps[-1]) == (1, horizon)
    assert min(horizon, 100) <= len(steps) <= 150


def test_simulations_on_several_threads_agree_and_restore_the_blas_limit():
    tables, before = experiment(GAUSSIAN, runs=20000), threadpool_info()
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda _: simulate(tables).to_json(), range(8)))
    assert results == [results[0]] * 8
    assert threadpool_info()[: len(before)] == before
