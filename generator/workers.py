"""Independent tasks, shared out among the processor's cores."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Generator, Sequence
from typing import Any, TypeVar

from generator.errors import PrintplayError
from generator.messages import Message

T = TypeVar("T")

#: A worker's own copy of the tasks.
_tasks: Sequence[Callable[[], Any]] = ()


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def can_fork() -> bool:
    """A forked worker starts at once, with every import done. That is safe on Linux, in a lone thread."""
    return sys.platform == "linux" and threading.active_count() == 1


def shared_out(tasks: Sequence[Callable[[], T]], workers: int | None = None) -> Generator[T, None, None]:
    """The result of each task, in order. Tasks and their results can be pickled."""
    workers = min(len(tasks), cores(), workers or cores())
    if workers <= 1:
        yield from (task() for task in tasks)
        return
    import multiprocessing
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

    context = multiprocessing.get_context("fork" if can_fork() else "spawn")
    pool = ProcessPoolExecutor(workers, context, _begin, (tasks,))
    try:
        yield from pool.map(_work, range(len(tasks)))
    except (BrokenProcessPool, OSError) as error:
        raise PrintplayError(Message("engine.job_lost")) from error
    finally:
        pool.shutdown(cancel_futures=True)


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
