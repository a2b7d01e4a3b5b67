"""The whole loop against exact laws, on the samplers and models that verify/ does not use."""

import numpy as np
import pytest
from scipy import stats

from approxts.simulation.experiments.reader import load
from approxts.simulation.loops.blocks import trace
from approxts.simulation.simulate import simulate
from verify.helpers import oracle
from verify.helpers.draws import DRAWS, TOO_WIDE, WIDER, follow_atoms, follows_closely, whitened
from verify.helpers.picks import (
    ATOMS,
    CONFIDENT_CHOICES,
    LINEAR,
    LINEAR_CHOICES,
    PROBLEMS,
    STEPS,
    THREE,
    TWO,
    check_compiled_rewards,
    check_members,
    check_sampler,
    coins,
    gaussian,
    picks,
    pulling,
)
from verify.helpers.problems import EXACT, changed, environment_of, theorem_1, worst_case

OTHER_MODELS = [
    "3 independent arms",
    "3 Beta arms",
    "atoms with Bernoulli rewards",
    "atoms with Gaussian rewards",
]
SCALED = {"sampler": "scaled", "scale": 1.3}
GIBBS = {"sampler": "gibbs", "learning_rate": 0.5}
MEAN_FIELD = {"sampler": "mean-field"}


def pairs(policy, names, marks=()):
    return [
        pytest.param(policy, name, id=f"{policy['sampler']}, {name}", marks=marks) for name in names
    ]


@pytest.mark.parametrize(
    ("policy", "name"),
    [
        *pairs(EXACT, OTHER_MODELS),
        *pairs(SCALED, ["3 independent arms", "3 correlated arms"]),
        *pairs(GIBBS, ["2 independent arms"]),
        *pairs(EXACT, ["2 correlated arms"], pytest.mark.slow),
        *pairs(SCALED, ["2 correlated arms"], pytest.mark.slow),
        *pairs(GIBBS, list(PROBLEMS)[1:], pytest.mark.slow),
        *pairs(MEAN_FIELD, [*list(PROBLEMS)[:3], "3 Beta arms"], pytest.mark.slow),
        *pairs(theorem_1(1, 0.1), ["2 correlated arms"], pytest.mark.slow),
    ],
)
def test_picks_follow_the_samplers_law(simulated, policy, name):
    check_sampler(simulated, name, PROBLEMS[name], policy)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["3 independent arms", "2 correlated arms"])
def test_an_ensembles_member_is_a_posterior_draw(simulated, name):
    check_members(simulated, name)


def test_linear_prior(simulated):
    """On 3 arms with 2 weights, `mean-field` picks as independent weights with the precision's
    diagonal would, and exact sampling as the posterior would."""
    name, policy = "3 linear arms", {"sampler": "mean-field"}
    chosen, *histories = picks(
        simulated.trace(LINEAR, policy, runs=LINEAR_CHOICES // 8, steps=STEPS)
    )

    def check(approximation, spread=1.0, among=slice(None)):
        seen = (each[among] for each in histories)
        laws = oracle.posterior_arm_laws(LINEAR, *seen, spread, approximation)
        simulated.choices(f"mean-field on {name}: its picks against their law", chosen[among], laws)

    check(oracle.mean_field)
    with simulated.near_miss(f"mean-field, with {TOO_WIDE}"):
        check(oracle.mean_field, 1 / WIDER)
    for case, wrong in {
        "no approximation": oracle.unchanged,
        "the weights' marginal variances": lambda each, x: oracle.unchanged(each * np.eye(2), x),
        "independent arms": lambda each, x: oracle.mean_field(each, x) * np.eye(3),
    }.items():
        with simulated.near_miss(case):  # each moves a share by over 0.03, so fewer picks show it
            check(wrong, among=slice(35_000))
    # This mode pulls exact sampling's picks, and needs no other loop to be compiled.
    split = policy | {"mode": "approximate-sample"}
    check_sampler(simulated, name, LINEAR, split, choices=LINEAR_CHOICES)
    others = EXACT, {"sampler": "scaled", "scale": 1.3}, {"sampler": "gibbs", "learning_rate": 0.5}
    for policy in simulated.size((), others):
        check_sampler(simulated, name, LINEAR, policy)


def test_batches(simulated):
    """With `batch` = 2 or 3, each pick follows the posterior after the last whole batch, on the
    exact side of a split mode too. An ensemble's member is still a posterior draw."""
    # These priors favour a wrong arm, so that a batch one pull off moves a share by over 0.02.
    # That needs 80,000 picks, by the rule at CHOICES.
    beta = coins([0.9, 0.1], [1, 2], [2, 1])
    gaussians = changed(LINEAR, "prior", mean=[0.2, -0.6])
    ensemble = {"sampler": "ensemble", "models": 3}
    usual = [("3 linear arms", gaussians, ensemble | {"mode": "approximate-sample"})]
    more = [
        ("2 Beta arms", beta, {"sampler": "gibbs", "learning_rate": 0.5}),
        ("2 independent arms", gaussian(TWO, [0, 0.6], np.diag([0.3, 0.5])), EXACT),
        (
            "3 correlated arms",
            changed(PROBLEMS["3 correlated arms"], "prior", mean=[0.7, 0, 0.1]),
            EXACT,
        ),
    ]
    for name, problem, policy in simulated.size(usual, usual + more):
        # Each run ends inside a batch, whose pulls must not reach the next run.
        records = simulated.trace(problem, policy | {"batch": 3}, runs=11_500, steps=STEPS[:8])

        def check(records, batch):
            chosen, *histories = picks(records, batch)
            label = f"batches of {batch} on {name}: the picks against their exact law"
            simulated.choices(label, chosen, oracle.arm_laws(problem, pulling(policy), *histories))

        check(records, 3)
        for batch in (2, 4):
            with simulated.near_miss(f"batches of {batch} on {name}"):
                check(records, batch)
        smallest = simulated.trace(problem, policy | {"batch": 2}, runs=40_000, steps=STEPS[:2])
        check(smallest, 2)
        with simulated.near_miss(f"no batches on {name}"):
            check(smallest, 1)
    opening = ensemble | {"batch": 6, "exploration": {"rate": 1, "decay": 0, "until": 6}}
    name = "3 linear arms, after 6 forced pulls"
    check_sampler(simulated, name, LINEAR, opening, [6, 7], LINEAR_CHOICES)


def test_worst_case(simulated):
    """`worst-case` gives the wrong arms q_max, and shares each group's mass as Π̄ does."""
    confident = {
        "3 independent arms, 2 best": gaussian([1, 1, 0], [1.2, 1, 0], np.diag([0.1, 0.2, 0.1])),
        # The rivals nearly always beat the best arm together, so the union bound is far too high.
        "3 independent arms, 2 alike": gaussian(THREE, [0, 1.4, 0], np.diag([0.01, 0.4, 0.01])),
        "2 Beta arms": coins([0.7, 0.3], [12, 4], [4, 10]),
        "3 Beta arms": coins([0.2, 0.8, 0.4], [3, 14, 5], [9, 4, 9]),
        "atoms": changed(
            PROBLEMS["atoms with Bernoulli rewards"], "prior", weights=[0.01, 0.98, 0.002, 0.008]
        ),
    }
    for name, problem in confident.items():
        check_sampler(simulated, name, problem, worst_case(0, 1.5), choices=CONFIDENT_CHOICES)


def test_worst_case_with_no_wrong_arm_is_exact_sampling(simulated):
    for name in ("2 independent arms", "3 independent arms", "atoms with Bernoulli rewards"):
        arms = len(PROBLEMS[name]["bandit"]["means"])
        tied = changed(PROBLEMS[name], "bandit", means=[0.5] * arms)
        for alpha in (0, 1):  # at 1, the budget would allow a wrong arm of no mass
            chosen, *histories = picks(
                simulated.trace(tied, worst_case(alpha), runs=1000, steps=STEPS)
            )
            label = f"worst-case at α = {alpha} on {name}, all equally good, against exact sampling"
            simulated.choices(label, chosen, oracle.arm_laws(tied, EXACT, *histories))


def test_reported_curves(numeric):
    """`simulate` reports the mean of those same runs, and its standard error, across blocks."""
    sizes = {"horizon": 50, "runs": 2500, "seed": int(numeric.rng.integers(2**63))}
    tables = PROBLEMS["2 independent arms"] | sizes | {"policy": [EXACT]}
    result = simulate(tables)
    regret = trace([load(tables)], result.steps)[0].regret
    numeric.agree(
        "mean regret against NumPy's", result.regret[0], regret.mean(axis=0), tolerance=1e-12
    )
    numeric.agree(
        "its standard error against SciPy's", result.stderr[0], stats.sem(regret), tolerance=1e-12
    )


@pytest.mark.parametrize("name", OTHER_MODELS)
def test_rewards(simulated, name):
    check_compiled_rewards(simulated, name)


def test_means_drawn_from_linear_and_finite_priors(simulated):
    def instances(problem, runs):
        environment = environment_of(changed(problem, "bandit", means="prior"))
        return list(environment.instances(runs, simulated.rng))

    [(_, truths)] = instances(LINEAR, DRAWS)
    weights = truths @ np.linalg.pinv(LINEAR["prior"]["features"]).T
    standard = whitened(weights, LINEAR["prior"]["mean"], LINEAR["prior"]["covariance"])
    follows_closely(simulated, "a linear prior's weights, whitened", standard.ravel(), stats.norm())
    [(_, truths)] = instances(PROBLEMS["atoms with Gaussian rewards"], DRAWS)
    follow_atoms(simulated, "means from four atoms", truths, ATOMS["atoms"], ATOMS["weights"])
