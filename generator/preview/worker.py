"""The process that does the preview's tasks. It answers each with lines of JSON, and then an empty line."""

import json
import os
import pickle
import shutil
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path

from generator.errors import PrintplayError
from generator.messages import Message
from generator.preview import downloads, pages, painting, proofs
from generator.preview.runner import CALLED_OFF, Event, failure
from generator.preview.store import FileStore
from generator.preview.task import Task

TASKS: Mapping[str, Callable[[Task], None]] = {
    "pages": pages.show_pages,
    "proof": proofs.show_proof,
    "paint": painting.show_board,
    "pdf": downloads.one_pdf,
    "zip": downloads.whole_kit,
    "design": downloads.design_file,
}


class _CalledOff(BaseException):
    """Like Ctrl-C, it must get past code that catches every error."""


def main() -> None:
    folder, store = Path(sys.argv[1]), FileStore(Path(sys.argv[2]))
    # Whatever a library prints must not get among the events.
    wire = os.dup(sys.stdout.fileno())
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())

    def send(event: Event | None) -> None:
        line = memoryview(b"\n" if event is None else json.dumps(event).encode() + b"\n")
        while line:
            line = line[os.write(wire, line) :]

    def tell(event: str, **values: object) -> None:
        if (folder / CALLED_OFF).exists():
            raise _CalledOff
        send({"event": event, **values})

    # Either error means that the server has gone.
    with suppress(EOFError, BrokenPipeError):
        while True:
            name, choices = pickle.load(sys.stdin.buffer)
            task = Task(choices, store, folder / "out", tell)
            shutil.rmtree(task.out, ignore_errors=True)
            store.make_room()
            with suppress(_CalledOff):
                send(_outcome(TASKS[name], task))
            send(None)


def _outcome(name: Callable[[Task], None], task: Task) -> Event:
    try:
        name(task)
    except PrintplayError as error:
        return failure(error.message, task.choices)
    except Exception as error:
        if os.environ.get("PRINTPLAY_DEBUG"):
            raise
        return failure(Message("cli.internal", kind=type(error).__name__, detail=error), task.choices)
    return {"event": "done"}
