"""Cells as expressions see them, and values as a piece prints them."""

import re
from collections.abc import Callable, Hashable
from itertools import islice, product
from typing import Any

from generator.digits import LATIN, TypedNumber, latin_digits, local_digits
from generator.errors import PrintplayError
from generator.projects.lists.vocabulary import may_be_thousands, plain_number
from generator.read.pictures import BRACED
from generator.read.spelling import folded
from generator.read.tables.cells import NumberCell, markup_of
from generator.text.bidi import ICON, is_rtl, runs_rtl
from generator.text.locale import isolated

_NUMBER = re.compile(r"[-+]?(?:[0-9]{1,15}(?:\.[0-9]{1,15})?|\.[0-9]{1,15})(%?)")
#: These say yes or no even among other words of their column.
_FLAGS = {"true": True, "yes": True, "بله": True, "false": False, "no": False, "خیر": False}
TAG = re.compile(r"(</?[A-Za-z][^<>]*>)")
_ICON_OR_TAG = re.compile(r"\{[^{}]*\}|</?[A-Za-z][^<>]*>")
#: An icon or a tag; or a word, a number or a formula such as `2d6 + 1`.
_TERM = r"[A-Za-z0-9]++(?:\.[0-9]++)*+%?"
_HANDLE = r"@\w+|[\w.-]{1,60}\.[a-z]{2,6}/\S*"
_ICON_OR_FORMULA = re.compile(
    rf"{_ICON_OR_TAG.pattern}|{_HANDLE}|({_TERM}(?:(?:[-+−×]|/[-+−]?| [+−×] ){_TERM})*+)"
)
_STARS_AS_MARKUP = re.compile(r"\*\*[^\s*/]|\\\*|\*[^\s/].*\*|\{[^{}]*\*", re.DOTALL)
_SIGN_LAST, _MINUS_LAST = re.compile(r"[\d.]+[+×]"), re.compile("^([۰-۹]+)-$")
#: Letters and digits with no space between, but not the n of a typed line break, or the x of `x3`.
_LATIN_WORD = re.compile(
    _ICON_OR_TAG.pattern + r"|(?<![\\\w])(?=[\w./٫]{0,40}[A-WYZa-wyz])([A-Za-z\d./٫]++)(?!\w)"
)
_NUMBER_FIRST, _LINE_BREAK = re.compile(r"\W*\d"), re.compile(r"\n|\\n")
_LONGEST_CODE, _LONGEST_FORMULA = 2, 20
_LETTER, _LATIN_LETTER = re.compile(r"[^\W\d_]"), re.compile("[A-Za-z]")


class TextValue(str):
    """A cell of text. An empty one counts as 0. A translated one equals what any of its languages says."""

    others: tuple[str, ...]
    #: What it prints: the same with tags, if a workbook has styled its words.
    markup: str

    def __new__(cls, text: str, others: tuple[str, ...] = (), markup: str = "") -> "TextValue":
        words = super().__new__(cls, text)
        words.others, words.markup = others, markup or str(text)
        return words

    def changed(self, change: Callable[[str], str]) -> "TextValue":
        """In another letter case, or trimmed. Its styles stay on their letters."""
        pieces = TAG.split(self.markup) if self.markup != str(self) else [self.markup]
        bare = "".join(pieces[::2])
        if len(new := change(bare)) == len(bare):
            letters = iter(new)
            pieces[::2] = ["".join(islice(letters, len(piece))) for piece in pieces[::2]]
        else:
            pieces = [change(self.markup)]
        return type(self)(change(self), tuple(map(change, self.others)), "".join(pieces))

    def __getitem__(self, part: Any) -> str:
        """That of a translated cell equals the same part in its other languages."""
        own = super().__getitem__(part)
        if not self.others:
            return own
        part = part if isinstance(part, slice) else slice(part, part + 1 or None)
        return TextValue(own, tuple(other[part] for other in self.others))

    def __bool__(self) -> bool:
        return len(self) > 0 if self._flag is None else self._flag

    @property
    def _flag(self) -> bool | None:
        flags = (_FLAGS.get(text[:6].lower()) for text in (*self.others, str(self))) if len(self) else [False]
        return next((flag for flag in flags if flag is not None), None)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, bool):
            return self._flag is other
        if isinstance(other, int | float):
            return not len(self) and float(other) == 0
        return isinstance(other, str) and folded(str(other)) in map(folded, (str(self), *self.others))

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = str.__hash__

    def __contains__(self, part: Any) -> bool:
        # A cell such as `None` also equals "no", which is no word of its own to look for.
        parts = (as_text(part), *(one for one in getattr(part, "others", ()) if one not in ("yes", "no")))
        return any(
            one.casefold() in text.casefold() if len(one) > _LONGEST_CODE else one in text
            for one, text in product(parts, (str(self), *self.others))
        )

    def __lt__(self, other: object) -> bool:
        return as_number(self) < as_number(other)

    def __le__(self, other: object) -> bool:
        return as_number(self) <= as_number(other)

    def __gt__(self, other: object) -> bool:
        return as_number(self) > as_number(other)

    def __ge__(self, other: object) -> bool:
        return as_number(self) >= as_number(other)


class MadeText(TextValue):
    """Made by an expression. It has the styles and translations of its cells, but is no cell itself."""

    def __bool__(self) -> bool:
        return len(self) > 0


class CellKind(TextValue):
    """The character of a map's cell. A digit equals its number too."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, str | int | float) and folded(as_text(other)) == str(self)

    __hash__ = str.__hash__


class PastTheEnd(TextValue):
    """What a list gives for a place that it lacks. It is a slip, unless something tests it or replaces it."""

    is_tested = False

    def __bool__(self) -> bool:
        self.is_tested = True
        return False


class ValueTable(dict[str, object]):
    """A table of `[values]`. TOML's keys are text, and a number finds its own among them."""

    def __contains__(self, wanted: object) -> bool:
        return any(is_key(wanted, key) for key in self)


def is_key(wanted: object, key: object) -> bool:
    return wanted == key or (isinstance(wanted, int | float) and as_text(wanted) == key)


class Number(TypedNumber):
    """A cell that looks like a number."""

    def __eq__(self, other: object) -> bool:
        if isinstance(other, TextValue):
            return other == float(self)
        return self.shown == other if isinstance(other, str) else float(self) == other

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = float.__hash__

    def __contains__(self, part: object) -> bool:
        return as_text(part) in self.shown

    def __getitem__(self, part: slice) -> str:
        return self.shown[part]


def cell_value(cell: str, others: tuple[str, ...] = ()) -> TextValue | Number:
    if isinstance(cell, NumberCell):
        return Number(cell.number, latin_digits(cell))
    if len(cell) < 40 and (found := _NUMBER.fullmatch(shown := latin_digits(cell).replace("٪", "%"))):
        return Number(float(shown.rstrip("%")) / (100 if found[1] else 1), shown)
    return TextValue(cell, others, markup_of(cell))


def identity(value: object) -> Hashable:
    """Unlike the values themselves, these are equal only if every expression treats them alike."""
    if isinstance(value, TextValue):
        return type(value), value.markup, value.others
    if isinstance(value, TypedNumber):
        return isinstance(value, Number), float(value), value.shown
    if isinstance(value, list | tuple | dict):
        return list, *map(identity, value.items() if isinstance(value, dict) else value)
    return type(value), value


def plain_value(value: object) -> object:
    """In Python's own types, for an engine."""
    if isinstance(value, dict):
        return {plain_value(key): plain_value(member) for key, member in value.items()}
    if isinstance(value, list | tuple):
        return list(map(plain_value, value))
    if isinstance(value, float):
        return int(value) if value.is_integer() else float(value)
    return str(value) if isinstance(value, str) else value


def as_number(value: object) -> float:
    if isinstance(value, int | float):
        return float(value)
    text = _MINUS_LAST.sub(r"-\1", as_text(value))
    plain = text if may_be_thousands(text) else plain_number(text)
    if isinstance(number := cell_value(plain or "0"), Number):
        return float(number)
    raise PrintplayError("project.not_a_number", value=text[:40])


def as_text(value: object) -> str:
    """With Latin digits, as a file's name or a colour has them."""
    if isinstance(value, TypedNumber):
        return value.shown
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int | float):
        return f"{value:z.15g}" if float(value).is_integer() else f"{value:z.10g}"
    if isinstance(value, str):
        return str(value)
    if not value:  # Jinja's undefined value raises its own error here.
        return ""
    raise PrintplayError("project.not_printable")


def as_markup(value: object) -> str:
    return value.markup if isinstance(value, TextValue) else as_text(value)


def as_printed(value: object, digits: str) -> str:
    """Numbers take a language's `digits`, except in a sentence of another script, which stays as typed."""
    text = as_markup(value)
    if not isinstance(value, str):
        return local_digits(text.replace("-", "−", text.startswith("-")), digits)
    words = _ICON_OR_TAG.sub("", text)
    if digits == LATIN:
        return text if text.isascii() or _LETTER.search(words) else latin_digits(text)
    if _SIGN_LAST.fullmatch(words):  # Among Persian words, `5+` would read `+5`.
        text = isolated(text)
    return text if _LATIN_LETTER.search(words) else with_digits(text, digits)


def set_apart(cell: TextValue, digits: str) -> str:
    """As it is printed, so that the stars and words of the layout around it do not change it."""
    text, words = as_printed(cell, digits), _ICON_OR_TAG.sub("", cell.markup)
    if not _STARS_AS_MARKUP.search(text):
        text = text.replace("*", "\\*")
    if digits == LATIN:
        return text
    # Among Persian words, `C++` would read `++C`.
    if _is_formula(TAG.sub("", BRACED.sub(ICON, cell.markup))):
        return isolated(text)
    # Its number would go with a Latin word before it.
    return "\u200f" + text if _NUMBER_FIRST.match(words) and is_rtl(words) else text


def with_plain_names(text: str) -> str:
    """A cell that is part of an icon's name or of a tag has no direction of its own."""
    return _ICON_OR_TAG.sub(lambda found: re.sub("[\u200f\u2066\u2069]", "", found[0]), text)


def with_latin_words(text: str) -> str:
    """A number that was put into a Latin word, as in `v1` or `2d6`, has Latin digits."""
    return _LATIN_WORD.sub(lambda found: latin_digits(found[1]) if found[1] else found[0], text)


def _is_formula(words: str) -> bool:
    """Whether it is short, runs from the left, and has a sign or a digit at an end."""
    is_short = len(words) <= _LONGEST_FORMULA and not _LINE_BREAK.search(words)
    return is_short and not (words[:1] + words[-1:]).isalpha() and not runs_rtl(words, True)


def with_digits(text: str, digits: str) -> str:
    """A formula with a Latin letter is all of one script."""

    def changed(found: re.Match[str]) -> str:
        return local_digits(found[1], digits) if found[1] and not _LATIN_LETTER.search(found[1]) else found[0]

    return _ICON_OR_FORMULA.sub(changed, text)
