"""Borrowing a library's working precision.

Arb and mpmath each keep one precision for the whole process, so our threads take turns with it.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any


class SharedPrecision:
    """The precision of `flint.ctx` or `mpmath.mp`, behind a lock."""

    def __init__(self, context: Any) -> None:
        self._context = context
        self._lock = threading.RLock()

    @contextmanager
    def at(self, bits: int) -> Iterator[None]:
        """Work at this precision, and then restore the caller's."""
        with self._lock, self._context.workprec(bits):
            yield
