"""Work that several checks need, done once in a run however many processes share it."""

import hashlib
import pickle
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from filelock import FileLock

Result = TypeVar("Result")


def once(scratch: Path, name: str, compute: Callable[[], Result]) -> Result:
    """The value of `compute()`, kept under `name` in `scratch`, the run's temporary folder.

    Whoever asks second waits for the first.
    """
    path = scratch / hashlib.sha256(name.encode()).hexdigest()
    with FileLock(path.with_suffix(".lock")):
        if not path.exists():
            unfinished = path.with_suffix(".part")  # a worker may die while it writes
            unfinished.write_bytes(pickle.dumps(compute()))
            unfinished.replace(path)
        return pickle.loads(path.read_bytes())
