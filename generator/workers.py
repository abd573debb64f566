"""Independent tasks, shared out among the processor's cores."""

import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, TypeVar

from generator.errors import PrintplayError
from generator.messages import Message

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future
    from multiprocessing.connection import Connection

T = TypeVar("T")

_GLANCE_SECONDS = 0.1
_THREADS = "/proc/self/task"

#: A worker's own copy of the tasks.
_tasks: Sequence[Callable[[], Any]] = ()


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def can_fork() -> bool:
    """A forked worker starts at once, with every import done. That is safe on Linux, in a lone thread."""
    # `threading` knows only of the threads that it started itself.
    if sys.platform != "linux" or not os.path.isdir(_THREADS) or len(os.listdir(_THREADS)) > 1:
        return False
    from multiprocessing import current_process

    return not current_process().daemon


def shared_out(
    tasks: Sequence[Callable[[], T]], workers: int | None = None, waiting: Callable[[], None] | None = None
) -> Generator[T, None, None]:
    """The result of each task, in order. Results can be pickled, and so can tasks unless `can_fork`.

    `waiting` is called now and then while other processes work. Closing the iterator ends them.
    """
    pool = _pool(tasks, min(len(tasks), cores(), workers or cores()))
    if pool is None:
        yield from (task() for task in tasks)
        return
    from concurrent.futures import BrokenExecutor, wait
    from multiprocessing import active_children

    others = set(active_children())
    futures: deque[Future[T]] = deque()
    try:
        futures.extend(pool.submit(_work, index) for index in range(len(tasks)))
        while futures:
            if wait([futures[0]], _GLANCE_SECONDS).done:
                yield futures.popleft().result()
            elif waiting:
                waiting()
    except (BrokenExecutor, OSError) as error:
        raise PrintplayError(Message("engine.job_lost")) from error
    finally:
        # A task may have minutes to go, and Ctrl-C should not wait for it.
        for worker in set(active_children()) - others if futures else ():
            worker.kill()
        pool.shutdown()


def _pool(tasks: Sequence[Callable[[], object]], workers: int) -> "Executor | None":
    if workers <= 1:
        return None
    from concurrent.futures.process import ProcessPoolExecutor
    from multiprocessing import get_context

    try:
        return ProcessPoolExecutor(workers, get_context("fork" if can_fork() else "spawn"), _begin, (tasks,))
    except (OSError, NotImplementedError):  # Some sandboxes have no semaphores.
        return None


@contextmanager
def meanwhile(task: Callable[[], T]) -> Iterator[Callable[[], T]]:
    """Starts `task` on a spare core, and gives a function that waits for its result.

    Without such a core, or if the task fails there, that function does the task itself.
    """
    if cores() == 1 or not can_fork():
        yield task
        return
    from multiprocessing import get_context

    context = get_context("fork")
    ours, theirs = context.Pipe(duplex=False)
    worker = context.Process(target=_answer, args=(task, theirs), daemon=True)

    def result() -> T:
        try:
            answer: T = ours.recv()
        except EOFError:
            return task()
        return answer

    with ours:
        with theirs:
            worker.start()
        try:
            yield result
        finally:
            worker.kill()
            worker.join()


def _answer(task: Callable[[], object], pipe: "Connection[object, object]") -> None:
    _begin(())
    try:
        pipe.send(task())
    finally:
        os._exit(0)


def _work(index: int) -> Any:
    return _tasks[index]()


def _begin(tasks: Sequence[Callable[[], Any]]) -> None:
    """Leave Ctrl-C to the parent process, and end when it does, however it ends."""
    from multiprocessing import parent_process

    def watch() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    global _tasks
    _tasks = tasks
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
