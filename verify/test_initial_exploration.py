"""Section 4: log T uniform pulls, then any budgeted Q_t with α ≤ 0, give regret o(T)."""

import pytest
import sympy

from .helpers.problems import SECTION_3, worst_case
from .helpers.repair import NEAR_ALPHA, check_below_the_floor
from .helpers.symbols import positive
from .helpers.traces import regret_rate

pytestmark = pytest.mark.claim("initial-exploration")


@pytest.mark.discharges(2)
def test_each_cost_vanishes(symbolic):
    """Σ 2·exp(−an) over n ≥ s has the stated value, and tends to 0 as s grows."""
    a = positive("a")
    s = positive("s")
    tail = 2 * sympy.exp(-a * s) / (1 - sympy.exp(-a))
    symbolic.equal("the sum telescopes", tail - tail.subs(s, s + 1), 2 * sympy.exp(-a * s))
    symbolic.limit("the sum → 0", tail, s, sympy.oo, 0)


def test_longer_openings(simulated):
    """Regret per step falls as the opening grows, in the end to below what α = 0.01 allows.

    A long opening stands for a vast T.
    """

    def opened(alpha, opening, runs, steps):
        policy = worst_case(alpha) | {"exploration": {"rate": 1, "decay": 0, "until": opening}}
        return simulated.trace(SECTION_3, policy, runs, steps)

    def late_rate(opening):
        name = f"worst case at α = 0, ε = 2, after {opening} uniform pulls"
        steps = [1000, 10**4]
        return regret_rate(simulated, name, opened(0, opening, 400, steps), *steps)

    def check_long(alpha):
        name = "the worst case at α = 0, ε = 2, after 6000 uniform pulls"
        steps = [10**4, 2 * 10**4]
        check_below_the_floor(simulated, name, opened(alpha, 6000, 100, steps), *steps)

    rates = [late_rate(opening) for opening in (50, 10, 0)]  # 10 is log T, rounded up
    simulated.increasing(*rates)
    simulated.headline(rates[1].label)
    check_long(0)
    with simulated.near_miss(f"α = {NEAR_ALPHA}"):
        check_long(NEAR_ALPHA)
