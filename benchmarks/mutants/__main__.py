"""Try a seeded sample of mutants, and report the share of harmful ones that are caught."""

import argparse
import hashlib
import json
import os
import random
import shutil
import subprocess
import tomllib
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from benchmarks.mutants.population import Mutant, population
from benchmarks.mutants.trial import PYTEST, Outcome, environment_of, try_mutant

ROOT = Path(__file__).resolve().parents[2]
FOLDERS = ("approxts", "constructions", "verify", "tests", "benchmarks", "examples", "paper_notes")
# What may catch a mutant: the paper's checks, and the tests of the code that is mutated.
SUITES = {
    "mathematics": ["verify", "tests/constructions"],
    "simulator": ["tests/approxts/simulation"],
}
HARMLESS = Path(__file__).resolve().with_name("harmless.toml")
TARGET = 0.95


def snapshot() -> Path:
    """A copy of the project, named by its contents, so that a stopped run can go on from there."""
    files = [
        ROOT / "pyproject.toml",
        *(path for name in FOLDERS for path in (ROOT / name).rglob("*")),
    ]
    files = sorted(path for path in files if path.is_file() and "__pycache__" not in path.parts)
    files.remove(HARMLESS)  # labelling a survivor must not discard the trials
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()[:12]
    project = ROOT / "build" / "mutants" / digest / "project"
    for path in files:
        (project / path.relative_to(ROOT)).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(path, project / path.relative_to(ROOT))
    return project


def traced(project: Path) -> dict[str, Any]:
    """The unmutated checks must pass, or a failure would say nothing about a mutant."""

    def trace_of(name: str) -> dict[str, Any]:
        saved = project.parent / f"trace-{name}.json"
        if not saved.exists():
            unfinished = saved.with_suffix(".part")
            plugin = ["-p", "benchmarks.mutants.tracing", f"--trace-file={unfinished}"]
            command = [*PYTEST, *plugin, "-m", "not slow", *SUITES[name]]
            subprocess.run(command, cwd=project, env=environment_of(project), check=True)
            unfinished.rename(saved)
        return json.loads(saved.read_text(encoding="utf-8"))

    (project / "verify" / "recorded.json").unlink()  # differing from it does not count
    with ThreadPoolExecutor(len(SUITES)) as pool:
        traces = list(pool.map(trace_of, SUITES))
    return {check: found for trace in traces for check, found in trace.items()}


def outcomes(mutants: list[Mutant], project: Path) -> list[Outcome]:
    trace = traced(project)

    def outcome(mutant: Mutant) -> Outcome:
        saved = project.parent / ("-".join(map(str, mutant)).replace("/", ".") + ".json")
        if not saved.exists():
            saved.write_text(json.dumps(try_mutant(mutant, project, trace)), encoding="utf-8")
        found = Outcome(*json.loads(saved.read_text(encoding="utf-8")))
        print(f"{found.result:10}  {mutant.file}:{mutant.line}  {found.check}", flush=True)
        return found

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(outcome, mutants))


def report(found: list[Outcome]) -> float:
    """A survivor counts as harmful unless harmless.toml gives a reason."""
    listed = tomllib.loads(HARMLESS.read_text(encoding="utf-8"))
    reasons = {(each["file"], each["after"]): each["reason"] for each in listed["mutant"]}
    missed = 0
    for each in found:
        if each.result not in ("survived", "no verdict"):
            continue
        reason = reasons.get((each.file, each.after))
        if each.result == "survived" and not reason:
            missed += 1
        remark = f", harmless: {reason}" if reason else ""
        print(f"\n{each.file}: {each.result}{remark}\n  - {each.before}\n  + {each.after}")
    tally = Counter(each.result for each in found)
    caught = [each for each in found if each.result in ("refuted", "raised")]
    by_verify = [each for each in caught if each.check.startswith("verify/")]
    harmful = len(caught) + missed
    print("\n" + ", ".join(f"{count} {result}" for result, count in tally.most_common()))
    print(f"Of the {harmful} that change a result, {len(caught)} are caught.")
    print(f"verify/ alone catches {len(by_verify)}.")
    return len(caught) / harmful if harmful else 1.0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=random.randrange(10**6), help="default: fresh")
    parser.add_argument("--count", type=int, default=240)
    options = parser.parse_args()
    project = snapshot()
    everyone = population(project)
    if not 1 <= options.count <= len(everyone):
        parser.error(f"--count must be from 1 to {len(everyone)}")
    print(f"Seed {options.seed}: {options.count} of {len(everyone)} mutants", flush=True)
    share = report(outcomes(random.Random(options.seed).sample(everyone, options.count), project))
    print(f"That is {share:.1%}, and the target is {TARGET:.0%}.")
    raise SystemExit(share < TARGET)


if __name__ == "__main__":
    main()
