"""What a task works with."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from generator.preview.choices import Choices
from generator.preview.store import FileStore


@dataclass(frozen=True)
class Task:
    choices: Choices
    store: FileStore
    #: An empty folder to build into.
    out: Path
    #: Sends an event, given its name and values. It raises if the task has been called off.
    tell: Callable[..., None]

    def progress(self, share: float) -> None:
        self.tell("progress", share=round(share, 3))
