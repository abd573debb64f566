"""The errors that users are meant to see."""

from collections.abc import Sequence

from generator.messages import Lines, Message
from generator.sources import Source

#: A reader stops looking after this many mistakes in one file.
MOST_MISTAKES = 20


class PrintplayError(Exception):
    """Bad usage or unreadable input. `str()` gives English; `message.render("fa")` gives Persian."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message


class BadBoard(PrintplayError):
    """A Shields map, shape or box count that is malformed: the finding `bad-board`."""


class DoesNotFit(PrintplayError):
    """A piece that cannot be laid out at its true size: the finding `does-not-fit`."""


def place_of(source: Source) -> Message:
    """Its file, and its row or line if it has one."""
    key = "row" if source.row else "line" if source.line else "file"
    return Message(f"design.{key}", file=source.file, row=source.row, line=source.line)


def error_at(source: Source, problem: Message) -> PrintplayError:
    return PrintplayError(Message("design.at", place=place_of(source), problem=problem))


def refuse(mistakes: Sequence[Message]) -> None:
    """Raise one error with a line for each of `mistakes`, if there are any."""
    if len(mistakes) > MOST_MISTAKES:
        mistakes = [*mistakes[:MOST_MISTAKES], Message("design.more_mistakes", limit=MOST_MISTAKES)]
    if mistakes:
        raise PrintplayError(mistakes[0] if len(mistakes) == 1 else Lines(mistakes))
