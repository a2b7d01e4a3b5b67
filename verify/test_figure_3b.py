"""Figure 3b: 50 correlated arms. The paper's instance is not published, so we draw our own."""

import numpy as np
import pytest

from .problems import SECTION_6_2, SECTION_6_2_POLICIES, changed, prior_of
from .section_6 import fifty_arm_change, fifty_arm_regret

pytestmark = pytest.mark.claim("figure-3b")

METHODS = ("mean-field", "ensemble")


def report_fixed_instances(simulated):
    """The share that forced exploration helps, judged by 10 runs each way. It is only measured."""
    policies = [
        SECTION_6_2_POLICIES[name + variant] for name in METHODS for variant in (", forced", "")
    ]
    instances = []
    for seed in simulated.rng.integers(2**32, size=simulated.size(80, 800)):
        problem = changed(SECTION_6_2, "prior", seed=seed)
        truth = prior_of(problem).sample(1, simulated.rng)[0]
        instances.append(changed(problem, "bandit", means=truth) | {"policy": policies})
    regrets = [records.regret.mean() for records in simulated.traces(instances, 10, [3000])]
    forced, plain = np.reshape(regrets, (-1, len(METHODS), 2)).T
    for name, helped in zip(METHODS, forced < plain, strict=True):
        simulated.bounded(f"{name}: share of instances helped", helped, 1, 3000)


def test_remedies_help(simulated):
    """Averaged over instances, forced exploration and exact updates both lower the regret."""
    for name in METHODS:
        fifty_arm_regret(simulated, name)
        for remedy in ("forced", "approximate sample"):
            simulated.increasing(fifty_arm_change(simulated, f"{name}, {remedy}", name), 0)
    simulated.headline("mean-field, forced minus mean-field")
    report_fixed_instances(simulated)
