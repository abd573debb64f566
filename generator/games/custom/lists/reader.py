"""From a card list's file to its design."""

from collections.abc import Sequence
from pathlib import Path
from unicodedata import bidirectional

from generator.design.catalogue import bundled_languages
from generator.design.decoding import persian_letters
from generator.design.model import MOST_CARDS, Notice
from generator.errors import PrintplayError
from generator.games import CARD_LIST
from generator.games.custom.lists import vocabulary
from generator.games.custom.lists.cells import Row, SpoiltCell, row_error
from generator.games.custom.lists.columns import (
    SUIT_OR_COLOUR,
    Column,
    find_header,
    no_header,
    plain,
    read_columns,
)
from generator.games.custom.lists.delimited import read_delimited
from generator.games.custom.lists.entries import EntryReader
from generator.games.custom.lists.model import CardList, ListedCard
from generator.messages import Message

#: A longer line above the header is a note, not a title.
LONGEST_TITLE = 60
_TOTAL_WORDS = {"total", "sum", "grand total", "جمع", "جمع کل", "مجموع"}


def read_card_list(path: Path, name: str) -> CardList:
    file, notices = str(path), list[Notice]()
    if is_workbook := path.suffix.lower() == ".xlsx":
        from generator.games.custom.lists.workbook import read_workbook

        rows = read_workbook(path, notices)
    else:
        rows = read_delimited(path)
    start, known = find_header(rows)
    if not known:
        raise no_header(rows, file)
    header = rows[start]
    # A header is repeated where lists were pasted together.
    body = [row for row in rows[start + 1 :] if known == 1 or row.cells != header.cells]
    for row in () if is_workbook else body:
        if any(row.cells[len(header.cells) :]):
            problem = Message("cards.too_many_cells", found=len(row.cells), expected=len(header.cells))
            raise row_error(file, row.number, problem)
    columns = _with_suit_settled(read_columns(header, body, file, notices), header, body)
    cards = _cards(EntryReader(path, columns, notices), body, file)
    return CardList(
        game=CARD_LIST,
        templates="games/custom",
        name=name,
        languages=bundled_languages(),
        text=_titles(name, rows[:start]),
        notices=tuple(notices),
        cards=cards,
        file=file,
        headers={(kind, lang): header.cells[at] for (kind, lang), at in columns.items()},
    )


def _with_suit_settled(columns: dict[Column, int], header: Row, body: Sequence[Row]) -> dict[Column, int]:
    """The Persian header that means both is the suit's if its column holds nothing but suits."""
    index = columns.get(Column("color"))
    if index is not None and Column("suit") not in columns and plain(header.cells[index]) == SUIT_OR_COLOUR:
        cells = {cell for row in body for cell in row.cells[index : index + 1] if cell}
        if all(map(vocabulary.known_suit, cells)):
            return {Column("suit") if at == index else column: at for column, at in columns.items()}
    return columns


def _cards(reader: EntryReader, body: Sequence[Row], file: str) -> tuple[ListedCard, ...]:
    cards, total = [], 0
    for row in body:
        if row is body[-1] and total > 1 and _is_total(row, total):
            break
        if card := reader.card(row):
            cards.append(card)
            total += card.count
            if total > MOST_CARDS:
                raise row_error(
                    file, row.number, Message("design.too_many_cards", count=total, limit=MOST_CARDS)
                )
    if not cards:
        raise PrintplayError(Message("cards.no_cards", file=file))
    return tuple(cards)


def _is_total(row: Row, total: int) -> bool:
    """Whether this is a spreadsheet's sum under the counts: the word for it, and the right number."""
    cells = {plain(vocabulary.plain_number(cell)) for cell in row.cells if cell}
    words = {cell for cell in cells if not cell.isdigit()}
    return str(total) in cells and len(words) == 1 and words <= _TOTAL_WORDS


def _titles(name: str, above: Sequence[Row]) -> dict[str, dict[str, str]]:
    """Pages are labelled with the file's name. The box has the title line's cell in its own script."""
    name = " ".join(persian_letters(name).replace("_", " ").split()) or name
    name = name if len(name) <= LONGEST_TITLE else name[: LONGEST_TITLE - 1] + "…"
    lines = ([cell for cell in row.cells if cell and not isinstance(cell, SpoiltCell)] for row in above)
    cells = next((line for line in lines if line and not line[0].startswith("#")), [])
    titles = [" ".join(persian_letters(cell).split()) for cell in cells if len(cell) <= LONGEST_TITLE]
    text = {}
    for code, language in bundled_languages().items():
        own = [title for title in titles if ("AL" in map(bidirectional, title)) == language.rtl]
        text[code] = {"title": name, "box_title": [*own, *titles, name][0]}
    return text
