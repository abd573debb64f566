"""The errors that users are meant to see."""

from collections.abc import Sequence

from generator.messages import Lines, Message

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


def refuse(mistakes: Sequence[Message]) -> None:
    """Raise one error with a line for each of `mistakes`, if there are any."""
    if len(mistakes) > MOST_MISTAKES:
        mistakes = [*mistakes[:MOST_MISTAKES], Message("design.more_mistakes", limit=MOST_MISTAKES)]
    if mistakes:
        raise PrintplayError(mistakes[0] if len(mistakes) == 1 else Lines(mistakes))
