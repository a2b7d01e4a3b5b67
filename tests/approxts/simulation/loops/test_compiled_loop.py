"""The compiled loop's forced pulls, and its stream across calls."""

import numpy as np
import pytest

from approxts import Problem
from approxts.simulation.experiments.policy import Exploration
from approxts.simulation.experiments.reader import load
from approxts.simulation.loops.blocks import trace
from approxts.simulation.loops.compiled_loop import run_compiled
from approxts.simulation.loops.records import Records
from tests.helpers.compiled import (
    fresh_stream,
)
from tests.support import DEVIATIONS, GAUSSIAN, experiment

STEPS = np.arange(1.0, 41)


@pytest.mark.parametrize(("reference", "runs"), [(False, 10**5), (True, 300)])
@pytest.mark.parametrize(
    ("rate", "decay", "until"), [(0.3, 0, 40), (0.4, 0.3, 30), (2, 1, 40)], ids=str
)
def test_each_loop_forces_with_the_stated_chance(rate, decay, until, reference, runs):
    """Theorem 2's sampler never pulls the first arm, so half of the forced steps do."""
    table = {"rate": rate, "decay": decay, "until": until, "log": True}
    chances = np.minimum(1, rate * np.maximum(1, np.log(STEPS)) / STEPS**decay) * (until >= STEPS)
    assert Exploration(**table).probabilities(STEPS) == pytest.approx(chances)
    tables = experiment(GAUSSIAN, {"sampler": "theorem-2", "exploration": table}, horizon=40)
    at = np.array([1, 2, 3, 10, 40])
    [records] = trace([load(tables, runs=runs)], at, reference)
    expected, variance = (
        np.cumsum(each)[at - 1] for each in (chances / 2, chances * (2 - chances) / 4)
    )
    misses = abs(records.pulls[:, :, 0].mean(axis=0) - expected)
    assert (misses < DEVIATIONS * np.sqrt(variance / runs)).all()


def test_a_second_call_of_the_loop_continues_the_stream():
    """Runs that each have their own prior are one call each, and must not share their noise."""
    loaded, truths = load(experiment(GAUSSIAN)), np.array([[0.6, 0.5]] * 2)
    policy, stop = loaded.policies[0], np.zeros(1, bool)
    problem = Problem(2, loaded.environment.example, noise_sd=0.2)
    together, apart = (Records.empty(np.array([20]), 2, 2) for _ in range(2))
    run_compiled(policy, problem, truths, together, fresh_stream(), stop)
    shared = fresh_stream()
    for run in range(2):
        run_compiled(policy, problem, truths[:1], apart.rows(run, 1), shared, stop)
    assert (apart.totals == together.totals).all()
    assert (apart.totals[0] != apart.totals[1]).any()
