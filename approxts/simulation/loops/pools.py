"""Where blocks of runs are computed: on threads, or on a Dask cluster."""

import functools
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Protocol, TypeVar

import numpy as np
from threadpoolctl import ThreadpoolController

from approxts.simulation.loops.compiled_loop import Stop
from constructions.errors import InputError

if TYPE_CHECKING:
    from distributed import Future

MOST_WORKERS = 1024
PATIENCE_SECONDS = 10  # for a scheduler to answer, and for it to have a worker

Result = TypeVar("Result")


class Pool(Protocol):
    @property
    def size(self) -> int:
        """How many tasks can run at once."""

    def submit(self, task: Callable[[Stop], Result]) -> Callable[[], Result]:
        """Start `task`, and give the function that waits for its result."""


@contextmanager
def open_pool(workers: int | None, scheduler: str | None) -> Iterator[Pool]:
    if workers is not None and not (isinstance(workers, int) and 1 <= workers <= MOST_WORKERS):
        raise InputError(f"workers must be an integer from 1 to {MOST_WORKERS}, not {workers!r}")
    pool = _Threads(workers or usable_cores()) if scheduler is None else _Cluster(scheduler)
    try:
        with _ONE_BLAS_THREAD:
            yield pool
    finally:
        pool.close()


@functools.cache
def usable_cores() -> int:
    from joblib import cpu_count  # it knows of a container's limits

    return cpu_count()


class _Threads:
    """The compiled loop releases the GIL. Even one worker has its own thread, since compiled code
    cannot be interrupted. Python waits for these threads at exit, so none outlives its code."""

    def __init__(self, size: int) -> None:
        self.size, self.executor, self.stop = size, ThreadPoolExecutor(size), np.zeros(1, bool)

    def submit(self, task: Callable[[Stop], Result]) -> Callable[[], Result]:
        return self.executor.submit(task, self.stop).result

    def close(self) -> None:
        self.stop[0] = True
        self.executor.shutdown(wait=False, cancel_futures=True)


class _Cluster:
    def __init__(self, address: str) -> None:
        try:
            from distributed import Client
        except ImportError:
            raise InputError('scheduler needs the dask extra: pip install ".[dask]"') from None
        try:
            self.client: Client = Client(address, timeout=PATIENCE_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise InputError(f"cannot reach the scheduler {address}: {error}") from None
        self.address, self.size, self.last_manned = address, 1, time.monotonic()

    def submit(self, task: Callable[[Stop], Result]) -> Callable[[], Result]:
        with self._explaining():
            future = self.client.submit(_unstoppable, task, pure=False)
        return lambda: self._wait(future)

    def _wait(self, future: "Future[Result]") -> Result:
        from distributed import wait

        with self._explaining(), self.client.as_current():
            while not future.done():
                self._take_roll()
                try:
                    wait(future, timeout=1)
                except TimeoutError:
                    continue
            self.last_manned = time.monotonic()
            fetch = functools.partial(self.client.gather, future, asynchronous=True)
            return self.client.sync(fetch, callback_timeout=PATIENCE_SECONDS)

    def _take_roll(self) -> None:
        """Dask itself would wait for ever, for a silent scheduler or for a first worker."""
        ask = self.client.scheduler.ncores
        threads = sum(self.client.sync(ask, callback_timeout=PATIENCE_SECONDS).values())
        if threads:
            self.size, self.last_manned = threads, time.monotonic()
        elif time.monotonic() - self.last_manned > PATIENCE_SECONDS:
            raise InputError(
                f"the scheduler {self.address} has had no workers for {PATIENCE_SECONDS} s"
            )

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except InputError:
            raise
        except Exception as error:  # Dask has many, for a lost scheduler and for a lost worker
            lost = self.client.status != "running" or isinstance(error, TimeoutError)
            cause = "it stopped answering" if lost else f"{type(error).__name__}: {error}"
            raise InputError(f"the run on the scheduler {self.address} failed: {cause}") from None

    def close(self) -> None:
        with suppress(TimeoutError):
            self.client.close(timeout=1)


def _unstoppable(task: Callable[[Stop], Result]) -> Result:
    return task(np.zeros(1, bool))


class _OneBlasThread:
    """Runs already share the cores. The limit is the whole process's, so of several simulations
    at once, the first sets it and the last restores it."""

    def __init__(self) -> None:
        self.lock, self.users = threading.Lock(), 0

    @functools.cached_property
    def libraries(self) -> ThreadpoolController:
        return ThreadpoolController()

    def __enter__(self) -> None:
        with self.lock:
            if not self.users:
                self.limit = _on_a_passing_thread(lambda: self.libraries.limit(limits=1))
            self.users += 1

    def __exit__(self, *_: object) -> None:
        with self.lock:
            self.users -= 1
            if not self.users:
                _on_a_passing_thread(self.limit.restore_original_limits)


def _on_a_passing_thread(call: Callable[[], Result]) -> Result:
    """While a thread that has set OpenBLAS's limit lives, threadpoolctl ignores all others."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(call).result()


_ONE_BLAS_THREAD = _OneBlasThread()
