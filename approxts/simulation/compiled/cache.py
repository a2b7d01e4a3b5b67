"""Compiled code, kept between runs in the user's cache folder.

The cache only ever saves time. If it cannot be read or written, or an entry is damaged, the code
is compiled afresh.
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
    return platformdirs.user_cache_path("approxts", appauthor=False) / "kernels"


def keep_on_disk(dispatcher: Dispatcher) -> Dispatcher:
    dispatcher._cache = _Cache(dispatcher)
    return dispatcher


class _Cache(NullCache):
    """numba asks this before it compiles the dispatcher's function, and tells it afterwards."""

    def __init__(self, dispatcher: Dispatcher) -> None:
        self.dispatcher = dispatcher

    def load_overload(self, sig: object, target_context: BaseContext) -> CompileResult | None:
        try:
            path = self._path(sig)
            content = path.read_bytes()
        except (OSError, Opaque):
            return None
        seal, payload = content[:SEAL_BYTES], content[SEAL_BYTES:]
        if seal != _seal(path, payload):
            return None
        target_context.refresh()
        try:
            return CompileResult._rebuild(target_context, *pickle.loads(payload))
        except (ImportError, AttributeError):  # it names a module that has since moved
            return None

    def save_overload(self, sig: object, cres: CompileResult) -> None:
        if cres.library.has_dynamic_globals:  # it holds an address in this process
            return
        with suppress(OSError, Opaque):
            path, payload = self._path(sig), serialize.dumps(cres._reduce())
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            scratch = path.with_name(uuid.uuid4().hex)
            scratch.write_bytes(_seal(path, payload) + payload)
            scratch.replace(path)
            newest_first = sorted(path.parent.iterdir(), key=os.path.getmtime, reverse=True)
            for old in newest_first[MOST_ENTRIES:]:
                old.unlink()

    def _path(self, signature: object) -> Path:
        versions = sys.version, numba.__version__, llvmlite.__version__, np.__version__
        processor = self.dispatcher.targetctx.codegen().magic_tuple()
        settings = sorted(item for item in os.environ.items() if item[0].startswith("NUMBA_"))
        key = fingerprint(self.dispatcher.py_func, signature, versions, processor, settings)
        return cache_folder() / key


def _seal(path: Path, payload: bytes) -> bytes:
    """Damaged machine code would crash, or run and be wrong. So would another entry's."""
    return hashlib.sha256(path.name.encode() + payload).digest()
