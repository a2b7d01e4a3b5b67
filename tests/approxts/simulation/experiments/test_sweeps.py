"""Lists in a policy's table, which stand for a grid of policies."""

import json
import re

import numpy as np
import pytest

from approxts import InputError, simulate
from approxts.simulation.experiments.reader import load
from approxts.simulation.plots.distribution import distribution_plot
from approxts.simulation.plots.regret import regret_plot
from tests.support import GAUSSIAN, ROOT, experiment, run

EXACT, SCALED = {"sampler": "exact"}, {"sampler": "scaled"}


def names(*policies):
    return [policy.name for policy in load(experiment(GAUSSIAN, *policies)).policies]


def test_a_grid_is_its_policies_written_out():
    forcing = {"rate": [0, 2], "decay": 1}
    grid = SCALED | {"name": "z", "scale": [0.3, 2], "exploration": forcing}
    singles = [
        SCALED
        | {
            "name": f"z (scale={scale}, rate={rate})",
            "scale": scale,
            "exploration": {"rate": rate, "decay": 1},
        }
        for scale in (0.3, 2)
        for rate in (0, 2)
    ]
    swept, written = (simulate(experiment(GAUSSIAN, *each)) for each in ([grid], singles))
    assert swept.to_json() == written.to_json()
    assert forcing["rate"] == [0, 2]


@pytest.mark.parametrize(
    ("values", "shown"),
    [
        ((0.5,), ["0.5"]),
        (range(1, 3), ["1", "2"]),
        (np.float32([0.3, 0.7]), ["0.3", "0.7"]),
        ([0.1 + 0.2, 1234567], ["0.3", "1234567"]),
        ([1, 1 + 1e-9], ["1", "1.000000001"]),
    ],
)
def test_names_show_the_values(values, shown):
    assert names(SCALED | {"scale": values}) == [f"scaled (scale={each})" for each in shown]


def test_modes_and_flags_sweep_too():
    forcing = {"rate": 1, "decay": 1, "log": [False, True]}
    assert names(EXACT | {"mode": ["approximate-update"], "exploration": forcing}) == [
        f"exact (mode=approximate-update, log={flag})" for flag in ("false", "true")
    ]


@pytest.mark.parametrize(
    ("policy", "message"),
    [
        (SCALED | {"scale": []}, "policy 2: scale must not be empty"),
        (SCALED | {"scale": [1, 0.3, 1.0]}, "policy 2: scale lists 1 twice"),
        (SCALED | {"scale": [1, -1]}, "policy 2: scale[1] must be positive"),
        (SCALED | {"scale": ["1"]}, "policy 2: scale[0] must be a number"),
        (SCALED | {"scale": [[1, 2]]}, "policy 2: scale[0] must be a number"),
        (SCALED | {"scael": range(1, 5000)}, "policy 2: scael is not a known key"),
        (SCALED | {"scale": 1, "name": ["a", "b"]}, "policy 2: name must be text"),
        ({"sampler": ["exact", "mean-field"]}, "policy 2: sampler must be one of"),
        ({"sampler": "theorem-1", "alpha": [1, 0], "epsilon": 1}, 'policy 2: sampler "theorem-1"'),
        (SCALED | {"scale": [2]}, 'policy 2: name "scaled (scale=2)" is already taken'),
        (
            EXACT | {"exploration": {"rate": [1, 2, -1], "decay": 1}},
            "policy 2: exploration.rate[2] must be greater",
        ),
        (
            EXACT | {"exploration": {"rate": 1, "decay": 1, "log": 2}},
            "policy 2: exploration.log must be true or false",
        ),
        (SCALED | {"scale": range(3, 1002)}, "policy 2 brings the number of policies to 1001,"),
        (
            {"sampler": "worst-case", "alpha": range(10**9), "epsilon": range(1, 10**9)},
            "past the limit of 1000",
        ),
        (3, "policy 2 must be a table"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_mistake_names_the_files_own_policy(policy, message):
    with pytest.raises(InputError, match=re.escape(message)):
        names(SCALED | {"scale": [1, 2]}, policy)


def test_a_thousand_policies_run_and_their_plots_keep_a_size(tmp_path):
    forcing = {"rate": range(10), "decay": 1}
    grid = SCALED | {"name": r"$\no{$", "scale": np.arange(1, 101) / 50, "exploration": forcing}
    result = simulate(experiment(GAUSSIAN, grid, horizon=3, runs=5))
    assert len(set(result.names)) == 1000
    for plot in (regret_plot(result), distribution_plot(result)):
        plot.figure.savefig(tmp_path / "plot.png", dpi=30)
        assert max(plot.figure.get_size_inches()) < 10
        assert {row[0] for row in plot.rows} == set(result.names)


def test_options_replace_the_files_sizes():
    file = ROOT / "examples/sweep.toml"
    printed = json.loads(
        run("simulate", file, "--horizon=7", "--runs=9", "--seed=4", "--json").stdout
    )
    assert (printed["horizon"], printed["runs"], printed["seed"]) == (7, 9, 4)
    assert printed == simulate(file, horizon=7, runs=9, seed=4).to_json()
    assert simulate(experiment(GAUSSIAN, seed=5), seed=0).seed == 0
