"""From a row's cells to a card."""

import re
from collections.abc import Mapping
from difflib import get_close_matches
from functools import partial
from pathlib import Path

from generator.design.decoding import persian_letters
from generator.design.model import LONGEST_MESSAGE, MOST_CARDS, Notice
from generator.design.table import whole_number
from generator.games.custom.lists import vocabulary
from generator.games.custom.lists.cells import Row, SpoiltCell, place, row_error
from generator.games.custom.lists.columns import Column, plain
from generator.games.custom.lists.markup import rich_text
from generator.games.custom.lists.model import WAGER_VALUE, Back, ListedCard, PictureFile, RichText
from generator.games.custom.lists.pictures import PictureFinder, names_a_picture
from generator.messages import Message

#: The lowest likeness, from 0 to 1, at which a word in braces is taken for a misspelt icon.
_LIKE_AN_ICON = 0.74


class EntryReader:
    """Remembers the pictures, suits and backs of earlier rows, so that later rows share them."""

    def __init__(self, path: Path, columns: Mapping[Column, int], notices: list[Notice]) -> None:
        self._file, self._columns, self._notices = str(path), columns, notices
        self._pictures = PictureFinder(path)
        self._own_suits: dict[str, str] = {}
        self._backs: dict[object, Back] = {}
        self._odd_icons: set[str] = set()

    def card(self, row: Row) -> ListedCard | None:
        """`None` for a row that prints nothing."""
        cells = self._cells(row)
        count = self._count(cells.get("count", {}).get("", "1"), row.number)
        if not cells or not count:
            return None
        value, image, colour = (cells.get(kind, {}).get("", "") for kind in ("value", "image", "color"))
        suit_names = {lang: persian_letters(cell) for lang, cell in sorted(cells.get("suit", {}).items())}
        suit_name = next(iter(suit_names.values()), "")
        suit = vocabulary.known_suit(suit_name) if suit_name else None
        value = persian_letters(vocabulary.plain_number(value))
        if suit and plain(value) in vocabulary.WAGER_WORDS:
            value = WAGER_VALUE
        suit_colour = suit.color if suit else self._own_colour(suit_name) if suit_name else None
        name = (
            f"{suit.key if suit else plain(suit_name)}-{value}"
            if suit_name and value
            else f"row-{row.number}"
        )
        return ListedCard(
            name=re.sub(r"[\s,،#]+", "-", name.lower()),
            row=row.number,
            count=count,
            suit=suit,
            own_suit={} if suit else suit_names,
            value=value,
            title=self._texts(cells.get("title", {}), row.number),
            text=self._texts(cells.get("text", {}), row.number),
            picture=self._pictures.find(image, row.number) if image else None,
            colour=self._colour(colour, row.number) if colour else suit_colour,
            back=self._back(cells.get("back", {}), row.number),
        )

    def _cells(self, row: Row) -> dict[str, dict[str, str]]:
        """Those that hold something, by kind and language."""
        cells: dict[str, dict[str, str]] = {}
        for (kind, lang), index in self._columns.items():
            if index < len(row.cells) and (cell := row.cells[index]):
                if isinstance(cell, SpoiltCell):
                    raise row_error(self._file, row.number, cell.problem)
                if len(cell) > LONGEST_MESSAGE:
                    problem = Message("design.too_long", length=len(cell), limit=LONGEST_MESSAGE)
                    raise row_error(self._file, row.number, problem)
                cells.setdefault(kind, {})[lang] = cell
        return cells

    def _count(self, cell: str, row: int) -> int:
        if vocabulary.may_be_thousands(cell):
            raise row_error(self._file, row, Message("cards.ambiguous_count", value=cell))
        count = whole_number(vocabulary.plain_number(cell))
        if count is None or not 0 <= count <= MOST_CARDS:
            raise row_error(self._file, row, Message("cards.bad_count", value=cell, limit=MOST_CARDS))
        return count

    def _colour(self, cell: str, row: int) -> str:
        colour = vocabulary.colour_named(cell)
        if colour is None:
            raise row_error(self._file, row, Message("cards.bad_colour", value=cell))
        return colour

    def _own_colour(self, suit: str) -> str:
        if plain(suit) not in self._own_suits:
            self._own_suits[plain(suit)] = _colour_word(suit) or _from_palette(len(self._own_suits))
        return self._own_suits[plain(suit)]

    def _texts(self, cells: Mapping[str, str], row: int) -> dict[str, RichText]:
        icon = partial(self._icon, row)
        return {lang: rich_text(persian_letters(cell), icon) for lang, cell in cells.items()}

    def _icon(self, row: int, word: str) -> str | PictureFile | None:
        if names_a_picture(word):
            return self._pictures.find(word, row)
        icon = vocabulary.icon_named(word)
        if not icon and word not in self._odd_icons:
            self._odd_icons.add(word)
            names = [*vocabulary.ICONS, *vocabulary.ICONS.values()]
            for close in get_close_matches(plain(word), names, 1, _LIKE_AN_ICON):
                message = Message("cards.unknown_icon", word=word, close=close)
                self._notices.append(Notice("unknown-icon", place(self._file, row), message))
        return icon

    def _back(self, cells: Mapping[str, str], row: int) -> Back:
        """A cell names a picture or a colour, or else is a label."""
        picture, colour, labels = None, None, {}
        for lang, cell in cells.items():
            if names_a_picture(cell):
                picture = self._pictures.find(cell, row)
            elif not lang and (named := self._colour(cell, row) if _is_hex(cell) else _colour_word(cell)):
                colour = named
            else:
                labels[lang] = cell
        key = picture, colour, tuple((lang, plain(label)) for lang, label in labels.items())
        if key not in self._backs:
            number = len(self._backs)
            colour = colour or (_from_palette(number) if labels else None)
            self._backs[key] = Back(number, picture, colour, self._texts(labels, row), row)
        return self._backs[key]


def _is_hex(cell: str) -> bool:
    return bool(re.fullmatch(r"#\w{3,8}|(?=.*\d)[\da-fA-F]{6}", cell))


def _colour_word(cell: str) -> str | None:
    """Unlike in the colour column, a word such as `Decade` is not taken for hexadecimal."""
    return None if re.fullmatch(r"[\da-fA-F]{6}", cell) else vocabulary.colour_named(cell)


def _from_palette(number: int) -> str:
    return vocabulary.PALETTE[number % len(vocabulary.PALETTE)]
