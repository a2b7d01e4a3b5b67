"""Holding the compiled loop's picks and rewards to their exact laws, on small bandits."""

import numpy as np
from scipy import stats

from . import oracle
from .draws import DRAWS, TOO_WIDE, WIDER, follows_closely
from .problems import EXACT, changed


def gaussian(means, prior_mean, covariance):
    prior = {"kind": "gaussian", "mean": prior_mean, "covariance": np.array(covariance)}
    return {"bandit": {"rewards": "gaussian", "means": means, "noise_sd": 0.8}, "prior": prior}


def linear(means, features, prior_mean, covariance):
    return changed(
        gaussian(means, prior_mean, covariance), "prior", kind="linear", features=features
    )


def coins(means, a, b):
    prior = {"kind": "beta", "a": a, "b": b}
    return {"bandit": {"rewards": "bernoulli", "means": means}, "prior": prior}


# On these the leading arm is about one deviation ahead, where a wrong spread shows most.
TWO = [0.9, 0.2]
THREE = [0.1, 1.0, 0.3]
ATOMS = {
    "kind": "finite",
    "atoms": [[0.6, 0.6, 0.1], [0.2, 0.7, 0.4], [0.8, 0.4, 0.3], [0.3, 0.2, 0.6]],
    "weights": [0.15, 0.65, 0.1, 0.1],
}
PROBLEMS = {
    "2 independent arms": gaussian(TWO, [0.6, 0], np.diag([0.3, 0.5])),
    "3 independent arms": gaussian(THREE, [0, 0.7, 0.1], np.diag([0.3, 0.5, 0.2])),
    "2 correlated arms": gaussian(TWO, [0.6, 0], [[0.6, 0.3], [0.3, 0.7]]),
    "3 correlated arms": gaussian(
        THREE, [0, 0.7, 0.1], [[0.6, 0.3, -0.1], [0.3, 0.7, 0.2], [-0.1, 0.2, 0.4]]
    ),
    "2 Beta arms": coins([0.7, 0.3], [3, 1], [2, 2.5]),
    "3 Beta arms": coins([0.2, 0.8, 0.4], [0.5, 3, 0.7], [2, 0.8, 1.5]),
    "atoms with Bernoulli rewards": coins([0.2, 0.7, 0.4], [], []) | {"prior": ATOMS},
    "atoms with Gaussian rewards": gaussian([0.2, 0.7, 0.4], [], []) | {"prior": ATOMS},
}
# These leave the wrong arms little mass, so that the worst case has work to do.
CONFIDENT = {
    "2 independent arms": gaussian(TWO, [1.3, 0.2], np.diag([0.1, 0.15])),
    "2 correlated arms": gaussian([0.2, 0.9], [0.2, 1.3], [[0.3, 0.15], [0.15, 0.25]]),
    "3 independent arms": gaussian(THREE, [0, 1.3, 0.2], np.diag([0.1, 0.1, 0.1])),
    "atoms with Gaussian rewards": changed(
        PROBLEMS["atoms with Gaussian rewards"], "prior", weights=[0.01, 0.98, 0.002, 0.008]
    ),
}
CONFIDENT_CHOICES = 96_000  # in a tail, a wrong spread moves q_max by over 0.02
# More arms than weights, with true means outside the features' span.
LINEAR = linear(THREE, [[1, -0.3], [1.2, 1], [-0.3, 1]], [0.3, 0.2], [[0.5, -0.3], [-0.3, 0.4]])
STEPS = list(range(1, 10))
# A spread 5% off moves the leading arm's share by over 0.006 on two of these arms, and 0.009 on
# three. Chance allows 3.1/√n, and 5 standard errors more are 2.5/√n, so √n > 5.6/that.
CHOICES = {2: 10**6, 3: 480_000}
LINEAR_CHOICES = 260_000  # there it moves a share by over 0.011


def picks(records, batch=1):
    """The arm pulled at each recorded step after the first, and the history that it may use."""
    arms = records.pulls.shape[-1]
    known = records.steps[:-1] // batch * batch
    chosen = np.diff(records.pulls, axis=1).reshape(-1, arms).argmax(axis=1)
    columns = np.searchsorted(records.steps, known)
    any_known = known[:, None] > 0
    histories = (table.take(columns, 1) * any_known for table in (records.pulls, records.totals))
    return chosen, *(table.reshape(-1, arms) for table in histories)


def pulling(policy):
    """The sampler whose picks are pulled."""
    return EXACT if policy.get("mode") == "approximate-sample" else policy


def check_sampler(simulated, name, problem, policy, steps=STEPS, choices=None):
    choices = choices or CHOICES[len(problem["bandit"]["means"])]
    chosen, *histories = picks(
        simulated.trace(problem, policy, runs=choices // (len(steps) - 1), steps=steps)
    )
    policy = pulling(policy)
    label = f"{policy['sampler']} sampler on {name}: its picks against their exact law"
    simulated.choices(label, chosen, oracle.arm_laws(problem, policy, *histories))
    with simulated.near_miss(f"{policy['sampler']} on {name}, with {TOO_WIDE}"):
        simulated.choices(label, chosen, oracle.arm_laws(problem, policy, *histories, 1 / WIDER))
    return label


def check_members(simulated, name):
    """After forced pulls, a member of an ensemble is a draw from the posterior."""
    policy = {"sampler": "ensemble", "models": 3}
    opening = {"exploration": {"rate": 1, "decay": 0, "until": 6}}
    check_sampler(simulated, name, PROBLEMS[name], policy | opening, steps=[6, 7])


def check_compiled_rewards(simulated, name, policy=EXACT):
    bandit = PROBLEMS[name]["bandit"]
    records = simulated.trace(PROBLEMS[name], policy, runs=DRAWS // 8, steps=STEPS)
    rewards = np.diff(records.totals, axis=1).sum(axis=2).ravel()
    means = np.array(bandit["means"])[picks(records)[0]]
    check_rewards(simulated, f"rewards on {name}", rewards, means, bandit.get("noise_sd"))


def check_rewards(simulated, label, rewards, means, noise_sd):
    if noise_sd:
        follows_closely(simulated, label, rewards - means, stats.norm(0, noise_sd))
        return
    simulated.choices(label, rewards, np.column_stack([1 - means, means]))
    with simulated.near_miss(f"{label}, with means 5% lower"):
        simulated.choices(label, rewards, np.column_stack([1 - means / WIDER, means / WIDER]))
