"""What a header's cell means: a name, one of a card list's usual columns, a language, or a slip."""

import re
import shlex
import unicodedata
from collections.abc import Collection, Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from generator.design.catalogue import language_of
from generator.digits import latin_digits
from generator.errors import PrintplayError, Source, error_at
from generator.messages import Message
from generator.projects.lists.model import ANY_LANGUAGE
from generator.read.spelling import persian_letters
from generator.read.tables.cells import Row, column_letter
from generator.resources import TEMPLATES, bundled_toml

#: Persian says this of a suit and of a colour alike.
SUIT_OR_COLOUR = "رنگ"
#: Where a list has two names for one column, the earlier here is the one read.
NAMES = {
    "count": ("count", "quantity", "qty", "copies", "تعداد", "@count"),
    "suit": ("suit", "خال", "دسته"),
    "value": ("value", "ارزش", "مقدار", "عدد", "شماره"),
    "title": ("title", "name", "عنوان", "نام"),
    "text": ("text", "description", "متن", "توضیح", "توضیحات", "شرح"),
    "image": ("image", "picture", "تصویر", "عکس"),
    "color": ("color", "colour", "رنگ زمینه", SUIT_OR_COLOUR),
    "back": ("back", "پشت", "پشت کارت"),
}
#: Not printed: another name for the card in `--only`.
ID_NAMES = ("id", "شناسه")
#: Other tools' names, which may also mean something else. They are suggested and never taken.
_MAY_MEAN = {"num": "count", "amount": "count", "img": "image", "art": "image"}
_IN_EACH_LANGUAGE = ("suit", "title", "text", "back")
_LANGUAGES = {"en": ("en", "english", "انگلیسی"), "fa": ("fa", "persian", "farsi", "فارسی")}
#: Language codes that a header more often uses as a word, as `name_no` and `text_bg` do.
_ALSO_WORDS = {"id", "no", "nr", "bg", "is", "to", "as", "or", "an", "am", "be", "my", "so", "lg", "lo"}
_ALSO_WORDS |= {"br", "tl", "sg", "st", "ss", "xh", "war", "sat", "new", "alt", "tok", "bas", "lag", "mic"}
#: Jinja or a project means something else by these.
_TAKEN = {"true", "false", "none", "not", "and", "or", "in", "is", "if", "else", "self", "loop", "range"}
_TAKEN |= {"row", "version", "caller", "varargs", "kwargs"}
_LONGEST_NAME = 60
HEADERS = TEMPLATES / "games/custom/headers.toml"


class Meaning(NamedTuple):
    kind: str
    lang: str = ANY_LANGUAGE


@lru_cache(maxsize=1024)
def plain(text: str) -> str:
    """A name without the differences of case, digits, keyboard and spacing that people type."""
    text = re.sub("[\u064b-\u0654\u0640\u200e\u200f]", "", persian_letters(latin_digits(text)).casefold())
    return " ".join(re.sub("[-_.:*()\\[\\]\u200c]", " ", text).split())


@lru_cache(maxsize=4096)
def column_name(header: str) -> str:
    """What an expression calls a column: `gold_income` for `Gold income`."""
    return "_".join(re.findall(r"\w+", plain(header)))


def in_expression(name: str) -> str:
    """How a layout reads the column of this name, or `column C`."""
    is_plain = name.isidentifier() and name == column_name(name) == unicodedata.normalize("NFKC", name)
    return name if is_plain and name not in _TAKEN else f"row['{name}']"


def in_language(name: str, languages: Collection[str]) -> tuple[str, str]:
    """`name_fa` is the column `name` in the language `fa`."""
    for code in (*languages, *_LANGUAGES):
        for ending in _LANGUAGES.get(code, (code,)):
            if name.endswith("_" + ending):
                return name[: -len(ending) - 1], code
    return name, ANY_LANGUAGE


#: By plain name, in the order of preference.
COLUMNS = {name: Meaning(kind) for kind, names in NAMES.items() for name in names} | {
    f"{name} {word}": Meaning(kind, lang)
    for kind in _IN_EACH_LANGUAGE
    for name in NAMES[kind]
    for lang, words in _LANGUAGES.items()
    for word in words
}


def column_named(cell: str) -> Meaning | None:
    if len(cell) > _LONGEST_NAME:
        return None
    if known := COLUMNS.get(plain(cell)):
        return known
    column = _in_a_language(cell)
    # A card called "Back to" or "Name It" is more likely than a language with a space before its code.
    is_phrase = re.fullmatch(r"\w+ [A-Z]?[a-z]{1,2}", cell) and not cell.islower()
    return column if column and not is_phrase and plain(cell).partition(" ")[2] not in _ALSO_WORDS else None


def _doubtful_language(cell: str) -> str | None:
    """For a header such as `title_id`, the one that would surely mean the language: `title_indonesian`."""
    column = _in_a_language(cell) if len(cell) <= _LONGEST_NAME else None
    names = [name for name, code in _codes().items() if code == column.lang] if column else []
    return f"{column.kind}_{names[0].replace(' ', '_')}" if column and names else None


def _in_a_language(cell: str) -> Meaning | None:
    name, _, suffix = plain(cell).partition(" ")
    column = COLUMNS.get(name)
    # A Latin name is a species', and is printed beside the other.
    if suffix in ("", "latin") or not (column and column.kind in _IN_EACH_LANGUAGE):
        return None
    is_code = re.fullmatch("[a-z]{2,3}( [a-z]{2}| han[st]| latn| cyrl| arab| 419)?", suffix)
    code = suffix.replace(" ", "_") if is_code else _codes().get(suffix)
    return Meaning(column.kind, code) if code and language_of(code) else None


@cache
def _codes() -> dict[str, str]:
    """Each language's code, by its name in English and in Persian."""
    from babel import Locale

    names = (pair for lang in _LANGUAGES for pair in Locale(lang).languages.items())
    return {plain(name): code.lower() for code, name in names}


def _suggestion(cell: str, taken: Collection[Meaning]) -> str | None:
    """The name that `cell` is a slip for, unless the list has that column already."""
    word = plain(cell[:_LONGEST_NAME]).lstrip("@")
    slips = (name for name in COLUMNS if _is_slip(word, name))
    names = [_MAY_MEAN[word]] if word in _MAY_MEAN else slips
    name = next((name for name in names if COLUMNS[name] not in taken), None)
    return name and (name.replace(" ", "_") if name.isascii() else name)


def _is_slip(word: str, name: str) -> bool:
    """One letter more, less or wrong, or two swapped. Not the first: `game` and `pack` are words."""
    if word[:1] != name[0] or len(name) < 4 - (not name.isascii()) or abs(len(word) - len(name)) > 1:
        return False
    at = next((at for at, pair in enumerate(zip(word, name, strict=False)) if len(set(pair)) > 1), len(word))
    word, name = word[at:], name[at:]
    return (
        word[1:] in (name[1:], name)
        or word == name[1:]
        or word[1::-1] + word[2:] == name
        or len(word + name) < 2
    )


def header_words(header: str) -> tuple[str, ...]:
    """`FlavorText2` is flavor, text and 2."""
    return tuple(re.findall(r"[^\W\d_]+|\d+", _unaccented(spaced(header))))


def _unaccented(header: str) -> str:
    """People type both "Coût" and "Cout"."""
    letters = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", plain(header)))
    return unicodedata.normalize("NFC", letters)


def spaced(header: str) -> str:
    """`FlavorText` as two words."""
    return re.sub(
        r"(?<=[a-z])(?=[A-Z][a-z])|(?<=[a-z]{2})(?=[0-9])|(?<=[A-Z]{2})(?=[A-Z][a-z]{2})", " ", header
    )


@cache
def header_meanings(table: str) -> dict[str, str]:
    """The list that has each name, in one table of headers.toml."""
    return {_unaccented(name): kind for kind, names in bundled_toml(HEADERS)[table].items() for name in names}


def meaning_of(header: str) -> str | None:
    """One of the lists under `whole` or `word` in headers.toml."""
    words = [word for word in header_words(header) if not word.isdecimal()]
    bare = [word for word in words if word not in header_meanings("idle")]
    whole = header_meanings("whole").get(" ".join(words)) or header_meanings("whole").get(" ".join(bare))
    # "Art notes" are notes, so a later list comes before an earlier one.
    found = [kind for word, kind in header_meanings("word").items() if word in words]
    return whole or (found[-1] if found else None)


def is_known(header: str) -> bool:
    """Whether we know what it means, or that it is another of the usual headers."""
    words = header_words(header)
    is_usual = any(word in header_meanings("known") for word in words)
    # A column "Print" may hold ticks, or how many to print.
    return is_usual or (meaning_of(header) is not None and "print" not in words)


def names_quantity(header: str) -> bool | None:
    """Whether a header surely means how many copies there are of each card. `None` if it cannot."""
    kinds = [header_meanings("quantity").get(word) for word in header_words(header[:_LONGEST_NAME])]
    kinds = [kind for kind in kinds if kind != "idle"]
    if header.startswith("#"):  # It marks a private column, but is also "number" in "# of cards".
        return False if header_words(header) and kinds in ([], ["sure"]) else None
    if meaning_of(header[:_LONGEST_NAME]) == "count":
        return True
    if kinds in (["sure"], ["alone"], ["vague", "sure"], ["alone", "sure"], ["sure", "sure"]):
        return True
    # "Bonus amount" and "Player count" are numbers of something else.
    return False if "sure" in kinds or kinds == ["vague"] else None


def no_header(first: Row, file: str) -> PrintplayError:
    """The error for a list in which no row names a usual column."""
    if not (cells := list(filter(None, first.cells))):
        return PrintplayError("cards.no_cards", file=file)
    cell, hint = cells[0], Message("cards.add_header", columns=list(NAMES))
    if sum(1 for word in re.split("[,;\t]", cell[:200]) if column_named(word)) > 1:
        hint = Message("cards.one_cell")
    for other in reversed(cells):
        if name := _suggestion(other, ()):
            cell, hint = other, Message("design.did_you_mean", choice=name)
    problem = Message("cards.no_header", cell=cell[:40], hint=hint, command=_layout_command(file))
    return error_at(Source(file, first.number), problem)


def _layout_command(file: str) -> str:
    """The command that writes a layout for all of a list's columns."""
    words = (str(Path(file).with_suffix(".toml")), "--from", file)
    return f"printplay new custom {shlex.join(words)}"


def unprinted_columns(
    header: Row, unread: Collection[int], columns: Mapping[Meaning, int], file: str
) -> Message | None:
    """One message for all of `unread` that are not marked as notes."""
    listed = [_unread(header, at, columns) for at in sorted(unread) if not header.cell(at).startswith("#")]
    values = {"count": len(listed), "columns": listed, "command": _layout_command(file)}
    return Message("cards.unprinted_columns", **values) if listed else None


def _unread(header: Row, index: int, columns: Mapping[Meaning, int]) -> Message:
    if not (cell := header.cell(index)):
        return Message("cards.unnamed_column", letter=column_letter(index))
    if (column := column_named(cell)) in columns and column:
        return Message("cards.second_name", column=cell, other=header.cells[columns[column]])
    if name := _doubtful_language(cell):
        return Message("cards.maybe_language", column=cell, name=name)
    if name := _suggestion(cell, columns):
        return Message("cards.misspelt_column", column=cell, name=name)
    return Message("cards.other_column", column=cell)
