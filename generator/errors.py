"""The errors that users are meant to see."""

from generator.messages import Message


class PrintplayError(Exception):
    """Bad usage or unreadable input. `str()` gives English; `message.render("fa")` gives Persian."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message


class BadBoard(PrintplayError):
    """A Shields map, shape or box count that is malformed: the finding `bad-board`."""


class DoesNotFit(PrintplayError):
    """A piece that cannot be laid out at its true size: the finding `does-not-fit`."""
