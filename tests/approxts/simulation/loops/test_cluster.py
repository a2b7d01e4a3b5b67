"""Simulating on a Dask cluster that these tests start on this machine."""

import json
import signal
import subprocess
import sys
import time
from contextlib import ExitStack

import pytest
from distributed import LocalCluster

from approxts import simulate
from tests.support import COMMAND, GAUSSIAN, ROOT, assert_refused, experiment, run, text


def test_it_gives_the_same_results():
    tables = experiment(GAUSSIAN, runs=4000)
    with LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    ) as cluster:
        assert (
            simulate(tables, scheduler=cluster.scheduler_address).to_json()
            == simulate(tables).to_json()
        )
        assert cluster.scheduler.n_tasks > 0


@pytest.fixture
def start(tmp_path):
    with ExitStack() as stack:

        def start(*command, output=subprocess.DEVNULL):
            process = subprocess.Popen(
                command, cwd=tmp_path, stdout=output, stderr=output, text=True
            )
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        yield start


@pytest.fixture
def scheduler(start, tmp_path):
    options = (
        "--host=127.0.0.1",
        "--port=0",
        "--dashboard-address=127.0.0.1:0",
        "--scheduler-file=at.json",
    )
    process = start(sys.executable, "-m", "distributed.cli.dask_scheduler", *options)
    while not (tmp_path / "at.json").exists() or not text(tmp_path / "at.json").endswith("}"):
        assert process.poll() is None
        time.sleep(0.1)
    process.address = json.loads(text(tmp_path / "at.json"))["address"]
    return process


@pytest.mark.slow
def test_a_scheduler_with_no_workers(scheduler):
    finished = run(
        "simulate", ROOT / "examples/section-3.toml", "--scheduler", scheduler.address, timeout=300
    )
    assert_refused(finished, "no workers")
    assert len(finished.stderr.strip().splitlines()) == 1


@pytest.mark.slow
@pytest.mark.parametrize("fate", [signal.SIGKILL, signal.SIGSTOP], ids=["dies", "falls silent"])
def test_a_scheduler_that_is_lost_mid_run(start, scheduler, tmp_path, fate):
    options = "--host=127.0.0.1", "--nthreads=1", "--no-nanny", "--dashboard-address=127.0.0.1:0"
    start(sys.executable, "-m", "distributed.cli.dask_worker", scheduler.address, *options)
    long = (
        text("examples/section-3.toml")
        .replace("runs = 1000", "runs = 1e8")
        .replace("horizon = 100", "horizon = 1e5")
    )
    (tmp_path / "long.toml").write_text(long)
    client = start(
        *COMMAND, "simulate", "long.toml", "--scheduler", scheduler.address, output=subprocess.PIPE
    )
    time.sleep(10)
    scheduler.send_signal(fate)
    printed, messages = client.communicate(timeout=300)
    assert (client.returncode, printed) == (2, "")
    [message] = [line for line in messages.splitlines() if line and "Simulating" not in line]
    assert message.startswith("error:") and scheduler.address in message
