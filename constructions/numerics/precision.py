"""Borrowing a library's working precision, which Arb and mpmath each keep in one global."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Protocol

from constructions.errors import InputError


class Context(Protocol):
    prec: int


class SharedPrecision:
    """Our threads take turns. Other code takes no lock, so its changes are noticed and kept."""

    def __init__(self, context: Context, name: str) -> None:
        self._context, self._name, self._lock = context, name, threading.RLock()
        self._borrowed: list[int] = []
        self._theirs = context.prec
        self.outside_changes = 0

    @contextmanager
    def at(self, bits: int) -> Iterator[None]:
        with self._lock:
            self._notice()
            self._borrowed.append(bits)
            try:
                self._context.prec = bits
                yield
            finally:
                self._notice()
                self._borrowed.pop()
                self._context.prec = self._borrowed[-1] if self._borrowed else self._theirs

    def refusal(self) -> InputError:
        return InputError(
            f"{self._name} must stay fixed during the call, and other code keeps changing it"
        )

    def _notice(self) -> None:
        found = self._context.prec
        if not self._borrowed:
            self._theirs = found
        elif found != self._borrowed[-1]:
            self._theirs = found
            self.outside_changes += 1
