import numpy as np
import pytest

from approxts.simulation.experiments.policy import Exploration
from approxts.simulation.experiments.reader import load
from approxts.simulation.loops.blocks import trace
from tests.support import DEVIATIONS, GAUSSIAN, experiment

STEPS = np.arange(1.0, 41)


@pytest.mark.parametrize(("reference", "runs"), [(False, 10**5), (True, 300)])
@pytest.mark.parametrize(
    ("rate", "decay", "until"), [(0.3, 0, 40), (0.4, 0.3, 30), (2, 1, 40)], ids=str
)
def test_each_loop_forces_with_the_stated_chance(rate, decay, until, reference, runs):
    """Theorem 2's sampler never pulls the first arm, so half of the forced steps do."""
    table = {"rate": rate, "decay": decay, "until": until, "log": True}
    chances = np.minimum(1, rate * np.maximum(1, np.log(STEPS)) / STEPS**decay) * (until >= STEPS)
    assert Exploration(**table).probabilities(STEPS) == pytest.approx(chances)
    tables = experiment(GAUSSIAN, {"sampler": "theorem-2", "exploration": table}, horizon=40)
    at = np.array([1, 2, 3, 10, 40])
    [records] = trace([load(tables, runs=runs)], at, reference)
    expected, variance = (
        np.cumsum(each)[at - 1] for each in (chances / 2, chances * (2 - chances) / 4)
    )
    misses = abs(records.pulls[:, :, 0].mean(axis=0) - expected)
    assert (misses < DEVIATIONS * np.sqrt(variance / runs)).all()
