"""Compiled code, kept between runs in the user's cache folder.

numba's own cache misses an edit to a function that the cached one calls, so this one is keyed by
`fingerprint`. It only ever saves time. If it cannot be read or written, or an entry is damaged,
the code is compiled afresh.
"""

import hashlib
import os
import pickle
import sys
import uuid
from contextlib import suppress
from pathlib import Path

import llvmlite
import numba
import numpy as np
import platformdirs
from numba.core import serialize
from numba.core.base import BaseContext
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.dispatcher import Dispatcher

from approxts.simulation.compiled.fingerprint import Opaque, fingerprint

MOST_ENTRIES = 400
SEAL_BYTES = hashlib.sha256().digest_size


def cache_folder() -> Path:
    """The folder that holds a file for each compiled function."""
    return platformdirs.user_cache_path("approxts", appauthor=False) / "compiled"


def keep_on_disk(dispatcher: Dispatcher) -> Dispatcher:
    """Give a numba function this cache in place of numba's own."""
    # The public `cache=True` lets us choose where entries go, but not what their key covers.
    dispatcher._cache = _Cache(dispatcher)
    return dispatcher


class _Cache(NullCache):
    """numba asks this before it compiles the dispatcher's function, and tells it afterwards.

    `_reduce` and `_rebuild` are numba's only way to save and load machine code. The public way,
    pickling the function, saves its bytecode and compiles it again.
    """

    def __init__(self, dispatcher: Dispatcher) -> None:
        self.dispatcher = dispatcher

    def load_overload(self, sig: object, target_context: BaseContext) -> CompileResult | None:
        """The code that was saved for these argument types, or None to have it compiled."""
        try:
            payload = _read_entry(self._path(sig))
        except (OSError, Opaque):
            return None
        if payload is None:
            return None
        target_context.refresh()
        try:
            return CompileResult._rebuild(target_context, *pickle.loads(payload))
        except (ImportError, AttributeError):  # it names a module that has since moved
            return None

    def save_overload(self, sig: object, cres: CompileResult) -> None:
        """Save freshly compiled code, if that is safe and possible."""
        if cres.library.has_dynamic_globals:  # it holds an address in this process
            return
        with suppress(OSError, Opaque):
            path = self._path(sig)
            _write_entry(path, serialize.dumps(cres._reduce()))
            _delete_oldest_entries(path.parent)

    def _path(self, signature: object) -> Path:
        versions = (sys.version, numba.__version__, llvmlite.__version__, np.__version__)
        processor = self.dispatcher.targetctx.codegen().magic_tuple()
        settings = sorted(item for item in os.environ.items() if item[0].startswith("NUMBA_"))
        key = fingerprint(self.dispatcher.py_func, signature, versions, processor, settings)
        return cache_folder() / key


def _read_entry(path: Path) -> bytes | None:
    """The entry's payload, or None if it is damaged."""
    content = path.read_bytes()
    seal = content[:SEAL_BYTES]
    payload = content[SEAL_BYTES:]
    return payload if seal == _seal(path, payload) else None


def _write_entry(path: Path, payload: bytes) -> None:
    """Write all of it or nothing, even if the disk fills or another process writes it too."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    scratch = path.with_name(uuid.uuid4().hex)
    try:
        scratch.write_bytes(_seal(path, payload) + payload)
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)


def _delete_oldest_entries(folder: Path) -> None:
    newest_first = sorted(folder.iterdir(), key=os.path.getmtime, reverse=True)
    for old in newest_first[MOST_ENTRIES:]:
        old.unlink()


def _seal(path: Path, payload: bytes) -> bytes:
    """A checksum of an entry and its name, since damaged or misplaced machine code could run."""
    return hashlib.sha256(path.name.encode() + payload).digest()
