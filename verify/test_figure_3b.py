"""Figure 3b: 50 correlated arms. The paper's instance is not published, so we draw our own."""

import numpy as np
import pytest

from .helpers.problems import SECTION_6_2, SECTION_6_2_POLICIES, changed, prior_of
from .helpers.section_6 import described, fifty_arm_change, fifty_arm_regret

pytestmark = pytest.mark.claim("figure-3b")

METHODS = ("mean-field", "ensemble")
REMEDIES = ("forced", "approximate sample")


def report_fixed_instances(simulated):
    """The share that forced exploration helps, judged by 10 runs each way. It is only measured."""
    policies = [
        SECTION_6_2_POLICIES[name + variant] for name in METHODS for variant in (", forced", "")
    ]
    instances = []
    for seed in simulated.rng.integers(2**32, size=simulated.size(usual=80, thorough=800)):
        problem = changed(SECTION_6_2, "prior", seed=seed)
        truth = prior_of(problem).sample(1, simulated.rng)[0]
        instances.append(changed(problem, "bandit", means=truth) | {"policy": policies})
    regrets = [
        records.regret.mean() for records in simulated.traces(instances, runs=10, steps=[3000])
    ]
    forced, plain = np.reshape(regrets, (-1, len(METHODS), 2)).T
    for name, helped in zip(METHODS, forced < plain, strict=True):
        label = f"share of fixed instances on which forcing helps {described(name)}"
        simulated.bounded(label, helped, most=1, horizon=3000)
        simulated.beside(label, "only measured, with no prediction")


def test_remedies_help(simulated):
    """Averaged over instances, forced exploration and exact updates both lower the regret."""

    def check(name, remedy):
        change = fifty_arm_change(simulated, f"{name}, {remedy}", name)
        simulated.increasing(change, 0)
        return change.label

    for name in METHODS:
        fifty_arm_regret(simulated, name)
    labels = [check(name, remedy) for name in METHODS for remedy in REMEDIES]
    simulated.headline(labels[0])
    for remedy in REMEDIES:
        with simulated.near_miss(f"exact sampling in their place ({remedy})"):
            check("exact", remedy)
    report_fixed_instances(simulated)
