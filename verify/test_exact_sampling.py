"""The regret bounds that Sections 4 and 5 quote for exact Thompson sampling, on two instances."""

import numpy as np
import pytest

from .problems import COINS, EXACT, changed
from .two_models import checked_regret_curve

pytestmark = pytest.mark.claim("exact-sampling")


def test_finite_prior(numeric):
    """With two models, T times the regret of step T levels off, as O(log T) requires."""
    curve = checked_regret_curve(numeric, lambda wrong: wrong, lambda posterior: posterior)
    steps = np.array([100, 1000, 10**4])
    scaled = steps * (curve[steps - 1] - curve[steps - 2])
    numeric.less("its rise shrinks", abs(scaled[2] - scaled[1]), abs(scaled[1] - scaled[0]))
    numeric.record("T × regret of step T, at 10000", scaled[2])
    numeric.headline("expected regret at T = 10000")


def test_bayesian_regret(simulated):
    """With uniform priors on two coins, Bayesian regret over √T falls from T = 10 to 10⁴."""
    problem, steps = changed(COINS, "bandit", means="prior"), [10, 10**4]
    records = simulated.trace(problem, EXACT, 2000, steps)
    early, late = (
        simulated.unbounded(f"regret/√T at {step}", regret / np.sqrt(step), step)
        for step, regret in zip(steps, records.regret.T, strict=True)
    )
    simulated.increasing(late, early)
