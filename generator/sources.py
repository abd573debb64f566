"""Where a user would change a text."""

from typing import NamedTuple


class Source(NamedTuple):
    """A cell has a file, a row and a column. A message has a key, and a file and line if a user wrote it."""

    file: str = ""
    row: int = 0
    #: As its header is typed.
    column: str = ""
    key: str = ""
    line: int = 0
