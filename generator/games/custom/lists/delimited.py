"""CSV and TSV, with whichever separator makes sense of the header.

The `csv` module is not used: it either refuses a cell that opens with a quotation, as in
`"Halt!" she said`, or drops its quotes and lets a quote left open swallow the rows below.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from generator.design.decoding import read_text
from generator.errors import PrintplayError
from generator.games.custom.lists.cells import LARGEST_LIST_MB, Row, add_row, row_error, tidy
from generator.games.custom.lists.columns import ROWS_SEARCHED, find_header
from generator.messages import Message

#: The first never occurs in text: it reads a list of one column, whose cells may hold any of the others.
_SEPARATORS = "\0,;\t|،؛"
_EXCEL_HINT = re.compile(r'"?sep=.?"?\n', re.IGNORECASE)
#: Around a list that was copied from a chat or a web page.
_FENCE = re.compile(r"```\w*\n(.*)\n```\s*", re.DOTALL)


def read_delimited(path: Path) -> list[Row]:
    text = read_text(path, LARGEST_LIST_MB)
    if hint := _EXCEL_HINT.match(text):
        text = text[hint.end() :]
    if fenced := _FENCE.fullmatch(text):
        text = "\n" + fenced[1]
    separator = max(_SEPARATORS, key=lambda separator: _known_columns(text, separator))
    rows: list[Row] = []
    for row in _rows(text, separator, str(path)):
        add_row(rows, row, str(path))
    return rows


def _known_columns(text: str, separator: str) -> int:
    if separator != _SEPARATORS[0] and separator not in text:
        return -1
    rows: list[Row] = []
    with suppress(PrintplayError):
        for row in _rows(text, separator, ""):
            add_row(rows, row, "")
            if len(rows) == ROWS_SEARCHED:
                break
    # With no header at all, commas give the most telling message.
    return 2 * find_header(rows)[1] or int(separator == ",")


def _rows(text: str, separator: str, file: str) -> Iterator[Row]:
    """Each row that is not empty."""
    s = re.escape(separator)
    cell = re.compile(rf'(?: *+"((?:[^"]++|"")*+)" *+|([^{s}\n]*+))({s}|\n|\Z)')
    # A spreadsheet may save a million empty rows.
    empty_rows = re.compile(rf"(?:[{s} ]*+\n)*+")
    position, number = 0, 0
    while position < len(text):
        skipped = empty_rows.match(text, position)
        assert skipped
        number += 1 + text.count("\n", position, skipped.end())
        position, cells, end = skipped.end(), list[str](), separator
        while end == separator:
            found = cell.match(text, position)
            assert found
            quoted, bare, end = found.groups()
            if bare and bare.lstrip().startswith('"') and bare.count('"') % 2:
                raise row_error(file, number, Message("cards.open_quote", text=bare[:40]))
            cells.append(tidy(quoted.replace('""', '"') if bare is None else bare))
            position = found.end()
        yield Row(number, cells)
