"""The plain loop's batches and schedule."""

import numpy as np

from approxts.simulation.experiments.reader import load
from approxts.simulation.loops.blocks import trace
from verify.helpers.picks import (
    LINEAR,
    PROBLEMS,
    STEPS,
)
from verify.helpers.problems import EXACT


def test_the_plain_loops_batches(numeric):
    """In the plain loop, a class has been given every whole batch when it picks, and in order."""
    given, counts = [], []

    class Listening:
        def __init__(self, problem, rng):
            self.prior, self.rng = problem.prior, rng

        def update(self, arm, reward):
            given.append((arm, reward))

        def sample(self, n):
            counts.append(len(given))
            return self.prior.sample(n, self.rng)

    policy = {"sampler": Listening, "batch": 3, "exploration": {"rate": 1, "decay": 0, "until": 2}}
    sizes = {"horizon": 8, "runs": 1, "seed": int(numeric.rng.integers(2**63)), "policy": [policy]}
    [records] = trace([load(LINEAR | sizes)], STEPS[:8])
    numeric.agree("updates given before steps 3 to 8", counts, [0, 3, 3, 3, 6, 6], tolerance=0)
    totals = np.cumsum([reward * np.eye(3)[arm] for arm, reward in given], axis=0)
    numeric.agree(
        "their totals against the run's", totals, records.totals[0, :6], tolerance=1e-14, scale=1
    )


def test_the_plain_loops_schedule(numeric):
    """The plain loop, which runs the real mappings, forces with that same chance."""
    policy = EXACT | {"exploration": {"rate": 1.5, "decay": 0.7, "until": 5}}
    tables = PROBLEMS["2 independent arms"] | {"horizon": 1, "runs": 1, "policy": [policy]}
    found = [load(tables).policies[0].exploration.probability(t) for t in range(1, 7)]
    expected = [*np.minimum(1, 1.5 / np.arange(1, 6) ** 0.7), 0]
    numeric.agree("p_t against min(1, 1.5/t^0.7), up to step 5", found, expected, tolerance=1e-14)
