"""A file of each released format must keep opening, whole. Never edit the files in formats/."""

import json
import lzma
from pathlib import Path

import pytest

from approxts import InputError
from approxts.claims.verdicts.reader import read_results
from approxts.claims.verdicts.reproduction import differences
from approxts.simulation.experiments.reader import load

FORMATS = Path(__file__).parent / "formats"


def stored(name):
    """Each .json.xz is a results file that the release in its name wrote."""
    with lzma.open(FORMATS / f"{name}.json.xz", "rt", encoding="utf-8") as stream:
        return json.load(stream)


def opened(content, folder):
    (folder / "run.json").write_text(json.dumps(content), encoding="utf-8")
    return read_results(folder / "run.json")


def verdicts(results):
    return {claim.id: claim.verdict for claim in results.claims}


@pytest.mark.parametrize("release", ["125afb2", "54f1e48"])
def test_a_releases_record_opens_whole(release, tmp_path):
    content = stored(f"record-{release}")
    results = opened(content, tmp_path)
    kept = json.loads(results.as_text())
    assert opened(kept, tmp_path) == results

    kept["format"] = 1
    for claim in kept["claims"]:
        claim["verdict"] = claim.pop("format_1_verdict")
        claim.pop("corrected_form", None)
    assert kept == content


def test_confirmed_keeps_only_what_was_proved(tmp_path):
    found = verdicts(opened(stored("record-54f1e48"), tmp_path))
    names = "theorem-3", "divergence-family", "corollary-1", "mean-field", "lemma-1"
    expected = ["confirmed", "confirmed", "supported", "corrected", "cited"]
    assert [found[name] for name in names] == expected
    assert "confirmed" not in verdicts(opened(stored("record-125afb2"), tmp_path)).values()


def test_an_old_run_with_a_broken_simulator_fails_no_theorem(tmp_path):
    results = opened(stored("broken-simulator-54f1e48"), tmp_path)
    by_id = {claim.id: claim for claim in results.claims}
    found = {name: (by_id[name].format_1_verdict, by_id[name].verdict) for name in by_id}
    assert found == {
        "engine": ("failed", "failed"),
        "proved": ("failed", "confirmed"),
        "sampled": ("failed", "undecided"),
        "hard": ("failed", "undecided"),
    }


def test_an_old_record_is_reproduced_by_a_run_without_coq(tmp_path):
    recorded = opened(stored("record-54f1e48"), tmp_path)
    current = recorded.model_copy(deep=True)
    for claim in current.claims:
        claim.evidence = [check for check in claim.evidence if check.kind != "formal"]
    assert differences(recorded, current) == []


def test_an_old_file_with_an_edited_verdict_is_still_refused(tmp_path):
    content = stored("record-54f1e48")
    [figure] = [claim for claim in content["claims"] if claim["id"] == "figure-2"]
    figure["verdict"] = "confirmed"
    with pytest.raises(InputError, match="figure-2 is marked confirmed, but is supported"):
        opened(content, tmp_path)


def test_experiment_format_1():
    experiment = load(FORMATS / "experiment-1.toml")
    [policy] = experiment.policies
    assert (experiment.horizon, experiment.runs, experiment.environment.bandit.means) == (
        100,
        1000,
        [0.6, 0.5],
    )
    assert (policy.sampler.scale, policy.exploration.probability(4)) == (0.3, 0.5)
