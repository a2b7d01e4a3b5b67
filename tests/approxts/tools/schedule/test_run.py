"""`schedule` from end to end, in Python and as a command."""

import json
import re
import tomllib

import numpy as np
import pytest

from approxts import InputError, schedule, simulate
from approxts.tools.schedule.results import as_toml
from tests.support import GAUSSIAN, ROOT, assert_near, assert_refused, experiment, run

EXACT = {"sampler": "exact"}
NARROW = {"sampler": "scaled", "scale": 0.3}
FAIR_PRIOR = {"mean": [0.55, 0.55]}
EXAMPLE = ROOT / "examples/stuck-runs.toml"


def test_it_beats_ten_over_t_whatever_the_files_runs():
    tables = experiment(GAUSSIAN, NARROW, horizon=20000, runs=1)
    [found] = schedule(tables).policies
    assert found.regret < 4.9
    assert found.unforced_regret == pytest.approx(270, abs=40)
    assert found.open_ended.regret < 15.5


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
    result.plot().savefig(tmp_path / "plot.png", dpi=20)


def test_a_budget_needs_no_policy_and_its_bound_holds():
    tables = experiment(GAUSSIAN, horizon=3000, bandit={"means": [1, 0]}, prior={"mean": [0, 1]})
    del tables["policy"]
    [found] = schedule(tables, alpha=-1, epsilon=0.5, runs=300).policies
    lasting = found.open_ended
    assert (lasting.alpha, lasting.epsilon, lasting.vacuous) == (-1, 0.5, False)
    assert lasting.regret < lasting.bound < 3000
    assert found.regret < found.bound < 3000
    assert f"at most {lasting.bound:.4g}" in found.notes[-1]


def test_a_lasting_schedule_that_loses_is_not_advised():
    tables = experiment(GAUSSIAN, EXACT, horizon=500, bandit={"means": [1, 0]})
    [found] = schedule(tables, runs=1e3).policies
    assert found.regret < found.unforced_regret < found.open_ended.regret
    assert "does no better here than no forcing" in " ".join(found.notes)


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


def test_counts_and_fractions_as_people_type_them():
    options = "--alpha=-1/2", "--epsilon=1/2", "--horizon=1e2", "--runs=2e2", "--json"
    found = json.loads(run("schedule", EXAMPLE, *options).stdout)
    [policy] = found["policies"]
    assert (found["horizon"], policy["runs"], policy["open_ended"]["alpha"]) == (100, 200, -0.5)
    assert_refused(run("simulate", EXAMPLE, "--runs=2.5"), "'2.5' is not a whole number")
