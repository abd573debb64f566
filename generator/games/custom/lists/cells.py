"""Rows of cells, whichever kind of file they came from, and errors that name a row."""

import unicodedata
from typing import NamedTuple

from generator.errors import PrintplayError
from generator.messages import Message

LARGEST_LIST_MB = 20
#: Empty rows do not count.
MOST_ROWS = 25_000
MOST_COLUMNS = 200
_PADDING = " \t\n\u00a0\u2009\u202f\u3000\u200b\u200c\u200e\u200f\ufeff"


class Row(NamedTuple):
    #: As a spreadsheet shows it, from 1.
    number: int
    cells: list[str]


class SpoiltCell(str):
    """A cell that a spreadsheet has spoilt. That is an error only in a column that is printed."""

    problem: Message

    def __new__(cls, value: object, problem: Message) -> "SpoiltCell":
        cell = super().__new__(cls, value)
        cell.problem = problem
        return cell


def tidy(cell: str) -> str:
    """A cell without the spaces and unseen marks around it, and with its accents composed.

    No-break spaces become plain ones: text pasted from a web page has them between all its words.
    """
    return unicodedata.normalize("NFC", cell.strip(_PADDING)).replace("\u00a0", " ")


def column_letter(index: int) -> str:
    """`A` for 0, `AA` for 26."""
    return (column_letter(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def place(file: str, row: int) -> Message:
    return Message("cards.row", file=file, row=row)


def row_error(file: str, row: int, problem: Message) -> PrintplayError:
    return PrintplayError(Message("cards.at", place=place(file, row), problem=problem))


def add_row(rows: list[Row], row: Row, file: str) -> None:
    """Keep `row` unless it is empty."""
    if any(row.cells[MOST_COLUMNS:]):
        raise row_error(file, row.number, Message("cards.too_many_columns", limit=MOST_COLUMNS))
    if any(row.cells):
        if len(rows) == MOST_ROWS:
            raise row_error(file, row.number, Message("cards.too_many_rows", limit=MOST_ROWS))
        rows.append(Row(row.number, row.cells[:MOST_COLUMNS]))
