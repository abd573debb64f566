"""A list's columns: their cells, what their headers say by headers.toml, and how a layout quotes them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

from generator.errors import PrintplayError
from generator.messages import Message
from generator.projects.expressions.values import Number, as_text, cell_value
from generator.projects.lists.columns import (
    HEADERS,
    column_name,
    header_words,
    in_expression,
    meaning_of,
    plain,
    spaced,
)
from generator.projects.lists.model import ANY_LANGUAGE
from generator.projects.lists.table import Table, differ
from generator.projects.lists.vocabulary import DASHES
from generator.read.markdown.model import NOTHING
from generator.read.tables.cells import column_letter
from generator.resources import bundled_toml

LANGUAGES = ("en", "fa")
#: Stands for a cell that cannot be read.
_UNKNOWN = "0"
_LONGEST_NAME = 40
#: Under such a header, the languages belong on one card. `word_en` is an edition's.
_TAUGHT = re.compile("(word|term|کلمه|واژه|لغت)(ٔ| ی)? (english|انگلیسی)")


@dataclass(eq=False)
class ListColumn:
    #: As typed, without the name of its language. It may be empty.
    header: str
    #: One for each of its languages.
    places: Sequence[int]
    #: What an expression calls it.
    name: str
    #: A cell for each row, by language.
    cells: Mapping[str, Sequence[str]]
    #: Why none of its cells can be printed, if none can. A single bad cell is left for the build to name.
    problem: Message | None = None
    #: What a row above the header calls this column and its neighbours.
    group: str = ""

    @cached_property
    def meaning(self) -> str | None:
        """Numbers under "Body" or "Story points" are no text."""
        meaning = meaning_of(self.header)
        is_prose = meaning in ("rules", "flavour")
        return None if is_prose and self.filled and self.share_of_numbers == 1 else meaning

    @property
    def says_colour(self) -> bool:
        return "colour" in map(meaning_of, header_words(self.header))

    @cached_property
    def texts(self) -> list[str]:
        """Its different cells, in any language."""
        return list(dict.fromkeys(cell for cells in self.cells.values() for cell in cells if cell))

    @cached_property
    def blanks(self) -> list[str]:
        """The cells that mean "none". Among other lone signs, such as + and ×, a dash is a sign too."""
        signs = [text for text in self.texts if len(text) == 1 and not text.isalnum()]
        is_translated = len(self.places) > 1
        return ["", *signs] if all(sign in DASHES for sign in signs) and not is_translated else [""]

    @cached_property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells["en"] if cell not in self.blanks]

    @cached_property
    def longest(self) -> int:
        return max(map(len, self.texts), default=0)

    @property
    def share_filled(self) -> float:
        return len(self.filled) / len(self.cells["en"])

    @property
    def share_of_numbers(self) -> float:
        return sum(isinstance(cell_value(cell), Number) for cell in self.filled) / len(self.filled)

    @property
    def label(self) -> str:
        """For cards."""
        return f"{self.header} ({self.group})" if self.header and self.group else self.header

    @property
    def title(self) -> Message:
        """For messages."""
        if self.header:
            return Message("cards.other_column", column=self.header[:60])
        return Message("first.lettered", letter=column_letter(self.places[0]))

    def of_rows(self, rows: Sequence[int]) -> "ListColumn":
        return replace(self, cells={lang: [cells[row] for row in rows] for lang, cells in self.cells.items()})


def columns_of(table: Table, groups: Sequence[str]) -> list[ListColumn]:
    """In their order. Translations are one column, and one with neither header nor cells is none.

    `groups` are the cells above the header. Each names the columns from its own up to the next.
    """
    typed = table.header.cells
    used = table.filled | {at for at, cell in enumerate(typed) if cell}
    columns = []
    for name, places in _named(table):
        if used.issuperset(places.values()):
            used -= set(places.values())
            header = typed[places[ANY_LANGUAGE]] if ANY_LANGUAGE in places else name
            columns.append(_column(table, header, in_expression(name), places))
    for at in used:
        header = table.header.cell(at)
        # Its name may reach another column, or a translation too.
        is_signed = table.expression(at).startswith("row[")
        name = table.expression(at) if is_signed else in_expression(f"column {column_letter(at)}")
        columns.append(_column(table, header, name, {ANY_LANGUAGE: at}))
    for column in columns:
        column.group = next(filter(None, reversed(groups[: column.places[0] + 1])), "")
    return sorted(columns, key=lambda column: column.places[0])


def _named(table: Table) -> Iterator[tuple[str, Mapping[str, int]]]:
    """Those that a name tells apart, `name` before `name_fa`. "Cost EN" may be no translation of "Cost"."""
    teaches_words = any(_TAUGHT.fullmatch(plain(header)) for header in table.header.cells)
    for name in sorted(table.columns, key=len):
        with suppress(PrintplayError):
            places = table.places(name)
            rows = (map(row.cell, places.values()) for row in table.body)
            if len(places) == 1 or not (teaches_words or any(map(differ, rows))):
                yield name, places


def _column(table: Table, header: str, name: str, places: Mapping[str, int]) -> ListColumn:
    cells, problems = dict[str, list[str]](), list[Message]()
    for lang in LANGUAGES if len(places) > 1 else LANGUAGES[:1]:
        cells[lang] = []
        for row in table.body:
            try:
                cells[lang].append(as_text(cell_value(table.translated(row, places, lang)[0])))
            except PrintplayError as error:
                cells[lang].append(_UNKNOWN)
                problems.append(error.message)
    # Formulas that were never worked out will have their values once the workbook is mended.
    lost = [problem for problem in problems if problem.key != "cards.no_stored_value"]
    is_lost = lost and len(lost) == sum(bool(cell) for own in cells.values() for cell in own)
    return ListColumn(
        header,
        sorted(places.values()),
        name,
        {"fa": cells["en"], **cells},
        lost[0] if is_lost else None,
    )


def label_of(header: str) -> str:
    """A header as a card shows it: `gold_income` is "Gold income"."""
    label = " ".join(spaced(header).replace("_", " ").split()).lstrip("@").rstrip(":")
    if re.fullmatch("[hmvxa]p|atk|def|spd|dmg|str|dex|int|ac", label):
        return label.upper()
    return label[:1].upper() + label[1:]


def persian_label(header: str) -> str | None:
    label: str | None = bundled_toml(HEADERS)["persian"].get(plain(header))
    return label


def in_jinja(text: str) -> str:
    """A string in an expression."""
    text = re.sub(r"[\\']", r"\\\g<0>", text)
    return "'" + re.sub(r"[\x00-\x1f]", lambda found: f"\\x{ord(found[0]):02x}", text) + "'"


def as_label(text: str) -> str:
    """Words that print as they are. An unseen mark parts whatever would be a value, an icon or a break."""
    text = re.sub(r"(?<=[{<\\])", NOTHING, text).replace("}", "\u2060}")
    # Bold type does not start at every kind of punctuation.
    return (NOTHING if re.match(r"\W", text) else "") + re.sub("[*_]", r"\\\g<0>", text)


def as_name(text: str) -> str:
    """Of a piece or a layout. It may be empty."""
    return column_name(text).replace("_", "-")[:_LONGEST_NAME].strip("-")


def as_path(text: str) -> str:
    """A folder's name in a value."""
    return f"{{{{ {in_jinja(text)} }}}}" if "{" in text or text != text.strip() else text
