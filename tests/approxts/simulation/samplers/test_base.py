"""What docs/extending.md promises to someone who adds a sampler."""

import pytest

from approxts import simulate
from approxts.simulation.experiments.reader import load
from approxts.simulation.loops.blocks import trace
from approxts.simulation.samplers import Sampler
from approxts.simulation.samplers.base import PosteriorAgent
from tests.support import BETA, experiment


class Plain(Sampler):
    sampler: str = "plain"

    def agent(self, problem, gaps, rng):
        return PosteriorAgent(problem.prior, rng)


def test_a_sampler_without_routines_runs_on_the_reference_loop():
    found = simulate(experiment(BETA, {"name": "plain", "sampler": Plain()})).regret[0, -1]
    [reference] = trace([load(experiment(BETA))], [20], reference=True)
    assert found == pytest.approx(reference.regret.mean(), rel=1e-12)
