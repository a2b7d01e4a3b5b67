"""What docs/extending.md promises to someone who adds a posterior."""

import dataclasses
import subprocess
import sys

import pytest

from approxts.simulation.bandits.priors import BetaPrior
from approxts.simulation.experiments.reader import load
from approxts.simulation.simulate import run_policies
from constructions.posteriors.beta import BetaPosterior
from tests.support import BETA, ROOT, experiment, text


class Contrary(BetaPosterior):
    def update(self, arm, reward, weight=1.0):
        return super().update(arm, 1 - reward, weight)


class ContraryPrior(BetaPrior):
    def build(self, bandit, rng):
        return Contrary(self.a, self.b)


def test_a_posterior_without_routines_does_not_borrow_anothers():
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
