"""The loop runs as plain Python too."""

import json
import os
import subprocess
import sys

import numpy as np
import pytest

from approxts import simulate
from tests.support import BETA, FINITE, GAUSSIAN, experiment

WORST_CASE = {"sampler": "worst-case", "alpha": 0, "epsilon": 0.2}
ON_ANY_PRIOR = [{"sampler": "exact"}, {"sampler": "gibbs", "learning_rate": 4}]
ON_GAUSSIANS = [
    {"sampler": "scaled", "scale": 0.3},
    {"sampler": "mean-field"},
    {"sampler": "ensemble", "models": 3},
]
ADVERSARIES = [
    {"sampler": "theorem-1", "alpha": 1, "epsilon": 0.5},
    {"sampler": "theorem-2"},
    WORST_CASE | {"name": "forced", "exploration": {"rate": 1, "decay": 0.5}},
    WORST_CASE | {"name": "split", "mode": "approximate-update"},
]
CORRELATED = GAUSSIAN | {"prior": GAUSSIAN["prior"] | {"covariance": [[0.5, 0.25], [0.25, 0.25]]}}
THREE_COINS = {
    "bandit": {"rewards": "bernoulli", "means": [0.6, 0.5, 0.1]},
    "prior": {"kind": "beta", "a": [3, 1, 0.5], "b": [1, 2, 2]},
}
FRESH_PRIORS = {
    "bandit": {"rewards": "gaussian", "means": "prior", "noise_sd": 1},
    "prior": {"kind": "random-gram", "arms": 10},
}
CASES = [
    (GAUSSIAN, ON_ANY_PRIOR + ON_GAUSSIANS + ADVERSARIES),
    (CORRELATED, ON_ANY_PRIOR + ON_GAUSSIANS + ADVERSARIES),
    (BETA, ON_ANY_PRIOR + ADVERSARIES),
    (FINITE, ON_ANY_PRIOR + ADVERSARIES),
    (THREE_COINS, [*ON_ANY_PRIOR, WORST_CASE]),
    (FRESH_PRIORS, ON_ANY_PRIOR + ON_GAUSSIANS),
]


@pytest.mark.slow
def test_without_the_compiler_the_loop_makes_the_same_picks():
    experiments = [
        experiment(problem, *policies, horizon=30, runs=4) for problem, policies in CASES
    ]
    regrets = f"[approxts.simulate(each).regret[:, -1].tolist() for each in {experiments}]"
    program = f"import approxts\nprint({regrets})"
    printed = subprocess.check_output(
        [sys.executable, "-W", "error::RuntimeWarning", "-c", program],
        env=os.environ | {"NUMBA_DISABLE_JIT": "1"},
    )
    compiled = [simulate(each).regret[:, -1] for each in experiments]
    assert np.concatenate(json.loads(printed)) == pytest.approx(np.concatenate(compiled), abs=1e-9)
