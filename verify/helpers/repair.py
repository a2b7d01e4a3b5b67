"""Telling regret that vanishes from regret that only gets small.

A falling rate does not do it: for α just above 0 the rate falls too, to a floor. So the late rate
must also be below the floor that α = 0.01 keeps at every step, with the same budget.
"""

import numpy as np

from constructions.bounds import limit_wrong_probability

from .problems import ROOT_SCHEDULE, worst_case
from .traces import during

NEAR_ALPHA = 0.01
EPSILON = 2
SUMMABLE = {"exploration": {"rate": 1, "decay": 1.1}}


def near_floor():
    """The least chance of a wrong arm under the worst case at α = 0.01, about 0.02."""
    return limit_wrong_probability(NEAR_ALPHA, EPSILON)


def wrong_pulls(records, start, end):
    return during(records, start, end, records.pulls[..., 1:].sum(axis=-1))


def check_below_the_floor(simulated, name, records, start, end):
    label = f"{name}: mean chance of a wrong arm in steps {start + 1} to {end}"
    rate = simulated.per_step(label, wrong_pulls(records, start, end), end - start, most=1)
    simulated.increasing(rate, near_floor())
    simulated.beside(label, f"α = {NEAR_ALPHA} would keep it above that for ever")
    return rate


def check_repair(simulated, name, problem, alpha, schedule=ROOT_SCHEDULE):
    """The worst case's share of wrong pulls falls, to below the unforced share and that floor."""
    # Three stuck runs would lift the rate past the floor. On five arms a run is stuck at step t
    # with chance below about exp(−0.047√t), so the last window must start near 5·10⁴.
    horizon = simulated.size(usual=10**5, thorough=10**6)
    spans = (0, 100), (100, horizon // 10), (horizon // 2, horizon)
    steps = [1, 10, 100, 1000, horizon // 10, horizon // 2, horizon]
    name = f"worst case at α = {alpha}, ε = {EPSILON}, {name}"
    forced = simulated.trace(problem, worst_case(alpha, EPSILON) | schedule, runs=150, steps=steps)
    rate = check_below_the_floor(simulated, f"{name}, forced", forced, *spans[-1])
    control = simulated.trace(problem, worst_case(alpha, EPSILON), runs=60, steps=spans[-1])

    def share(label, records, start, end):
        label = f"{name}, {label}: share of wrong pulls in steps {start + 1} to {end}"
        return simulated.bounded(
            label, wrong_pulls(records, start, end) / (end - start), most=1, horizon=end
        )

    windows = [share("forced", forced, *span) for span in spans]
    stuck = share("unforced", control, *spans[-1])
    simulated.covers(stuck, 1)
    simulated.sublinear(windows, stuck)
    # A wrong pull costs between the smallest gap and the largest, so the regrets are ordered too.
    gaps = problem["bandit"]["means"][0] - np.array(problem["bandit"]["means"][1:])
    simulated.increasing(windows[-1].high * gaps.max(), stuck.low * gaps.min())
    return forced, rate


def refuse_a_positive_alpha(simulated, name, problem):
    """The same check, on the closest α at which regret is linear."""
    with simulated.near_miss(f"{name}, at α = {NEAR_ALPHA}"):
        check_repair(simulated, name, problem, NEAR_ALPHA)


def refuse_a_summable_schedule(simulated, name, problem):
    """The same, on the closest such schedule. Its runs stay stuck, and stuck steps are slow."""
    with simulated.near_miss(f"{name}, with the summable schedule p_t = 1/t^1.1"):
        check_repair(simulated, name, problem, 0, SUMMABLE)
