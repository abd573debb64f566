"""Headers: what each cell of one means, which row is one, and so which worksheets hold cards."""

import re
import shlex
import unicodedata
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple
from unicodedata import bidirectional

from generator.design.catalogue import language_of
from generator.digits import latin_digits
from generator.errors import PrintplayError, Source, error_at, place_of
from generator.findings import Finding, Findings
from generator.messages import Message
from generator.projects.lists.model import ANY_LANGUAGE
from generator.read.pictures import names_a_picture
from generator.read.spelling import persian_letters
from generator.read.tables.cells import ROWS_SEARCHED, Row, Worksheet, column_letter
from generator.read.tables.worksheets import IsName, find_header, worksheet_named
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
#: Tables of sums have counts and types too, but seldom any of these.
_OF_CARDS = {"name", "rules", "flavour", "picture", "cost"}
#: Shorter words, and those that end in a number or a letter of their own, often differ by one letter.
LONG_WORD = re.compile(r"\D*[^\W\d]{5}")
_NUMBER = re.compile(r"[-+−]?[.٫]?\d[\d.٫]*[%٪]?")


class Meaning(NamedTuple):
    kind: str
    lang: str = ANY_LANGUAGE


@lru_cache(maxsize=1024)
def plain(text: str) -> str:
    """A name without the differences of case, digits, keyboard and spacing that people type."""
    text = persian_letters(latin_digits(unicodedata.normalize("NFC", text))).casefold()
    text = re.sub("[\u064b-\u0654\u0640\u200e\u200f]", "", text)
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
    # A card called "Back to", or a corner's "Text NE", is more likely than a language's code after a space.
    is_phrase = re.fullmatch(r"\w+ ([A-Z]?[a-z]{1,2}|\(?(NE|SE|SW)\)?)", cell) and not cell.islower()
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
    code = suffix.replace(" ", "_") if is_code else language_named(suffix)
    return Meaning(column.kind, code) if code and language_of(code) else None


def language_named(word: str) -> str | None:
    return _codes().get(plain(word[:_LONGEST_NAME]))


@cache
def _codes() -> dict[str, str]:
    """Each language's code, by its name in English and in Persian."""
    from babel import Locale

    names = (pair for lang in _LANGUAGES for pair in Locale(lang).languages.items())
    return {plain(name): code.lower() for code, name in names}


def _suggestion(cell: str, taken: Collection[Meaning]) -> str | None:
    """The name that `cell` is a slip for, unless the list has that column already."""
    word = plain(cell[:_LONGEST_NAME]).lstrip("@")
    slips = (name for name in COLUMNS if is_slip(word, name))
    names = [_MAY_MEAN[word]] if word in _MAY_MEAN else slips
    name = next((name for name in names if COLUMNS[name] not in taken), None)
    return name and (name.replace(" ", "_") if name.isascii() else name)


def is_slip(word: str, name: str) -> bool:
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
    return is_usual or (meaning_of(header) is not None and {"print", "چاپ", "نسخه"}.isdisjoint(words))


def is_aside(header: str) -> bool:
    """Whether the user keeps a column out of print. In `# of turns` and `# Players`, the sign is a word."""
    return header.startswith("#") and not re.fullmatch(r"(?i)# ?(of (?!cards|copies).+|players)", header)


def names_quantity(header: str) -> bool | None:
    """Whether a header surely means how many copies there are of each card. `None` if it cannot."""
    kinds = [header_meanings("quantity").get(word) for word in header_words(header[:_LONGEST_NAME])]
    kinds = [kind for kind in kinds if kind != "idle"]
    if header.startswith("#"):  # It marks a private column, but is also "number" in "# of cards".
        return False if kinds in ([], ["sure"]) else None
    if meaning_of(header[:_LONGEST_NAME]) == "count":
        return True
    if kinds in (["sure"], ["alone"], ["vague", "sure"], ["alone", "sure"], ["sure", "sure"]):
        return True
    # "Bonus amount" and "Player count" are numbers of something else.
    return False if "sure" in kinds or kinds == ["vague"] else None


def may_name_sum(label: str) -> bool:
    """Whether it has a word such as "total", or is only about a number of cards, as "Deck size" is."""
    words = set(header_words(label)) - {"size", "all", "کل", "همه"}
    return words <= header_meanings("quantity").keys() or "totals" in map(header_meanings("sums").get, words)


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
    listed = [_unread(header, at, columns) for at in sorted(unread) if not is_aside(header.cell(at))]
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


def header_of(rows: Sequence[Row], is_wanted: IsName = lambda _: False) -> Row | None:
    """The row that names the columns, if anything shows that one does.

    It is the first that is wider than a title, but gives way to one with our usual names, or with those
    that a project's layouts read, which `is_wanted` tells.
    """
    if not (top := rows[:ROWS_SEARCHED]):
        return None
    at, names = find_header(top, lambda cell: column_named(cell) or is_wanted(cell))
    first = find_header(top, lambda _: False)[0]
    named, wide, below = top[at], top[first], top[first + 1 :]
    if any(map(is_wanted, filter(None, named.cells))):
        return named
    # "Name, 1, 2, 3" is a header, and a card called "Back" is none.
    is_sure = names >= min(2, named.width) or any(plain(cell) in NAMES["title"] for cell in named.cells)
    if is_like(wide, below):
        if names:
            return named if is_sure or not is_like(named, top[at + 1 :]) else None
        # The header may be narrower than its cards.
        return top[first - 1] if first and top[first - 1].width > 1 else None
    # In a game of words, a card in the midst of the list may say "Name" and "Title".
    is_amid = named.number - wide.number == at - first > is_sure and named.width <= wide.width
    if names and (is_private(wide) or not is_amid):
        return named
    # The row over a header may name groups of its columns.
    if below and _known(below[0]) > _known(wide) + 2:
        return below[0]
    # A word over numbers, sentences or files is their name.
    is_unlike = any(
        2 * sum(bool(_shape(row.cell(at))) for row in below) > len(below) for at in range(len(wide.cells))
    )
    is_phrase = wide.width == 1 and len(header_words(" ".join(wide.cells))) > 2
    is_known = _known(wide) or (wide.width > 1 and _names_languages(wide)) or _counts_up(wide)
    return wide if is_known or (is_unlike and not is_phrase) or not below else None


def _names_languages(row: Row) -> bool:
    """Alone, or with a usual header, as in "English word"."""
    words = (header_words(cell[:100]) for cell in row.cells)
    rests = [" ".join(w for w in own if not (language_named(w) or w in _LANGUAGES)) for own in words]
    return all(map(language_named, filter(None, row.cells))) or _known(Row(0, rests)) > 1


def _counts_up(row: Row) -> bool:
    """As "Role 1" and "Role 2" do."""
    return any(one.endswith(" 1") and f"{one[:-1]}2" == two for one, two in pairwise(map(plain, row.cells)))


def _known(row: Row) -> int:
    """How many of its cells are usual headers. Alone, "Love story" or "Gold" is as likely a card."""
    kinds = (meaning_of(cell[:100]) or header_meanings("known").get(plain(cell[:100])) for cell in row.cells)
    doubtful = (None, "statistics", *(header_meanings("word").values() if row.width == 1 else ()))
    return sum(kind not in doubtful for kind in kinds)


def is_like(row: Row, others: Sequence[Row]) -> bool:
    """A header is no number, sentence or file where the cells below it are."""
    shapes = ((at, own) for at, cell in enumerate(row.cells) if (own := _shape(cell)))
    return any(
        2 * sum(_shape(one.cell(at)) == own for one in others) >= max(1, len(others)) for at, own in shapes
    )


def _shape(cell: str) -> str:
    if _NUMBER.fullmatch(cell):
        return "number"
    return "file" if names_a_picture(cell) else "sentence" if " " in cell and cell[-1] in ".!?؟" else ""


def is_private(row: Row) -> bool:
    """`#1 Fan` is a card."""
    return bool(re.match(r"#(?!\d)", next(filter(None, row.cells))))


def is_title(row: Row, header: Row) -> bool:
    """A title is much narrower than the header and has no numbers, or is given once in each script."""
    has_words = all(any(map(str.isalpha, cell)) for cell in row.cells if cell)
    return is_bare_title(row) or (2 * row.width <= header.width and has_words)


def is_bare_title(row: Row) -> bool:
    """Whether a box prints all of it."""
    scripts = sorted("AL" in map(bidirectional, cell) for cell in row.cells if any(map(str.isalpha, cell)))
    return row.width == 1 or (row.width == 2 and scripts == [False, True])


def worksheets_named(
    worksheets: list[Worksheet], names: Sequence[str], findings: Findings
) -> list[Worksheet]:
    if worksheets[0].name is not None:
        return list(dict.fromkeys(worksheet_named(worksheets, str(name)) for name in names))
    where = place_of(Source(worksheets[0].file))
    findings.add(Finding("unused-option", Message("cards.has_no_sheets"), where, is_note=True))
    return worksheets


def without_cards(worksheets: Sequence[Worksheet]) -> dict[Worksheet, str]:
    """Those that hold none, each with the name of the reason. The file has cards, so one is always left."""
    kept, reasons = list(worksheets), dict[Worksheet, str]()
    for reason, fails in (
        ("empty", lambda sheet: not sheet.first_rows()),
        ("hidden", lambda sheet: sheet.is_hidden),
        ("no_cards", _is_bare),
        ("named", lambda sheet: header_meanings("sheet").keys() & header_words(sheet.name)),
        ("no_cards", _has_sums),
    ):
        if kept[1:] and len(failed := list(filter(fails, kept))) < len(kept):
            reasons |= dict.fromkeys(failed, reason)
            kept = [sheet for sheet in kept if sheet not in reasons]
    return reasons


def _is_bare(sheet: Worksheet) -> bool:
    """Whether it has no more than a title or a header."""
    rows = sheet.first_rows()
    return not rows[1:] and all(row.width == 1 or 2 * _known(row) > row.width for row in rows)


def _has_sums(sheet: Worksheet) -> bool:
    """Whether a header speaks of totals or chances, and none of what only cards have."""
    cells = header.cells if (header := header_of(sheet.first_rows())) else []
    words = header_words(" ".join(cells))
    return not header_meanings("sums").keys().isdisjoint(words) and not {*map(meaning_of, cells)} & _OF_CARDS


def likeliest(worksheets: Sequence[Worksheet]) -> Worksheet:
    """The visible one that names the most of the usual columns."""
    visible, left_out = (
        [one for one in worksheets if not one.is_hidden] or worksheets,
        without_cards(worksheets),
    )
    return max(visible, key=lambda one: (_usual_columns(one.first_rows()), one not in left_out))


def unread(worksheets: Sequence[Worksheet], read: Collection[str | None]) -> Iterator[Finding]:
    """Each other visible one that has a table. It is only a note if that is plainly no cards."""
    others = [one for one in worksheets if not (one.name in read or one.is_hidden or _is_bare(one))]
    left_out = without_cards(worksheets)
    for other in others:
        is_note = other in left_out and not _usual_columns(other.first_rows())
        message = Message("cards.unused_sheet", other=other.name)
        yield Finding("unused-sheet", message, place_of(Source(other.file)), is_note=is_note)


def _usual_columns(rows: Sequence[Row]) -> int:
    """0 for a header with nothing under it, and for a lone word such as "Text" in a page of notes."""
    start, names = find_header(rows, column_named)
    return 0 if start + 1 >= len(rows) or (start > 1 and rows[start].width == 1) else names
