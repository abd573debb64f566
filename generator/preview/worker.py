"""A worker process: the tasks that it performs, and the `TaskRunner` that the server drives it with.

Building in a process of its own keeps the server's threads away from libraries that are not thread-safe,
and leaves a way to stop work that never checks whether it was cancelled.
"""

import os
import shutil
import threading
import time
import traceback
from collections.abc import Generator, Iterator
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from typing import Any

from generator.errors import PrintplayError
from generator.messages import Message
from generator.preview import downloads, drops, pages, painting, proofs, starting, translating
from generator.preview.advice import messages_in
from generator.preview.task import Choices, FileStore, Task
from generator.workers import OnProgress, Pool

Event = dict[str, Any]
_VIEWS = {
    "pages": pages.show_pages,
    "redraw": pages.draw_pages,
    "commands": downloads.show_commands,
    "proof": proofs.show_proof,
    "paint": painting.show_board,
    "words": translating.show_words,
    "copy": starting.copy_of_game,
    "example": starting.example_game,
    "layout": starting.first_layout,
    "drop": drops.place_drop,
}
_DOWNLOADS = {
    "download": downloads.download,
    "design": downloads.design_file,
    "translator": translating.translator_file,
    "invent": starting.invented_board,
}
#: Each runner's tasks, and the seconds that one may take. Neither checks nor downloads hold up scrolling.
RUNNERS = ((_VIEWS, 120), ({"draw": pages.draw_pages}, 120), (_DOWNLOADS, 600))
TASKS = {name: task for tasks, _ in RUNNERS for name, task in tasks.items()}
#: While a task has nothing to say, an empty event goes out this often. It fails if the page has gone.
_PULSE_SECONDS = 0.025
#: A task that is cancelled gets this long to stop, before its process is ended and its caches are lost.
_GRACE_SECONDS = 2.0


def warm_up(_: OnProgress) -> None:
    """Being sent here has made the worker import all that tasks need."""


def perform(name: str, choices: Choices, store: FileStore, out: Path, tell: OnProgress) -> Event:
    """Tells the task's events, and gives the last."""
    shutil.rmtree(out, ignore_errors=True)
    store.make_room()
    try:
        TASKS[name](Task(**vars(choices), store=store, out=out, send=tell))
    except PrintplayError as error:
        return failure(error.message, choices)
    except Exception as error:
        if os.environ.get("PRINTPLAY_DEBUG"):
            traceback.print_exc()
        return failure(Message("cli.internal", kind=type(error).__name__, detail=error), choices)
    return {"event": "done"}


def failure(message: Message, choices: Choices) -> Event:
    """With the design's keys and the options that it names, so that the page can mark their fields."""
    values = [inner.values for inner in messages_in(message)]
    names = [str(one[name]).lstrip("-") for one in values for name in ("key", "option") if one.get(name)]
    return {"event": "failure", "message": choices.say(message), "fields": names}


class TaskRunner:
    """Runs one task at a time, which can be cancelled or timed out."""

    def __init__(self, folder: Path, store: FileStore, seconds: float) -> None:
        """A task may take `seconds`. `folder` is the worker's own."""
        self._folder, self._store, self._seconds = folder, store, seconds
        self._turn, self._starting = threading.Lock(), threading.Lock()
        self._pool: Pool | None = None
        self._closed = False

    def run(self, name: str, choices: Choices) -> Generator[Event, None, None]:
        """The task's events. Closing the iterator cancels the task."""
        deadline = time.monotonic() + self._seconds
        while not self._turn.acquire(timeout=_PULSE_SECONDS):
            if time.monotonic() > deadline:
                yield failure(Message("preview.too_slow", seconds=self._seconds), choices)
                return
            yield {}
        try:
            if pool := self.open():
                yield from self._attend(pool, name, choices)
        finally:
            self._turn.release()

    def open(self) -> Pool | None:
        """Starts the worker, unless it is running or the runner has closed."""
        with self._starting:
            if not self._closed and not (self._pool and self._pool.is_sound):
                self._pool = Pool(1)
                self._pool.submit(warm_up)
            return None if self._closed else self._pool

    def close(self) -> None:
        with self._starting:
            self._closed = True
            if self._pool:
                self._pool.close()

    def _attend(self, pool: Pool, name: str, choices: Choices) -> Iterator[Event]:
        pool.cancelled.clear()
        future = pool.submit(partial(perform, name, choices, self._store, self._folder))
        try:
            yield from _events(pool, future, self._seconds)
        except GeneratorExit:
            pool.cancelled.set()
            for _ in _events(pool, future, _GRACE_SECONDS):
                pass
            raise
        finally:
            if late := not future.done():
                pool.close()
        if late or future.exception():
            key = "preview.too_slow" if late else "preview.worker_lost"
            yield failure(Message(key, seconds=self._seconds), choices)
        else:
            yield future.result()


def _events(pool: Pool, future: Future[Event], seconds: float) -> Iterator[Event]:
    """Until the task ends, the process does, or `seconds` pass."""
    deadline, ended = time.monotonic() + seconds, False
    while not ended and time.monotonic() < deadline:
        events, ended = pool.listen(future)
        yield from events or [{}]
