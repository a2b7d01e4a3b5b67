"""Each mistake in an experiment's tables gets a message that names its key."""

import re
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

from approxts import InputError, simulate
from approxts.simulation.experiments.reader import load
from tests.support import BETA, FINITE, GAUSSIAN, experiment


@pytest.mark.parametrize(
    ("tables", "message"),
    [
        (experiment(GAUSSIAN, sead=1), 'sead is not a known key; did you mean "seed"?'),
        (
            experiment(
                GAUSSIAN,
                {"sampler": "ensemble", "models": 2},
                prior={"covariance": [[1e40, 0], [0, 1]]},
            ),
            "spreads below 1e+12",
        ),
        (
            experiment(GAUSSIAN, prior={"covariance": [0.25, 0.25]}),
            "prior.covariance must be a list of rows",
        ),
        (experiment(GAUSSIAN, format=2), "format must be 1"),
        (experiment(GAUSSIAN, horizon=0), "horizon must be greater than or equal to 1"),
        (
            experiment(GAUSSIAN, horizon=10**9 + 1),
            "horizon must be less than or equal to 1000000000",
        ),
        (experiment(GAUSSIAN, runs=10**8 + 1), "runs must be less than or equal to 100000000"),
        (experiment(GAUSSIAN, runs=2.5), "runs must be a valid integer"),
        (experiment(GAUSSIAN, runs=True), "runs must be a number"),
        (experiment(GAUSSIAN, policy={"sampler": "exact"}), "policy must be written [[policy]]"),
        (experiment(GAUSSIAN, bandit={"means": [0] * 1001}), "bandit.means must have at most 1000"),
        (
            experiment(GAUSSIAN, bandit={"means": [1, float("nan")]}),
            "bandit.means[1] must be a finite",
        ),
        (
            experiment(GAUSSIAN, bandit={"means": [1, 2, 3]}),
            "bandit.means must have one entry for each",
        ),
        (
            experiment(GAUSSIAN, bandit={"means": "priors"}),
            'bandit.means must be a list of numbers or "prior"',
        ),
        (experiment(GAUSSIAN, bandit={"noise_sd": -1}), "bandit.noise_sd must be positive"),
        (experiment(GAUSSIAN, bandit={"noise_sd": None}), "bandit.noise_sd is required"),
        (experiment(GAUSSIAN, prior={"kind": "normal"}), "prior.kind must be one of"),
        (
            experiment(GAUSSIAN, prior={"covariance": [[1, 2], [2, 1]]}),
            "prior.covariance must be positive definite",
        ),
        (
            experiment(GAUSSIAN, prior={"covariance": [[1, 0], [1]]}),
            "prior.covariance must be a list of equally long",
        ),
        (experiment(BETA, bandit={"means": [1.5, 0]}), "bandit.means must lie in [0, 1]"),
        (
            experiment(BETA, bandit={"rewards": "gaussian", "noise_sd": 1}),
            'needs bandit.rewards = "bernoulli"',
        ),
        (experiment(FINITE, prior={"weights": [0.5, 0.6]}), "prior.weights must sum to 1, not 1.1"),
        (experiment(FINITE, prior={"atoms": [[1, 0.5], [0, 0.5]]}), "prior.atoms must include one"),
        (experiment(FINITE, {"sampler": "theorem-2"}, prior={"weights": [1, 0]}), "mass on Ω₂"),
        (experiment(GAUSSIAN, {"samplr": "exact"}), 'sampler is missing (found "samplr")'),
        (experiment(GAUSSIAN, {"sampler": "evil.py:Run"}), "policy 1: sampler must be one of"),
        (
            experiment(GAUSSIAN, {"sampler": "scaled", "scael": 1}),
            'scael is not a known key; did you mean "scale"?',
        ),
        (experiment(GAUSSIAN, {"sampler": "scaled"}), "policy 1: scale is missing"),
        (experiment(GAUSSIAN, {"sampler": "exact", "mode": "other"}), "policy 1: mode must be"),
        (
            experiment(GAUSSIAN, {"sampler": "exact", "exploration": {"rate": 1, "decai": 1}}),
            "exploration.decai is not a known key",
        ),
        (
            experiment(GAUSSIAN, {"sampler": "exact"}, {"sampler": "exact"}),
            'policy 2: name "exact" is already taken',
        ),
        (
            experiment(GAUSSIAN, {"sampler": "theorem-1", "alpha": 0, "epsilon": 1}),
            "needs alpha > 0",
        ),
        (
            experiment(GAUSSIAN, {"sampler": "worst-case", "alpha": 0, "epsilon": 0}),
            "epsilon must be positive",
        ),
        (
            experiment(GAUSSIAN, {"sampler": "theorem-2"}, bandit={"means": [0, 1]}),
            "list the better first",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_each_mistake_names_its_key(tables, message):
    with pytest.raises(InputError, match=re.escape(message)):
        load(tables)


@pytest.mark.parametrize("kind", [float, Fraction, Decimal, np.float32, np.longdouble])
def test_a_number_is_judged_by_its_value_whatever_its_type(kind):
    def gibbs(rate):
        return load(experiment(GAUSSIAN, {"sampler": "gibbs", "learning_rate": kind(rate)}))

    assert gibbs("0.5").policies[0].sampler.learning_rate == 0.5
    for rate in ("-1", "0", "1e-60", *(() if kind is Fraction else ("nan", "inf"))):
        with pytest.raises(InputError, match="learning_rate must be"):
            gibbs(rate)


def test_a_deep_value_is_named_briefly():
    deep = []
    for _ in range(10**4):
        deep = [deep]
    for tables in (experiment(BETA, format=deep), experiment(BETA, bandit={"rewards": deep})):
        with pytest.raises(InputError, match=r"must be .{,80}$"):
            simulate(tables)
