"""Reads one `[[piece]]`."""

import os
import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from typing import Any

from generator.design.options import CARDS, PAPERS
from generator.digits import latin_digits
from generator.errors import KeyPath, PrintplayError, Source, place_of_key
from generator.findings import Finding
from generator.geometry.cells import hexagon_in
from generator.geometry.plane import Rect, Size
from generator.messages import Message, first_few, nearest
from generator.projects.artwork import Artwork
from generator.projects.entries import EntryReader
from generator.projects.layouts import keys
from generator.projects.layouts.filling import Filler
from generator.projects.layouts.reader import Layout
from generator.projects.layouts.scattering import MapRule
from generator.projects.layouts.scope import Names
from generator.projects.layouts.settings import Reading, Setting, names_in
from generator.projects.lists.columns import ID_NAMES, column_name
from generator.projects.lists.locating import unread
from generator.projects.lists.reader import CardReader
from generator.projects.lists.table import NO_LIST, Table, read_table
from generator.projects.model import BOX_SUFFIX, PieceSet
from generator.read.fields import DataFile, Field, plain_key, shown
from generator.read.tables.cells import MOST_ROWS
from generator.read.text import check_encoding

PIECE_SIDES_MM = (8, 1200)
#: An oblong with a list is a deck if both its sides are in this range, in mm. A square is taken for a tile.
DECK_SIDES_MM = (40, 150)
SHEET_MM = (190, 270)
MOST_SEEDS, LARGEST_SEED = 10_000, 999_999_999
_SETTINGS, _FLAGS = ("front", "back", "box_front", "count", "when"), ("deck", "box", "sheet")
_KEYS = (
    "name",
    "list",
    "worksheet",
    "encoding",
    "header",
    "unprinted",
    "size",
    "shape",
    *_SETTINGS,
    *_FLAGS,
    "seeds",
    "title",
)
_RESERVED = ("rules", "box", "kit")
_NAME = re.compile(r"\w[\w\u200c-]{0,59}")


@dataclass
class PieceReader:
    reading: Reading
    layouts: Mapping[str, Layout]
    maps: Mapping[str, MapRule | None]
    artwork: Artwork
    #: The names of a built-in game's own parts.
    taken: Sequence[str]
    #: By piece.
    fillers: dict[str, Filler] = field(default_factory=dict)
    pieces: dict[str, PieceSet] = field(default_factory=dict)
    used_layouts: set[str] = field(default_factory=set)
    #: Each list that a layout prints, and the places of its columns that are used, by its file and header.
    _lists: dict[tuple[str, ...], tuple[Table, set[int]]] = field(default_factory=dict)
    #: Each piece's list, and the rows that it passes over.
    _read: list[tuple[Table, set[int]]] = field(default_factory=list)
    #: The lists whose pieces name every column that is not to be printed.
    _held_to_all: set[str] = field(default_factory=set)
    _names: set[str] = field(default_factory=set)

    def add(self, table: Field, number: int) -> None:
        table = _under_its_name(table, number)
        catching, given = self.reading.findings.catching, self.reading.known_keys(table, _KEYS)
        name, shape, size, seeds, settings, flags, title = "", "rectangle", None, None, {}, {}, {}
        with catching(table["name"].source):
            name = self._name(table["name"].text())
        for key in given:
            with catching(table[key].source):
                if key in _SETTINGS:
                    settings[key] = self.reading.setting(table, key)
                elif key in _FLAGS:
                    flags[key] = keys.flag(table[key].value)
                elif key == "shape":
                    shape = keys.choice("rectangle", "circle", "hex")(table[key].value)
                elif key == "seeds":
                    seeds = _seeds(table[key].value)
                elif key == "title":
                    title = {lang: str(words) for lang, words in self.reading.by_language(table, key).items()}
        is_sheet = flags.get("sheet", False)
        with catching(table["size"].source):
            if is_sheet:
                size = _size(table["size"].value, "rectangle", PAPERS) if "size" in table else SHEET_MM
            elif "size" in table or shape != "rectangle":
                size = _size(table["size"].value, shape, CARDS)
        with catching(table["list" if "list" in table else "name"].source):
            if is_sheet and (
                shape != "rectangle" or flags.get("deck") or flags.get("box") or "front" not in table
            ):
                raise PrintplayError("project.bad_sheet")
            if "front" not in table and ("list" not in table or shape != "rectangle"):
                raise PrintplayError("project.needs_front")
            short, long = sorted(size or CARDS["poker"])
            is_card = shape == "rectangle" and DECK_SIDES_MM[0] <= short < long <= DECK_SIDES_MM[1]
            is_deck = flags.get("deck", is_card and "list" in table and not is_sheet)
            self.pieces[name] = PieceSet(
                name=name,
                source=table["name"].source,
                size=size,
                shape=shape,
                is_deck=is_deck,
                has_box=flags.get("box", is_deck or "box_front" in table),
                is_sheet=is_sheet,
                title=title,
                **self._contents(table, name, settings, seeds, is_sheet),
            )

    def check_values(self) -> None:
        """A value may read the columns of one piece alone, so a name is a mistake only if none knows it."""
        fillers = list(self.fillers.values())
        for value in self.reading.values.values() if fillers else ():
            if not any(filler.names.knows(value) for filler in fillers):
                fillers[0].check(value)

    def note_unused_columns(self) -> None:
        """A list may serve several pieces, so this waits until all are read."""
        for rows, _ in self._read:
            of_file = [(one.worksheet.name, passed) for one, passed in self._read if one.file == rows.file]
            self.reading.findings.extend(unread(rows.workbook, [name for name, _ in of_file]))
            by_piece = [passed for name, passed in of_file if name == rows.worksheet.name]
            if rows.file and (lost := sorted(set.intersection(*by_piece))):
                # One piece's `when` is a filter, but several are meant to share out the rows.
                message = Message("cards.rows_in_no_piece", rows=first_few(lost))
                rows.warn("left-out", message, is_note=len(by_piece) == 1)
        for rows, used in self._lists.values():
            if rows.lacks_count and (doubt := rows.count_in_doubt(rows.filled - used)):
                rows.doubt(doubt, rows.header.number)
            headers = {at: rows.header.cell(at) for at in sorted(rows.filled - used)}
            if places := [
                at for at, cell in headers.items() if cell[:1] != "#" and column_name(cell) not in ID_NAMES
            ]:
                names, example = list(map(rows.title, places)), rows.expression(places[0])
                message = Message("project.unused_columns", count=len(names), columns=names, example=example)
                is_note = rows.file not in self._held_to_all
                rows.warn(
                    "unused-column" if is_note else "unknown-column", message, rows.header.number, is_note
                )

    def _name(self, typed: str) -> str:
        """As `--part` reads it."""
        name = "-".join(latin_digits(unicodedata.normalize("NFC", typed)).lower().split())
        if name in _RESERVED or name.endswith(BOX_SUFFIX):
            raise PrintplayError("project.reserved_piece", name=name)
        if name in self.taken:
            raise PrintplayError("project.taken_piece", name=name)
        if not _NAME.fullmatch(name):
            raise PrintplayError("project.bad_piece_name", name=typed)
        if name in self._names:
            raise PrintplayError("project.piece_twice", name=name)
        self._names.add(name)
        return name

    def _contents(
        self,
        table: Field,
        name: str,
        settings: Mapping[str, Setting],
        seeds: Sequence[int] | None,
        is_sheet: bool,
    ) -> dict[str, Any]:
        """The fields of its `PieceSet` that come from its rows."""
        findings, before = self.reading.findings, len(self.reading.findings.mistakes)
        key = table["list" if "list" in table else "name"].source
        rows, listed, folder = NO_LIST, None, Path()
        if "list" in table:
            folder = Path(table["list"].text().replace("\\", "/")).parent
            rows = self._list(table, settings)
        elif "worksheet" in table:
            findings.mistake_in(table["worksheet"].source, Message("project.worksheet_without_list"))
        names = Names(name, rows, self.reading)
        if "front" not in table:
            cards = CardReader(rows, lambda word: self.artwork.icon(word, Source(rows.file), Path()))
            listed = cards.deck()
            self.artwork.used |= cards.pictures
            names.used.update(cards.columns.values())
        elif rows.file:
            self._check_rows(rows, key)
        self.fillers[name] = filler = Filler(names, self.maps, self.artwork, folder)
        reader = EntryReader(name, key, settings, self.layouts, filler, seeds, is_sheet, self.used_layouts)
        tried = sum(one.tried for one in self.fillers.values())
        entries = reader.entries({card.row: card for card in listed.cards} if listed else None, tried)
        box_front = reader.box_front(sum(entry.count for entry in entries))
        filler.note_missing_pictures()
        if not entries and len(findings.mistakes) == before:
            message = Message("project.empty_piece", name=name)
            findings.add(Finding("empty-piece", message, place_of_key(key), is_note=True))
        printed = {entry.row for entry in entries}
        rows.check_printed(printed, names.used)
        self._read.append((rows, reader.passed_over - printed))
        if listed:
            listed = listed._replace(cards=tuple(card for card in listed.cards if card.row in printed))
        elif rows.file:
            used = self._lists.setdefault((rows.file, *rows.header.cells), (rows, set()))[1]
            used.update(names.used)
            if "unprinted" in table:
                self._held_to_all.add(rows.file)
                meant = (rows.under(header) for header in table["unprinted"].file_names())
                used.update(at for places in meant if places for at in places.values())
        return {
            "entries": tuple(entries),
            "listed": listed,
            "borrowed": filler.borrowed,
            "box_front": box_front,
        }

    def _list(self, table: Field, settings: Mapping[str, Setting]) -> Table:
        path = self.reading.folder / table["list"].text().replace("\\", "/")
        if not os.path.exists(path) and os.path.isdir(path.parent):
            hint = nearest(path.name, sorted(os.listdir(path.parent)))
            raise PrintplayError("project.no_list", file=path, hint=hint)
        self.artwork.used.add(path)
        worksheet = str(table["worksheet"].value) if "worksheet" in table else None
        encoding = table["encoding"].text() if "encoding" in table else table.file.encoding
        check_encoding(encoding)
        layouts = self.layouts.values() if "front" in table else ()
        others = (one.settings for one in (*layouts, *self.maps.values()) if one)
        wanted = names_in(chain(settings.values(), self.reading.values.values(), *others))
        header = table["header"].number(0, MOST_ROWS) if "header" in table else None
        findings, languages = self.reading.findings, self.reading.languages
        return read_table(path, findings, encoding, worksheet, wanted, languages, header)

    def _check_rows(self, rows: Table, key: Source) -> None:
        if not (rows.body or rows.broken):
            raise PrintplayError("cards.no_cards", file=rows.file)
        rows.check_rows()
        for number, problem in rows.broken.items():
            self.reading.findings.mistake_in(key, problem, Source(rows.file, number))


def _under_its_name(table: Field, number: int) -> Field:
    """So that messages say `piece.tokens.size`. A piece with no fit name has its `number` there."""
    own = {key: table[key].value for key in table.names()}
    is_named = isinstance(own.get("name"), str) and _NAME.fullmatch(own["name"])
    path, header = ("piece", plain_key(own["name"]) if is_named else str(number)), table.source
    lines: dict[KeyPath, int] = {(*path, key): table[key].source.line for key in own}
    lines[path] = header.line
    return Field(own, DataFile(header.file, lines, table.file.encoding), path)


def _seeds(given: object) -> Sequence[int]:
    """How many, from 1; or a list of them."""
    if not isinstance(given, list):
        return range(1, 1 + keys.whole(1, MOST_SEEDS)(keys.one_value(given)))
    seeds = list(map(keys.whole(0, LARGEST_SEED), given))
    if not 0 < len(set(seeds)) == len(seeds) <= MOST_SEEDS:
        raise PrintplayError("project.bad_seeds", limit=MOST_SEEDS)
    return seeds


def _size(given: object, shape: str, named: Mapping[str, Size]) -> Size:
    """One number is a width. A hexagon stands on a corner, unless it is given as wider than it is tall."""
    text = "x".join(map(str, given)) if isinstance(given, list) else latin_digits(str(given)).strip().lower()
    named = {**named, **CARDS}
    if text not in named and not re.fullmatch(r"[\d. ]+(mm)? ?([x×*][\d. ]+(mm)?)?", text):
        raise PrintplayError("project.bad_size", value=shown(given), choices=list(named))
    sides = named.get(text) or [keys.number(*PIECE_SIDES_MM)(side) for side in re.split("[x×*]", text)]
    width, height = sides[0], sides[-1]
    if shape == "circle" and width != height:
        raise PrintplayError("project.circle_size", value=shown(given))
    if shape == "hex":
        return hexagon_in(Rect(0, 0, width, 2 * width if len(sides) == 1 else height)).size
    return width, height
