"""Holding linear algebra to one thread while a simulation runs, since its blocks fill the cores."""

import functools
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from threadpoolctl import ThreadpoolController

Result = TypeVar("Result")


class _OneBlasThread:
    """A limit that several simulations can be inside at once.

    It holds for the whole process, so the first to enter sets it and the last to leave lifts it.
    With threadpoolctl's own context, two that overlap would leave the limit in place.
    """

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.simulations = 0

    @functools.cached_property
    def _libraries(self) -> ThreadpoolController:
        return ThreadpoolController()

    def __enter__(self) -> None:
        with self.lock:
            if self.simulations == 0:
                self.limit = _on_a_passing_thread(lambda: self._libraries.limit(limits=1))
            self.simulations += 1

    def __exit__(self, *_: object) -> None:
        with self.lock:
            self.simulations -= 1
            if self.simulations == 0:
                _on_a_passing_thread(self.limit.restore_original_limits)


def _on_a_passing_thread(call: Callable[[], Result]) -> Result:
    """While a thread that has set OpenBLAS's limit lives, threadpoolctl ignores all others."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(call).result()


ONE_BLAS_THREAD = _OneBlasThread()
