"""`approxts verify`, `approxts figures` and `approxts report`."""

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Exit, Option

import approxts
from approxts.cli.output import progress_bar
from approxts.files import bundled, staged
from constructions.errors import InputError

if TYPE_CHECKING:
    from approxts.claims.paper import Paper
    from approxts.claims.verdicts.results import Results

Out = Annotated[Path, Option(metavar="DIR", help="The folder to write.")]
PaperFolder = Annotated[
    Path | None,
    Option(metavar="DIR", help="Your own folder of checks, in place of ours. Its code is run."),
]
PYTEST_USAGE_ERROR = 4


def run_checks(paper: Path | None, workers: int | None, *arguments: str) -> int:
    """Run a folder's checks, unaffected by the current folder or by other pytest plugins."""
    from joblib import cpu_count  # it knows of a container's limits

    from approxts.claims.workers import MOST_USUAL_WORKERS

    if paper and not (paper / "conftest.py").is_file():
        raise InputError(f"paper must be a folder with a conftest.py, and {paper} is not")
    environment = {key: value for key, value in os.environ.items() if not key.startswith("PYTEST_")}
    environment["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    # These keep the current folder off the import path, and bytecode out of the install.
    environment |= {"PYTHONSAFEPATH": "1", "PYTHONDONTWRITEBYTECODE": "1"}
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", "-p", "xdist"]
    command += ["-o", "verbosity_test_cases=-1"]  # a dot for each check, even with -v
    workers = workers or min(cpu_count(), MOST_USUAL_WORKERS)
    if workers > 1:
        command += [f"--numprocesses={workers}", "--dist=worksteal"]
    else:
        command.append("--numprocesses=0")
    if paper:
        command += ["-p", "approxts.plugin", "--tb=short", str(paper.resolve())]
    else:
        command += ["-c", str(bundled("pyproject.toml")), f"--rootdir={bundled()}"]
        command += ["--assert=plain", str(bundled("verify"))]  # our checks have no `assert`
    if sys.stdout.isatty():
        command.append("--color=yes")
        environment["COLUMNS"] = str(shutil.get_terminal_size().columns)
    status = _relayed([*command, *arguments], environment)
    if status == PYTEST_USAGE_ERROR:
        raise Exit(2)
    return status


def _relayed(command: list[str], environment: dict[str, str]) -> int:
    """Run `command`, with its output passed on through ours, which outlasts a full disk."""
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, bufsize=0) as process:
        assert process.stdout
        try:
            while chunk := process.stdout.read(2**16):
                sys.stdout.buffer.write(chunk)
                sys.stdout.flush()
        except (KeyboardInterrupt, SystemExit):
            process.send_signal(signal.SIGINT)  # pytest then ends its workers and tidies up
            process.communicate()
            raise
    return process.returncode


def verify(
    seed: Annotated[int, Option(metavar="N", min=0, help="Seed for simulations and searches.")] = 0,
    thorough: Annotated[bool, Option("--thorough", help="More examples, longer horizons.")] = False,
    results: Annotated[
        Path | None, Option(metavar="FILE", help="Write the results as JSON.")
    ] = None,
    claim: Annotated[
        list[str] | None, Option(metavar="ID", help="Only this claim, with its evidence.")
    ] = None,
    prove: Annotated[
        bool | None,
        Option("--prove/--no-prove", help="Require Coq, or skip it. [default: use it if found]"),
    ] = None,
    verbose: Annotated[bool, Option("--verbose", "-v", help="List every claim.")] = False,
    workers: Annotated[
        int | None,
        Option(metavar="N", min=1, max=256, help="Processes. [default: one a core, up to 8]"),
    ] = None,
    paper: PaperFolder = None,
) -> None:
    """Check every claim, and compare with the recorded run."""
    arguments = [f"--seed={seed}", *(f"--claim={each}" for each in claim or ())]
    if thorough:
        arguments.append("--thorough")
    if prove is not None:
        arguments.append("--prove" if prove else "--no-prove")
    if verbose:
        arguments.append("--verbosity=1")
    if results:
        arguments.append(f"--results={results.resolve()}")
    raise Exit(run_checks(paper, workers, *arguments))


def figures(out: Out) -> None:
    """Draw the paper's figures and ours, as PDF and PNG, with the data as CSV."""
    from approxts.claims.loading import load_paper
    from approxts.report.figures import save_figures

    sys.dont_write_bytecode = True
    ours = load_paper(bundled("verify")).figures
    with staged(out) as folder, progress_bar("Drawing") as progress:
        save_figures(ours, folder, progress)
    print(f"Wrote {', '.join(ours)} to {out}")


def report(
    out: Out,
    results: Annotated[
        Path | None, Option(metavar="FILE", help="Use this run, not a new one.")
    ] = None,
    paper: PaperFolder = None,
) -> None:
    """Write a searchable site from the notes, the guides and one run of the checks."""
    from approxts.claims.loading import load_paper
    from approxts.claims.verdicts.reader import read_results

    sys.dont_write_bytecode = True
    run, status = read_results(results) if results else None, 0
    subject = load_paper(paper or bundled("verify"))
    with staged(out) as folder:
        from approxts.report.site import write_site

        if run is None:
            fresh = folder.resolve() / "results.json"
            status = run_checks(paper, None, f"--results={fresh}")
            if not fresh.exists():
                raise InputError("the checks did not finish, so there is nothing to report")
            run = read_results(fresh)
        with progress_bar("Building") as progress:
            write_site(_paper_of(run, subject, chosen=paper is not None), run, folder, progress)
    print(f"Open {out / 'index.html'}")
    for verdict in ("failed", "undecided"):
        if names := [claim.id for claim in run.claims if claim.verdict == verdict]:
            print(f"{verdict.capitalize()}: {', '.join(names)}")
    raise Exit(status)


def _paper_of(run: "Results", paper: "Paper", chosen: bool) -> "Paper":
    """One paper's notes must never stand beside another's claims, whose ids may be the same."""
    if run.paper is None or run.paper.title == paper.title:
        return paper
    if chosen:
        raise InputError(f"the results are of {run.paper.title!r}, and not of {paper.title!r}")
    print("For this paper's notes and figures, add --paper with its folder.", file=sys.stderr)
    return approxts.Paper(title=run.paper.title, claims=run.claims)
