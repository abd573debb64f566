"""Gives each column its place on the card, or a reason to leave it out, and sorts the rows into families.

A family is the types of card that fill the same columns. Each gets a layout.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from generator.messages import Message
from generator.projects.expressions.values import cell_value
from generator.projects.lists import vocabulary
from generator.projects.lists.columns import (
    column_named,
    header_words,
    is_aside,
    may_name_sum,
    meaning_of,
    plain,
)
from generator.projects.lists.table import Table
from generator.projects.lists.vocabulary import DASHES
from generator.projects.scaffold.columns import ListColumn
from generator.projects.scaffold.pictures import Folders
from generator.read.fields import yes_or_no
from generator.read.pictures import PictureFile, names_a_picture

#: In characters.
_LONGEST_NAME, _LONGEST_GUESSED_NAME, _LONGEST_TYPE, _LONGEST_NUMBER, _LONGEST_CORNER = 120, 40, 64, 7, 3
_LONGEST_NUMBER_LABEL = _LONGEST_PHRASE = 30
_MOST_TYPE_COLUMNS, _MOST_SYMBOLS, _MOST_SMALL_PICTURES, _MOST_NUMBERS = 3, 12, 4, 60
_PROGRESS = {"done", "todo", "to do", "wip", "tbd", "draft", "final", "approved", "ok", "testing", "tested"}
_PROGRESS |= {"آماده", "تمام", "نهایی", "پیش‌نویس", "ناتمام", "تأیید", "تایید", "انجام شد", "در حال کار"}
#: With one of these, a header such as "Photo credit" heads words.
_ABOUT_A_PICTURE = {"credit", "credits", "by", "caption", "style", "clue", "challenge", "source", "از", "شرح"}
_COLOUR_CODE = re.compile("#?[0-9a-fA-F]{6}|#[0-9a-fA-F]{3}")
_MOST_FAMILIES, _MOST_TYPES = 6, 16
#: A type with fewer rows may lack a column by chance.
_FEWEST_ROWS = 3
#: Types are of one family unless they differ in so many columns, or in having a name or a picture.
_MANY_COLUMNS = 2
#: Beyond this many numbers, one that is on a smaller share of the cards is a line of text on those alone.
_FEW_NUMBERS, _RARE_SHARE = 5, 0.3


class ArtColumn(NamedTuple):
    column: ListColumn
    #: `None` if none of them was found.
    folder: str | None
    missing: Sequence[str]
    #: Those that were found.
    files: Sequence[PictureFile]


@dataclass
class Roles:
    name: ListColumn | None = None
    #: A cost or a rank.
    corner: ListColumn | None = None
    types: list[ListColumn] = field(default_factory=list)
    colour: ListColumn | None = None
    #: The first is the card's own, and the others are small.
    pictures: list[ArtColumn] = field(default_factory=list)
    numbers: list[ListColumn] = field(default_factory=list)
    #: Each prints its header where its cell is true.
    flags: list[ListColumn] = field(default_factory=list)
    texts: list[ListColumn] = field(default_factory=list)
    count: ListColumn | None = None
    #: The piece's `count`, if the list's own column does not do.
    copies: str | None = None
    #: The words of the back.
    backs: list[ListColumn] = field(default_factory=list)
    back_picture: ArtColumn | None = None
    #: Of a family: those that only other families fill, so far.
    unfilled: list[ListColumn] = field(default_factory=list)
    left_out: list[tuple[ListColumn, Message]] = field(default_factory=list)

    @property
    def printed(self) -> list[ListColumn]:
        """Those whose cells are printed as text."""
        alone = [column for column in (self.name, self.corner) if column]
        return [*alone, *self.backs, *self.types, *self.numbers, *self.texts]

    @property
    def on_card(self) -> list[ListColumn]:
        """Those that are printed in any way."""
        return [*self.printed, *self.flags, *(picture.column for picture in self.pictures)]


def assign_roles(table: Table, columns: Sequence[ListColumn], folders: Folders) -> Roles:
    roles, rest, aside, hidden = Roles(), [], _side_table(columns), table.worksheet.hidden_columns
    roles.count = next((column for column in columns if table.likely_count_at in column.places), None)
    if roles.count and table.count_at is None:
        roles.copies = f"{{{{ {roles.count.name} }}}}"
    for column in columns:
        if column is roles.count:
            continue
        reason = Message("first.side_table") if column in aside else _reason(column, columns, hidden)
        if reason:
            roles.left_out.append((column, reason))
        else:
            rest.append(column)
    books = (column for column, reason in roles.left_out if reason.key == "first.bookkeeping")
    rest = sorted([*rest, *(c for c in books if _is_needed(c, rest))], key=lambda column: column.places[0])
    roles.left_out = [(column, reason) for column, reason in roles.left_out if column not in rest]
    rest = [column for column in rest if not _takes_as_art(roles, column, columns, folders)]
    _choose_words(roles, rest)
    if roles.name and not roles.pictures:
        folder, missing = folders.holding(dict.fromkeys(roles.name.filled))
        is_mostly = 2 * len(missing) < len(set(roles.name.filled))
        if folder and (is_mostly or meaning_of(Path(folder).name) == "picture"):
            roles.pictures.append(
                ArtColumn(roles.name, folder, missing, folders.files(roles.name.texts, folder))
            )
    if roles.name and len(roles.printed) == 1 and not (roles.pictures or roles.flags):
        # A lone word is set large, as a lone text is.
        roles.texts, roles.name = [roles.name], None
    roles.pictures.sort(key=lambda picture: picture.column.meaning != "picture")
    return roles


def _is_needed(column: ListColumn, others: Sequence[ListColumn]) -> bool:
    """Notes that are most cards' only prose, or ids by which nameless cards refer to each other."""
    if any(other.longest > _LONGEST_PHRASE or other.meaning == "rules" for other in others):
        words = {word for other in others for word in re.findall(r"\w+", " ".join(other.texts))}
        is_named = any(other.meaning == "name" for other in others)
        return not is_named and 2 * len(words.intersection(column.texts)) >= len(column.texts)
    return not others or 2 * sum(cell.count(" ") > 1 for cell in column.filled) > len(column.cells["en"])


def _side_table(columns: Sequence[ListColumn]) -> Sequence[ListColumn]:
    """Sums beside a list lie in the top rows, past two empty columns, or past one if they look like sums."""
    for at, (before, column) in enumerate(pairwise(columns), 1):
        is_tally = any(c.header == column.header != "" or _lists_types(column, c) for c in columns[:at])
        is_odd = is_tally or any(not c.header or may_name_sum(c.header) for c in columns[at:])
        is_apart = column.places[0] - max(before.places) > (1 if is_odd else 2)
        end = -1 if is_tally else len(column.cells["en"]) // 2
        if is_apart and not any(any(c.cells["en"][end:]) for c in columns[at:]):
            return columns[at:]
    return []


def _lists_types(column: ListColumn, types: ListColumn) -> bool:
    return types.meaning == "type" and sorted(column.filled[: len(types.texts)]) == sorted(types.texts) != []


def _reason(column: ListColumn, columns: Sequence[ListColumn], hidden: Collection[int]) -> Message | None:
    named = column_named(column.header)
    if column.problem:
        return column.problem
    if not column.filled:
        return Message("first.empty")
    if is_aside(column.header):
        return Message("first.private")
    if all(at in hidden for at in column.places):
        return Message("first.hidden")
    is_index = (
        not column.header and column is columns[0] and len(column.filled) > 2 and _is_running_number(column)
    )
    is_progress = not column.meaning and {text.lower() for text in column.texts} <= _PROGRESS
    # The Persian for a row's number is also that for a row of the battle, and that for a version is a remedy.
    is_place = column.header in ("ردیف", "نسخه") and not re.search(r"\d", "".join(column.texts))
    if is_index or is_progress or (column.meaning == "bookkeeping" and not is_place):
        return Message("first.bookkeeping")
    if all(re.fullmatch(r"https?://\S+", text) and not names_a_picture(text) for text in column.texts):
        return Message("first.links")
    others = [other for c in columns if c is not column and (other := column_named(c.header))]
    # With nothing else in its language, "Name (Japanese)" is a second name.
    is_alone = named and named.kind == "title" and all(other.lang != named.lang for other in others)
    if named and named.lang and not is_alone and (named.kind, "") in others:
        return Message("first.translation", lang=named.lang)
    return None


def _takes_as_art(roles: Roles, column: ListColumn, columns: Sequence[ListColumn], folders: Folders) -> bool:
    """Whether it is a colour or a picture, and has no words to print."""
    texts = column.texts
    if column.says_colour and _is_for_the_back(column, False):
        return False
    are_codes = all(re.fullmatch("#([0-9a-fA-F]{3}){1,2}", text) for text in texts)
    are_codes &= column.meaning != "back"
    if (are_codes and any(len(text) > 4 for text in texts)) or column.meaning == "colour":
        # Names alone may be suits, and are printed too. Among codes they are colours, or else mistakes.
        is_coded = any(map(_COLOUR_CODE.fullmatch, texts))
        if not roles.colour and (is_coded or all(map(vocabulary.colour_named, texts))):
            roles.colour = column
        elif is_coded:
            roles.left_out.append((column, Message("first.second_colour")))
        return is_coded
    are_files = 2 * sum(map(names_a_picture, texts)) > len(texts)
    if not are_files and column.meaning not in ("picture", "symbol", "back"):
        return False
    folder, missing = folders.holding(texts, column.meaning == "back")
    if column.meaning == "back" and not are_files:
        # A flash card's picture is named after its answer, and a card's after the card.
        fronts = {plain(Path(text).stem) for other in columns if other is not column for text in other.texts}
        if missing or 2 * len(texts) > len(column.filled) > 1 or not fronts.isdisjoint(map(plain, texts)):
            return False
    if not (are_files or (folder and 2 * len(missing) <= len(texts))):
        # With no file to show for it, "sword" or "♠" is worth more as a word.
        is_word = len(texts) <= _MOST_SYMBOLS or column.longest <= _LONGEST_CORNER
        if (
            column.meaning == "back"
            or _ABOUT_A_PICTURE.intersection(header_words(column.header))
            or (column.meaning == "symbol" and is_word)
            or column.share_of_numbers == 1
            or _asks(column)
        ):
            return False
        if 2 * sum(text.count(" ") > 2 for text in texts) > len(texts):
            roles.left_out.append((column, Message("first.art_brief")))
            return True
    if column.meaning == "back" and not roles.back_picture:
        roles.back_picture = ArtColumn(column, folder, missing, folders.files(texts, folder))
    elif len(roles.pictures) > _MOST_SMALL_PICTURES:
        roles.left_out.append((column, Message("first.many_pictures")))
    else:
        roles.pictures.append(ArtColumn(column, folder, missing, folders.files(texts, folder)))
    return True


def _choose_words(roles: Roles, columns: Sequence[ListColumn]) -> None:
    rest = list(columns)

    def take(test: Callable[[ListColumn], object], most: int = 1) -> list[ListColumn]:
        taken = list(filter(test, rest))[:most]
        rest[:] = [column for column in rest if column not in taken]
        return taken

    def first(*tests: Callable[[ListColumn], object]) -> ListColumn | None:
        return next((taken[0] for test in tests if (taken := take(test))), None)

    # Beside "Front armor" alone, "Back armor" is a statistic. Beside "Back title" alone, it is on the back.
    fronts = [c for c in columns if "front" in header_words(c.header)]
    has_front = not all(map(_is_number, fronts)) if fronts else any(_is_for_the_back(c, False) for c in rest)
    is_side = fronts and not has_front and any(c.header.lower() in vocabulary.SIDES for c in columns)
    roles.backs = take(
        lambda c: not is_side and _is_for_the_back(c, has_front), len(rest) - (not roles.pictures)
    )
    # Under a header that we do not know, only the first column of words may be the names.
    leading = next((c for c in rest if c.meaning in (None, "rules") and not _is_number(c)), None)
    roles.name = first(
        lambda c: header_words(c.header) in (("name",), ("title",)) and c.longest <= _LONGEST_NAME,
        lambda c: c.meaning == "name" and c.longest <= _LONGEST_NAME and c.share_of_numbers < 1,
        lambda c: c is leading and not c.meaning and _could_name(c),
    )
    roles.corner = first(
        lambda c: c.meaning == "cost" and c.longest <= _LONGEST_CORNER,
        lambda c: c.meaning == "value" and c.longest <= _LONGEST_CORNER,
    )
    # On a card with no name, such as a question, "false" is an answer and not a keyword's absence.
    roles.flags = take(
        lambda c: roles.name and not c.meaning and _is_flag(c) and not _is_x(c, columns), len(rest)
    )
    roles.types = take(
        lambda c: c.meaning in ("type", "colour") and c.longest <= _LONGEST_TYPE and c.share_of_numbers < 0.5,
        _MOST_TYPE_COLUMNS,
    )
    if not roles.name and roles.types:
        roles.name = roles.types[0]
    # On a card with words and no name, such as a question, numbers are as likely among its options.
    has_options = {"A", "B"} <= {column.header for column in rest} and any(map(_asks, columns))
    is_question = has_options or not (roles.name or all(map(_is_number, rest)))
    roles.numbers = take(lambda c: _is_number(c) and not is_question, _MOST_NUMBERS)
    roles.texts = rest


def _asks(column: ListColumn) -> bool:
    return 2 * sum(text[-1] in "?؟" for text in column.texts) > len(column.texts)


def _is_for_the_back(column: ListColumn, has_front: bool) -> bool:
    """Such as "Back title" or "Year (back)", but not "Back row", even beside "Front row"."""
    words = header_words(column.header)
    meanings = set(map(meaning_of, words))
    is_content = has_front or meanings & {"name", "rules", "colour", "answer"}
    is_side = re.search("[(:]", column.header) or (is_content and not {"row", "line", "rank"} & {*words})
    return column.meaning == "back" or bool("back" in meanings and is_side)


def _could_name(column: ListColumn) -> bool:
    has_words = column.share_of_numbers < 0.5 and not _is_flag(column) and not _is_number(column)
    is_prose = 2 * sum(text[-1] in ".?!؟" for text in column.texts) > len(column.texts)
    are_own = column.share_filled > 0.8 and len(set(column.filled)) > 0.7 * len(column.filled)
    return has_words and are_own and not is_prose and column.longest <= _LONGEST_GUESSED_NAME


def _is_flag(column: ListColumn) -> bool:
    answers = set(map(yes_or_no, column.texts))
    has_crosses = {text.lower() for text in column.texts} == {"x"} and column.share_filled < 1
    # "T/F" and "Fact or fiction" are no keywords.
    is_keyword = bool(column.header) and not re.search(r"[/?؟]| (or|یا) ", column.header)
    return is_keyword and (answers in ({True}, {True, False}) or has_crosses)


def _is_x(column: ListColumn, columns: Sequence[ListColumn]) -> bool:
    """Whether its cross is the X that the list has among its numbers."""
    return column.texts == ["X"] and any("X" in c.texts and _is_number(c) for c in columns)


def _is_number(column: ListColumn) -> bool:
    """`2d6`, `3+` and an odd `X` are numbers too."""
    with_digits = sum(bool(re.search(r"\d", cell)) for cell in column.filled)
    is_short = column.longest <= _LONGEST_NUMBER and len(column.header) <= _LONGEST_NUMBER_LABEL
    is_prose = column.meaning in ("rules", "flavour")
    return is_short and not is_prose and 2 * with_digits >= len(column.filled)


class Family(NamedTuple):
    #: Cells of the type column.
    types: list[str]
    #: Counted from 0.
    rows: list[int]
    #: With only its own rows, and the columns that they fill.
    roles: Roles


def type_column(roles: Roles) -> ListColumn | None:
    """The one that chooses a card's layout, colour and emblem."""
    return next((c for c in roles.types if 1 < len(set(c.filled)) <= 2 * _MOST_TYPES), None)


def commonest_types(column: ListColumn) -> list[str]:
    return [cell for cell, _ in Counter(column.filled).most_common(_MOST_TYPES)]


def spare_rows(roles: Roles) -> range:
    """Rows below the last name that wait for their cards: all they have is a running "No.", 0 or FALSE."""
    names = roles.name.cells["en"] if roles.name else []
    spare = range(sum(map(bool, names)), len(names))
    others = (c for c in roles.on_card if plain(c.header) not in ("no", "nr") or not _is_running_number(c))
    # A formula may leave only its punctuation.
    cells = (column.cells["en"][row].strip("{}[]() " + DASHES) for column in others for row in spare)
    return range(0) if any(names[spare.start :]) or any(map(cell_value, cells)) else spare


def families_of(roles: Roles, rows: Sequence[int]) -> list[Family]:
    """The largest first. Rows are counted from 0."""
    column, by_type = type_column(roles), defaultdict[str, list[int]](list)
    for row in rows:
        by_type[column.cells["en"][row] if column else ""].append(row)
    weights = dict.fromkeys((*roles.numbers, *roles.texts), 1)
    weights |= {c: _MANY_COLUMNS for c in (roles.name, *(p.column for p in roles.pictures[:1])) if c}
    shares = {kind: {c: c.of_rows(own).share_filled for c in weights} for kind, own in by_type.items()}

    def difference(kind: str, other: str) -> int:
        """The columns that one mostly fills, and the other never does."""
        pairs = {c: sorted((shares[kind][c], shares[other][c])) for c in weights}
        return sum(weights[c] for c, (less, more) in pairs.items() if not less and more > 0.5)

    # Each is known by its first type.
    families: dict[str, list[str]] = {}
    for kind in sorted(by_type, key=lambda kind: -len(by_type[kind])):
        nearest = min(families, key=partial(difference, kind), default=kind)
        may_found = len(by_type[kind]) >= _FEWEST_ROWS and len(families) < _MOST_FAMILIES
        head = kind if may_found and difference(kind, nearest) >= _MANY_COLUMNS else nearest
        families.setdefault(head, []).append(kind)
    members = [(types, [row for kind in types for row in by_type[kind]]) for types in families.values()]
    return [Family(types, own, _of_rows(roles, own)) for types, own in members]


def _of_rows(roles: Roles, rows: Sequence[int]) -> Roles:
    narrowed = {column: column.of_rows(rows) for column in roles.on_card}

    def filled(columns: Iterable[ListColumn | None]) -> list[ListColumn]:
        return [narrowed[column] for column in columns if column and narrowed[column].filled]

    numbers, types = filled(roles.numbers), filled(roles.types)
    rare = [c for c in numbers if len(numbers) > _FEW_NUMBERS and c.share_filled < _RARE_SHARE]
    name = roles.name and narrowed[roles.name]
    return replace(
        roles,
        name=name if name and name.texts else next(iter(types), None),
        corner=next(iter(filled([roles.corner])), None),
        types=types,
        pictures=[picture for picture in roles.pictures if narrowed[picture.column].filled],
        numbers=[column for column in numbers if column not in rare],
        flags=filled(roles.flags),
        unfilled=[
            narrowed[c]
            for c in dict.fromkeys(roles.printed)
            if c not in roles.backs and not narrowed[c].texts
        ],
        texts=sorted([*filled(roles.texts), *rare], key=lambda column: column.places[0]),
    )


def _is_running_number(column: ListColumn) -> bool:
    cells = column.cells["en"]
    return list(cells) == [str(number) for number in range(1, len(cells) + 1)]
