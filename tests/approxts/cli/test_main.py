"""How the command ends, on a signal or on bad input."""

import signal
import subprocess
import time
from contextlib import contextmanager

import pytest

from approxts import simulate
from tests.approxts.test_files import contents
from tests.support import COMMAND, ROOT, assert_refused, run

EXAMPLE = ROOT / "examples/section-3.toml"
TIED = f"""horizon = 1e9\nruns = 100
bandit = {{ rewards = "bernoulli", means = {[0.6, 0.6] + 28 * [0.5]} }}
prior = {{ kind = "beta", a = {30 * [1]}, b = {30 * [1]} }}
policy = [{{ sampler = "worst-case", alpha = 0, epsilon = 1 }}]
"""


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


@pytest.mark.parametrize("line", [r'"\u001b[2J" = 1', r'policy = [{ sampler = "\u009b2J" }]'])
def test_a_files_control_characters_do_not_reach_the_terminal(tmp_path, line):
    source = EXAMPLE.read_text().partition("[[policy]]")[0]
    (tmp_path / "file.toml").write_text(f"{line}\n{source}")
    finished = run("simulate", tmp_path / "file.toml")
    assert_refused(finished, "2J")
    assert finished.stderr.replace("\n", "").isprintable()
