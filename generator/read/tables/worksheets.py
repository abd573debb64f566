"""From a file of any kind to its worksheets, and the header of each. The caller knows what columns mean."""

import re
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from pathlib import Path

from generator.errors import PrintplayError
from generator.findings import Findings
from generator.messages import Message
from generator.read.fields import plain_key
from generator.read.spelling import persian_letters
from generator.read.tables.cells import (
    FORMULA_ERROR,
    LARGEST_LIST_MB,
    ROWS_SEARCHED,
    ErrorCell,
    Row,
    Worksheet,
    archive_of,
    error_cell,
    filled_rows,
    tidy,
)
from generator.read.text import decoded, read_bytes, unfenced

#: Whether a cell is a column's name that the caller knows.
IsName = Callable[[str], object]
_WORKBOOK_SUFFIXES = (".xlsx", ".ods", ".xls")
#: How a zip archive starts, and an old Excel file.
_ZIP, _OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
#: The first never occurs in text: it reads a list of one column, whose cells may hold any of the others.
_SEPARATORS = "\0,;\t|،؛"
_EXCEL_HINT = re.compile(r'"?sep=.?"?\n', re.IGNORECASE)
_REST_OF_SENTENCE = re.compile(r'[^\s",;،؛][,;،؛] \S')


def read_worksheets(
    path: Path, findings: Findings, encoding: str | None = None, is_name: IsName = lambda _: False
) -> list[Worksheet]:
    """At least one. A text file is split at the separator that makes most sense of its header."""
    file, data = str(path), read_bytes(path, LARGEST_LIST_MB)
    if path.suffix.lower() not in _WORKBOOK_SUFFIXES and not data.startswith((_ZIP, _OLE)):
        return [max(_readings(decoded(data, path, encoding, findings), file), key=partial(_sense, is_name))]
    from generator.bounded import bounded

    return bounded(file, _read_workbook, data, file)


def find_header(rows: Sequence[Row], is_name: IsName) -> tuple[int, int]:
    """The header's index, and how many of its cells are names.

    It is the first row with a name, unless that is a title over a wider row with more.
    Where no row has any, it is the first that is too wide to be a title.
    """
    top, best, names = rows[:ROWS_SEARCHED], 0, set[tuple[int, str]]()
    for index, row in enumerate(top):
        if not names or row.width > top[best].width:
            own = {(at, cell) for at, cell in enumerate(row.cells) if cell and is_name(cell)}
            # A cell that is merged down a header of two rows is in both.
            is_lower_half = own and index == best + 1 and names <= own
            if len(own) > len(names) or is_lower_half:
                best, names = index, own
    widest = max((row.width for row in top), default=0)
    wide = (at for at, row in enumerate(top) if 2 * row.width > widest)
    return best if names else next(wide, 0), len(names)


def _sense(is_name: IsName, worksheet: Worksheet) -> tuple[int, int]:
    """The names in its header, and then the separators in the rows that are as long as the header."""
    rows = worksheet.first_rows()
    start, names = find_header(rows, is_name)
    lengths = [len(row.cells) for row in rows[start:]]
    # In a list of sentences, some have commas.
    is_usual = 2 * sum(length > 1 for length in lengths) > len(rows)
    return names, (lengths[0] - 1) * lengths.count(lengths[0]) if names or is_usual else 0


def worksheet_named(sheets: Sequence[Worksheet], name: str) -> Worksheet:
    """A worksheet, hidden or not, by its name in any letter case."""
    for spelling in (str, lambda text: persian_letters(plain_key(tidy(text)))):
        for sheet in sheets:
            if spelling(sheet.name or "") == spelling(name):
                return sheet
    names = [sheet.name for sheet in sheets]
    raise PrintplayError("cards.no_such_sheet", file=sheets[0].file, sheet=name, sheets=names)


@lru_cache(maxsize=1)
def _read_workbook(data: bytes, file: str) -> list[Worksheet]:
    """With all their rows. A project may ask for the same workbook for each of its pieces."""
    try:
        # openpyxl warns of styles and extensions, which a list does not need.
        with warnings.catch_warnings(action="ignore"):
            found = [
                one._replace(read=partial(iter, filled_rows(one.read()))) for one in _by_kind(data, file)
            ]
    except (PrintplayError, ImportError, MemoryError):
        raise
    except Exception:  # A damaged workbook fails in its library with any kind of error.
        found = []
    if not found:
        raise PrintplayError("cards.not_a_workbook", file=file)
    return found


def _by_kind(data: bytes, file: str) -> Iterable[Worksheet]:
    """By its content, since programs and people give one kind of workbook the ending of another."""
    if not data.startswith(_ZIP):
        from generator.read.tables.xls import xls_worksheets

        return xls_worksheets(data, file)
    archive = archive_of(data, file)
    if "content.xml" in archive.namelist():
        from generator.read.tables.ods import ods_worksheets

        return ods_worksheets(archive.read("content.xml"), file)
    from generator.read.tables.xlsx import xlsx_worksheets

    return xlsx_worksheets(data, archive, file)


class OpenQuote(ErrorCell):
    """Where the cell ends is unknown, so this is an error in any column."""


def _readings(text: str, file: str) -> list[Worksheet]:
    """The text as split at each separator that it holds, and first as one column.

    The `csv` module is not used: it either refuses a cell that opens with a quotation, as in
    `"Halt!" she said`, or drops its quotes and lets a quote left open swallow the rows below.
    """
    if hint := _EXCEL_HINT.match(text):
        text = text[hint.end() :]
    text = unfenced(text)
    separators = (s for s in _SEPARATORS if s in text or s == "\0")
    return [Worksheet(file, None, partial(_rows, text, s), separator=s.strip("\0")) for s in separators]


def _rows(text: str, separator: str) -> Iterator[Row]:
    """Each row that is not empty."""
    s = re.escape(separator)
    cell = re.compile(rf'(?: *+"((?:[^"]++|"")*+)" *+|([^{s}\n]*+))({s}|\n|\Z)')
    # A spreadsheet may save a million empty rows, and a Markdown table has a rule under its header.
    empty_rows = re.compile(rf"(?:[{s} ]*+\n|[| :]*+---++[ :]*+\|[-:| ]*+\n)*+")
    position, number = 0, 0
    while position < len(text):
        skipped = empty_rows.match(text, position)
        assert skipped
        number += 1 + text.count("\n", position, skipped.end())
        position, cells, spaced, end = skipped.end(), list[str](), list[int](), separator
        while end == separator:
            found = cell.match(text, position)
            assert found
            quoted, bare, end = found.groups()
            if cells and bare and _REST_OF_SENTENCE.match(text, position - 2):
                spaced.append(len(cells))
            # Two ditto marks would quote the row between them.
            is_ditto = (
                quoted and quoted[0] in ("\n", separator) and quoted[-1] == separator and "\n" in quoted
            )
            if is_ditto or (bare and bare.lstrip().startswith('"') and bare.count('"') % 2):
                cells.append(OpenQuote(bare or '"', Message("cards.open_quote", text=(bare or '"')[:40])))
            else:
                typed = quoted.replace('""', '"') if bare is None else bare
                is_error = FORMULA_ERROR.fullmatch(typed.strip())
                cells.append(error_cell(typed, "error_cell", number, len(cells)) if is_error else typed)
            position = found.end()
        yield Row(number, cells, spaced=tuple(spaced))
