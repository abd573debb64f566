"""From a table's rows to cards with the built-in face, and from a bare list to its design."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from typing import TypeVar
from unicodedata import bidirectional
from zlib import crc32

from generator.design.catalogue import bundled_languages, language_of
from generator.design.model import MOST_CARDS, Language
from generator.digits import latin_digits
from generator.errors import MOST_MISTAKES, PrintplayError, Source, error_at
from generator.findings import Findings
from generator.games import CARD_LIST
from generator.games.expeditions.suits import EMBLEMS, Suit
from generator.messages import Message
from generator.projects.lists import vocabulary
from generator.projects.lists.columns import (
    COLUMNS,
    ID_NAMES,
    SUIT_OR_COLOUR,
    Meaning,
    column_named,
    no_header,
    plain,
    unprinted_columns,
    unread,
)
from generator.projects.lists.model import WAGER_VALUE, Back, ListedCard, ListedDeck
from generator.projects.lists.table import Table, read_table
from generator.projects.model import CardList, Entry, PieceSet
from generator.read.markdown.cells import rich_text
from generator.read.markdown.model import RichText, words_of
from generator.read.pictures import PictureFile, PictureFiles, names_a_picture
from generator.read.spelling import folded, persian_letters, respelt
from generator.read.tables.cells import ErrorCell, NumberCell, Row, markup_of

T = TypeVar("T")
#: A longer line above the header is a note, not a title.
LONGEST_TITLE = 60
#: Numbers writes this above every table that has no other name.
_UNNAMED_TABLE = re.compile(r"(Table|Tabelle|Tableau|Tabla|Tabella|Tabela) \d+(-\d+)?")
_WORDED = ("suit", "value", "title", "text", "back")
_HEX = re.compile(r"#\w{3,8}|(?=.*\d)(?=.*[a-fA-F]|0)[0-9a-fA-F]{6}")
_NUMBERED = re.compile(r"#\d{1,4}")
_FILE_ENDING = re.compile(r"[^\s.]\.(?!(?:com|org|net)$)[a-z][a-z0-9]{2,3}$|^https?://")
_PATH = re.compile(r"([^\s/\\]*)(?:/|\\(?![n*_]))\S*[^\W\d]\S*")
_USUAL_FOLDERS = re.compile(r"\.*|~|\w:|art|artwork|assets|backs|images?|imgs?|pics|pictures")


def read_card_list(
    path: Path, name: str, encoding: str | None = None, worksheet: str | None = None
) -> CardList:
    if path.name.lower().endswith(".toml.txt"):  # Notepad adds .txt to what it saves.
        raise PrintplayError("cards.is_a_design", file=path, name=path.stem)
    findings = Findings()
    table = read_table(path, findings, encoding, worksheet)
    findings.extend(unread(table.workbook, [table.worksheet.name]) if worksheet is None else ())
    reader = CardReader(table)
    deck = reader.deck()
    table.check_printed({card.row for card in deck.cards}, reader.columns.values())
    added = {code: language for code in reader.added_languages if (language := language_of(code))}
    languages = bundled_languages() | added
    entries = tuple(
        Entry(card.name, card.aliases, card.count, None, None, card.row, {}) for card in deck.cards
    )
    return CardList(
        game=CARD_LIST,
        templates="games/custom",
        name=name,
        languages=languages,
        text=_titles(name, table, languages),
        findings=findings.few_of_each(),
        pieces={"cards": PieceSet(name="cards", source=Source(table.file), entries=entries, listed=deck)},
        used_files=frozenset(reader.pictures),
    )


def _titles(name: str, table: Table, languages: Mapping[str, Language]) -> dict[str, dict[str, str]]:
    """Pages are labelled with the file's name. The box has the title line's cell in its own script."""
    name = " ".join(respelt(name, table.is_persian).replace("_", " ").split()) or name
    name = name if len(name) <= LONGEST_TITLE else name[: LONGEST_TITLE - 1] + "…"
    lines = ([cell for cell in row.cells if cell and not isinstance(cell, ErrorCell)] for row in table.above)
    cells = next((line for line in lines if line and not line[0].startswith("#")), [])
    cells = [cell for cell in cells if len(cell) <= LONGEST_TITLE and not _UNNAMED_TABLE.fullmatch(cell)]
    titles = [" ".join(respelt(cell, table.is_persian).split()) for cell in cells]
    text = {}
    for code, language in languages.items():
        own = [title for title in titles if ("AL" in map(bidirectional, title)) == language.rtl]
        text[code] = {"title": name, "box_title": [*own, *titles, name][0]}
    return text


class CardReader:
    """Remembers the pictures, suits and backs of earlier rows, so that later rows share them."""

    def __init__(
        self, table: Table, own_icon: Callable[[str], str | PictureFile | None] = lambda _: None
    ) -> None:
        """`own_icon` finds a project's icon by its name."""
        self._table, self._own_icon, self._folder = table, own_icon, Path(table.file).parent
        self._files, self.pictures = PictureFiles(self._folder), set[Path]()
        self._findings = Findings()
        for row, cause in table.broken.items():
            self._mistake(row, cause)
        table.count_at = table.likely_count_at
        self.columns = self._read_columns()
        self._odd_icons: set[str] = set()
        self._backs: dict[object, Back] = {}
        self._spellings: set[str] = set()
        #: The first spelling and row of each back's label, by its language and its `folded` form.
        self._labels: dict[tuple[str, str], tuple[str, int]] = {}

    def deck(self) -> ListedDeck:
        """Refuses the list if it has mistakes."""
        table, cards, total = self._table, [], 0
        table.check_rows()
        if hidden := [
            table.title(at) for at in self.columns.values() if at in table.worksheet.hidden_columns
        ]:
            table.doubt(Message("cards.hidden_columns", columns=hidden))
        for row in table.body:
            if card := self._card(row):
                cards.append(card)
                total += card.count
            if total > MOST_CARDS:
                self._mistake(row.number, Message("design.too_many_cards", count=total, limit=MOST_CARDS))
            if total > MOST_CARDS or len(self._findings.mistakes) > MOST_MISTAKES + len(table.broken):
                break
        self._findings.refuse()
        if not cards:
            raise PrintplayError("cards.no_cards", file=table.file)
        table.check_backs({card.row for card in cards}, folded)
        for lang in self.added_languages:
            named = [table.title(at) for column, at in self.columns.items() if column.lang == lang]
            message = Message("cards.column_language", lang=lang, columns=named)
            table.warn("column-language", message, table.header.number, is_note=True)
        headers = {(kind, lang): table.title(at) for (kind, lang), at in self.columns.items()}
        backs, shades = _told_apart(list(self._backs.values()))
        listed = tuple(replace(card, back=backs[card.back.number]) for card in cards)
        return ListedDeck(table.file, headers, listed, self._dealt_colours | shades)

    @property
    def added_languages(self) -> list[str]:
        return list(
            dict.fromkeys(lang for _, lang in self.columns if lang and lang not in bundled_languages())
        )

    def _read_columns(self) -> dict[Meaning, int]:
        """The place of each column that is printed. The bundled languages come before any other."""
        table, header = self._table, self._table.header
        names = [plain(cell) for cell in header.cells]
        others = {plain(cell): column for cell in header.cells if (column := column_named(cell))}
        if not others:
            raise no_header(next(iter(table.worksheet.first_rows()), header), table.file)
        columns = {} if table.count_at is None else {Meaning("count"): table.count_at}
        for name, column in (COLUMNS | others).items():
            if names.count(name) > 1:
                twice = table.given_twice([at for at, other in enumerate(names) if other == name])
                raise error_at(Source(table.file, header.number), twice)
            if name in names:
                at = names.index(name)
                is_suit = name == SUIT_OR_COLOUR and (column in columns or self._are_suits(at, columns))
                columns.setdefault(Meaning("suit") if is_suit else column, at)
        unread = table.filled | {at for at, cell in enumerate(header.cells) if cell}
        unread -= {*columns.values(), *(at for at, name in enumerate(names) if name in ID_NAMES)}
        if message := unprinted_columns(header, unread, columns, table.file):
            table.warn("unknown-column", message, header.number)
        return columns

    def _are_suits(self, at: int, columns: Mapping[Meaning, int]) -> bool:
        """The Persian header that means both is the suit's if its column holds nothing but suits."""
        cells = filter(None, (row.cell(at) for row in self._table.body))
        return Meaning("suit") not in columns and all(map(vocabulary.known_suit, cells))

    def _mistake(self, row: int, problem: Message) -> None:
        """A picture's problem names its row already."""
        if problem.key != "design.at":
            problem = error_at(Source(self._table.file, row), problem).message
        self._findings.mistakes.append((row, problem))

    def _card(self, row: Row) -> ListedCard | None:
        """`None` for a row that prints nothing, or that has mistakes: one for each bad cell."""
        table, number, problems = self._table, row.number, list[Message]()

        def tried(read: Callable[..., T], *arguments: object) -> T | None:
            try:
                return read(*arguments)
            except PrintplayError as error:
                problems.append(error.message)
                return None

        count, cells = tried(table.count, row), dict[str, dict[str, str]]()
        for (kind, lang), at in self.columns.items() if count != 0 else ():
            if kind == "count":
                cell: str | None = row.cell(at)
            else:
                cell = tried(table.words, row, at, lang) if kind in _WORDED else tried(table.cell, row, at)
            if cell:
                cells.setdefault(kind, {})[lang] = cell
        if not cells and not problems:
            return None
        for kind in cells:
            table.check_numbers(row, (self.columns[Meaning(kind, lang)] for lang in cells[kind]))
        image, colour, typed = (cells.get(kind, {}).get("", "") for kind in ("image", "color", "value"))
        value, value_in_name = _value(typed)
        suit_names = cells.get("suit", {})
        suit_name = next(iter(suit_names.values()), "")
        suit = _as_called(vocabulary.known_suit(suit_name), suit_names) if suit_name else None
        if suit and plain(value) in vocabulary.WAGER_WORDS and not (value == "W" and self._has_letters):
            value = value_in_name = WAGER_VALUE
        suit_colour = suit.color if suit else self._own_colour(suit_name) if suit_name else None
        title, text = (tried(self._texts, cells.get(kind, {}), number) or {} for kind in ("title", "text"))
        picture = tried(self._picture, image, number) if image else None
        own_colour = tried(_colour, colour) if colour else None
        back = tried(self._back, cells.get("back", {}), number)
        if count is None or back is None or problems:
            cause = table.split_cell(row, has_failed=True)
            for problem in [cause] if cause else problems:
                self._mistake(number, problem)
            return None
        name = f"{suit.key if suit else plain(suit_name)}-{value_in_name}" if suit_name and value else ""
        ids = (row.cell(at) for places in table.named(ID_NAMES)[:1] for at in places.values())
        titles = (" ".join(map(words_of, one)) for one in title.values())
        typed_names = (f"{one}-{value_in_name}" for one in suit_names.values() if value)
        aliases = (
            " ".join(alias.split())
            for alias in (
                *ids,
                *titles,
                *typed_names,
                f"row-{number}",
                *table.types(row),
                *suit_names.values(),
            )
        )
        return ListedCard(
            name=re.sub(r"[\s,،#]+", "-", name.lower()) or f"row-{number}",
            row=number,
            count=count,
            suit=suit,
            own_suit={} if suit else suit_names,
            value=value,
            title=title,
            text=text,
            picture=picture,
            colour=own_colour or suit_colour,
            back=back,
            aliases=tuple(dict.fromkeys(filter(None, aliases))),
        )

    @cached_property
    def _has_letters(self) -> bool:
        """Whether some value is neither a number nor a wager, so that W is as likely a letter or a wild."""
        cells = {plain(row.cell(self.columns[Meaning("value")])) for row in self._table.body}
        return any(cell.isalpha() for cell in cells - {*vocabulary.WAGER_WORDS})

    def _picture(self, name: str, row: int) -> PictureFile:
        picture = self._files.find(name, Source(self._table.file, row))
        self.pictures.add(picture.path)
        return picture

    def _own_colour(self, suit: str) -> str:
        return vocabulary.colour_among(suit) or self._dealt_colours[plain(suit)]

    @cached_property
    def _dealt_colours(self) -> dict[str, str]:
        """Of the list's own suits, whatever the order of its rows."""
        places = [at for column, at in self.columns.items() if column.kind == "suit"]
        cells = (next(filter(None, map(row.cell, places)), "") for row in self._table.body)
        return _dealt(
            (plain(cell) for cell in cells if cell and not vocabulary.colour_among(cell)), vocabulary.PALETTE
        )

    def _texts(self, cells: Mapping[str, str], row: int) -> dict[str, RichText]:
        texts = {}
        for lang, cell in cells.items():
            texts[lang], slips = rich_text(markup_of(cell), partial(self._icon, row))
            for slip in slips:
                self._table.warn(slip.code, slip.message, row, is_note=slip.is_note)
        return texts

    def _icon(self, row: int, word: str) -> str | PictureFile | None:
        if names_a_picture(word):
            return self._picture(word, row)
        emblem = vocabulary.icon_named(word)
        icon = self._own_icon(emblem or word) or emblem
        if not icon and word not in self._odd_icons:
            self._odd_icons.add(word)
            close = vocabulary.icon_file(word, self._folder) or vocabulary.close_icon(word)
            hint = Message("design.did_you_mean", choice=close) if close else Message("cards.own_icon")
            if close or (self._table.has_icons and " " not in word):
                self._table.warn("unknown-icon", Message("project.unknown_icon", word=word, hint=hint), row)
        return icon

    def _back(self, cells: Mapping[str, str], row: int) -> Back:
        """A cell is a picture, a colour or a label. Labels that differ in case or spacing are one back."""
        picture, colour, labels = None, None, dict[str, str]()
        for lang, cell in cells.items():
            is_answer = self._table.has_answers or (cell == "ندارد" and "دارد" in self._back_cells)
            if cell.lower() in vocabulary.NONES and not is_answer:
                continue
            if names_a_picture(cell):
                picture = self._picture(cell, row)
            elif not lang and _is_colour(cell) and cell not in self._numbered_backs:
                colour = _colour(cell)
                # Among labels, "Peru" and "Gold" are labels too, and `teal` is not.
                cases = self._labels_in_lower_case
                is_label = self._table.has_answers or (cases and (all(cases) or not cell.islower()))
                may_be_label = self._table.has_own_backs and not (is_label or cell.islower())
                if (is_label or may_be_label) and not _HEX.fullmatch(cell):
                    labels[lang] = cell
                    if may_be_label:
                        self._table.doubt(Message("cards.maybe_label"))
            else:
                labels[lang] = cell
                self._check_label(lang, cell, row)
        key = picture, colour, tuple((lang, folded(label)) for lang, label in labels.items())
        if key not in self._backs:
            self._backs[key] = Back(len(self._backs), picture, colour, self._texts(labels, row), row)
        return self._backs[key]

    @cached_property
    def _back_cells(self) -> set[str]:
        places = [at for column, at in self.columns.items() if column.kind == "back"]
        return {row.cell(at) for row in self._table.body for at in places}

    @cached_property
    def _labels_in_lower_case(self) -> set[bool]:
        """Whether each is, of the backs that can be nothing but labels."""
        cells = self._back_cells - {"", *vocabulary.NONES}
        return {cell.islower() for cell in cells if not (names_a_picture(cell) or _is_colour(cell))}

    @cached_property
    def _numbered_backs(self) -> set[str]:
        """`#100` is a colour, unless it is one of a count."""
        numbers = {int(cell[1:]): cell for cell in self._back_cells if _NUMBERED.fullmatch(cell)}
        return set(numbers.values()) if any(number + 1 in numbers for number in numbers) else set()

    def _check_label(self, lang: str, label: str, row: int) -> None:
        if label in self._spellings:
            return
        self._spellings.add(label)
        path = _PATH.fullmatch(label)
        in_folder = path and (
            _USUAL_FOLDERS.fullmatch(path[1].lower()) or path[1].lower() in self._neighbours
        )
        is_a_stem = self._neighbours.get(label.lower()) and not self._table.has_answers
        if _FILE_ENDING.search(label) or in_folder or is_a_stem:
            self._table.warn("picture-as-label", Message("cards.picture_as_label", label=label), row)
        first, first_row = self._labels.setdefault((lang, folded(label)), (label, row))
        if persian_letters(first) != persian_letters(label):
            message = Message("cards.same_back", label=label, first=first, row=first_row)
            self._table.warn("similar-backs", message, row, is_note=True)

    @cached_property
    def _neighbours(self) -> dict[str, bool]:
        """The stems of the files and folders beside the list, and whether each is a picture's."""
        with suppress(OSError):
            files = sorted(self._folder.iterdir(), key=lambda file: names_a_picture(file.name))
            return {file.stem.lower(): names_a_picture(file.name) for file in files}
        return {}


def _as_called(suit: Suit | None, cells: Mapping[str, str]) -> Suit | None:
    """With the names that its row gives it. One of our English ones takes a capital."""
    own = {
        lang or "fa": cell
        for lang, cell in cells.items()
        if not (cell.isascii() and lang in ("", "en") and vocabulary.known_suit(cell))
    }
    return replace(suit, names={**suit.names, **own}) if suit and own else suit


def _is_colour(cell: str) -> bool:
    return bool(_HEX.fullmatch(cell) or vocabulary.colour_word(cell))


def _colour(cell: str) -> str:
    if not (colour := vocabulary.colour_named(cell)):
        raise PrintplayError("cards.bad_colour", value=cell)
    return colour


def _value(cell: str) -> tuple[str, str]:
    """As it is printed, and as it is in the card's name, which a number's format does not change."""
    if isinstance(cell, NumberCell):
        return latin_digits(cell), str(cell) if cell.endswith("%") else f"{cell.number:.15g}"
    value = vocabulary.plain_number(cell)
    return value, persian_letters(value)


def _told_apart(backs: Sequence[Back]) -> tuple[list[Back], dict[str, str]]:
    """Each label gets a colour, and each colour an emblem, whatever the rows' order. With those choices."""
    labels = {back.number: _name_of(back) for back in backs if back.label and not back.colour}
    named = {label: colour for label in labels.values() if (colour := vocabulary.colour_among(label))}
    shades = _dealt(set(labels.values()) - named.keys(), vocabulary.SHADES)
    emblems = _dealt([back.colour for back in backs if back.colour and not back.label], EMBLEMS)
    told, colours = list(backs), named | shades
    for at, back in enumerate(backs):
        if at in labels:
            told[at] = back._replace(colour=colours[labels[at]])
        elif back.colour and not back.label:
            told[at] = back._replace(device=emblems[back.colour])
    return told, shades | emblems


def _name_of(back: Back) -> str:
    runs = (run for runs in next(iter(back.label.values())) for run in runs)
    return "".join(
        run.text or (f"{{{getattr(run.icon, 'name', run.icon)}}}" if run.icon else "") for run in runs
    )


def _dealt(names: Iterable[str], choices: Sequence[str]) -> dict[str, str]:
    """A different choice for each name while they last, which a new name seldom takes from an old one."""
    free, dealt = list[int](), {}
    for name in sorted(set(names), key=lambda name: (folded(name), name)):
        free, wanted = free or list(range(len(choices))), crc32(folded(name).encode(errors="replace"))
        free.remove(place := min(free, key=lambda place: (place - wanted) % len(choices)))
        dealt[name] = choices[place]
    return dealt
