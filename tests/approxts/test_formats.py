"""A file of each released format must keep opening, whole. Never edit the files in formats/."""

import json
from pathlib import Path

from approxts.experiments.reader import load
from approxts.verdicts.reader import read_results

FORMATS = Path(__file__).parent / "formats"


def test_results_format_1():
    path = FORMATS / "results-1.json"
    kept = read_results(path).model_dump(mode="json", exclude_none=True)
    assert kept == json.loads(path.read_text(encoding="utf-8"))


def test_experiment_format_1():
    experiment = load(FORMATS / "experiment-1.toml")
    [policy] = experiment.policies
    assert (experiment.horizon, experiment.runs, experiment.environment.bandit.means) == (
        100,
        1000,
        [0.6, 0.5],
    )
    assert (policy.sampler.scale, policy.exploration.probability(4)) == (0.3, 0.5)
