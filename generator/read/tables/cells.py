"""Worksheets, rows and cells as they are shown, whichever kind of file they came from."""

import io
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import groupby, islice
from typing import TYPE_CHECKING, NamedTuple

from generator.errors import PrintplayError, Source, error_at
from generator.messages import Message
from generator.read.text import MEGABYTE

if TYPE_CHECKING:
    from zipfile import ZipFile

LARGEST_LIST_MB, LARGEST_UNPACKED_MB = 20, 50
#: Empty rows do not count.
MOST_ROWS = 25_000
MOST_COLUMNS = 200
#: The header is among this many rows that are not empty.
ROWS_SEARCHED = 30
#: What Excel, Google Sheets and LibreOffice show, and save as text, for a formula that fails.
FORMULA_ERROR = re.compile(r"#(NAME\?|N/A|(VALUE|REF|DIV/0|NUM|NULL|ERROR|SPILL|CALC)!)|Err:5\d\d")
_GENERAL_DIGITS = 10
#: Set on the line, the 3 of 10³ would make 103.
_DIGITS = "0123456789۰۱۲۳۴۵۶۷۸۹٠١٢٣٤٥٦٧٨٩"
_SCRIPTS = [{}, *(str.maketrans(_DIGITS, digits * 3) for digits in ("⁰¹²³⁴⁵⁶⁷⁸⁹", "₀₁₂₃₄₅₆₇₈₉"))]
#: What needs no ^ before it: digits, which can be raised, and what reads the same on the line, as in 1st.
_RAISED = re.compile(r"\d*|\W*|st|nd|rd|th|e|er|[oa]|TM")
_WORDS_OF_A_LINE = re.compile(r"\S(?:.*\S)?")
#: A double click selects an icon's name without its braces.
_STYLED_ICON = re.compile(r"\{((?:<[^<>{]+>)++)([^<>{}]+)((?:</\w+>)+)\}")
#: As an East Asian keyboard types digits, letters and the signs of a number.
_WIDE = re.compile("[０-９Ａ-Ｚａ-ｚ．，＋－％／]")
#: Not compiled here: so wide a range takes as long as loading the rest of this file.
_EAST_ASIAN = "[\u3040-\ud7ff]"
#: These draw signs in place of letters.
_SYMBOL_FONT = re.compile("dings|dingbats|^symbol$", re.IGNORECASE)
_PADDING = " \t\n\u00a0\u2009\u202f\u3000\u200b\u200c\u200e\u200f\ufeff"

#: The last row of each merged block, and its width, by its first row's number and its first column's index.
Merges = Mapping[tuple[int, int], tuple[int, int]]


class Row(NamedTuple):
    #: As a spreadsheet shows it, from 1.
    number: int
    cells: list[str]
    is_hidden: bool = False
    #: In a text file, the cells that follow a separator and a space, as the rest of a sentence does.
    spaced: tuple[int, ...] = ()
    #: In a workbook, the cells that are merged with those above.
    merged: tuple[int, ...] = ()
    #: Those that are merged with the next one.
    wide: tuple[int, ...] = ()
    #: The place and colour of each empty cell that is painted unlike those that hold something.
    painted: tuple[tuple[int, str], ...] = ()

    @property
    def width(self) -> int:
        """How many of its cells hold something."""
        return sum(map(bool, self.cells))

    def cell(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""


class Worksheet(NamedTuple):
    """A worksheet, or the whole of a text file."""

    file: str
    #: `None` for a text file.
    name: str | None
    #: Its rows, with their texts as they are typed.
    read: Callable[[], Iterable[Row]]
    is_hidden: bool = False
    hidden_columns: frozenset[int] = frozenset()
    has_pictures: bool = False
    #: That of a text file.
    separator: str = ""

    def first_rows(self) -> list[Row]:
        """Enough to find a header and a row below it."""
        return list(islice(self._tidied(), ROWS_SEARCHED + 1))

    def rows(self) -> list[Row]:
        """All that are not empty, within the limits."""
        rows: list[Row] = []
        for row in self._tidied():
            if any(row.cells[MOST_COLUMNS:]):
                raise self._refusal(row, "cards.too_many_columns", MOST_COLUMNS)
            if len(rows) == MOST_ROWS:
                raise self._refusal(row, "cards.too_many_rows", MOST_ROWS)
            del row.cells[MOST_COLUMNS:]
            rows.append(row)
        return rows

    def _tidied(self) -> Iterator[Row]:
        for row in self.read():
            cells = [cell and changed(cell, tidy) for cell in row.cells]
            if any(cells):
                yield row._replace(cells=cells)

    def _refusal(self, row: Row, key: str, limit: int) -> PrintplayError:
        return error_at(Source(self.file, row.number), Message(key, limit=limit))


class NumberCell(str):
    """A workbook's number as it is shown, which may be as nothing, and the number itself."""

    number: float

    def __new__(cls, shown: str, number: float = 0) -> "NumberCell":
        cell = super().__new__(cls, shown)
        cell.number = number
        return cell


class ErrorCell(str):
    """A cell whose value is lost or unknown. That is an error only in a column that is printed."""

    problem: Message

    def __new__(cls, value: object, problem: Message | None = None) -> "ErrorCell":
        cell = super().__new__(cls, value)
        if problem:  # Unpickling sets it afterwards.
            cell.problem = problem
        return cell


class StyledCell(str):
    """A workbook's text with bold, struck or otherwise styled words, and the same with tags for those."""

    markup: str

    def __new__(cls, text: str, markup: str = "") -> "StyledCell":
        cell = super().__new__(cls, text)
        cell.markup = markup
        return cell


class CellFont(NamedTuple):
    bold: bool = False
    italic: bool = False
    underlined: bool = False
    struck: bool = False
    colour: str = ""
    #: 1 for a superscript, and 2 for a subscript.
    script: int = 0
    name: str = ""


def styled(runs: Sequence[tuple[str, CellFont]]) -> str:
    """Black, white, and a colour that all of a cell's words have are left out: they suit its background.

    Struck words among others are in its markup alone, so that a count of ~~2~~3 is 3.
    """
    for text, font in runs:
        if text.strip() and _SYMBOL_FONT.search(font.name):
            return ErrorCell(text, Message("cards.symbol_font", text=text.strip()[:30], font=font.name))
    are_signs = {unicodedata.category(one) for text, _ in runs for one in text.replace(" ", "")} == {"So"}
    has_colours = are_signs or len({font.colour for text, font in runs if text.strip()}) > 1
    has_unstruck = any(text.strip() and not font.struck for text, font in runs)
    texts, marked = [], []
    for font, alike in groupby(runs, lambda run: run[1]._replace(name="")):
        text = "".join(own for own, _ in alike).replace("\r\n", "\n").replace("\r", "\n")
        if font.underlined and len(text) > 2 and not text.strip(" "):
            text = "_" * len(text)  # A blank to fill in.
        if font.script == 1 and not _RAISED.fullmatch(text.strip()):
            text = f"^{text}" if len(text) == 1 else f"^({text})"
        else:
            text = text.translate(_SCRIPTS[font.script])
        texts.append("" if font.struck and has_unstruck else text)
        if any(font[:4]) and not any(map(str.isalnum, text)):
            text = text.replace("*", "\\*")  # Between tags, it would pass for emphasis.
        for tag, is_on in zip("bius", font, strict=False):
            text = _WORDS_OF_A_LINE.sub(rf"<{tag}>\g<0></{tag}>", text) if is_on else text
        if has_colours and re.fullmatch("#(?!000000|ffffff)[0-9a-f]{6}", font.colour):
            text = _WORDS_OF_A_LINE.sub(rf'<span style="color:{font.colour}">\g<0></span>', text)
        marked.append(text)
    markup = _STYLED_ICON.sub(r"\1{\2}\3", "".join(marked))
    return "".join(texts) if marked == texts else StyledCell("".join(texts), markup)


def markup_of(cell: str) -> str:
    return cell.markup if isinstance(cell, StyledCell) else cell


def changed(cell: str, change: Callable[[str], str]) -> str:
    """A text with `change` made to its words, in the styles that it had. A number or an error stays."""
    if isinstance(cell, StyledCell):
        return StyledCell(change(cell), change(cell.markup))
    return change(cell) if type(cell) is str else cell


def error_cell(value: object, cause: str, row: int, index: int) -> ErrorCell:
    """`cause` is the name of a message about the cell in this row and column."""
    return ErrorCell(value, Message(f"cards.{cause}", cell=f"{column_letter(index)}{row}", value=value))


def number_cell(shown: str, number: float) -> NumberCell:
    """Some formats tell a negative number by its colour alone."""
    has_lost_sign = number < 0 and re.search("[1-9۱-۹١-٩]", shown) and not re.search("[-−–(]", shown)
    return NumberCell("-" * bool(has_lost_sign) + tidy(shown), number)


def general(value: float) -> str:
    """A number with no format. A whole one keeps all its digits, however narrow its column."""
    if value == int(value) or abs(value) >= 10**_GENERAL_DIGITS or abs(value) < 10**-9:
        return f"{value:z.15G}"
    text = f"{value:z.{_GENERAL_DIGITS - len(str(int(abs(value))))}f}"
    return text.rstrip("0").rstrip(".") if "." in text else text


def tidy(cell: str) -> str:
    """A cell without the spaces and unseen marks around it, and with its accents composed.

    No-break spaces become plain ones: text pasted from a web page has them between all its words.
    So do wide digits, but among East Asian letters.
    """
    if _WIDE.search(cell) and not re.search(_EAST_ASIAN, cell):
        cell = _WIDE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), cell)
    return unicodedata.normalize("NFC", cell.strip(_PADDING)).replace("\u00a0", " ")


def filled_rows(rows: Iterable[Row]) -> list[Row]:
    """Those that are not empty, up to the first that is past the limit."""
    return list(islice((row for row in rows if any(map(tidy, row.cells))), MOST_ROWS + 1))


def with_merged(rows: Iterable[Row], merges: Merges) -> Iterator[Row]:
    """A cell merged down several rows belongs to each of them that holds something of its own."""
    running: dict[int, tuple[int, str]] = {}
    for row in rows:
        if merges and any(map(tidy, row.cells)):
            for index, (last, text) in running.items():
                if row.number <= last:
                    row.cells.extend([""] * (index + 1 - len(row.cells)))
                    row.cells[index] = text
                    row = row._replace(merged=(*row.merged, index))
            for index, text in enumerate(row.cells):
                if block := merges.get((row.number, index)):
                    running[index] = block[0], text
                    row = row._replace(wide=(*row.wide, index)) if text and block[1] > 1 else row
        yield row


def column_letter(index: int) -> str:
    """`A` for 0, `AA` for 26."""
    return (column_letter(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def archive_of(workbook: bytes, file: str) -> "ZipFile":
    from zipfile import ZipFile

    archive = ZipFile(io.BytesIO(workbook))
    if sum(member.file_size for member in archive.infolist()) > LARGEST_UNPACKED_MB * MEGABYTE:
        raise PrintplayError("design.unpacks_too_large", file=file, limit=LARGEST_UNPACKED_MB)
    return archive
