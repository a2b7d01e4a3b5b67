"""Figure 3a: forced exploration and exact updates on Section 3's bandit."""

import pytest

from .section_6 import two_arm_regret

pytestmark = pytest.mark.claim("figure-3a")

REMEDIES = ("forced", "approximate sample")


def changes(simulated, name, runs):
    plain = two_arm_regret(simulated, name, runs)
    return [
        simulated.difference(
            f"{name}, {remedy}: change", two_arm_regret(simulated, f"{name}, {remedy}", runs), plain
        )
        for remedy in REMEDIES
    ]


def test_they_help_narrow_approximations(simulated):
    """Both remedies lower the regret of Z and of the ensemble."""
    for name in ("Z", "ensemble"):
        for change in changes(simulated, name, 10**4):
            simulated.increasing(change, 0)
    simulated.headline("Z, forced: change")


def test_they_do_not_help_q(simulated):
    """Exact updates raise Q's regret. Forcing shows no gain, and any is under 1% of that regret."""
    forced, exactly_updated = changes(simulated, "Q", simulated.size(2 * 10**5, 4 * 10**6))
    simulated.increasing(0, exactly_updated)
    simulated.increasing(0, forced.high)
    simulated.increasing(-simulated.measurements["Q"].value / 100, forced)
