"""What worked in a release still works. Each folder in releases/ was written by that release's own
code, through interface.py, and has its site's addresses of checks. Never edit one."""

import doctest
import json

import pytest

import approxts
from tests.project import interface
from tests.project.examples import assert_commands_print_what_is_shown
from tests.support import RECORDED, ROOT, text
from verify.claims import CLAIMS

RELEASES = sorted((ROOT / "tests/project/releases").iterdir())
SIMULATIONS = [
    pytest.param(each, id=f"{folder.name}, {each['name']}")
    for folder in RELEASES
    for each in json.loads(text(folder / "interface.json"))["simulations"]
]


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def folder(request):
    return request.param


@pytest.fixture
def released(folder):
    return json.loads(text(folder / "interface.json"))


def test_functions_and_classes(released):
    now = interface.api()
    for name, parameters in released["api"].items():
        assert name in now
        if parameters is not None:
            positional = [each for each in parameters if not each.startswith("*, ")]
            assert now[name][: len(positional)] == positional, name
            assert set(parameters) <= set(now[name]), name
            assert all("=" in added for added in set(now[name]) - set(parameters)), name


def test_flags_and_claim_ids(released):
    now = interface.flags()
    assert all(set(flags) <= set(now[command]) for command, flags in released["flags"].items())
    assert set(released["claims"]) <= {claim.id for claim in CLAIMS}


def test_json_keys(released):
    now = interface.json_outputs() | {"results": json.loads(text(RECORDED))}
    for name, keys in released["keys"].items():
        assert not set(keys) - interface.key_paths(now[name]), name


@pytest.mark.parametrize("simulation", SIMULATIONS)
def test_a_seed_gives_the_same_simulation(simulation):
    """One different pick would move a mean by a gap over the number of runs, far above this."""
    regret = approxts.simulate(simulation["experiment"]).regret[:, -1]
    assert regret == pytest.approx(simulation["regret"], abs=1e-9)


@pytest.mark.slow
def test_documented_commands(folder, tmp_path):
    assert_commands_print_what_is_shown(folder / "examples.md", tmp_path)


def test_documented_python(folder, monkeypatch):
    monkeypatch.chdir(ROOT)
    page = str(folder / "examples.md")
    failed, attempted = doctest.testfile(page, module_relative=False, encoding="utf-8")
    assert failed == 0 < attempted
