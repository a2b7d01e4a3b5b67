"""Running Coq, or Rocq as it is called from version 9."""

import os
import re
import shutil
import subprocess
import threading
from collections.abc import Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

INSTALL = "apt install coq, or see rocq-prover.org/install"
LIBRARY = ["-Q", ".", "Approxts"]
MOST_SECONDS = 900


class CoqError(Exception):
    """Coq refused a file. The message is its own."""


def _command(old_name: str, new_verb: str) -> list[str] | None:
    if shutil.which(old_name):
        return [old_name]
    return ["rocq", new_verb] if shutil.which("rocq") else None


def is_installed() -> bool:
    """Whether Coq or Rocq is on the PATH."""
    return _command("coqc", "compile") is not None


def _run(command: list[str] | None, folder: Path, *arguments: str) -> str:
    if command is None:
        raise CoqError(f"a part of Coq is missing: {INSTALL}")
    # A larger minor heap and lazier collection take a fifth off the time.
    environment = {"OCAMLRUNPARAM": "s=2M,o=1000", **os.environ}
    try:
        finished = subprocess.run(
            [*command, *arguments],
            cwd=folder,
            env=environment,
            capture_output=True,
            encoding="utf-8",
            timeout=MOST_SECONDS,
            check=False,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise CoqError(str(error)) from None
    if finished.returncode:
        raise CoqError(finished.stderr.strip()[-2000:] or f"{command[0]} stopped with no message")
    return finished.stdout


def version() -> str:
    """The version of Coq, for the results file."""
    try:
        return _run(_command("coqc", "compile"), Path(), "--print-version").partition(" ")[0]
    except CoqError:  # the formal checks have failed with the same error
        return "unknown"


def compile_file(folder: Path, name: str) -> str:
    """What the file's queries print."""
    options = ["-q", "-w", "-deprecated", "-noglob", *LIBRARY]
    return _run(_command("coqc", "compile"), folder, *options, name)


def required_files(text: str) -> list[str]:
    """The names of the files that Coq source may require. Some are not the project's."""
    sentences = re.findall(r"\bRequire\b.*?\.\s", text, re.DOTALL)
    return [f"{word}.v" for word in re.findall(r"\w+", " ".join(sentences))]


def compile_project(folder: Path, files: Mapping[str, str]) -> None:
    """Write each file, and compile it as soon as those it requires are done and a core is free.

    `files` has each file's text, after those that it requires.
    """
    cores = threading.Semaphore(os.cpu_count() or 1)
    compilations: dict[str, Future[None]] = {}

    def compile_after(name: str, required: list[Future[None]]) -> None:
        for each in required:
            each.result()
        with cores:
            compile_file(folder, name)

    with ThreadPoolExecutor(len(files)) as pool:
        for name, text in files.items():
            (folder / name).write_bytes(text.encode())
            required = [compilations[each] for each in required_files(text) if each in compilations]
            compilations[name] = pool.submit(compile_after, name, required)
    for each in compilations.values():
        each.result()


def recheck(folder: Path, module: str) -> None:
    """Check a compiled module and all that it loads again, with the stand-alone kernel."""
    _run(_command("coqchk", "check"), folder, "-silent", *LIBRARY, f"Approxts.{module}")
