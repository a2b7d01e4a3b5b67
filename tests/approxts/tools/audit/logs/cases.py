"""Experiments, a short log and draws that the tests of a log's audit share."""

import numpy as np
import pandas as pd

from approxts import audit_log
from benchmarks.audit.samplers import (
    bandit,
)

TEN = bandit("gaussian", 10)
COINS = bandit("bernoulli", 4)
ALIKE = {"bandit": {"rewards": "bernoulli"}, "prior": {"kind": "beta", "a": [1] * 3, "b": [1] * 3}}
UNLIKE = ALIKE | {"prior": {"kind": "beta", "a": [1, 2, 3], "b": [3, 2, 1]}}
NAMED = UNLIKE | {"bandit": {"rewards": "bernoulli", "names": ["z", "NA", "café"]}}
NOISY = {
    "bandit": {"rewards": "gaussian", "noise_sd": 1},
    "prior": {"kind": "gaussian", "mean": [0] * 3, "covariance": np.eye(3)},
}
ARMS = [0, 2, 2, 1, 2, 0]
REWARDS = [0, 1, 1, 0, 0, 1]
CLEAN = "arm,reward\n" + "".join(f"{a},{r}\n" for a, r in zip(ARMS, REWARDS, strict=True))
FRAME = pd.DataFrame({"arm": ARMS, "reward": REWARDS})
DRAWS = np.random.default_rng(0).beta([1, 2, 4], [4, 2, 1], (60, 3))


def assert_same(result, tables=UNLIKE):
    clean = audit_log(tables, (ARMS, REWARDS))
    assert result.log10_evidence == clean.log10_evidence
    assert [each[1:] for each in result.arms] == [each[1:] for each in clean.arms]
    assert [each.pulls for each in result.arms] == [2, 1, 3]
