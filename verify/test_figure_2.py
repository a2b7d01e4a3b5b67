"""Figure 2: Section 3's bandit under exact sampling, the wide Q and the narrow Z."""

import numpy as np
import pytest

from .problems import SECTION_3, SECTION_6_1_POLICIES
from .section_6 import two_arm_regret
from .traces import wrong_masses

pytestmark = pytest.mark.claim("figure-2")


def test_both_cost_regret(simulated):
    """Figure 2b: Q and Z both have more regret than exact sampling."""
    simulated.increasing(*(two_arm_regret(simulated, name, 10**4) for name in ("exact", "Q", "Z")))
    simulated.headline("Z")


def test_how_they_differ(simulated):
    """Figure 2a: Q pulls arm 2 more. Z mostly pulls it, and leaves mass on both regions."""
    pulls, wrong, lesser = {}, {}, {}
    for name in ("exact", "Q", "Z"):
        records = simulated.trace(SECTION_3, SECTION_6_1_POLICIES[name], 4000, [100])
        masses = wrong_masses(SECTION_3, records, 0)
        pulls[name] = simulated.bounded(f"{name}: pulls of arm 2", records.pulls[:, 0, 1], 100, 100)
        wrong[name] = simulated.bounded(f"{name}: Π(Ω₂)", masses, 1, 100)
        lesser[name] = simulated.bounded(
            f"{name}: lesser region's mass", np.minimum(masses, 1 - masses), 0.5, 100
        )
    simulated.increasing(pulls["exact"], pulls["Q"], 50, pulls["Z"])
    for name in ("exact", "Q"):
        simulated.increasing(wrong[name], 0.5, wrong["Z"])
        simulated.increasing(lesser[name], lesser["Z"])
