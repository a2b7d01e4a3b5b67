"""Where blocks of runs are computed: on this machine's threads, or on a Dask cluster."""

import functools
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from typing import Protocol, TypeVar

from approxts.simulation.loops.blas import ONE_BLAS_THREAD
from approxts.simulation.loops.cluster import Cluster
from approxts.simulation.loops.compiled_loop import Stop, new_stop
from constructions.errors import InputError

MOST_WORKERS = 1024

Result = TypeVar("Result")


class Team(Protocol):
    """Workers that run tasks in the background."""

    @property
    def size(self) -> int:
        """How many tasks can run at once."""

    def submit(self, task: Callable[[Stop], Result]) -> Callable[[], Result]:
        """Start `task`, and give the function that waits for its result."""

    def close(self) -> None:
        """Abandon the tasks that have not finished."""


@contextmanager
def open_workers(workers: int | None, scheduler: str | None) -> Iterator[Team]:
    """The cluster of `scheduler` if there is one, or else threads: by default, one a core."""
    if workers is not None and not (isinstance(workers, int) and 1 <= workers <= MOST_WORKERS):
        raise InputError(f"workers must be an integer from 1 to {MOST_WORKERS}, not {workers!r}")
    team: Team = _Threads(workers or _usable_cores()) if scheduler is None else Cluster(scheduler)
    with closing(team), ONE_BLAS_THREAD:
        yield team


@functools.cache
def _usable_cores() -> int:
    from joblib import cpu_count  # unlike os.cpu_count, it knows of a container's limits

    return cpu_count()


class _Threads:
    """Threads run in parallel here, because the compiled loop releases the GIL.

    Even a single worker has its own thread, since Ctrl-C cannot interrupt compiled code. Python
    waits for these threads at exit, so none outlives the code that it runs.
    """

    def __init__(self, size: int) -> None:
        self.size = size
        self.executor = ThreadPoolExecutor(size)
        self.stop = new_stop()

    def submit(self, task: Callable[[Stop], Result]) -> Callable[[], Result]:
        return self.executor.submit(task, self.stop).result

    def close(self) -> None:
        self.stop[0] = True
        self.executor.shutdown(wait=False, cancel_futures=True)
