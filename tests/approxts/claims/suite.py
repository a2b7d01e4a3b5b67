"""A small suite of claims, notes and checks, for running the plugin on."""

import os

from approxts.claims.verdicts.reader import read_results
from tests.support import pytest_in

CONFTEST = """
from pathlib import Path

from approxts import Claim, Paper

def pytest_approxts_paper():
    claim = lambda name, **keys: Claim(id=name, where="§1", statement=f"{name} is so.", **keys)
    here = Path(__file__).parent
    return Paper(
        title="A paper",
        claims=[%s],
        notes=here / "paper_notes",
        proofs=here / "proofs",
        recorded=here / "verify/recorded.json",
    )
"""
TRUE = "def test_true(numeric):\n    numeric.less('order', 0, 1)\n"
FALSE = TRUE.replace("0, 1", "1, 0")
CRASH = TRUE.replace("0, 1", "0, 1 / 0")
SAMPLED = (
    "def test_sampled(simulated):\n"
    "    simulated.covers(simulated.bounded('x', simulated.rng.random(99), 1, 1), 0.5)\n"
)


def proof(*titles):
    steps = "".join(f"{number}. **{title}** So.\n" for number, title in enumerate(titles, 1))
    return f"## Statement\n\n1. Not a step.\n\n## Proof\n\n{steps}\n## Trusted\n"


def discharging(*steps, kind="symbolic", body=None):
    bodies = {
        "symbolic": "symbolic.positive('sign', 1)",
        "certified": "certified.increasing('order', lambda: (0, 1))",
        "numeric": "numeric.less('order', 0, 1)",
    }
    name = f"test_{kind}_{steps[0]}"
    return f"@pytest.mark.discharges{steps}\ndef {name}({kind}):\n    {body or bodies[kind]}\n"


def run_suite(folder, claims, checks, notes, *arguments, **options):
    (folder / "conftest.py").write_text(CONFTEST % claims, encoding="utf-8")
    (folder / "paper_notes").mkdir(exist_ok=True)
    for name, note in notes.items():
        (folder / f"paper_notes/{name}.md").write_text(note, encoding="utf-8")
    for name, body in checks.items():
        header = f"import pytest\npytestmark = pytest.mark.claim('{name}')\n"
        (folder / f"test_{name}.py").write_text(header + body, encoding="utf-8")
    # Other installed plugins would take a second to load.
    options["env"] = options.get("env", os.environ) | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    plugins = "-p", "approxts.plugin", "-p", "xdist"
    finished = pytest_in(folder, *plugins, "--results=out/results.json", *arguments, **options)
    if finished.returncode < 2:
        finished.results = read_results(folder / "out/results.json")
        finished.claims = {claim.id: claim for claim in finished.results.claims}
        finished.verdicts = [claim.verdict for claim in finished.results.claims]
        finished.summary = " ".join(finished.stdout.split("verdicts (seed")[1].split())
    return finished
