"""Running blocks on a Dask cluster.

Dask would wait for ever on a scheduler that has no workers or has fallen silent. Here every wait
has a limit, and every failure becomes one message that names the scheduler.
"""

import functools
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, TypeVar

from approxts.simulation.loops.compiled_loop import Stop, new_stop
from constructions.errors import InputError

if TYPE_CHECKING:
    from distributed import Future

PATIENCE_SECONDS = 10  # for a scheduler to answer, and for it to have a worker
POLL_SECONDS = 1
CLOSING_SECONDS = 1

Result = TypeVar("Result")


class Cluster:
    """The `Team` of the Dask scheduler at `address`."""

    def __init__(self, address: str) -> None:
        try:
            from distributed import Client
        except ImportError:
            raise InputError('scheduler needs the dask extra: pip install ".[dask]"') from None
        try:
            self.client: Client = Client(address, timeout=PATIENCE_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise InputError(f"cannot reach the scheduler {address}: {error}") from None
        self.address = address
        self.size = 1  # until the scheduler has been asked
        self.last_had_workers = time.monotonic()

    def submit(self, task: Callable[[Stop], Result]) -> Callable[[], Result]:
        with self._explaining_failures():
            future = self.client.submit(_run_to_the_end, task, pure=False)
        return lambda: self._wait(future)

    def close(self) -> None:
        with suppress(TimeoutError):
            self.client.close(timeout=CLOSING_SECONDS)

    def _wait(self, future: "Future[Result]") -> Result:
        from distributed import wait

        with self._explaining_failures(), self.client.as_current():
            while not future.done():
                self._count_workers()
                with suppress(TimeoutError):
                    wait(future, timeout=POLL_SECONDS)
            self.last_had_workers = time.monotonic()
            fetch = functools.partial(self.client.gather, future, asynchronous=True)
            return self.client.sync(fetch, callback_timeout=PATIENCE_SECONDS)

    def _count_workers(self) -> None:
        """Update `size`, and give up on a scheduler that has long had no workers."""
        ask_for_threads = self.client.scheduler.ncores
        threads_by_worker = self.client.sync(ask_for_threads, callback_timeout=PATIENCE_SECONDS)
        threads = sum(threads_by_worker.values())
        if threads:
            self.size = threads
            self.last_had_workers = time.monotonic()
        elif time.monotonic() - self.last_had_workers > PATIENCE_SECONDS:
            raise InputError(
                f"the scheduler {self.address} has had no workers for {PATIENCE_SECONDS} s"
            )

    @contextmanager
    def _explaining_failures(self) -> Iterator[None]:
        try:
            yield
        except InputError:
            raise
        except Exception as error:  # Dask raises many kinds for a lost scheduler or worker
            lost = self.client.status != "running" or isinstance(error, TimeoutError)
            cause = "it stopped answering" if lost else f"{type(error).__name__}: {error}"
            raise InputError(f"the run on the scheduler {self.address} failed: {cause}") from None


def _run_to_the_end(task: Callable[[Stop], Result]) -> Result:
    """A worker in another process cannot see our stop flag, so it gets one that is never set."""
    return task(new_stop())
