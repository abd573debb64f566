"""Finds a list's header, and what each of its columns means."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from generator.design.decoding import persian_letters
from generator.design.model import Notice
from generator.digits import latin_digits
from generator.errors import PrintplayError
from generator.games.custom.lists.cells import Row, column_letter, place, row_error
from generator.games.custom.lists.model import ANY_LANGUAGE
from generator.messages import Message, nearest

#: The header is among this many rows that are not empty.
ROWS_SEARCHED = 30
#: Persian says this of a suit and of a colour alike.
SUIT_OR_COLOUR = "رنگ"
#: Where a list has two names for one column, the earlier here is the one read.
NAMES = {
    "count": ("count", "quantity", "qty", "copies", "تعداد"),
    "suit": ("suit", "خال", "دسته"),
    "value": ("value", "ارزش", "مقدار", "عدد", "شماره"),
    "title": ("title", "name", "عنوان", "نام"),
    "text": ("text", "description", "متن", "توضیح", "توضیحات", "شرح"),
    "image": ("image", "picture", "تصویر", "عکس"),
    "color": ("color", "colour", "رنگ زمینه", SUIT_OR_COLOUR),
    "back": ("back", "پشت", "پشت کارت"),
}
_IN_EACH_LANGUAGE = ("suit", "title", "text", "back")
_LANGUAGES = {"en": ("en", "english", "انگلیسی"), "fa": ("fa", "persian", "farsi", "فارسی")}
_LONGEST_NAME = 60


class Column(NamedTuple):
    kind: str
    lang: str = ANY_LANGUAGE


@lru_cache(maxsize=1024)
def plain(text: str) -> str:
    """A name without the differences of case, digits, keyboard and spacing that people type."""
    text = re.sub("[\u064b-\u0654\u0640\u200e\u200f]", "", persian_letters(latin_digits(text)).casefold())
    return " ".join(re.sub("[-_.:*()\\[\\]\u200c]", " ", text).split())


_COLUMNS = {name: Column(kind) for kind, names in NAMES.items() for name in names} | {
    f"{name} {word}": Column(kind, lang)
    for kind in _IN_EACH_LANGUAGE
    for name in NAMES[kind]
    for lang, words in _LANGUAGES.items()
    for word in words
}
_HINTS = [
    *NAMES,
    *(f"{kind}_{lang}" for kind in _IN_EACH_LANGUAGE for lang in _LANGUAGES),
]


def _column(cell: str) -> Column | None:
    return _COLUMNS.get(plain(cell)) if len(cell) <= _LONGEST_NAME else None


def find_header(rows: Sequence[Row]) -> tuple[int, int]:
    """The header's index, and how many columns it names: 0 if there is none."""
    best, known, width = 0, 0, 0
    for index, (_, cells) in enumerate(rows[:ROWS_SEARCHED]):
        named, filled = sum(1 for cell in cells if cell and _column(cell)), sum(map(bool, cells))
        # A title is narrower than the header. A card that happens to be called "Back" is not wider.
        if named > known and (not known or filled > width):
            best, known, width = index, named, filled
    return best, known


def no_header(rows: Sequence[Row], file: str) -> PrintplayError:
    if not rows:
        return PrintplayError(Message("cards.no_cards", file=file))
    first = next(filter(None, rows[0].cells))
    return row_error(file, rows[0].number, Message("cards.no_header", cell=first[:40], hint=_hint(first)))


def read_columns(header: Row, body: Sequence[Row], file: str, notices: list[Notice]) -> dict[Column, int]:
    """The place of each column that is printed. Any other gets a notice, unless it is empty or notes."""
    names = [plain(cell) for cell in header.cells]
    columns: dict[Column, int] = {}
    for name, column in _COLUMNS.items():
        places = [index for index, other in enumerate(names) if other == name]
        if len(places) > 1:
            letters = list(map(column_letter, places))
            problem = Message("cards.column_twice", column=header.cells[places[0]], letters=letters)
            raise row_error(file, header.number, problem)
        if places and name == SUIT_OR_COLOUR and column in columns:
            column = Column("suit")
        if places:
            columns.setdefault(column, places[0])
    notes = {index for index, cell in enumerate(header.cells) if cell.startswith("#")}
    filled = {index for _, cells in (header, *body) for index, cell in enumerate(cells) if cell}
    for index in sorted(filled - notes - set(columns.values())):
        cell = header.cells[index] if index < len(names) else ""
        if not cell:
            message = Message("cards.unnamed_column", letter=column_letter(index))
        elif column_named := _column(cell):
            message = Message("cards.second_name", column=cell, other=header.cells[columns[column_named]])
        else:
            message = Message("cards.unknown_column", column=cell, hint=_hint(cell))
        notices.append(Notice("unknown-column", place(file, header.number), message))
    return columns


def _hint(cell: str) -> Message:
    persian = [name for name in _COLUMNS if not re.search("[a-z]", name)]
    return nearest(plain(cell).replace(" ", "_"), _HINTS) if cell.isascii() else nearest(plain(cell), persian)
