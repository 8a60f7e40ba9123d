"""Runs tasks in this process, among processes, or on a Dask cluster.

A cluster's workers need one thread each. They may come and go, and a study gives up after a minute
with none.
"""

from __future__ import annotations

import math
import os
import secrets
import signal
import threading
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from talespin.analysis.process_pool import ProcessPool
from talespin.errors import SetupError, TalespinError

Task = TypeVar("Task")
Result = TypeVar("Result")

_CONNECT_SECONDS, _WORKER_SECONDS, _POLL_SECONDS = 10, 60, 2
_NO_DASK = "--scheduler needs Dask: `pip install distributed` or `pipx inject talespin distributed`"


def cores() -> int:
    usable = getattr(os, "sched_getaffinity", None)
    return len(usable(0)) if usable else os.cpu_count() or 1


@dataclass(frozen=True)
class Work(Generic[Task, Result]):
    """`do` must be picklable. `next_task` is told the number of workers, and gives None to stop."""

    do: Callable[[Task], Result]
    next_task: Callable[[int], Task | None]
    deadline: float = math.inf  # by `time.monotonic`. Other workers' tasks are then abandoned.

    def results(self, jobs: int, scheduler: str | None = None) -> Generator[Result, None, None]:
        """Each task's result as it finishes. Closing this stops the workers."""
        if scheduler:
            return self._on_cluster(scheduler)
        return self._in_processes(jobs) if jobs > 1 else self._in_this_process()

    def _seconds_left(self) -> float:
        return max(0, self.deadline - time.monotonic())

    def _tasks(self, workers: int, most: int) -> Iterator[Task]:
        for _ in range(most):
            if not self._seconds_left() or (task := self.next_task(workers)) is None:
                return
            yield task

    def _in_this_process(self) -> Generator[Result, None, None]:
        while tasks := list(self._tasks(1, 1)):
            yield self.do(tasks[0])

    def _in_processes(self, jobs: int) -> Generator[Result, None, None]:
        with closing(ProcessPool(self.do, jobs)) as pool:
            while True:
                with uninterrupted():  # so that the pool knows of every worker that it starts
                    for task in self._tasks(pool.size, 2 * pool.size - len(pool.waiting)):
                        pool.submit(task)
                if not (pool.waiting and (left := self._seconds_left())):
                    return
                yield from pool.finished(min(left, _POLL_SECONDS))

    def _on_cluster(self, address: str) -> Generator[Result, None, None]:
        try:
            import distributed
        except ImportError:
            raise SetupError(_NO_DASK) from None
        dask: Any = distributed
        try:
            client = dask.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise SetupError(f"cannot reach a Dask scheduler at `{address}`: {error}") from None
        with client:
            try:
                yield from self._on(client, dask)
            except TalespinError:
                raise
            except ImportError as error:
                raise SetupError(f"every worker needs talespin installed: {error}") from None
            except Exception as error:  # Dask's have no common base, and differ between versions
                reason = str(error) or type(error).__name__
                raise SetupError(f"the cluster at `{address}` failed: {reason}") from None

    def _on(self, client: Any, dask: Any) -> Iterator[Result]:
        # All that a task needs goes inside it, since data scattered to a worker would die with it.
        def closure(task: Task) -> Callable[[], Result]:
            return lambda: do(task)

        do, waiting = self.do, set[Any]()
        while True:
            workers = _workers(client, min(self._seconds_left(), _WORKER_SECONDS))
            for task in self._tasks(workers, 3 * workers - len(waiting)):
                waiting.add(client.submit(closure(task), key=f"games-{secrets.token_hex(16)}"))
            if not (waiting and (left := self._seconds_left())):
                return
            with suppress(TimeoutError):  # to count the workers again
                with client.as_current():
                    done = dask.wait(waiting, min(left, _POLL_SECONDS), "FIRST_COMPLETED").done
                for future in done:
                    # A result that is lost with its worker also counts as done, until played again.
                    yield future.result(timeout=_WORKER_SECONDS)
                    waiting.remove(future)


def _workers(client: Any, seconds: float) -> int:
    """The number of workers, after waiting for at least one."""
    if count := len(client.nthreads()):
        return count
    try:
        client.wait_for_workers(1, timeout=max(seconds, 0.1))
    except TimeoutError:
        raise SetupError(f"the scheduler at `{client.scheduler.address}` has no workers") from None
    return 1


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Holds Ctrl-C back until the end, so that totals are never half updated."""
    is_main = threading.current_thread() is threading.main_thread()
    if not is_main or signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        yield
        return
    received: list[int] = []
    signal.signal(signal.SIGINT, lambda number, _: received.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)
    if received:
        raise KeyboardInterrupt
