"""Reads one `[[piece]]`, and makes cards of its rows: how many of each, their names, and their two sides."""

import os
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, partial
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from generator.design.model import MOST_CARDS
from generator.design.options import CARDS, PAPERS
from generator.digits import latin_digits
from generator.errors import KeyPath, PrintplayError, Source, place_of_key
from generator.findings import Finding
from generator.geometry.lattice import hexagon_in
from generator.geometry.plane import Rect, Size
from generator.messages import Message, first_few, nearest
from generator.projects.artwork import Artwork
from generator.projects.expressions.values import as_text, cell_value, plain_value
from generator.projects.layouts import keys
from generator.projects.layouts.filling import Filler
from generator.projects.layouts.reader import BoxRule, Layout
from generator.projects.layouts.scattering import MapRule
from generator.projects.layouts.scope import NUMBER, SEED, TOTAL, Names
from generator.projects.layouts.settings import Reading, Setting, names_in
from generator.projects.lists.columns import ID_NAMES, NAMES, column_name, is_aside, meaning_of, unread
from generator.projects.lists.model import ANY_LANGUAGE, ListedCard
from generator.projects.lists.reader import CardReader
from generator.projects.lists.table import NO_LIST, Table, count_in, read_table
from generator.projects.lists.vocabulary import DASHES, NONES, answer
from generator.projects.model import BOX_SUFFIX, Entry, PieceSet, Side
from generator.read.fields import DataFile, Field, plain_key, shown
from generator.read.pictures import PictureFile
from generator.read.tables.cells import MOST_ROWS, Row
from generator.read.text import check_encoding

#: Of one piece: its different faces times their boxes. This is 20,000 cards of 25 boxes.
MOST_BOXES_IN_ALL = 500_000
#: Of a whole project, counting each repeat and cell. This is 1,000 sheets of 2,000.
MOST_REPEATS_IN_ALL = 2_000_000
#: The `count` of a piece that was written from a list whose quantity is in doubt.
UNSETTLED = "?"
#: By these, an expression says itself what an empty cell means.
_CHOICE = re.compile(r"\b(if|or|default)\b")
_IS_FILLED = re.compile(r"""\w+ ?!= ?(''|"")""")
_NOT_IN_A_NAME = re.compile(r"\{[^{}]*\}|\*|\\n")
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


class _Planned(NamedTuple):
    row: Row
    #: Its `NUMBER`, the `TOTAL`, and any `SEED`.
    place: Mapping[str, int]
    copies: int
    front: Layout | None
    back: Layout | None


@dataclass
class EntryReader:
    piece: PieceSet
    key: Source
    #: Any of `front`, `back`, `box_front`, `count` and `when`.
    settings: Mapping[str, Setting]
    layouts: Mapping[str, Layout]
    filler: Filler
    seeds: Sequence[int] | None
    used_layouts: set[str] = field(default_factory=set)
    #: The rows that have copies, and that its `when` does not take.
    passed_over: set[int] = field(default_factory=set)
    _backs: dict[object, Side] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if (count := self.settings.get("count")) and count.fixed == UNSETTLED:
            self.settings = {key: setting for key, setting in self.settings.items() if key != "count"}
            if doubt := self.filler.names.rows.count_in_doubt(self.filler.names.rows.filled):
                self.reading.findings.add(Finding("ambiguous-input", doubt, place_of_key(count.key)))

    @property
    def reading(self) -> Reading:
        return self.filler.names.reading

    def entries(self, listed: Mapping[int, ListedCard] | None, tried: int) -> list[Entry]:
        """`listed` are the cards of a piece with no `front`, by row. Earlier pieces have `tried` boxes."""
        plan, entries = self._plan(listed), list[Entry]()
        chosen = {layout.name: layout for *_, front, back in plan for layout in (front, back) if layout}
        self.used_layouts.update(*(layout.family for layout in chosen.values()))
        if (
            sum(len(side.rules) for *_, front, back in plan for side in (front, back) if side)
            > MOST_BOXES_IN_ALL
        ):
            raise PrintplayError("project.too_many_boxes_in_all", limit=MOST_BOXES_IN_ALL)
        if plan and plan[0].copies > 1 and not (self.seeds or self.piece.is_sheet or plan[0].row.cells):
            settings = self.filler.names.with_values([one for own in chosen.values() for one in own.settings])
            if any(expression.is_random for one in settings for expression in one.expressions):
                message = Message("project.copies_alike", count=plan[0].copies)
                self.reading.findings.add(Finding("ambiguous-input", message, place_of_key(self.key)))
        faces_of_row = Counter(planned.row.number for planned in plan)
        for row, place, copies, front, back in plan:
            before = self.filler.tried
            face = front and self.filler.side(front, row, place)
            reverse = back and self._shared(self.filler.side(back, row, place))
            if self.reading.sandbox.is_spent or self.filler.is_spent:
                break
            # A row's first face stands for them all, so that too many are refused before they are made.
            tried += (self.filler.tried - before) * faces_of_row.pop(row.number, 0)
            if tried > MOST_REPEATS_IN_ALL * len(self.reading.languages):
                raise PrintplayError("project.too_many_repeats_in_all", limit=MOST_REPEATS_IN_ALL)
            name, aliases = (
                (listed[row.number].name, listed[row.number].aliases) if listed else self._names(row)
            )
            if (seed := place.get(SEED)) is not None:
                name, aliases = f"{name}-{seed}", (name, *aliases, f"seed-{seed}")
            titles, known = self._words(row, NAMES["title"]), self._for_an_engine(row, place)
            entries.append(Entry(name, aliases, copies, face, reverse, row.number, titles, seed, *known))
        self._warn_of_unprinted(plan, entries, chosen)
        return entries

    def _plan(self, listed: Mapping[int, ListedCard] | None) -> list[_Planned]:
        """Each different face. Copies differ if their `number` chooses their layout, or shows in it."""
        rows = [row for row in self.filler.names.rows.body if listed is None or row.number in listed]
        seeds = [{}] if self.seeds is None else [{SEED: seed} for seed in self.seeds]
        if self.seeds and len(rows) * len(seeds) > MOST_CARDS:
            raise PrintplayError("design.too_many_cards", count=len(rows) * len(seeds), limit=MOST_CARDS)
        counts = [(row, seed, self._count(row, seed)) for row in rows for seed in seeds]
        if (total := sum(count for *_, count in counts)) > MOST_CARDS:
            raise PrintplayError("design.too_many_cards", count=total, limit=MOST_CARDS)
        choosers = [self.settings[key] for key in ("front", "back") if key in self.settings]
        is_chosen, plan, number = NUMBER in self.filler.names.inputs(choosers).place, [], 1
        for row, seed, count in counts:
            end = number + count
            while number < end:
                place = {**seed, NUMBER: number, TOTAL: total}
                layouts = self._layouts(row, place)
                inputs = (one for layout in layouts if layout for one in self.filler.inputs(layout))
                copies = 1 if is_chosen or any(NUMBER in one.place for one in inputs) else count
                plan.append(_Planned(row, place, copies, *layouts))
                number += copies
        return plan

    def _for_an_engine(
        self, row: Row, place: Mapping[str, int]
    ) -> tuple[dict[str, object], dict[str, object]]:
        """A sheet's cells and values."""
        if not self.piece.is_sheet:
            return {}, {}
        names, scope, cells = self.filler.names, self.filler.scope(row, place), {}
        for at, header in enumerate(names.rows.header.cells):
            cells[column_name(header)] = cells[header] = plain_value(cell_value(row.cell(at)))
        known = {name: value for name, value in names.values.items() if names.knows(value)}
        read = partial(self.filler.data, scope=scope, read=plain_value)
        return cells, {name: read(value, owner=f"values.{name}") for name, value in known.items()}

    def _warn_of_unprinted(
        self, plan: Sequence[_Planned], entries: Sequence[Entry], chosen: Mapping[str, Layout]
    ) -> None:
        """A column that only other rows print counts as used, so nothing else would tell.

        Those have another layout, or fill another cell that its box asks for.
        """
        names, own = self.filler.names, self._names_in(self.settings.values())
        rows, texts = names.rows, (text for layout in chosen.values() for text in layout.texts)
        printed = self._names_in(texts) & rows.columns.keys()

        @cache
        def used(name: str, shown: frozenset[str]) -> set[str]:
            rules = (
                rule
                for rule in chosen[name].rules
                if rule.box.name in shown
                or rule.box.inside not in (None, *shown)
                or not _asks_if_filled(rule)
            )
            return self._names_in(chosen[name]._replace(rules=tuple(rules)).settings)

        @cache
        def has_answers(at: int, name: str, *layouts: str) -> bool:
            """Whether it has many words, and blanks for none, so that a 0 or a No says something."""
            if name not in self._names_in(text for layout in layouts for text in chosen[layout].texts):
                return False
            cells = [row.cell(at) for row in rows.body]
            words = {
                cell for cell in cells if cell[1:] and answer(cell) is None and not re.search(r"\d", cell)
            }
            return "" in cells and len(words) > 1 and 3 * len(words) >= len({*cells} - {""})

        lost = defaultdict[str, list[tuple[int, int]]](list)
        for (row, *_), entry in zip(plan, entries, strict=False):
            sides = [side for side in (entry.front, entry.back) if side]
            read = (used(one.layout, frozenset(box.name for box in one.shown())) for one in sides)
            layouts = [side.layout for side in sides]
            for name in printed.difference(own, *read) if entry.front else ():
                for at in rows.columns[name].values():
                    cell = row.cell(at).strip(DASHES)
                    is_answer = cell.lower() not in ("", *NONES) and has_answers(at, name, *layouts)
                    if is_answer or (cell_value(cell) and names.answers(at).get(cell, True)):
                        lost[layouts[0]].append((at, row.number))
        for name, cells in lost.items():
            places, numbers = (sorted(set(axis)) for axis in zip(*cells, strict=True))
            where = {"columns": list(map(rows.title, places)), "rows": first_few(numbers)}
            message = Message("project.unprinted_cells", name=name, **where)
            self.reading.findings.add(Finding("left-out", message, place_of_key(self.key)))

    def _names_in(self, settings: Iterable[Setting]) -> set[str]:
        return names_in(self.filler.names.with_values(list(settings)))

    def _count(self, row: Row, place: Mapping[str, int]) -> int:
        given, when, scope = (
            self.settings.get("count"),
            self.settings.get("when"),
            self.filler.scope(row, place),
        )
        # A number multiplies the list's own counts, and an expression takes their place.
        own = self._own_count(row) if not given or given.fixed is not None else 1
        if not own:
            return 0
        if when and not self.filler.value(when, scope, bool):
            self.passed_over.add(row.number)
            return 0
        times = self.filler.value(given, scope, lambda n: count_in(as_text(n))) if given else None
        is_blank = bool(scope.read) and not any(as_text(value) for value, _ in scope.read)
        if given and times == 0 and is_blank and not _CHOICE.search(" ".join(given.typed.values())):
            self.filler.names.rows.doubt(Message("project.blank_count"), row.number)
            return 1
        return own * (1 if times is None else times)

    def _own_count(self, row: Row) -> int:
        names = self.filler.names
        if names.rows.count_at is not None:
            names.used.add(names.rows.count_at)
        try:
            return names.rows.count(row)
        except PrintplayError as error:
            self.reading.findings.mistake_in(self.key, error.message, Source(names.rows.file, row.number))
            return 1

    def _layouts(self, row: Row, place: Mapping[str, int]) -> tuple[Layout | None, Layout | None]:
        scope, findings = self.filler.scope(row, place), self.reading.findings
        front, back, before = self.settings.get("front"), self.settings.get("back"), len(findings.mistakes)
        face = self.filler.value(front, scope, self._layout) if front else None
        is_blank = not any(as_text(value) for value, _ in scope.read)
        if front and not face and is_blank and len(findings.mistakes) == before and self.filler.check(front):
            findings.mistake_in(front.key, Message("project.no_layout_chosen"), scope.source)
        return face, self.filler.value(back, scope, self._layout) if back else None

    def _layout(self, value: object) -> Layout:
        return self.layouts[keys.name_among(self.layouts, as_text(value), "project.unknown_layout")]

    def box_front(self, total: int) -> Side | None:
        """Its expressions see the first row."""
        place, body = {NUMBER: 1, TOTAL: total}, self.filler.names.rows.body
        if "box_front" not in self.settings or not body:
            return None
        if layout := self.filler.value(
            self.settings["box_front"], self.filler.scope(body[0], place), self._layout
        ):
            self.used_layouts.update(layout.family)
        return layout and self.filler.side(layout, body[0], place)

    def _names(self, row: Row) -> tuple[str, tuple[str, ...]]:
        """A card is named for its title, or else its id or its row. `--only` also takes its types."""
        if not (rows := self.filler.names.rows).file:
            return self.piece.name, ()
        words = (*self._words(row, NAMES["title"]).values(), *self._words(row, ID_NAMES).values())
        # A column that chooses the layout is a type too, whatever its header.
        choosing = names_in(filter(None, [self.settings.get("front")]))
        types = (*rows.types(row), *self._words(row, tuple(sorted(choosing))).values())
        aliases = tuple(dict.fromkeys((*words, f"row-{row.number}", *types)))
        return "-".join(re.findall(r"[^\s,،#/]+", aliases[0].lower())) or f"row-{row.number}", aliases

    def _words(self, row: Row, headers: tuple[str, ...]) -> dict[str, str]:
        """By language, the first cell under any of `headers` that has some. English comes before the rest."""
        words: dict[str, str] = {}
        for places in self.filler.names.rows.named(headers):
            for lang, at in places.items():
                if plain := " ".join(_NOT_IN_A_NAME.sub(" ", row.cell(at)[:200]).split()):
                    words.setdefault(lang, plain)
        return dict(sorted(words.items(), key=lambda pair: pair[0] not in (ANY_LANGUAGE, "en")))

    def _shared(self, back: Side) -> Side:
        """Cards whose backs print alike are shuffled together, whichever cells the backs came from."""
        printed = tuple(box._replace(source=Source(), expected_text=()) for box in back.shown())
        return self._backs.setdefault(printed, back)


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
            piece = PieceSet(
                name=name,
                source=table["name"].source,
                size=size,
                shape=shape,
                is_deck=is_deck,
                has_box=flags.get("box", is_deck or "box_front" in table),
                is_sheet=is_sheet,
                title=title,
            )
            self.pieces[name] = self._with_rows(piece, table, settings, seeds)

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
            is_note = rows.file not in self._held_to_all
            code = "unused-column" if is_note else "unknown-column"
            for at in [at for at, cell in headers.items() if rows.lacking_language(cell)]:
                lang = rows.lacking_language(column := headers.pop(at))
                message = Message("project.lacks_language", column=column, lang=lang)
                rows.warn(code, message, rows.header.number, is_note)
            if places := [
                at for at, cell in headers.items() if not is_aside(cell) and column_name(cell) not in ID_NAMES
            ]:
                names, example = list(map(rows.title, places)), rows.expression(places[0])
                message = Message("project.unused_columns", count=len(names), columns=names, example=example)
                # Backs are asked for by their column alone, as in a card list.
                is_back = "back" in map(meaning_of, names)
                rows.warn(
                    "unknown-column" if is_back else code,
                    message,
                    rows.header.number,
                    is_note and not is_back,
                )

    def note_pictures(self, used: Collection[Path]) -> None:
        """Those that are missing; and art that came after its project, and is named for a card or a back."""
        printed = {file.stem for file in used}
        for name, piece in self.pieces.items():
            (filler := self.fillers[name]).note_missing_pictures(printed)
            if filler.names.rows.file not in self._held_to_all:
                continue
            stems = [title for entry in piece.entries if _lacks_art(entry) for title in entry.titles.values()]
            stems += () if any(entry.back for entry in piece.entries) else NAMES["back"]
            files = filter(None, map(self.artwork.usual, dict.fromkeys(stems)))
            if spare := [file for file in files if Path(file).stem not in printed]:
                message = Message("project.unused_pictures", pictures=first_few(spare))
                self.reading.findings.add(Finding("left-out", message, place_of_key(piece.source)))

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

    def _with_rows(
        self, piece: PieceSet, table: Field, settings: Mapping[str, Setting], seeds: Sequence[int] | None
    ) -> PieceSet:
        """`piece` with the fields that come from its rows."""
        findings, before = self.reading.findings, len(self.reading.findings.mistakes)
        key = table["list" if "list" in table else "name"].source
        rows, listed, folder = NO_LIST, None, Path()
        if "list" in table:
            folder = Path(table["list"].text().replace("\\", "/")).parent
            rows = self._list(table, settings)
        elif "worksheet" in table:
            findings.mistake_in(table["worksheet"].source, Message("project.worksheet_without_list"))
        names = Names(piece.name, rows, self.reading)
        if "front" not in table:
            cards = CardReader(rows, lambda word: self.artwork.icon(word, Source(rows.file), Path()))
            listed = cards.deck()
            self.artwork.used |= cards.pictures
            names.used.update(cards.columns.values())
        elif rows.file:
            self._check_rows(rows, key)
        self.fillers[piece.name] = filler = Filler(names, self.maps, self.artwork, folder)
        reader = EntryReader(piece, key, settings, self.layouts, filler, seeds, self.used_layouts)
        tried = sum(one.tried for one in self.fillers.values())
        entries = reader.entries({card.row: card for card in listed.cards} if listed else None, tried)
        box_front = reader.box_front(sum(entry.count for entry in entries))
        if not entries and len(findings.mistakes) == before:
            message = Message("project.empty_piece", name=piece.name)
            findings.add(Finding("empty-piece", message, place_of_key(key), is_note=True))
        printed = {entry.row for entry in entries}
        rows.check_printed(printed, names.used, {*self.reading.sandbox.compared_with()})
        self._read.append((rows, reader.passed_over - printed))
        if listed:
            listed = listed._replace(cards=tuple(card for card in listed.cards if card.row in printed))
        elif rows.file:
            rows.check_backs(printed if "back" in settings else ())
            used = self._lists.setdefault((rows.file, *rows.header.cells), (rows, set()))[1]
            used.update(names.used)
            if "unprinted" in table:
                self._held_to_all.add(rows.file)
                meant = (rows.under(header) for header in table["unprinted"].file_names())
                used.update(at for places in meant if places for at in places.values())
        return replace(
            piece, entries=tuple(entries), listed=listed, borrowed=filler.borrowed, box_front=box_front
        )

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


def _lacks_art(entry: Entry) -> bool:
    return not (entry.front and any(isinstance(box.image, PictureFile) for box in entry.front.shown()))


def _asks_if_filled(rule: BoxRule) -> bool:
    """Whether its `when` is such as `a != ''`, or `a and b` for those that it prints."""
    typed = " and ".join(rule.settings["when"].typed.values()) if "when" in rule.settings else "?"
    printed = names_in(filter(None, [rule.settings.get("text")]))
    return all(test in printed or _IS_FILLED.fullmatch(test) for test in typed.split(" and "))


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
