"""The one way to use other cores: a pool of processes, and tasks that can be pickled.

A task is a function of one argument, `send`, by which it may send messages to its parent while it runs.
"""

import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from types import ModuleType
from typing import TYPE_CHECKING, Any, TypeVar

from generator.errors import PrintplayError

if TYPE_CHECKING:
    from concurrent.futures import Future

T = TypeVar("T")
#: Takes a message from a task, such as how far it has got.
OnProgress = Callable[[Any], None]
#: Takes the share of some work that is done, from 0 to 1.
Progress = Callable[[float], None]
_POLL_SECONDS = 0.01
#: Python refuses a larger pool on Windows.
_MOST_WORKERS = 61
#: In a worker: how it sends a message, and the tasks that it inherited by forking.
_SEND: ContextVar[OnProgress] = ContextVar("send")
_INHERITED: ContextVar[Sequence[Callable[[OnProgress], Any]]] = ContextVar("inherited")
_STARTING = threading.Lock()
_WATCH = "printplay-watch"


class Cancelled(BaseException):
    """Like Ctrl-C, it must get past code that catches every error."""


def step_of(progress: Progress | None, start: float, end: float) -> Progress | None:
    """For a step that takes the whole work from the share `start` to `end`."""
    return progress and (lambda share: progress(start + (end - start) * share))


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def can_fork() -> bool:
    """A forked worker starts at once, with every import done. That is safe on Linux, in a lone thread.

    A worker's watch on its parent does not count, as it only sleeps and holds no lock.
    """
    return sys.platform == "linux" and sum(thread.name != _WATCH for thread in threading.enumerate()) == 1


class Pool:
    def __init__(self, size: int) -> None:
        from concurrent.futures import ProcessPoolExecutor
        from multiprocessing import get_context

        self._forks = can_fork()
        context = get_context("fork") if self._forks else get_context("spawn")
        self._messages, self._pipe = context.Pipe(duplex=False)
        #: While it is set, a task that sends a message ends with `Cancelled`.
        self.cancelled = context.Event()
        self._inherited: list[Callable[[OnProgress], Any]] = []
        arguments = self._pipe, context.Lock(), self.cancelled, self._inherited
        self._executor = ProcessPoolExecutor(size, context, _start_worker, arguments)

    @property
    def is_sound(self) -> bool:
        """Whether it is open, and has lost no worker."""
        return self._executor._processes is not None and not self._executor._broken

    def submit(self, task: Callable[[OnProgress], T]) -> "Future[T]":
        if self._forks:
            # Outside the lock, which a forked worker would inherit locked, so that it could start no pool.
            return self._executor.submit(_work, task)
        # A spawned worker runs the main script again, if it finds one. No task needs that.
        with _STARTING, _ctrl_c_held():
            main, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
            try:
                return self._executor.submit(_work, task)
            finally:
                sys.modules["__main__"] = main

    def submit_all(self, tasks: Sequence[Callable[[OnProgress], T]]) -> "deque[Future[T]]":
        """All the tasks that a new pool will ever get. Forked workers inherit them, unpickled."""
        if self._forks:
            self._inherited += tasks
            tasks = [partial(_inherited_task, index) for index in range(len(tasks))]
        futures = deque(map(self.submit, tasks))
        # With only the workers holding the pipe open, one that dies in the middle of a message ends it.
        # Otherwise `listen` would wait for ever for the rest of that message.
        self._pipe.close()
        return futures

    def listen(self, future: "Future[Any]") -> tuple[list[Any], bool]:
        """Waits a moment for a message. Gives what any task has sent, and whether this one has ended."""
        try:
            if not future.done():
                self._messages.poll(_POLL_SECONDS)
            ended, messages = future.done(), []
            while self._messages.poll():
                messages.append(self._messages.recv())
        except (EOFError, OSError) as error:
            raise PrintplayError("engine.job_lost") from error
        return messages, ended

    def close(self) -> None:
        """A task may have minutes to go, and is not waited for. Python 3.14 calls this `kill_workers`."""
        for worker in list((self._executor._processes or {}).values()):
            worker.kill()
        self._executor.shutdown()


def parallel_map(
    tasks: Sequence[Callable[[OnProgress], T]],
    workers: int | None = None,
    on_progress: OnProgress = lambda _: None,
    apart: bool = False,
) -> Generator[T, None, None]:
    """Each task's result, in order. `on_progress` gets their messages. Closing the iterator ends them.

    One worker's tasks are done in this process, unless they are to be kept `apart` from it.
    """
    if not (pool := _pool(_pool_size(len(tasks), workers), apart)):
        yield from (task(on_progress) for task in tasks)
        return
    with _closing(pool):
        futures = pool.submit_all(tasks)
        while futures:
            messages, ended = pool.listen(futures[0])
            for message in messages:
                on_progress(message)
            if ended:
                yield futures.popleft().result()


def parallel_calls(
    calls: Sequence[Callable[[], T]], workers: int | None = None, progress: Progress | None = None
) -> Iterator[T]:
    """`parallel_map` for functions that send nothing. `progress` is told the share of results taken."""
    for done, result in enumerate(parallel_map([partial(_silent, call) for call in calls], workers), 1):
        yield result
        if progress:
            progress(done / len(calls))


def _silent(call: Callable[[], T], _: OnProgress) -> T:
    return call()


def parallel_range(function: Callable[[int], T], count: int, workers: int) -> Generator[T, None, None]:
    """`map(function, range(count))`, dealt in turn to the workers. An error is raised at its own turn.

    Each worker has one copy of `function`, and calls it with rising numbers.
    """
    size = _pool_size(count, max(1, workers))
    if not (pool := _pool(size)):
        yield from map(function, range(count))
        return
    with _closing(pool):
        futures = pool.submit_all([partial(_send_each, function, range(n, count, size)) for n in range(size)])
        arrived: dict[int, T] = {}
        for index in range(count):
            while index not in arrived:
                messages, ended = pool.listen(futures[index % size])
                arrived.update(messages)
                if ended and index not in arrived:
                    futures[index % size].result()
            yield arrived.pop(index)


def _send_each(function: Callable[[int], Any], indices: range, send: OnProgress) -> None:
    for index in indices:
        send((index, function(index)))
    # Until the pool ends it. If it took a slow starter's share too, its numbers would no longer rise.
    threading.Event().wait()


def _pool_size(tasks: int, workers: int | None) -> int:
    return min(tasks, cores(), workers or cores(), _MOST_WORKERS)


@contextmanager
def _closing(pool: Pool) -> Iterator[None]:
    from concurrent.futures import BrokenExecutor

    try:
        yield
    except BrokenExecutor as error:
        raise PrintplayError("engine.job_lost") from error
    finally:
        pool.close()


def _pool(size: int, apart: bool = False) -> Pool | None:
    """`None` if the work is to be done in this process."""
    if size < (1 if apart else 2):
        return None
    from multiprocessing import current_process

    try:
        return None if current_process().daemon else Pool(size)
    except (OSError, ImportError, NotImplementedError):  # Some sandboxes have no semaphores.
        return None


@contextmanager
def _ctrl_c_held() -> Iterator[None]:
    """A worker that starts meanwhile inherits the hold, so Ctrl-C cannot break into its imports."""
    if sys.platform == "win32":
        yield
    else:
        before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _work(task: Callable[[OnProgress], T]) -> T:
    return task(_SEND.get())


def _inherited_task(index: int, send: OnProgress) -> Any:
    return _INHERITED.get()[index](send)


def _start_worker(pipe: Any, pipe_lock: Any, cancelled: Any, inherited: Any) -> None:
    """A worker leaves Ctrl-C to its parent, and ends when the parent does, however that ends."""
    from multiprocessing import parent_process

    def send(message: object) -> None:
        if cancelled.is_set():
            raise Cancelled
        with pipe_lock:
            pipe.send(message)

    def watch() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    _SEND.set(send)
    _INHERITED.set(inherited)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=watch, name=_WATCH, daemon=True).start()
