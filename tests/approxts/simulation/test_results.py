"""A simulation's JSON, where some of its numbers are missing."""

import json

import numpy as np

from approxts import Simulation, simulate
from tests.support import GAUSSIAN, experiment


def test_one_run_and_one_arm():
    tables = experiment(
        GAUSSIAN, runs=1, bandit={"means": [1]}, prior={"mean": [0], "covariance": [[1]]}
    )
    [policy] = json.loads(json.dumps(simulate(tables).to_json(), allow_nan=False))["policies"]
    assert (policy["regret"], policy["stderr"]) == (0, None)


def test_a_simulation_built_without_quantiles():
    built = Simulation(("a",), np.array([1]), np.ones((1, 1)), np.ones((1, 1)), 2, 0)
    assert built.to_json()["policies"][0]["quantiles"] == {}
