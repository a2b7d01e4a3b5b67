"""A sampler that fails while it is probed."""

import numpy as np
import pytest

from approxts import SamplerError, audit, simulate
from tests.approxts.tools.audit.cases import EXAMPLE, distorted
from tests.support import GAUSSIAN, experiment


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        (lambda n: np.full((n, 2), np.nan), "returned NaN"),
        (lambda n: np.zeros(2), r"returned shape \(2,\), not \(\d+, 2\)"),
        (lambda n: None, "returned NoneType"),
        (lambda n: 1 / 0, "raised ZeroDivisionError"),
    ],
)
def test_faults_name_the_run_and_step(fault, message):
    class Faulty(distorted()):
        pulls = 0

        def update(self, arm, reward):
            self.pulls += 1

        def sample(self, n):
            return fault(n) if self.pulls == 6 else super().sample(n)

    for call in (
        lambda: audit(EXAMPLE, Faulty),
        lambda: simulate(experiment(GAUSSIAN, {"sampler": Faulty})),
    ):
        with pytest.raises(SamplerError, match=f"run 1, step 7: Faulty.sample.* {message}"):
            call()
