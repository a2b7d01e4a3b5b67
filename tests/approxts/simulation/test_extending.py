"""What docs/extending.md promises to someone who adds a sampler or a posterior."""

import dataclasses
import json
import os
import subprocess
import sys

import numpy as np
import pytest

from approxts import BetaPosterior, simulate
from approxts.simulation.bandits.priors import BetaPrior
from approxts.simulation.experiments.reader import load
from approxts.simulation.loops.blocks import trace
from approxts.simulation.samplers import Sampler
from approxts.simulation.samplers.base import PosteriorAgent
from approxts.simulation.simulate import run_policies
from tests.support import BETA, ROOT, experiment, text


class Plain(Sampler):
    sampler: str = "plain"

    def agent(self, problem, gaps, rng):
        return PosteriorAgent(problem.prior, rng)


def test_a_sampler_without_kernels_runs_on_the_reference_loop():
    found = simulate(experiment(BETA, {"name": "plain", "sampler": Plain()})).regret[0, -1]
    [reference] = trace([load(experiment(BETA))], [20], reference=True)
    assert found == pytest.approx(reference.regret.mean(), rel=1e-12)


class Contrary(BetaPosterior):
    def update(self, arm, reward, weight=1.0):
        return super().update(arm, 1 - reward, weight)


class ContraryPrior(BetaPrior):
    def build(self, bandit, rng):
        return Contrary(self.a, self.b)


def test_a_posterior_without_kernels_does_not_borrow_anothers():
    usual = load(experiment(BETA, bandit={"means": [1, 0]}))
    environment = dataclasses.replace(usual.environment, prior=ContraryPrior(a=[1, 1], b=[1, 1]))
    contrary = dataclasses.replace(usual, environment=environment)
    assert run_policies(usual).regret[0, -1] < 10 < run_policies(contrary).regret[0, -1]


@pytest.mark.slow
def test_mypy_names_what_a_model_lacks(tmp_path):
    source = text("approxts/simulation/compiled/models/beta.py")
    source = source.replace("    log_best=log_best,\n", "").replace("=log_beats,", "=log_best,")
    (tmp_path / "new_model.py").write_text(source, encoding="utf-8")
    command = [sys.executable, "-m", "mypy", tmp_path / "new_model.py"]
    printed = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False).stdout
    assert 'Missing named argument "log_best"' in printed
    assert 'Argument "log_beats" to "Model" has incompatible type' in printed


@pytest.mark.slow
def test_without_the_compiler_the_loop_makes_the_same_picks():
    released = json.loads(text("tests/project/releases/125afb2/interface.json"))["simulations"]
    experiments = [each["experiment"] | {"horizon": 30, "runs": 4} for each in released]
    regrets = f"[approxts.simulate(each).regret[:, -1].tolist() for each in {experiments}]"
    program = f"import approxts\nprint({regrets})"
    printed = subprocess.check_output(
        [sys.executable, "-W", "error::RuntimeWarning", "-c", program],
        env=os.environ | {"NUMBA_DISABLE_JIT": "1"},
    )
    compiled = [simulate(each).regret[:, -1] for each in experiments]
    assert np.concatenate(json.loads(printed)) == pytest.approx(np.concatenate(compiled), abs=1e-9)
