"""Heuristic growth rates for the worst case at α = 0. Simulation is their only evidence.

They are limits, so a finite run need not cover them. Each measurement must instead tell its own
prediction from the rival ones.
"""

import math

import numpy as np
import pytest

from constructions.formulas import square_root_law

from .problems import GAP, ROOT_SCHEDULE, SECTION_3, changed, worst_case
from .traces import during

pytestmark = pytest.mark.claim("rates")

NOISE_SD, BUDGET = 0.2, 2


def test_square_root_law(simulated):
    """Once both arms are explored, regret is 2σ√(εT); p_t = 1/√t raises the constant."""
    warm, horizon = 100, 10**6
    explored = changed(
        SECTION_3, "prior", mean=[0.6, 0.5], covariance=np.eye(2) * NOISE_SD**2 / warm
    )
    predicted = [square_root_law(GAP, NOISE_SD, BUDGET, rate) for rate in (0, 1)]
    half_way = (predicted[1] - predicted[0]) / 2
    for name, schedule, constant in zip(
        ("unforced", "forced"), ({}, ROOT_SCHEDULE), predicted, strict=True
    ):
        regret = simulated.trace(
            explored, worst_case(0, BUDGET) | schedule, simulated.size(100, 1000), [horizon]
        ).regret[:, 0]
        measured = simulated.unbounded(
            f"{name}: regret/√T", (regret + GAP * warm) / math.sqrt(horizon), horizon
        )
        simulated.record(f"{name}: predicted", constant)
        simulated.increasing(constant - half_way, measured, constant + half_way)
    simulated.headline("unforced: regret/√T")


def test_stuck_runs(simulated):
    """With p_t = 1/t, regret per step decays as t^(−γ): not as a constant, nor as t^(−2γ)."""
    gamma = (1 - math.exp(-(GAP**2) / (2 * NOISE_SD**2))) / 2
    policy = worst_case(0, BUDGET) | {"exploration": {"rate": 1, "decay": 1}}
    records = simulated.trace(SECTION_3, policy, 3000, [500, 1000, 5000, 10**4])
    early, late = during(records, 500, 1000) / 500, during(records, 5000, 10**4) / 5000
    ratio = late.mean() / early.mean()
    stderr = np.std(late - ratio * early, ddof=1) / early.mean() / math.sqrt(len(late))
    decay = simulated.normal(
        "γ", -math.log10(ratio), stderr / ratio / math.log(10), len(late), 10**4
    )
    simulated.record("predicted γ", gamma)
    simulated.record("predicted exponent of T", 1 - gamma)
    simulated.increasing(0, decay, 2 * gamma)
