"""Samplers that are loaded from files, including the examples."""

import numpy as np
import pytest

from approxts import audit, simulate
from approxts.tools.audit.loading import load_class
from tests.approxts.tools.audit.cases import CORRELATED, EXAMPLE
from tests.support import GAUSSIAN, ROOT, assert_near, assert_refused, experiment, run


def test_command_keeps_the_users_traceback(tmp_path):
    (tmp_path / "mine.py").write_text(
        "class Mine:\n    def __init__(self, problem, rng):\n        {}['oops']\n"
    )
    finished = run("audit", EXAMPLE, "--sampler", "mine.py:Mine", cwd=tmp_path)
    assert finished.returncode == 2
    assert 'mine.py", line 3' in finished.stderr
    assert "run 1, step 1: Mine.__init__ raised KeyError" in finished.stderr
    assert_refused(
        run("audit", EXAMPLE, "--sampler", "mine.py:Other", cwd=tmp_path), "no class Other"
    )
    assert_refused(run("audit", EXAMPLE, "--sampler", "mine.py", cwd=tmp_path), "path.py:Name")


@pytest.mark.parametrize(
    "address",
    ["langevin.py:Langevin", "particle_filter.py:ParticleFilter", "variational.py:Variational"],
)
def test_example_samplers_track_the_posterior(address):
    prior = {"mean": [0.4, 0.6]}
    factory, seen = load_class(f"{ROOT}/examples/samplers/{address}"), []

    class Watched(factory):
        def __init__(self, problem, rng):
            super().__init__(problem, rng)
            self.exact = problem.prior
            seen.append(self)

        def update(self, arm, reward):
            super().update(arm, reward)
            self.exact = self.exact.update(arm, reward)

    simulate(
        experiment(
            GAUSSIAN,
            {"sampler": Watched, "exploration": {"rate": 1, "decay": 0}},
            runs=1,
            prior=prior,
        )
    )
    whitened = seen[0].exact.whiten((seen[0].sample(4000) - seen[0].exact.mean).T)
    # Nearer the posterior than the half and double spreads that an audit must catch.
    assert abs(whitened.mean(axis=1)).max() < 0.5
    assert abs(np.log2(whitened.std(axis=1))).max() < 0.5


def test_the_real_library_is_exact():
    adapter = load_class(f"{ROOT}/examples/samplers/bayesianbandits_adapter.py:BayesianBandits")
    assert audit(CORRELATED, adapter, runs=2).diagnosis == "consistent"
    assert_near(
        simulate(experiment(GAUSSIAN, {"sampler": adapter}, horizon=100, runs=60)), 2.164, 0.015
    )
