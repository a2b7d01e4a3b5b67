"""Planting one mutant in a copy of the source, and running the checks that cover it."""

import ast
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any, Literal, NamedTuple

from benchmarks.mutants.first_failure import FAILURE
from benchmarks.mutants.population import Mutant

PYTEST = [sys.executable, "-B", "-m", "pytest", "-q", "-p", "no:cacheprovider", "-n0"]
# A check that takes this much longer than the slowest did while it was traced has hung. The grace
# is for compiling, which the traced run may have been spared.
PATIENCE = 1.5
GRACE_SECONDS = 40
OF_COMPILED_CODE = (
    "verify/test_simulator.py",
    "tests/approxts/simulation/compiled/",
    "tests/approxts/simulation/loops/",
    "tests/approxts/simulation/samplers/",
)


def environment_of(project: Path) -> dict[str, str]:
    """A copy has its own cache of compiled code, so that mutants do not crowd out the user's."""
    return os.environ | {
        "PYTHONPATH": str(project),
        "XDG_CACHE_HOME": str(project / "cache"),
        "OPENBLAS_NUM_THREADS": "1",
    }


class Outcome(NamedTuple):
    file: str
    before: str
    after: str
    # A check refuted it; a check raised; the run crashed or hung; or every check passed.
    result: Literal["refuted", "raised", "no verdict", "survived"]
    check: str


def covering_checks(mutant: Mutant, source: str, trace: dict[str, Any]) -> list[str]:
    """Those that run its statement: verify/ before tests/, and the quickest first in each.

    Compiled lines cannot be traced, so for those the simulator's own checks follow. For a
    constant, all that enter its file do.
    """
    statement, in_function = _statement(source, mutant.line)

    def rank(check: str) -> int | None:
        lines = trace[check]["lines"].get(mutant.file, [])
        if any(line in statement for line in lines):
            return 0
        if mutant.is_compiled() and check.startswith(OF_COMPILED_CODE):
            return 1 if lines else 2
        return 3 if lines and not in_function else None

    def order(check: str) -> tuple[bool, int | None, float]:
        return not check.startswith("verify/"), rank(check), trace[check]["seconds"]

    return sorted((check for check in trace if rank(check) is not None), key=order)


def _statement(source: str, line: int) -> tuple[range, bool]:
    """The lines of the innermost statement at `line`, and whether a function's body holds it."""
    statements = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.stmt))
    around = [node for node in statements if line in _lines(node)]
    return _lines(around[-1]), any(isinstance(node, ast.FunctionDef) for node in around)


def _lines(node: ast.stmt) -> range:
    first = min(each.lineno for each in [node, *getattr(node, "decorator_list", [])])
    last = node.end_lineno or first
    return range(first, last + 1)


def try_mutant(mutant: Mutant, project: Path, trace: dict[str, Any]) -> Outcome:
    source = (project / mutant.file).read_text(encoding="utf-8")
    mutated = mutant.applied_to(source)
    checks = covering_checks(mutant, source, trace)
    pairs = zip(source.splitlines(), mutated.splitlines(), strict=False)
    before, after = next((old.strip(), new.strip()) for old, new in pairs if old != new)
    survived = Outcome(mutant.file, before, after, "survived", "")
    if not checks:
        return survived
    with tempfile.TemporaryDirectory() as folder:
        copy = shutil.copytree(project, Path(folder, "project"))
        (copy / mutant.file).write_text(mutated, encoding="utf-8")
        limit = PATIENCE * max(trace[check]["seconds"] for check in checks) + GRACE_SECONDS
        hang = ["-o", f"faulthandler_timeout={limit}", "-o", "faulthandler_exit_on_timeout=true"]
        command = [*PYTEST, *hang, "-p", "benchmarks.mutants.first_failure", "-x", *checks]
        finished = subprocess.run(
            command, cwd=copy, env=environment_of(copy), capture_output=True, check=False
        )
        if finished.returncode == 0:
            return survived
        if not (copy / FAILURE).exists():
            return survived._replace(result="no verdict")
        check, by_assertion = json.loads((copy / FAILURE).read_text(encoding="utf-8"))
    return survived._replace(result="refuted" if by_assertion else "raised", check=check)
