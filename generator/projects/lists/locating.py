"""Where in a file its cards are: which worksheets hold them, and which row is the header."""

import re
from collections.abc import Collection, Iterator, Sequence
from unicodedata import bidirectional

from generator.errors import Source, place_of
from generator.findings import Finding, Findings
from generator.messages import Message
from generator.projects.lists.columns import (
    NAMES,
    column_named,
    header_meanings,
    header_words,
    meaning_of,
    plain,
)
from generator.read.pictures import names_a_picture
from generator.read.tables.cells import ROWS_SEARCHED, Row, Worksheet
from generator.read.tables.worksheets import IsName, find_header, worksheet_named

#: Tables of sums have counts and types too, but seldom any of these.
_OF_CARDS = {"name", "rules", "flavour", "picture", "cost"}
_NUMBER = re.compile(r"[-+−]?[.٫]?\d[\d.٫]*[%٪]?")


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
    return wide if _known(wide) or (is_unlike and not is_phrase) or not below else None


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
