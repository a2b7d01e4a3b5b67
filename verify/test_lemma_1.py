"""Lemma 1, cited from Russo (2016) and Qin et al. (2017): both halves, under each assumption."""

import numpy as np
import pytest
from scipy.special import ndtr

from . import cube
from .problems import ROOT_SCHEDULE, SECTION_3
from .traces import wrong_masses

pytestmark = pytest.mark.claim("lemma-1")

ARM_2 = {"sampler": "theorem-2"}  # it ignores the prior, so its pulls serve both assumptions


def chances_that_arm_1_is_best(records, column):
    histories = zip(records.pulls[:, column], records.totals[:, column], strict=True)
    return {
        "Assumption 1": np.array([cube.first_is_best(*history) for history in histories]),
        "Assumption 2": 1 - wrong_masses(SECTION_3, records, column),
    }


def test_every_arm_explored(simulated):
    """If arm 1 gets only forced pulls, at p_t = 1/√t, the posterior still finds it."""
    steps = [1, 100, simulated.size(10**4, 10**6)]
    records = simulated.trace(SECTION_3, ARM_2 | ROOT_SCHEDULE, 1000, steps)
    chances = [chances_that_arm_1_is_best(records, column) for column in range(3)]
    for name in chances[0]:
        estimates = [
            simulated.bounded(f"{name}: Π(arm 1 best) at {step}", each[name], 1, step)
            for step, each in zip(steps, chances, strict=True)
        ]
        simulated.increasing(*estimates)
        simulated.covers(estimates[-1], 1)
    simulated.headline(estimates[-1].label)


def test_one_arm_neglected(simulated):
    """If arm 1 is never pulled, its chance of being best settles at the prior's P(M₁ > 0.5)."""
    records = simulated.trace(SECTION_3, ARM_2, 1000, [10**4])
    limits = {"Assumption 1": 0.5, "Assumption 2": ndtr((0.1 - 0.5) / 0.5)}
    for name, chances in chances_that_arm_1_is_best(records, 0).items():
        estimate = simulated.bounded(f"{name}: Π(arm 1 best)", chances, 1, 10**4)
        simulated.increasing(0, estimate, 1)
        simulated.covers(estimate, limits[name])
