"""Gathers all that is wrong with a project, so that one run reports it."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from generator.design.model import Notice
from generator.design.table import BadKey, Table
from generator.errors import PrintplayError, refuse
from generator.messages import Message
from generator.sources import Source

#: A key that goes wrong in many rows must not bury the other mistakes.
_MOST_OF_ONE_KEY = 5


class Wrong(PrintplayError):
    """A problem whose place only the caller knows. `Wrong("x")` is the message `project.x`."""

    def __init__(self, key: str, /, **values: object) -> None:
        super().__init__(Message(key if "." in key else f"project.{key}", **values))


class Key(NamedTuple):
    """Where a project gives a value."""

    source: Source
    place: Message

    @staticmethod
    def of(table: Table, key: str) -> "Key":
        return Key(table.source(key), table.place(key))


class Mistakes:
    def __init__(self) -> None:
        self.notices: list[Notice] = []
        self._found: list[tuple[int, Message]] = []
        self._seen: set[tuple[str, str]] = set()
        self._counts = Counter[str]()

    def __len__(self) -> int:
        return len(self._found)

    def add(self, key: Key, problem: Message, row: Source | None = None) -> None:
        """The same problem is told once, with the first `row` that has it."""
        name = key.source.key
        if self._counts[name] > _MOST_OF_ONE_KEY or (name, str(problem)) in self._seen:
            return
        self._seen.add((name, str(problem)))
        self._counts[name] += 1
        if row and row.row:
            problem = Message("project.in_row", file=row.file, row=row.row, problem=problem)
        if self._counts[name] > _MOST_OF_ONE_KEY:
            problem = Message("cards.more_alike", problem=problem)
        self._found.append((key.source.line, Message("design.at", place=key.place, problem=problem)))

    def note(self, code: str, key: Key, message: Message, is_note: bool = True) -> None:
        if (seen := (code + key.source.key, str(message))) not in self._seen:
            self._seen.add(seen)
            self.notices.append(Notice(code, key.place, message, is_note))

    @contextmanager
    def at(self, table: Table, name: str) -> Iterator[None]:
        """Records what goes wrong in the block as a mistake in the key `name`, and carries on after it."""
        try:
            yield
        except BadKey as error:
            self._found.append((error.line, error.message))
        except PrintplayError as error:
            self.add(Key.of(table, name), error.message)

    def refuse(self) -> None:
        refuse([message for _, message in sorted(self._found, key=lambda found: found[0])])
