"""The mutation benchmark gives a mutant to the checks that run it."""

import pytest

from benchmarks.mutants.population import COMPILED, NO_MATHEMATICS, Mutant
from benchmarks.mutants.trial import covering_checks
from tests.support import ROOT

FILE = "constructions/example.py"
SOURCE = """\
SCALE = 2
@dataclass(frozen=True)
class Law:
    def mean(self):
        return SCALE + 1
    def spread(self):
        return SCALE * 3
"""
TRACE = {
    "spread": {"seconds": 2, "lines": {FILE: [7]}},
    "mean": {"seconds": 1, "lines": {FILE: [5]}},
    "elsewhere": {"seconds": 0, "lines": {}},
}


@pytest.mark.parametrize(
    ("line", "checks"),
    [(1, ["mean", "spread"]), (2, ["mean", "spread"]), (5, ["mean"]), (7, ["spread"])],
    ids=["constant", "decorator", "one body", "another body"],
)
def test_covering_checks(line, checks):
    assert covering_checks(Mutant(FILE, line, "NumberReplacer", 0), SOURCE, TRACE) == checks


def test_the_papers_checks_are_tried_before_the_tests():
    trace = {
        "tests/quick": {"seconds": 1, "lines": {FILE: [5]}},
        "verify/slow": {"seconds": 9, "lines": {FILE: [5]}},
    }
    mutant = Mutant(FILE, 5, "NumberReplacer", 0)
    assert covering_checks(mutant, SOURCE, trace) == ["verify/slow", "tests/quick"]


def test_every_listed_file_exists():
    assert not [each for each in (*COMPILED, *NO_MATHEMATICS) if not list(ROOT.glob(each))]
