"""Section 4: log T uniform pulls, then any budgeted Q_t with α ≤ 0, give regret o(T)."""

import pytest
import sympy

from .problems import SECTION_3, worst_case
from .ranges import a, s, u
from .traces import regret_rate

pytestmark = pytest.mark.claim("initial-exploration")


def test_each_cost_vanishes(symbolic):
    """With s = log T: the opening's share of T, and the chance that a later average strays."""
    symbolic.limit("the opening's share", s / sympy.exp(s), s, sympy.oo, 0)
    tail = 2 * sympy.exp(-a * s) / (1 - sympy.exp(-a))  # Σ over n ≥ s of 2·exp(−an)
    symbolic.equal("the sum telescopes", tail - tail.subs(s, s + 1), 2 * sympy.exp(-a * s))
    symbolic.limit("a stray average after s/2k pulls", tail.subs(s, s * u), s, sympy.oo, 0)
    symbolic.trusts(
        "Chernoff's and Hoeffding's bounds.",
        "For Assumption 1, the consistency of a one-parameter posterior with a flat prior.",
    )


def test_longer_openings(simulated):
    """Regret per step falls as the opening grows. One of 50 pulls stands for a vast T."""

    def late_rate(opening):
        policy = worst_case(0) | {"exploration": {"rate": 1, "decay": 0, "until": opening}}
        records = simulated.trace(SECTION_3, policy, 400, [1000, 10**4])
        return regret_rate(simulated, f"opening of {opening}", records, 1000, 10**4)

    rates = [late_rate(opening) for opening in (50, 10, 0)]  # 10 is log T, rounded up
    simulated.increasing(*rates)
    simulated.headline(rates[1].label)
