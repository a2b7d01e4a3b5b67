"""Standard output, which holds a command's result and nothing else."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TextIO

from constructions.errors import InputError


def escape_missing_characters() -> None:
    """Print an escape, and not a traceback, on a terminal whose encoding has no α."""
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]


def reserve_stdout() -> TextIO:
    """Return the only stream that still reaches standard output, for a command's result.

    Whatever a user's sampler prints goes to standard error. This is never undone, because a
    sampler may print at exit.
    """
    descriptor = os.dup(sys.stdout.fileno())
    reserved = os.fdopen(descriptor, "w", encoding=sys.stdout.encoding, errors=sys.stdout.errors)
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # for a C library or a subprocess
    sys.stdout = sys.stderr  # for `print`, whose lines would otherwise wait in a buffer
    return reserved


@contextmanager
def writing_to(stdout: TextIO) -> Iterator[None]:
    """Flush what is written inside. Raise `InputError` if it fails, as on a full disk."""
    try:
        yield
        stdout.flush()
    except OSError as error:
        if os.path.sameopenfile(stdout.fileno(), sys.stderr.fileno()):  # as with `2>&1 | head`
            _discard(sys.stderr)
        _discard(stdout)
        if isinstance(error, BrokenPipeError):
            return  # `| head` has read enough, but the command must still write its files
        raise InputError(f"cannot write to standard output: {error.strerror}") from None


def _discard(stream: TextIO) -> None:
    """Send all later output nowhere, or Python's flush at exit would fail again."""
    nowhere = os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, stream.fileno())
    os.close(nowhere)


def show(text: str, stdout: TextIO | None = None) -> None:
    """Print a result, to `stdout` if standard output has been reserved."""
    stdout = stdout or sys.stdout
    try:
        with writing_to(stdout):
            print(text, file=stdout)
    except InputError:
        print(text, file=sys.stderr)  # a full disk must not lose the result of a long run
        raise
