"""Standard output on a full disk, a closed pipe, a plain terminal and with a noisy sampler."""

import json
import os
import re
import subprocess
from pathlib import Path

import pytest

from tests.support import COMMAND, ROOT, run

EXAMPLE = ROOT / "examples/section-3.toml"


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["simulate", EXAMPLE], "8.2095"),
        (["bound", "--alpha=1", "--epsilon=0.1"], "0.09516"),
        (["verify", "--claim=gram-prior", "--no-prove", "--workers=1"], "error: "),
    ],
)
def test_no_room_for_standard_output_is_named_and_loses_no_result(arguments, words):
    with Path("/dev/full").open("w") as full:
        finished = subprocess.run(
            [*COMMAND, *arguments], stdout=full, stderr=subprocess.PIPE, text=True, check=False
        )
    assert finished.returncode == 2
    assert words in finished.stderr
    assert finished.stderr.endswith("cannot write to standard output: No space left on device\n")
    assert "Traceback" not in finished.stderr


def run_into_a_closed_pipe(*arguments, **options):
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "wb") as pipe:
        return subprocess.run([*COMMAND, *arguments], stdout=pipe, check=False, **options)


def test_a_reader_that_leaves_early_is_no_error():
    finished = run_into_a_closed_pipe("bound", "--alpha=1", "--epsilon=0.1", stderr=subprocess.PIPE)
    assert (finished.returncode, finished.stderr) == (0, b"")


@pytest.mark.parametrize(
    ("arguments", "stderr", "written"),
    [
        (["simulate", EXAMPLE, "--out=."], subprocess.PIPE, "regret.json"),
        (
            ["verify", "--claim=gram-prior", "--no-prove", "--workers=1", "--results=run.json"],
            subprocess.STDOUT,
            "run.json",
        ),
    ],
)
def test_a_reader_that_leaves_early_costs_no_file(tmp_path, arguments, stderr, written):
    assert run_into_a_closed_pipe(*arguments, stderr=stderr, cwd=tmp_path).returncode == 0
    assert json.loads((tmp_path / written).read_text(encoding="utf-8"))


NOISY = """import atexit, ctypes, os, subprocess, sys
atexit.register(print, "at exit")
class Noisy:
    def __init__(self, problem, rng):
        self.prior, self.rng = problem.prior, rng
        print("from Python")
        os.write(1, b"descriptor")
        subprocess.run(["echo", "subprocess"])
        ctypes.CDLL(None).printf(b"C library")
        print("original stream", file=sys.__stdout__)
    def update(self, arm, reward): pass
    def sample(self, n): return self.prior.sample(n, self.rng)
"""


def test_a_noisy_sampler_leaves_the_json_clean(tmp_path):
    (tmp_path / "noisy.py").write_text(NOISY)
    sizes = "--runs=2", "--horizon=3", "--draws=100"
    finished = run("audit", EXAMPLE, "--sampler=noisy.py:Noisy", *sizes, "--json", cwd=tmp_path)
    assert "diagnosis" in json.loads(finished.stdout)
    for words in ("from Python", "at exit", "descriptor", "subprocess", "C library", "original"):
        assert words in finished.stderr


@pytest.mark.parametrize(
    "arguments", [["bound", "--help"], ["schedule", EXAMPLE, "--horizon=5", "--runs=20"]]
)
def test_a_terminal_with_no_greek_letters(arguments):
    encoding = "latin-1" if "--help" in arguments else "ascii"
    finished = run(*arguments, env=os.environ | {"PYTHONIOENCODING": encoding}, encoding=encoding)
    assert finished.returncode == 0, finished.stderr
    assert re.search(r"\\u03b1|\\xb1", finished.stdout)
