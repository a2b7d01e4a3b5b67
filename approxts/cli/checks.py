"""Running a folder of checks under pytest, for `approxts verify` and `approxts report`."""

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

from typer import Exit

from approxts.cli.streams import writing_to
from approxts.files import bundled
from constructions.errors import InputError

BAD_INPUT = 2  # our exit status
PYTEST_USAGE_ERROR = 4
CHUNK_BYTES = 2**16


def run_checks(paper: Path | None, *arguments: str, workers: int | None = None) -> int:
    """Run the checks in the folder `paper`, or else ours, and return pytest's exit status.

    Neither the current folder nor other pytest plugins affect the run.
    """
    if paper and not (paper / "conftest.py").is_file():
        raise InputError(f"paper must be a folder with a conftest.py, and {paper} is not")
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider"]
    command += ["-o", "verbosity_test_cases=-1"]  # a dot for each check, even with -v
    command += _worker_arguments(workers)
    command += _folder_arguments(paper)
    environment = _environment()
    if sys.stdout.isatty():  # pytest writes to a pipe, so it cannot see the terminal
        command.append("--color=yes")
        environment["COLUMNS"] = str(shutil.get_terminal_size().columns)
    status = _run_relayed([*command, *arguments], environment)
    if status == PYTEST_USAGE_ERROR:
        raise Exit(BAD_INPUT)
    return status


def _worker_arguments(workers: int | None) -> list[str]:
    from joblib import cpu_count  # it knows of a container's limits

    from approxts.claims.workers import MOST_USUAL_WORKERS

    if workers is None:
        workers = min(cpu_count(), MOST_USUAL_WORKERS)
    if workers == 1:
        return ["-p", "xdist", "--numprocesses=0"]
    return ["-p", "xdist", f"--numprocesses={workers}", "--dist=worksteal"]


def _folder_arguments(paper: Path | None) -> list[str]:
    if paper is None:
        settings = ["-c", str(bundled("pyproject.toml")), f"--rootdir={bundled()}"]
        return [*settings, "--assert=plain", str(bundled("verify"))]  # our checks have no `assert`
    # A project around the folder may ask for plugins that are not loaded, as with --cov.
    settings = ["-o", "addopts=", "-o", "required_plugins="]
    return [*settings, "-p", "approxts.plugin", "--tb=short", str(paper.resolve())]


def _environment() -> dict[str, str]:
    environment = {key: value for key, value in os.environ.items() if not key.startswith("PYTEST_")}
    environment["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    environment["PYTHONSAFEPATH"] = "1"  # keeps the current folder off the import path
    environment["PYTHONDONTWRITEBYTECODE"] = "1"  # leaves the installed package as it is
    return environment


def _run_relayed(command: list[str], environment: dict[str, str]) -> int:
    """Pass pytest's output on. Writing straight to `| head`, it would die before its results."""
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, bufsize=0) as process:
        assert process.stdout
        try:
            while chunk := process.stdout.read(CHUNK_BYTES):
                with writing_to(sys.stdout):
                    sys.stdout.buffer.write(chunk)
        except BaseException:
            process.send_signal(signal.SIGINT)  # pytest then ends its workers and tidies up
            process.communicate()
            raise
    return process.returncode
