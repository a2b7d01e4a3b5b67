"""Faults around the work: signals, full disks, and samplers that make a noise."""

import json
import os
import resource
import signal
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

from approxts import InputError, SamplerError, simulate
from approxts.files import staged
from approxts.terminal import printable
from tests.support import BETA, COMMAND, ROOT, assert_refused, experiment, run

EXAMPLE = ROOT / "examples/section-3.toml"
TIED = f"""horizon = 1e9\nruns = 100
bandit = {{ rewards = "bernoulli", means = {[0.6, 0.6] + 28 * [0.5]} }}
prior = {{ kind = "beta", a = {30 * [1]}, b = {30 * [1]} }}
policy = [{{ sampler = "worst-case", alpha = 0, epsilon = 1 }}]
"""


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@contextmanager
def started(command, folder):
    def hear_ctrl_c():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, cwd=folder, preexec_fn=hear_ctrl_c, **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


@pytest.fixture
def endless(tmp_path):
    """Its loop is compiled first, so that a signal arrives while it runs."""
    (tmp_path / "endless.toml").write_text(TIED.replace("1e9", "1"))
    simulate(tmp_path / "endless.toml")
    (tmp_path / "endless.toml").write_text(TIED)
    return tmp_path


@pytest.mark.parametrize(
    ("number", "workers"), [(signal.SIGINT, 1), (signal.SIGINT, 2), (signal.SIGTERM, 2)]
)
def test_a_signal_stops_the_work_and_changes_nothing(endless, number, workers):
    (endless / "out").mkdir()
    (endless / "out/regret.csv").write_text("earlier")
    before = contents(endless)
    command = [*COMMAND, "simulate", "endless.toml", "--out=out", f"--workers={workers}"]
    with started(command, endless) as process:
        while contents(endless) == before and process.poll() is None:
            time.sleep(0.1)
        time.sleep(4)
        process.send_signal(number)
        assert b"Traceback" not in process.communicate(timeout=120)[1]
    assert (process.returncode, contents(endless)) == (128 + number, before)


def test_after_an_interrupt_python_outlives_the_compiled_threads(endless):
    program = (
        "import approxts, signal, threading\n"
        "signal.signal(signal.SIGALRM, signal.default_int_handler)\nsimulate = approxts.simulate\n"
        "signal.alarm(3)\ntry:\n    simulate('endless.toml')\nexcept KeyboardInterrupt:\n"
        "    print(any(thread.daemon for thread in threading.enumerate()))"
    )
    with started([COMMAND[0], "-c", program], endless) as process:
        assert process.communicate(timeout=120) == (b"False\n", b"")
    assert process.returncode == 0


@pytest.mark.parametrize("step", range(5))
def test_an_interruption_between_any_two_moves_is_undone(tmp_path, monkeypatch, step):
    for name in ("a", "b"):
        (tmp_path / name).write_text("earlier")
    before, moves, replace = contents(tmp_path), iter(range(100)), Path.replace

    def interrupted(source, target):
        replace(source, target)
        if next(moves) == step:
            raise KeyboardInterrupt

    monkeypatch.setattr(Path, "replace", interrupted)
    with pytest.raises(KeyboardInterrupt), staged(tmp_path) as scratch:
        (scratch / "inner").mkdir()
        for name in ("a", "b", "inner/c"):
            (scratch / name).write_text("later")
    assert contents(tmp_path) == before


@pytest.mark.parametrize("name", ["regret.pdf", "regret.csv"])
def test_a_folder_in_a_files_place_changes_nothing(tmp_path, name):
    (tmp_path / name).mkdir()
    (tmp_path / "regret.png").write_text("earlier")
    before, finished = contents(tmp_path), run("simulate", EXAMPLE, "--out", tmp_path)
    assert (finished.returncode, contents(tmp_path)) == (2, before)
    assert f"{name} is a folder" in finished.stderr
    assert "8.2095" in finished.stdout


def test_no_room_for_the_files_keeps_the_table(tmp_path):
    def no_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

    finished = run("simulate", EXAMPLE, "--out", tmp_path / "new/out", preexec_fn=no_room)
    assert (finished.returncode, contents(tmp_path)) == (2, {})
    assert finished.stderr.count("error: cannot write") == 1
    assert "Traceback" not in finished.stderr
    assert "8.2095" in finished.stdout


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["simulate", EXAMPLE], "8.2095"),
        (["bound", "--alpha=1", "--epsilon=0.1"], "0.09516"),
        (["verify", "--claim=gram-prior", "--workers=1"], "confirmed"),
    ],
)
def test_no_room_for_standard_output_moves_the_result_to_standard_error(arguments, words):
    with Path("/dev/full").open("w") as full:
        finished = subprocess.run(
            [*COMMAND, *arguments], stdout=full, stderr=subprocess.PIPE, text=True, check=False
        )
    assert finished.returncode == 2
    assert words in finished.stderr
    assert finished.stderr.endswith("cannot write to standard output: No space left on device\n")
    assert "Traceback" not in finished.stderr


def test_a_reader_that_leaves_early_is_no_error():
    reading, writing = os.pipe()
    os.close(reading)
    command = [*COMMAND, "bound", "--alpha=1", "--epsilon=0.1"]
    finished = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE, check=False)
    os.close(writing)
    assert (finished.returncode, finished.stderr) == (0, b"")


NOISY = """import atexit, ctypes, os, sys
atexit.register(print, "at exit")
class Noisy:
    def __init__(self, problem, rng):
        self.prior, self.rng = problem.prior, rng
        os.write(1, b"descriptor")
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
    assert all(
        words in finished.stderr for words in ("at exit", "descriptor", "C library", "original")
    )


class Unspeakable(Exception):
    def __str__(self):
        raise RuntimeError


@pytest.mark.parametrize("error", [RuntimeError("on a device"), Unspeakable(), SystemExit(0)])
def test_a_draw_that_cannot_become_an_array(error):
    class Tensor:
        def __array__(self, dtype=None, copy=None):
            raise error

    class Sampler:
        def __init__(self, problem, rng):
            self.sample = lambda n: Tensor()

    with pytest.raises(SamplerError, match=r"run 1, step 1: Sampler\.sample\(1\)") as caught:
        simulate(experiment(BETA, {"sampler": Sampler}))
    assert caught.value.__cause__ is error


@pytest.mark.parametrize("line", [r'"\u001b[2J" = 1', r'policy = [{ sampler = "\u009b2J" }]'])
def test_a_files_control_characters_do_not_reach_the_terminal(tmp_path, line):
    source = EXAMPLE.read_text().partition("[[policy]]")[0]
    (tmp_path / "file.toml").write_text(f"{line}\n{source}")
    finished = run("simulate", tmp_path / "file.toml")
    assert_refused(finished, "2J")
    assert finished.stderr.replace("\n", "").isprintable()


def test_a_deep_value_is_named_briefly():
    deep = []
    for _ in range(10**4):
        deep = [deep]
    for tables in (experiment(BETA, format=deep), experiment(BETA, bandit={"rewards": deep})):
        with pytest.raises(InputError, match=r"must be .{,80}$"):
            simulate(tables)


def test_spaces_and_joiners_stay_text_and_controls_do_not():
    assert printable("a\xa0b 👩\u200d🔬 \x1b\u202e") == "a\xa0b 👩\u200d🔬 \\x1b\\u202e"
