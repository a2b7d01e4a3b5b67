"""Figure 2: Section 3's bandit under exact sampling, the wide Q and the narrow Z."""

import numpy as np
import pytest

from .helpers.section_6 import described, two_arm_ending, two_arm_regret

pytestmark = pytest.mark.claim("figure-2")


def test_both_cost_regret(simulated):
    """Figure 2b: Q and Z both have more regret than exact sampling."""
    exact, wide, narrow = (two_arm_regret(simulated, name, 10**4) for name in ("exact", "Q", "Z"))
    simulated.increasing(exact, narrow)
    simulated.increasing(exact, wide, narrow)
    simulated.headline(narrow.label)
    with simulated.near_miss("the posterior scaled by 1, in Q's or Z's place"):
        simulated.increasing(exact, two_arm_regret(simulated, "scale 1", 10**4))


def test_how_they_differ(simulated):
    """Figure 2a: Q pulls arm 2 more. Z mostly pulls it, and leaves mass on both regions."""
    pulls = {}
    delta = {}
    lesser = {}

    def measure(name):
        (counts, masses) = two_arm_ending(simulated, name, 4000)
        who = described(name)
        pulls[name] = simulated.bounded(
            f"pulls of arm 2 in 100 steps, by {who}", counts, most=100, horizon=100
        )
        delta[name] = simulated.bounded(f"final Π(Ω₂) under {who}", masses, most=1, horizon=100)
        label = f"final mass on the lesser region under {who}"
        masses = np.minimum(masses, 1 - masses)
        lesser[name] = simulated.bounded(label, masses, most=0.5, horizon=100)

    def check(wide, narrow):
        simulated.increasing(pulls["exact"], pulls[wide], 50, pulls[narrow])
        for name in ("exact", wide):
            simulated.increasing(delta[name], 0.5, delta[narrow])
            simulated.increasing(lesser[name], lesser[narrow])

    for name in ("exact", "Q", "Z"):
        measure(name)
    check("Q", "Z")
    with simulated.near_miss("the posterior scaled by 1, in Q's place"):
        measure("scale 1")
        check("scale 1", "Z")
    with simulated.near_miss("Q in Z's place"):
        check("Q", "Q")
