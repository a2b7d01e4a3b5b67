"""The whole compiled loop: rewards, priors, schedules, and every sampler's law at every step."""

import itertools

import numpy as np
import pytest
from scipy import stats

from approxts.experiments.reader import load
from approxts.simulation.blocks import trace
from approxts.simulation.simulate import simulate

from .helpers import oracle
from .helpers.draws import DRAWS, TOO_WIDE, WIDER, follow_atoms, follows_closely, whitened
from .helpers.problems import EXACT, changed, environment_of, worst_case

pytestmark = pytest.mark.claim("simulator")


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
TWO, THREE = [0.9, 0.2], [0.1, 1.0, 0.3]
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
GAUSSIANS = [name for name in PROBLEMS if "independent" in name or "correlated" in name]
# More arms than weights, with true means outside the features' span.
LINEAR = linear(THREE, [[1, -0.3], [1.2, 1], [-0.3, 1]], [0.3, 0.2], [[0.5, -0.3], [-0.3, 0.4]])
STEPS = list(range(1, 10))
# A spread 5% off moves the leading arm's share by over 0.006 on two of these arms, and 0.009 on
# three. Chance allows 3.1/√n, and 5 standard errors more are 2.5/√n, so √n > 5.6/that.
CHOICES = {2: 10**6, 3: 480_000}
LINEAR_CHOICES = 260_000  # there it moves a share by over 0.011


def picks(records, batch=1):
    """The arm pulled at each recorded step after the first, and the history that it may use."""
    arms, known = records.pulls.shape[-1], records.steps[:-1] // batch * batch
    chosen = np.diff(records.pulls, axis=1).reshape(-1, arms).argmax(axis=1)
    columns, any_known = np.searchsorted(records.steps, known), known[:, None] > 0
    histories = (table.take(columns, 1) * any_known for table in (records.pulls, records.totals))
    return chosen, *(table.reshape(-1, arms) for table in histories)


def pulling(policy):
    """The sampler whose picks are pulled."""
    return EXACT if policy.get("mode") == "approximate-sample" else policy


def check_sampler(simulated, name, problem, policy, steps=STEPS, choices=None):
    choices = choices or CHOICES[len(problem["bandit"]["means"])]
    chosen, *histories = picks(simulated.trace(problem, policy, choices // (len(steps) - 1), steps))
    policy = pulling(policy)
    label = f"{policy['sampler']} sampler on {name}: its picks against their exact law"
    simulated.choices(label, chosen, oracle.arm_laws(problem, policy, *histories))
    with simulated.near_miss(f"{policy['sampler']} on {name}, with {TOO_WIDE}"):
        simulated.choices(label, chosen, oracle.arm_laws(problem, policy, *histories, 1 / WIDER))
    return label


def check_everywhere(simulated, policy, usual, thorough, **sizes):
    """By default, on problems that reach every line of its kernels. Each must be compiled."""
    for name in simulated.size(usual, thorough):
        check_sampler(simulated, name, PROBLEMS[name], policy, **sizes)


def test_exact_sampling(simulated):
    """At every step, exact sampling picks each arm with its posterior chance of being best."""
    usual = [name for name in PROBLEMS if name != "2 correlated arms"]
    check_everywhere(simulated, EXACT, usual, PROBLEMS)
    simulated.headline(next(iter(simulated.measurements)))


def test_scaled(simulated):
    """`scaled` picks as a Gaussian with every standard deviation multiplied would."""
    usual = ["2 independent arms", "3 independent arms", "3 correlated arms"]
    check_everywhere(simulated, {"sampler": "scaled", "scale": 1.3}, usual, GAUSSIANS)


def test_mean_field(simulated):
    """`mean-field` picks as independent arms with the precision's diagonal would."""
    thorough = [*GAUSSIANS, "3 Beta arms"]
    check_everywhere(simulated, {"sampler": "mean-field"}, ["3 correlated arms"], thorough)


def test_gibbs(simulated):
    """`gibbs` picks as if it had seen each reward `learning_rate` times."""
    policy = {"sampler": "gibbs", "learning_rate": 0.5}
    check_everywhere(simulated, policy, ["2 independent arms"], PROBLEMS)


def test_ensemble(simulated):
    """After forced pulls a member is a posterior draw. Two picks share a member 1 time in 3."""
    policy = {"sampler": "ensemble", "models": 3}
    opening = policy | {"exploration": {"rate": 1, "decay": 0, "until": 6}}
    usual = ["2 independent arms", "3 correlated arms"]
    check_everywhere(simulated, opening, usual, GAUSSIANS, steps=[6, 7])
    # Rewards this noisy teach nothing, and each member prefers either arm with chance ½.
    blind = changed(gaussian(TWO, [0, 0], np.eye(2)), "bandit", noise_sd=1e9)
    pulls = simulated.trace(blind, policy, DRAWS, [2]).pulls[:, 0, 0].astype(int)

    def check(models):
        split = (1 - 1 / models) / 2
        label = "pulls of arm 1 in two steps, with 3 models that learn nothing"
        simulated.frequencies(label, np.bincount(pulls), [(1 - split) / 2, split, (1 - split) / 2])

    check(3)
    with simulated.near_miss("4 models"):
        check(4)


def test_linear_prior(simulated):
    """On 3 arms with 2 weights, `mean-field` picks as independent weights with the precision's
    diagonal would, and exact sampling as the posterior would."""
    name, policy = "3 linear arms", {"sampler": "mean-field"}
    chosen, *histories = picks(simulated.trace(LINEAR, policy, LINEAR_CHOICES // 8, STEPS))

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
        records = simulated.trace(problem, policy | {"batch": 3}, 11_500, STEPS[:8])

        def check(records, batch):
            chosen, *histories = picks(records, batch)
            label = f"batches of {batch} on {name}: the picks against their exact law"
            simulated.choices(label, chosen, oracle.arm_laws(problem, pulling(policy), *histories))

        check(records, 3)
        for batch in (2, 4):
            with simulated.near_miss(f"batches of {batch} on {name}"):
                check(records, batch)
        smallest = simulated.trace(problem, policy | {"batch": 2}, 40_000, STEPS[:2])
        check(smallest, 2)
        with simulated.near_miss(f"no batches on {name}"):
            check(smallest, 1)
    opening = ensemble | {"batch": 6, "exploration": {"rate": 1, "decay": 0, "until": 6}}
    name = "3 linear arms, after 6 forced pulls"
    check_sampler(simulated, name, LINEAR, opening, [6, 7], LINEAR_CHOICES)


def test_the_plain_loops_batches(numeric):
    """In the plain loop, a class has been given every whole batch when it picks, and in order."""
    given, counts = [], []

    class Listening:
        def __init__(self, problem, rng):
            self.prior, self.rng = problem.prior, rng

        def update(self, arm, reward):
            given.append((arm, reward))

        def sample(self, n):
            counts.append(len(given))
            return self.prior.sample(n, self.rng)

    policy = {"sampler": Listening, "batch": 3, "exploration": {"rate": 1, "decay": 0, "until": 2}}
    sizes = {"horizon": 8, "runs": 1, "seed": int(numeric.rng.integers(2**63)), "policy": [policy]}
    [records] = trace([load(LINEAR | sizes)], STEPS[:8])
    numeric.agree("updates given before steps 3 to 8", counts, [0, 3, 3, 3, 6, 6], 0)
    totals = np.cumsum([reward * np.eye(3)[arm] for arm, reward in given], axis=0)
    numeric.agree("their totals against the run's", totals, records.totals[0, :6], 1e-14, 1)


def test_theorem_shortcuts(simulated):
    """The compiled shortcuts pick arm 1 with the chance that each mapping leaves it: p/r, and 0."""
    policy = {"sampler": "theorem-1", "alpha": 1, "epsilon": 0.1}
    usual = ["2 independent arms", "2 Beta arms"]
    check_everywhere(simulated, policy, usual, [*usual, "2 correlated arms"])
    records = simulated.trace(PROBLEMS[usual[0]], {"sampler": "theorem-2"}, 1000, [100])
    pulls = records.pulls.sum(axis=(0, 1)).astype(int)
    simulated.frequencies("theorem-2: pulls of each arm", pulls, [0, 1])


def test_worst_case(simulated):
    """`worst-case` gives the wrong arms q_max, and shares each group's mass as Π̄ does."""
    confident = {
        "2 independent arms": gaussian(TWO, [1.3, 0.2], np.diag([0.1, 0.15])),
        "2 correlated arms": gaussian([0.2, 0.9], [0.2, 1.3], [[0.3, 0.15], [0.15, 0.25]]),
        "3 independent arms": gaussian(THREE, [0, 1.3, 0.2], np.diag([0.1, 0.1, 0.1])),
        "3 independent arms, 2 best": gaussian([1, 1, 0], [1.2, 1, 0], np.diag([0.1, 0.2, 0.1])),
        # The rivals nearly always beat the best arm together, so the union bound is far too high.
        "3 independent arms, 2 alike": gaussian(THREE, [0, 1.4, 0], np.diag([0.01, 0.4, 0.01])),
        "2 Beta arms": coins([0.7, 0.3], [12, 4], [4, 10]),
        "3 Beta arms": coins([0.2, 0.8, 0.4], [3, 14, 5], [9, 4, 9]),
        "atoms": changed(
            PROBLEMS["atoms with Bernoulli rewards"], "prior", weights=[0.01, 0.98, 0.002, 0.008]
        ),
    }
    for name, problem in confident.items():  # in a tail, a wrong spread moves q_max by over 0.02
        check_sampler(simulated, name, problem, worst_case(0, 1.5), choices=96_000)
    name = "2 independent arms"
    check_sampler(
        simulated, f"{name}, α = −1", PROBLEMS[name], worst_case(-1, 0.02), choices=480_000
    )
    for name in ("2 independent arms", "3 independent arms", "atoms with Bernoulli rewards"):
        arms = len(PROBLEMS[name]["bandit"]["means"])
        tied = changed(PROBLEMS[name], "bandit", means=[0.5] * arms)
        for alpha in (0, 1):  # at 1, the budget would allow a wrong arm of no mass
            chosen, *histories = picks(simulated.trace(tied, worst_case(alpha), 1000, STEPS))
            label = f"worst-case at α = {alpha} on {name}, all equally good, against exact sampling"
            simulated.choices(label, chosen, oracle.arm_laws(tied, EXACT, *histories))


def test_split_modes(simulated):
    """Each split mode pulls one sampler's pick, and scores the other's."""
    problem, wide = PROBLEMS["2 independent arms"], {"sampler": "scaled", "scale": 1.3}
    for mode, laws in (
        ("approximate-sample", (wide, EXACT)),
        ("approximate-update", (EXACT, wide)),
    ):
        records = simulated.trace(problem, wide | {"mode": mode}, 20000, STEPS)
        pulled, *histories = picks(records)
        scored = (np.diff(records.regret, axis=1) > 0).ravel()
        laws = [oracle.arm_laws(problem, policy, *histories) for policy in laws]
        simulated.choices(f"{mode}: the arm that is scored", scored, laws[0])
        simulated.choices(f"{mode}: the arm that is pulled", pulled, laws[1])
        with simulated.near_miss(f"{mode}, with the two samplers exchanged"):
            simulated.choices("the arm that is pulled", pulled, laws[0])


def test_schedule(simulated):
    """Steps are forced independently with chance min(1, rate/t^decay), up to `until`."""
    problem, never_arm_1 = PROBLEMS["2 independent arms"], {"sampler": "theorem-2"}
    policy = never_arm_1 | {"exploration": {"rate": 1.5, "decay": 0.7, "until": 5}}
    pulls = simulated.trace(problem, policy, DRAWS, range(1, 7)).pulls[..., 0]
    patterns = np.diff(pulls, prepend=0).astype(int) @ 2 ** np.arange(5, -1, -1)

    def check(rate):
        chances = [min(1, rate / t**0.7) / 2 for t in range(1, 6)] + [0]
        law = np.prod(list(itertools.product(*((1 - p, p) for p in chances))), axis=1)
        simulated.frequencies(
            "which of 6 steps pull arm 1", np.bincount(patterns, minlength=64), law
        )

    check(1.5)
    with simulated.near_miss("a rate 5% lower"):
        check(1.5 / WIDER)
    policy = never_arm_1 | {"exploration": {"rate": 2, "decay": 0.3}}
    rate = simulated.per_step(
        "share of 5000 steps that pull arm 1, at p_t = 2/t^0.3",
        simulated.trace(problem, policy, 1000, [5000]).pulls[:, 0, 0],
        5000,
        1,
    )
    simulated.covers(rate, np.minimum(1, 2 / np.arange(1, 5001) ** 0.3).mean() / 2)
    policy = never_arm_1 | {"exploration": {"rate": 0.5, "decay": 0.3, "log": True}}
    rate = simulated.per_step(
        "share of 500 steps that pull arm 1, at p_t = max(1, log t)/2t^0.3",
        simulated.trace(problem, policy, 4000, [500]).pulls[:, 0, 0],
        500,
        1,
    )
    t = np.arange(1, 501)
    simulated.covers(rate, (np.maximum(1, np.log(t)) / t**0.3).mean() / 4)
    # The log factor first passes 1 at step 3, here the last.
    pulls = simulated.trace(problem, policy, DRAWS, [2, 3]).pulls[..., 0]
    counts, chance = np.bincount(np.diff(pulls).ravel().astype(int)), np.log(3) / 3**0.3 / 4
    simulated.frequencies("whether step 3 of 3 pulls arm 1", counts, [1 - chance, chance])
    with simulated.near_miss("no log factor at step 3"):
        simulated.frequencies("step 3", counts, [1 - chance / np.log(3), chance / np.log(3)])
    uniform = EXACT | {"exploration": {"rate": 1, "decay": 0}}
    pulls = simulated.trace(PROBLEMS["3 independent arms"], uniform, 100, [1500]).pulls
    simulated.frequencies("forced pulls of 3 arms", pulls.sum(axis=(0, 1)).astype(int), [1 / 3] * 3)


def test_the_plain_loops_schedule(numeric):
    """The plain loop, which runs the real mappings, forces with that same chance."""
    policy = EXACT | {"exploration": {"rate": 1.5, "decay": 0.7, "until": 5}}
    tables = PROBLEMS["2 independent arms"] | {"horizon": 1, "runs": 1, "policy": [policy]}
    found = [load(tables).policies[0].exploration.probability(t) for t in range(1, 7)]
    expected = [*np.minimum(1, 1.5 / np.arange(1, 6) ** 0.7), 0]
    numeric.agree("p_t against min(1, 1.5/t^0.7), up to step 5", found, expected, 1e-14)


def test_regret_is_the_sum_of_gaps(numeric):
    """In every run, the pulls add up to t, and the regret to the pulled arms' gaps."""
    steps, seed = [1, 2, 1024, 1025, 3000], int(numeric.rng.integers(2**63))
    for name in ("2 independent arms", "3 correlated arms", "2 Beta arms"):
        sizes = {"horizon": 3000, "runs": 5, "seed": seed, "policy": [EXACT]}
        [records] = trace([load(PROBLEMS[name] | sizes)], steps)
        means, at = np.array(PROBLEMS[name]["bandit"]["means"]), {"problem": name}
        numeric.agree("pulls against t", records.pulls.sum(axis=2), [steps] * 5, 0, **at)
        expected = records.pulls @ (means.max() - means)
        numeric.agree("regret against the gaps", records.regret, expected, 1e-12, 1, **at)


def test_reported_curves(numeric):
    """`simulate` reports the mean of those same runs, and its standard error, across blocks."""
    sizes = {"horizon": 50, "runs": 2500, "seed": int(numeric.rng.integers(2**63))}
    tables = PROBLEMS["2 independent arms"] | sizes | {"policy": [EXACT]}
    result = simulate(tables)
    regret = trace([load(tables)], result.steps)[0].regret
    numeric.agree("mean regret against NumPy's", result.regret[0], regret.mean(axis=0), 1e-12)
    numeric.agree("its standard error against SciPy's", result.stderr[0], stats.sem(regret), 1e-12)


def test_rewards(simulated):
    """On every model, and on the plain loop, a pull's reward follows its arm's law."""
    for name in (name for name in PROBLEMS if name != "2 correlated arms"):
        bandit = PROBLEMS[name]["bandit"]
        records = simulated.trace(PROBLEMS[name], EXACT, DRAWS // 8, STEPS)
        rewards = np.diff(records.totals, axis=1).sum(axis=2).ravel()
        means = np.array(bandit["means"])[picks(records)[0]]
        check_rewards(simulated, f"rewards on {name}", rewards, means, bandit.get("noise_sd"))
    for name in ("2 independent arms", "2 Beta arms"):
        [(problem, _)] = environment_of(PROBLEMS[name]).instances(1, simulated.rng)
        law, means = problem.reward_law, np.full(DRAWS, 0.7)
        rewards = np.array([law.draw(mean, simulated.rng) for mean in means])
        noise_sd = PROBLEMS[name]["bandit"].get("noise_sd")
        check_rewards(simulated, f"the plain loop's rewards on {name}", rewards, means, noise_sd)


def check_rewards(simulated, label, rewards, means, noise_sd):
    if noise_sd:
        follows_closely(simulated, label, rewards - means, stats.norm(0, noise_sd))
        return
    simulated.choices(label, rewards, np.column_stack([1 - means, means]))
    with simulated.near_miss(f"{label}, with means 5% lower"):
        simulated.choices(label, rewards, np.column_stack([1 - means / WIDER, means / WIDER]))


def test_priors(simulated):
    """Means that are drawn from a file's prior follow it. So do Section 6.2's fresh priors."""

    def instances(problem, runs):
        environment = environment_of(changed(problem, "bandit", means="prior"))
        return list(environment.instances(runs, simulated.rng))

    problem = PROBLEMS["3 correlated arms"]
    [(_, truths)] = instances(problem, DRAWS)
    standard = whitened(truths, problem["prior"]["mean"], problem["prior"]["covariance"])
    follows_closely(simulated, "Gaussian means, whitened", standard.ravel(), stats.norm())
    [(_, truths)] = instances(LINEAR, DRAWS)
    weights = truths @ np.linalg.pinv(LINEAR["prior"]["features"]).T
    standard = whitened(weights, LINEAR["prior"]["mean"], LINEAR["prior"]["covariance"])
    follows_closely(simulated, "a linear prior's weights, whitened", standard.ravel(), stats.norm())
    [(_, truths)] = instances(PROBLEMS["2 Beta arms"], DRAWS)
    follows_closely(simulated, "a Beta(3, 2) mean", truths[:, 0], stats.beta(3, 2))
    [(_, truths)] = instances(PROBLEMS["atoms with Gaussian rewards"], DRAWS)
    follow_atoms(simulated, "means from four atoms", truths, ATOMS["atoms"], ATOMS["weights"])
    fresh = instances(problem | {"prior": {"kind": "random-gram", "arms": 10}}, DRAWS // 10)
    roots = np.array([instance.prior.root for instance, _ in fresh])
    truths = np.array([means for _, means in fresh])
    follows_closely(simulated, "entries of A in AᵀA/10", roots.ravel() * 10**0.5, stats.uniform())
    standard = np.linalg.solve(roots, truths.transpose(0, 2, 1))
    follows_closely(simulated, "means from AᵀA/10, whitened", standard.ravel(), stats.norm())
