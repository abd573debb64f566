"""A worker process, seen from the server: one task at a time, which can be called off or timed out.

Building in a process of its own keeps the server's threads away from libraries that are not thread-safe,
lets a build fork, and leaves a way to stop work that never looks up.
"""

import json
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Generator, Iterator
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Any

from generator.messages import Message
from generator.preview.choices import Choices

Event = dict[str, Any]

#: While a task has nothing to say, an empty event goes out this often. It fails if the page has gone.
_PULSE_SECONDS = 0.025
#: A task that is called off gets this long to stop, before its process is ended and its caches are lost.
_GRACE_SECONDS = 2.0
#: In a runner's folder, the file whose presence calls off the task.
CALLED_OFF = "called-off"


class TaskRunner:
    def __init__(self, folder: Path, store: Path, seconds: float) -> None:
        """A task may take `seconds`. `folder` is the worker's own."""
        self._folder, self._store, self._seconds = folder, store, seconds
        self._turn, self._starting = threading.Lock(), threading.Lock()
        self._worker: _Worker | None = None
        self._closed = False
        folder.mkdir()

    def run(self, name: str, choices: Choices) -> Generator[Event, None, None]:
        """The task's events. Closing the iterator calls the task off."""
        deadline = time.monotonic() + self._seconds
        while not self._turn.acquire(timeout=_PULSE_SECONDS):
            if time.monotonic() > deadline:
                yield failure(Message("preview.too_slow", seconds=self._seconds), choices)
                return
            yield {}
        try:
            if worker := self.open():
                yield from self._attend(worker, name, choices)
        finally:
            self._turn.release()

    def open(self) -> "_Worker | None":
        """Starts the worker, unless it is running or the runner has closed."""
        with self._starting:
            if not self._closed and not (self._worker and self._worker.alive):
                self._worker = _Worker(self._folder, self._store)
            return None if self._closed else self._worker

    def close(self) -> None:
        with self._starting:
            self._closed = True
            if self._worker:
                self._worker.end()

    def _attend(self, worker: "_Worker", name: str, choices: Choices) -> Iterator[Event]:
        flag = self._folder / CALLED_OFF
        flag.unlink(missing_ok=True)
        worker.begin(name, choices)
        try:
            yield from worker.events(self._seconds)
        except GeneratorExit:
            with suppress(OSError):
                flag.touch()
            for _ in worker.events(_GRACE_SECONDS):
                pass
            raise
        finally:
            if late := worker.busy and worker.alive:
                worker.end()
        if worker.busy:
            key = "preview.too_slow" if late else "preview.worker_lost"
            yield failure(Message(key, seconds=self._seconds), choices)


def failure(message: Message, choices: Choices) -> Event:
    return {"event": "failure", "message": message.render(choices.ui)}


class _Worker:
    def __init__(self, folder: Path, store: Path) -> None:
        home = str(Path(__file__).parents[2])
        start = f"import sys; sys.path.append({home!a}); from generator.preview.worker import main; main()"
        # In a session of its own, Ctrl-C does not reach it, and its own children can be ended with it.
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", start, folder, store],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self._lines: SimpleQueue[bytes] = SimpleQueue()
        self.busy, self.alive = False, True
        threading.Thread(target=self._listen, daemon=True).start()

    def begin(self, name: str, choices: Choices) -> None:
        assert self._process.stdin
        self.busy = True
        with suppress(OSError):  # `events` finds out that it has gone.
            pickle.dump((name, choices), self._process.stdin)
            self._process.stdin.flush()

    def events(self, seconds: float) -> Iterator[Event]:
        """Until the task ends, the process does, or `seconds` pass."""
        deadline = time.monotonic() + seconds
        while self.busy and time.monotonic() < deadline:
            try:
                line = self._lines.get(timeout=_PULSE_SECONDS)
            except Empty:
                line = b"{}\n"
            if not line.endswith(b"\n"):
                return
            if line.strip():
                yield json.loads(line)
            else:
                self.busy = False

    def end(self) -> None:
        if self.alive:
            self.alive = False
            with suppress(OSError):
                if sys.platform == "win32":
                    self._process.kill()
                else:
                    os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()

    def _listen(self) -> None:
        assert self._process.stdout
        with suppress(OSError), self._process:
            for line in self._process.stdout:
                self._lines.put(line)
            self.alive = False
        self._lines.put(b"")
