"""The columns of a project's lists as the page offers them, and the expressions that name them."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

from generator.errors import KeyPath, PrintplayError
from generator.findings import Findings
from generator.messages import Message
from generator.preview.advice import messages_in
from generator.preview.editing.edits import Edit, pieces_in, value_at, values_in
from generator.preview.workspace import Target, keep_json, kept_json
from generator.projects.lists.columns import ID_NAMES, column_name, in_expression, is_aside, meaning_of
from generator.projects.lists.model import ANY_LANGUAGE
from generator.projects.lists.table import Table, read_table
from generator.projects.scaffold.columns import as_label, as_path, in_jinja, label_of
from generator.projects.scaffold.pictures import Folders
from generator.read.fields import plain_key, whole_number
from generator.read.pictures import names_a_picture

#: Keys whose whole value is an expression, with no braces.
_BARE = ("when", "each")
_CODE = re.compile(r"\{\{.*?\}\}|\{%.*?%\}", re.DOTALL)
#: Strings and filters are matched only so that their words are passed over.
_TERM = re.compile(r"""row\[\s*(["'])(?P<header>.*?)\1\s*\]|"[^"]*"|'[^']*'|\|\s*\w+|(?P<name>[^\W\d]\w*)""")
_ICON = re.compile(r"""["']\{\w|\|\s*icon""")
_MOST_TYPES = 32
_ORIGINALS = "originals.json"


class Column(NamedTuple):
    header: str
    #: What an expression calls it.
    expression: str
    #: By the row's number.
    cells: dict[int, str]


class CardTable(NamedTuple):
    """The list of one piece."""

    path: Path
    #: By name. `name_fa` is not among them beside `name`, which it is a translation of.
    columns: dict[str, Column]
    table: Table

    def cards(self) -> dict[str, dict[str, str]]:
        """Each row's cells by header, under its name; or under its number, if it has none of its own."""
        columns = sorted(self.columns.values(), key=lambda column: meaning_of(column.header) != "name")
        cards = dict[str, dict[str, str]]()
        for row in self.table.body if columns else ():
            name = columns[0].cells[row.number]
            name = name if name and name not in cards else f"{name} ({row.number})".strip()
            cards[name] = dict(zip(self.table.header.cells, row.cells, strict=False))
        return cards


def terms_in(key: str, text: str) -> Iterator[tuple[str, int, int]]:
    """Each word of a value that may name a column, and where it starts and ends."""
    for start, end in [(0, len(text))] if key in _BARE else (code.span() for code in _CODE.finditer(text)):
        for term in _TERM.finditer(text, start, end):
            if name := term["header"] or term["name"]:
                yield column_name(name), *term.span()


def texts_in(design: Mapping[str, Any]) -> Iterator[tuple[KeyPath, str]]:
    """Every text of a design's tables that is in no list, with its key."""
    for path, value in values_in(design):
        if isinstance(value, str) and not any(isinstance(key, int) for key in path):
            yield tuple(map(plain_key, path)), value


def named_in(design: Mapping[str, Any]) -> set[str]:
    return {name for path, text in texts_in(design) for name, _, _ in terms_in(path[-1], text)}


def picture_folders(design: Mapping[str, Any]) -> dict[str, str]:
    """The folder of each column that names a box's picture, and does not just choose its icon."""
    images = (text for path, text in texts_in(design) if path[-1] == "image" and not _ICON.search(text))
    return {
        name: text.partition("{")[0].rpartition("/")[0]
        for text in images
        for name, _, _ in terms_in("", text)
    }


def read_list(path: Path, target: Target, design: Mapping[str, Any], piece: str = "") -> CardTable:
    """As the `piece` of a `design`, given as its tables, reads it."""
    own, languages = pieces_in(design).get(piece), ["en", "fa", *(value_at(design, ["languages"]) or ())]
    encoding, sheet = (value_at(own, [key]) or target.reading.get(key) for key in ("encoding", "worksheet"))
    header = whole_number(str(value_at(own, ["header"])))
    table = read_table(path, Findings(), encoding, sheet and str(sheet), named_in(design), languages, header)
    return CardTable(path, dict(_columns(table)), table)


def list_paths(target: Target, design: Mapping[str, Any]) -> dict[str, Path]:
    """By piece. A card list is its own one piece."""
    if target.kind == "list":
        return {"": Path(target.word)}
    named = {piece: value_at(own, ["list"]) for piece, own in pieces_in(design).items()}
    return {piece: target.beside / str(name).replace("\\", "/") for piece, name in named.items() if name}


def lists_of(target: Target, design: Mapping[str, Any]) -> dict[str, CardTable]:
    """Those that can be read."""
    lists = {}
    for piece, path in list_paths(target, design).items():
        with suppress(PrintplayError):
            lists[piece] = read_list(path, target, design, piece)
    return lists


def _columns(table: Table) -> Iterator[tuple[str, Column]]:
    translations = {at for places in table.columns.values() for code, at in places.items() if code}
    for name, places in table.columns.items():
        if set(places) == {ANY_LANGUAGE} and places[ANY_LANGUAGE] in translations:
            continue
        # Of two columns with one name, neither can be printed.
        with suppress(PrintplayError):
            at = table.places(name).get(ANY_LANGUAGE, min(places.values()))
            header = table.title(at) if ANY_LANGUAGE in places else name
            yield name, Column(header, in_expression(name), {row.number: row.cell(at) for row in table.body})


class TranslatedCell(NamedTuple):
    lang: str
    file: str
    row: int
    column: str
    words: str
    original: str

    @property
    def id(self) -> str:
        """It stays the same when rows are sorted, or the original changes."""
        return f"{column_name(self.column)}: {self.words}"


def stale_cells(
    target: Target, lists: Mapping[str, CardTable], confirmed: object = None
) -> list[TranslatedCell]:
    """Those whose original is not the one that was noted when they were first seen, or were `confirmed`."""
    cells, noted = list(dict.fromkeys(_translated_cells(lists))), kept_json(target.memory / _ORIGINALS)
    new = dict[str, list[str]]()
    for cell in (cell for cell in cells if cell.id == confirmed or cell.id not in noted):
        new.setdefault(cell.id, []).append(cell.original)
    noted |= new
    if new:
        keep_json(target.folder, target.memory / _ORIGINALS, noted)
    return [cell for cell in cells if cell.original not in noted[cell.id]]


def _translated_cells(lists: Mapping[str, CardTable]) -> Iterator[TranslatedCell]:
    for path, _, table in lists.values():
        for places in table.columns.values():
            first = places.get(ANY_LANGUAGE, min(places.values()))
            for (lang, at), row in product(places.items(), table.body):
                if at != first and row.cell(at):
                    yield TranslatedCell(
                        lang, path.name, row.number, table.title(at), row.cell(at), row.cell(first)
                    )


def box_offers(cards: CardTable, target: Target, design: Mapping[str, Any]) -> dict[str, dict[str, str]]:
    """By column, what a new box would print: its words, or the pictures that it names and no box shows."""
    shown, used = picture_folders(design), named_in(design)
    folders, offers = Folders(target.beside, cards.path.parent), {}
    counts = cards.table.count_at is not None and column_name(cards.table.title(cards.table.count_at))
    for name, (header, expression, cells) in cards.columns.items():
        filled = {cell for cell in cells.values() if cell}
        is_left_out = is_aside(header) or cards.table.lacking_language(header)
        if not filled or is_left_out or name in (*shown, *ID_NAMES, counts):
            continue
        may_be_pictures = name not in used or not shown.keys() & cards.columns.keys()
        folder = folders.holding(filled)[0] if may_be_pictures else None
        if folder or all(map(names_a_picture, filled)):
            prefix = "" if folder in (None, ".") else f"{as_path(str(folder))}/"
            offers[name] = {"pictures": f"{prefix}{{{{ {expression} }}}}"}
        elif name not in used:
            offers[name] = {
                "label": as_label(header),
                "expression": expression,
                "kind": meaning_of(header) or "",
            }
    return offers


def types_in(cards: CardTable) -> Iterator[tuple[str, str, list[int]]]:
    """Each type of card, the condition that holds for it, and its rows."""
    for header, expression, cells in cards.columns.values():
        kinds = dict.fromkeys(filter(None, cells.values()))
        if meaning_of(header) == "type" and 1 < len(kinds) <= _MOST_TYPES:
            for kind in kinds:
                condition = f"{expression} == {kind if kind.isdecimal() else in_jinja(kind)}"
                yield kind, condition, [row for row, cell in cells.items() if cell == kind]
            return


def lost_columns(
    error: Message, target: Target, design: Mapping[str, Any]
) -> Iterator[tuple[Message, list[dict[str, Any]]]]:
    """For each column that `error` says is missing: a question, and each answer with its edits."""
    unknown = (one.values for one in messages_in(error) if one.key == "project.unknown_column")
    lists, used = lists_of(target, design), named_in(design)
    for file, lost in dict.fromkeys((str(values["file"]), str(values["name"])) for values in unknown):
        pieces = [piece for piece, cards in lists.items() if cards.table.file == file]
        columns = lists[pieces[0]].columns if pieces else {}
        ordered = (columns[name] for name in sorted(columns, key=used.__contains__))
        answers: dict[str, object] = {column.expression: column.header for column in ordered}
        answers["''"] = Message("editing.no_column")
        offers = [
            {"label": name, "expression": new, "edits": _renaming(design, pieces, lost, new, name)}
            for new, name in answers.items()
        ]
        yield Message("editing.lost_column", name=lost, file=Path(file).name), offers


def _renaming(
    design: Mapping[str, Any], pieces: list[str], lost: str, expression: str, header: object
) -> list[Edit]:
    """The edits that put `expression`, and its `header` as a label, in place of a column that is lost."""
    label = re.compile(rf"(?i)^{re.escape(label_of(lost))}$|(?<=\*\*){re.escape(label_of(lost))}(?=:?\*\*)")

    def layouts_of(names: list[str]) -> set[str]:
        sides = (value_at(pieces_in(design)[name], [side]) for name in names for side in ("front", "back"))
        return {plain_key(word) for side in sides for word in re.findall(r"[\w-]+", str(side))}

    others = [name for name in pieces_in(design) if name not in pieces]
    spared = {("piece", plain_key(name)) for name in others}
    spared |= {("layout", name) for name in layouts_of(others) - layouts_of(pieces)}
    edits = []
    for path, typed in texts_in(design):
        is_label = isinstance(header, str) and "text" in path[3:]
        text = label.sub(lambda _: as_label(label_of(str(header))), typed) if is_label else typed
        spans = [(start, end) for name, start, end in terms_in(path[-1], text) if name == column_name(lost)]
        for start, end in reversed(spans):
            text = text[:start] + expression + text[end:]
        if text != typed and path[:2] not in spared:
            edits.append(Edit(path, text))
    return edits
