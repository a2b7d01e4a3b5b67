"""The remark after Theorem 3: its algorithm also has Bayesian regret o(T)."""

import pytest
import sympy

from .problems import ROOT_SCHEDULE, SECTION_3, changed, worst_case
from .ranges import u
from .traces import during

pytestmark = pytest.mark.claim("bayesian-regret")


def test_an_integrable_bound(symbolic):
    """|m| ≤ (1 + m²)/2, so finite second moments make max M − min M integrable."""
    symbolic.nonnegative("(1 + m²)/2 − |m|", sympy.factor((1 + u**2) / 2 - u))
    symbolic.trusts("Dominated convergence.", "Gaussian and bounded laws have second moments.")


def test_regret_per_step_falls(simulated):
    """With the means drawn from the prior, the forced worst case's regret per step falls."""
    problem, steps = changed(SECTION_3, "bandit", means="prior"), [10, 100, 1000, 10**4]
    records = simulated.trace(problem, worst_case(0) | ROOT_SCHEDULE, 500, steps)
    windows = [
        simulated.unbounded(
            f"regret per step, {start + 1} to {end}",
            during(records, start, end) / (end - start),
            end,
        )
        for start, end in zip([0, *steps], steps, strict=False)
    ]
    simulated.increasing(*reversed(windows))
    simulated.headline(windows[-1].label)
