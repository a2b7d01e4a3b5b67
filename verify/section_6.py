"""The final regrets of Figure 3's policies."""

import functools

from approxts.experiments.reader import load
from approxts.simulation.blocks import trace

from .problems import GAP, SECTION_3, SECTION_6_1_POLICIES, SECTION_6_2, SECTION_6_2_POLICIES


def two_arm_regret(simulated, name, runs):
    """Final regret of one of Figure 3a's policies."""
    records = simulated.trace(SECTION_3, SECTION_6_1_POLICIES[name], runs, [100])
    return simulated.bounded(name, records.regret[:, 0], 100 * GAP, 100)


def fifty_arm_change(simulated, name, baseline):
    """Mean final regret of one of Figure 3b's policies minus another's, on the same instances."""
    first, second = (_fifty_arm_regrets(each, *simulated.settings[:2]) for each in (name, baseline))
    runs = min(len(first), len(second))
    return simulated.unbounded(f"{name} minus {baseline}", first[:runs] - second[:runs], 3000)


def fifty_arm_regret(simulated, name):
    return simulated.unbounded(name, _fifty_arm_regrets(name, *simulated.settings[:2]), 3000)


@functools.cache
def _fifty_arm_regrets(name, seed, thorough):
    # The ensemble's gains are a quarter of its standard deviation across instances, so it needs
    # (4 · 11)² runs to clear an interval of 5.5 standard errors by as many again.
    small_effect = name.startswith("ensemble") and "update" not in name
    runs = (2000 if small_effect else 500) * (4 if thorough else 1)
    sizes = {"horizon": 3000, "runs": runs, "seed": seed}
    experiment = load({**SECTION_6_2, **sizes, "policy": [SECTION_6_2_POLICIES[name]]})
    return trace([experiment], [3000])[0].regret[:, 0]
