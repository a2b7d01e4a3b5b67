import json
import re
import tomllib

import numpy as np
import pytest

from approxts import InputError, schedule, simulate
from approxts.simulation.experiments.policy import Exploration
from approxts.simulation.experiments.reader import load
from approxts.tools.schedule.judgement import break_even, judge
from approxts.tools.schedule.plots import schedule_plot
from approxts.tools.schedule.results import as_toml
from approxts.tools.schedule.search import search, tune
from approxts.tools.schedule.shapes import OPEN_ENDED, burst
from approxts.tools.schedule.theory import guarantee, obstacle
from approxts.tools.schedule.work import runs_for
from tests.support import BETA, FINITE, GAUSSIAN, ROOT, assert_near, assert_refused, experiment, run

EXACT, NARROW = {"sampler": "exact"}, {"sampler": "scaled", "scale": 0.3}
FAIR_PRIOR = {"mean": [0.55, 0.55]}
EXAMPLE = ROOT / "examples/stuck-runs.toml"


def worst(alpha):
    return {"sampler": "worst-case", "alpha": alpha, "epsilon": 0.5}


def test_it_beats_ten_over_t_whatever_the_files_runs():
    tables = experiment(GAUSSIAN, NARROW, horizon=20000, runs=1)
    [found] = schedule(tables).policies
    assert found.regret < 4.9
    assert found.unforced_regret == pytest.approx(270, abs=40)
    assert found.open_ended.regret < 15.5


def test_rare_stuck_runs_do_not_lure_the_search():
    """A model of that example: a forced step costs 0.05, and a stuck run 1900."""
    rng = np.random.default_rng(0)

    def stuck(schedule):
        return min(0.14, 0.11 * np.exp(-0.11 * schedule.until))

    def measure(schedules, runs):
        return np.array(
            [each.until / 20 + 1900 * (rng.random(runs) < stuck(each)) for each in schedules]
        )

    chosen = [tune(burst, measure, 20000, 8000).exploration for _ in range(200)]
    assert max(each.until / 20 + 1900 * stuck(each) for each in chosen) < 4.9


def test_another_shape_wins_where_it_is_clearly_better():
    """As for a sampler that forgets, and so needs forcing late."""
    rng, steps = np.random.default_rng(0), np.arange(1.0, 1001)

    def measure(schedules, runs):
        chances = np.array([each.probabilities(steps) for each in schedules])
        regrets = chances.sum(axis=1) + 20 / (chances[:, -1] + 0.01)
        return regrets[:, None] + rng.normal(size=(len(schedules), runs))

    chosen, lasting = search(measure, 1000, 200)
    assert chosen == lasting
    assert chosen.decay == 0.5


@pytest.mark.parametrize("shape", [burst, *OPEN_ENDED])
def test_each_shape_forces_as_many_steps_as_asked(shape):
    for forced in (1, 30, 4000, 5000):
        total = shape(forced, 5000).probabilities(np.arange(1.0, 5001)).sum()
        assert total == pytest.approx(forced, rel=0.06)


def test_the_table_pastes_and_reproduces():
    own = {"rate": 1, "decay": 0.5}
    policy = NARROW | {"mode": "approximate-update"}
    tables = experiment(GAUSSIAN, policy | {"exploration": own}, horizon=300)
    result = schedule(tables, runs=400, workers=1)
    assert result.to_json() == schedule(tables, runs=400, workers=3).to_json()
    [found] = result.policies
    pasted = [
        tomllib.loads(f"exploration = {as_toml(table)}") | policy | {"name": str(number)}
        for number, table in enumerate([found.exploration, found.open_ended.exploration, own])
    ]
    again = tables | {"policy": [*pasted, policy]}
    reported = [found.regret, found.open_ended.regret, found.own_regret, found.unforced_regret]
    assert simulate(again, runs=400).regret[:, -1].tolist() == reported
    other = simulate(again, runs=400, seed=1)
    assert_near(other, reported, other.stderr[:, -1])


def test_break_even_is_where_the_curves_cross():
    tables = experiment(GAUSSIAN, NARROW, horizon=100, prior=FAIR_PRIOR)
    [found] = schedule(tables | {"horizon": 1000}, runs=1000).policies
    forced = NARROW | {"name": "forced", "exploration": found.exploration}
    for horizon, sign in ((found.break_even // 2, 1), (found.break_even * 2, -1)):
        result = simulate(tables | {"policy": [NARROW, forced]}, horizon=horizon, runs=10000)
        assert np.sign(np.diff(result.regret[:, -1])) == sign
    assert break_even(np.arange(1, 6), np.full(5, 2), np.array([1, 3, 2, 1, 1])) == 4


@pytest.mark.parametrize(
    "tables",
    [
        experiment(GAUSSIAN, EXACT, horizon=100, prior=FAIR_PRIOR),
        experiment(GAUSSIAN, {"sampler": "scaled", "scale": 4.5}, horizon=100),
        experiment(GAUSSIAN, NARROW, horizon=1, prior=FAIR_PRIOR),
        experiment(GAUSSIAN, NARROW, horizon=5, prior={"mean": [0.9, 0.1]}),
        experiment(GAUSSIAN, NARROW, bandit={"means": [0.5, 0.5]}),
        experiment(GAUSSIAN, EXACT, bandit={"means": "prior"}),
    ],
    ids=["exact", "wide", "one step", "a right prior", "ties", "Bayesian regret"],
)
def test_it_says_when_forcing_does_not_help(tables, tmp_path):
    result = schedule(tables, runs=2000)
    [found] = json.loads(json.dumps(result.to_json(), allow_nan=False))["policies"]
    assert found["exploration"] is found["break_even"] is found["open_ended"] is None
    assert found["regret"] == found["unforced_regret"]
    assert "does not help" in found["notes"][0]
    schedule_plot(result).figure.savefig(tmp_path / "plot.png", dpi=20)


def test_a_saving_must_be_both_clear_and_worth_having():
    unforced, noise = np.full(100, 10.0), np.resize([-1, 1], 100)
    assert judge(unforced, 9 + noise / 10) == "helps"
    assert judge(unforced, 9 + 5 * noise) == "does not clearly help"
    assert judge(unforced, 9.9 + noise / 100) == "does not help"


def test_a_budget_needs_no_policy_and_its_bound_holds():
    tables = experiment(GAUSSIAN, horizon=3000, bandit={"means": [1, 0]}, prior={"mean": [0, 1]})
    del tables["policy"]
    [found] = schedule(tables, alpha=-1, epsilon=0.5, runs=300).policies
    lasting = found.open_ended
    assert (lasting.alpha, lasting.epsilon, lasting.vacuous) == (-1, 0.5, False)
    assert lasting.regret < lasting.bound < 3000
    assert found.regret < found.bound < 3000
    assert f"at most {lasting.bound:.4g}" in found.notes[-1]


@pytest.mark.parametrize(
    ("policy", "table", "order"),
    [
        (worst(-1), {"rate": 1, "decay": 1}, "T^0.9413"),  # θ = 0.05875 for each unit of rate
        (worst(-1), {"rate": 1e-30, "decay": 1}, "T"),
        (worst(-1), {"rate": 10, "decay": 1}, "T^0.42"),
        (worst(-1), {"rate": 18, "decay": 1}, "log T"),
        (worst(0), {"rate": 8, "decay": 1}, "T^0.53"),
        (worst(0), {"rate": 10, "decay": 1}, "√T"),
        (worst(0), {"rate": 1, "decay": 1, "log": True}, "√T"),
        (NARROW, {"rate": 1, "decay": 1, "log": True}, "log² T"),
        ({"sampler": "scaled", "scale": 4.5}, {"rate": 18, "decay": 1}, "log T"),
        (EXACT, {"rate": 1, "decay": 0.5}, "√T"),
    ],
)
def test_the_proved_order(policy, table, order):
    checked = load(experiment(GAUSSIAN, policy))
    assert obstacle(checked.policies[0], checked.environment) is None
    proof = guarantee(checked.policies[0], checked.environment, Exploration(**table), 100)
    assert (proof.order, proof.vacuous, proof.bound) == (order, True, pytest.approx(10))


@pytest.mark.parametrize(
    ("tables", "reason"),
    [
        (experiment(GAUSSIAN, worst(0.5)), "α > 0"),
        (experiment(BETA, worst(0)), "independent Gaussian"),
        (experiment(FINITE), "independent Gaussian"),
        (experiment(GAUSSIAN, prior={"covariance": [[1, 0.5], [0.5, 1]]}), "independent Gaussian"),
        (experiment(GAUSSIAN, bandit={"means": "prior"}), "fixed means"),
        (experiment(GAUSSIAN, bandit={"means": [1, 1]}), "one best arm"),
        (experiment(GAUSSIAN, NARROW | {"mode": "approximate-sample"}), "mode"),
        (experiment(GAUSSIAN, {"sampler": "gibbs", "learning_rate": 4}), "not known to meet"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_why_nothing_is_proved(tables, reason):
    checked = load(tables)
    assert reason in obstacle(checked.policies[0], checked.environment)


def test_the_work_is_bounded():
    def runs(policy, horizon):
        return runs_for(load(experiment(GAUSSIAN, policy, horizon=horizon)), None)

    assert runs(NARROW, 10) == [20000]
    assert runs({"sampler": dict}, 100) < runs(NARROW, 10**5) < runs(NARROW, 10**4)
    assert sum(runs(NARROW | {"scale": range(1, 1001)}, 10**4)) < 40 * runs(NARROW, 10**4)[0]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"alpha": 0}, "epsilon is missing"),
        ({"epsilon": 1}, "alpha is missing"),
        ({"alpha": 0, "epsilon": 0}, "epsilon must be positive"),
        ({"sampler": "exact"}, "sampler must be a class"),
        ({"runs": 19}, "runs must be an integer from 20"),
        ({"horizon": 10**9}, "the search would take about"),
    ],
)
def test_bad_input(options, message):
    with pytest.raises(InputError, match=f"^{re.escape(message)}"):
        schedule(EXAMPLE, **options)


def test_command_with_a_class_that_prints(tmp_path):
    (tmp_path / "own.py").write_text(
        "class Stubborn:\n"
        "    def __init__(self, problem, rng): print('made')\n"
        "    def update(self, arm, reward): pass\n"
        "    def sample(self, n): return [[0, 1]] * n\n"
    )
    options = ["--sampler=own.py:Stubborn", "--horizon=10", "--runs=30", "--json", "--out=out"]
    finished = run("schedule", EXAMPLE, *options, cwd=tmp_path)
    printed = json.loads(finished.stdout)
    [found] = printed["policies"]
    assert (found["name"], found["unforced_regret"]) == ("Stubborn", pytest.approx(1))
    assert found["exploration"] == {"rate": 1, "decay": 0, "until": 10}
    assert found["open_ended"]["order"] is None
    assert printed == json.loads((tmp_path / "out/schedule.json").read_text())
    assert len(list((tmp_path / "out").iterdir())) == 4
    assert "100%" in finished.stderr


def test_command_refuses_a_file_with_nothing_to_schedule(tmp_path):
    (tmp_path / "file.toml").write_text(EXAMPLE.read_text().partition("[[policy]]")[0])
    finished = run("schedule", "file.toml", "--out=out", cwd=tmp_path)
    assert_refused(finished, "policy is missing", "--alpha")
    assert not (tmp_path / "out").exists()


def test_a_lasting_schedule_that_loses_is_not_advised():
    tables = experiment(GAUSSIAN, EXACT, horizon=500, bandit={"means": [1, 0]})
    [found] = schedule(tables, runs=1e3).policies
    assert found.regret < found.unforced_regret < found.open_ended.regret
    assert "does no better here than no forcing" in " ".join(found.notes)


def test_counts_and_fractions_as_people_type_them():
    options = "--alpha=-1/2", "--epsilon=1/2", "--horizon=1e2", "--runs=2e2", "--json"
    found = json.loads(run("schedule", EXAMPLE, *options).stdout)
    [policy] = found["policies"]
    assert (found["horizon"], policy["runs"], policy["open_ended"]["alpha"]) == (100, 200, -0.5)
    assert_refused(run("simulate", EXAMPLE, "--runs=2.5"), "'2.5' is not a whole number")
