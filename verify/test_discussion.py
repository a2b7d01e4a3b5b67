"""Section 6.3's comparisons, each with its measured size.

"Same" and "similar" have no stated tolerance, so they are read by what they are meant to show:
whether a policy's regret is on the side of exact sampling or of the approximation.
"""

import pytest

from .problems import SECTION_3, SECTION_6_1_POLICIES
from .section_6 import fifty_arm_change, fifty_arm_regret, two_arm_regret
from .traces import wrong_masses

pytestmark = pytest.mark.claim("discussion")

RUNS = 4 * 10**4


def compared(simulated, name):
    """Exact sampling's regret, the approximation's, and its two split modes'."""
    names = "exact", name, f"{name}, approximate sample", f"{name}, approximate update"
    return [two_arm_regret(simulated, each, RUNS) for each in names]


def test_q_samples_badly(simulated):
    """Exact updates leave Q's excess regret in place, and Q's updates do exact sampling no harm."""
    exact, plain, sample, update = compared(simulated, "Q")
    excess = simulated.difference("Q minus exact", plain, exact)
    unchanged = simulated.difference(
        '"does not change": Q, approximate sample minus Q', sample, plain
    )
    same = simulated.difference('"the same": Q, approximate update minus exact', update, exact)
    for change in (unchanged, same):
        simulated.increasing(-excess.low / 2, change, excess.low / 2)
    simulated.increasing(same, 0, unchanged)  # neither difference is nil
    simulated.headline(same.label)


def test_two_arms_update_badly(simulated):
    """For Z and the ensemble, the excess follows the updates; a little less of it, as footnoted."""
    for name in ("Z", "ensemble"):
        exact, plain, sample, update = compared(simulated, name)
        simulated.difference(f'"similar": {name}, approximate update minus {name}', update, plain)
        simulated.increasing(sample, (exact.low + plain.low) / 2)
        simulated.increasing((exact.high + plain.high) / 2, update, plain)


def test_fifty_arms_update_badly(simulated):
    """With 50 arms, exact sampling on a badly fed posterior does worse than the approximation."""
    fifty_arm_regret(simulated, "exact")
    for name in ("mean-field", "ensemble"):
        simulated.increasing(fifty_arm_change(simulated, f"{name}, approximate sample", name), 0)
        for baseline in ("exact", name):
            simulated.increasing(
                0, fifty_arm_change(simulated, f"{name}, approximate update", baseline)
            )


def test_the_posterior_is_left_on_the_wrong_region(simulated):
    """On two arms, Z and the ensemble leave more mass on Ω₂ than exact sampling does."""

    def final_mass(name):
        records = simulated.trace(SECTION_3, SECTION_6_1_POLICIES[name], 1000, [100])
        return simulated.bounded(f"{name}: Π(Ω₂)", wrong_masses(SECTION_3, records, 0), 1, 100)

    exact = final_mass("exact")
    for name in ("Z", "ensemble"):
        simulated.increasing(exact, final_mass(name))
