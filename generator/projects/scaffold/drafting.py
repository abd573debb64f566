"""From lists to the text of a project, and what its user should be told."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from generator.design.model import FontFiles
from generator.design.starter import comment_lines
from generator.errors import PrintplayError, Source, error_at
from generator.findings import Findings
from generator.games import CARD_LIST_SUFFIXES
from generator.messages import Message, first_few
from generator.projects.lists.columns import (
    column_named,
    header_meanings,
    header_words,
    is_aside,
    without_cards,
    worksheets_named,
)
from generator.projects.lists.table import Table
from generator.projects.lists.vocabulary import answer
from generator.projects.pieces import UNSETTLED
from generator.projects.scaffold.boxes import DeckLayouts, Ruler, Statement, claim, folder_of, lay_out
from generator.projects.scaffold.columns import (
    LANGUAGES,
    ListColumn,
    as_label,
    as_name,
    columns_of,
    label_of,
    persian_label,
)
from generator.projects.scaffold.pictures import Folders, StandIns
from generator.projects.scaffold.roles import Roles, assign_roles, families_of, spare_rows, type_column
from generator.read.spelling import looks_persian
from generator.read.tables.cells import column_letter
from generator.read.tables.worksheets import read_worksheets
from generator.read.toml import in_toml, key_in_toml
from generator.resources import path_from
from generator.text.bidi import runs_rtl
from generator.text.fonts import load_fonts

_LONGEST_LABEL = 80
#: The box of a larger card does not fit on a sheet.
_BOXED_SIZES = ("poker", "tarot", "large")
_LONGEST_GROUP, _MOST_TELLING = 24, 3
_NO_TITLE = '# [text]\n# en.title = ""\n# fa.title = ""'


class Draft(NamedTuple):
    text: str
    said: list[Message]
    #: The one language of all its lists, if they have only one.
    lang: str | None


class ListFile(NamedTuple):
    table: Table
    #: What its piece is named for.
    name: str
    #: The cells of a row above the header that names groups of columns, if there is one.
    groups: Sequence[str]


def draft_project(
    file: Path,
    lists: Sequence[Path],
    ui: str,
    worksheets: Sequence[str] = (),
    encoding: str | None = None,
    fonts: Sequence[Path] = (),
) -> Draft:
    """A project to be saved as `file`, with comments in the interface language `ui`."""
    drafter = _Drafter(file.parent, ui, encoding, fonts)
    sources = [
        s for path in dict.fromkeys(lists) for s in _lists_in(path, worksheets, encoding, drafter.said)
    ]
    for source in sources:
        drafter.add(source if len(sources) > 1 else source._replace(name="cards"))
    head = [comment_lines(Message("first.opening"), ui), "format = 2", 'game = "custom"']
    if drafter.stand_ins.icons:
        head.append(f"icons = {in_toml(drafter.stand_ins.icons)}")
    if drafter.stand_ins.icon_marks:
        head.append(f"icon_marks = {in_toml(sorted(drafter.stand_ins.icon_marks))}")
    head += ["", comment_lines(Message("first.about_title"), ui), _NO_TITLE]
    if fonts:
        head += ["", "[font]", f"fallback = {in_toml([path_from(file.parent, font) for font in fonts])}"]
    lang = next(iter(drafter.languages)) if len(drafter.languages) == 1 else None
    return Draft("\n".join([*head, *drafter.lines, ""]), drafter.said, lang)


class _Drafter:
    def __init__(self, folder: Path, ui: str, encoding: str | None, fonts: Sequence[Path]) -> None:
        self._folder, self._ui, self._encoding = folder, ui, encoding
        files = FontFiles(fallback=tuple(fonts))
        self._ruler, self.stand_ins = Ruler(files), StandIns(load_fonts(files)["regular"])
        self._pieces, self._layouts = list[str](), list[str]()
        self._commented: set[str] = set()
        self.lines: list[str] = []
        self.said: list[Message] = []
        self.languages: set[str] = set()

    def add(self, source: ListFile) -> None:
        path, worksheet = Path(source.table.file), source.table.worksheet
        columns, folders = columns_of(source.table, source.groups), Folders(self._folder, path.parent)
        roles = assign_roles(source.table, columns, folders)
        if not (roles.on_card or roles.colour):
            problems = list(_left_out(roles))
            raise PrintplayError("first.nothing", file=path, problems=problems)
        art = {Path(cell).stem.lower() for picture in roles.pictures[:1] for cell in picture.column.texts}
        remarks = [
            *_left_out(roles),
            *self.stand_ins.choose(roles.printed, (c.header for c in roles.on_card), folders, art),
        ]
        is_bilingual = any(len(column.places) > 1 for column in columns)
        sample = " ".join(text for c in roles.printed for text in c.texts[:50])
        is_persian = runs_rtl(sample, True) and looks_persian(
            " ".join([sample, *(column.header for column in roles.printed)])
        )
        in_persian = Counter(persian_label(column.label) for column in roles.on_card)
        self.languages |= {"en", "fa"} if is_bilingual else {"fa" if is_persian else "en"}

        def label(header: str, lang: str) -> str:
            words = persian_label(header) if (lang == "fa" if is_bilingual else is_persian) else None
            return as_label(words if words and in_persian[words] < 2 else label_of(header)[:_LONGEST_LABEL])

        spare = spare_rows(roles)
        rows = len(source.table.body) - len(spare)
        families = families_of(roles, range(rows))
        name = claim(_piece_name(source.name), self._pieces)
        deck = lay_out(name, roles, families, label, self._ruler, len(self._pieces) - 1, self._layouts)
        remarks += _remarks(source, roles, len(families), deck, spare)
        for picture in roles.pictures:
            if others := folders.rivals(picture.column.texts, picture.folder):
                remarks.append(
                    Message("first.other_folders", folder=picture.folder, others=first_few(others))
                )
        if not roles.copies and (doubt := source.table.count_in_doubt(source.table.filled)):
            roles.copies = UNSETTLED
            remarks.append(doubt)
        self.said.append(Message("first.piece", name=name, count=rows, file=path, roles=_summary(roles)))
        self.said += [Message("first.remark", remark=remark) for remark in remarks]
        self.lines += ["", *(comment_lines(remark, self._ui) for remark in remarks), "[[piece]]"]
        piece = {
            "name": name,
            "list": path_from(self._folder, path),
            "worksheet": worksheet.name,
            "encoding": None if worksheet.name else self._encoding,
            "header": source.table.header.number if source.groups or source.table.opens_with_card else None,
            "unprinted": [
                column.header
                if source.table.header.cells.count(column.header) < 2 and column.header
                else f"column {column_letter(column.places[0])}"
                for column, _ in roles.left_out
                if column.filled and not (is_aside(column.header) or _may_be_rules(column))
            ],
            "size": None if deck.size == "poker" else deck.size,
            "count": roles.copies,
            "when": _is_a_card(roles, spare),
            "front": deck.front,
            "back": deck.back,
            "box": None if deck.size in _BOXED_SIZES else False,
        }
        self.lines += [f"{key} = {in_toml(value)}" for key, value in piece.items() if value is not None]
        for layout, statements in deck.layouts.items():
            self._write_layout(layout, [Message("first.about_layout"), *statements])

    def _write_layout(self, name: str, statements: Sequence[Statement]) -> None:
        self.lines += ["", f"[layout.{key_in_toml(name)}]"]
        for statement in statements:
            if not isinstance(statement, Message):
                self.lines.append(f"{statement[0]} = {in_toml(statement[1], _rounded)}")
            elif statement.key not in self._commented:
                self._commented.add(statement.key)
                self.lines.append(comment_lines(statement, self._ui))


def _may_be_rules(column: ListColumn) -> bool:
    """Notes that every card has. The build asks about them until they are printed or `unprinted`."""
    return column.header.lower() in ("notes", "یادداشت") and all(c.count(" ") > 1 for c in column.cells["en"])


def _is_a_card(roles: Roles, spare: range) -> str | None:
    """A column "Print" tells. Spare rows fail it too, and a later card with a text and no name does not."""
    telling = [column for column in roles.texts if not any(column.cells["en"][row] for row in spare)]
    columns = (roles.name, *telling[:_MOST_TELLING]) if roles.name and spare else ()
    is_filled = " or ".join(f"{column.name} != ''" for column in columns)
    tests = list(filter(None, [*(_is_switched_on(column) for column, _ in roles.left_out), is_filled]))
    return " and ".join(f"({test})" if tests[1:] else test for test in tests) or None


def _is_switched_on(column: ListColumn) -> str | None:
    """Beside crosses or ticks, a blank says no. Beside words, it says nothing."""
    if header_meanings("switch").keys().isdisjoint(header_words(column.header)):
        return None
    if True not in (answers := set(map(answer, column.texts))) or None in answers:
        return None
    are_ticks = answers == {True} and not any(text.strip("xX").isalnum() for text in column.texts)
    return column.name if are_ticks else f"{column.name} == '' or {column.name}"


def _piece_name(given: str) -> str:
    """Not one that the kit has a use for."""
    stem = as_name(given) or "cards"
    return stem + "-cards" * bool(re.fullmatch("rules|kit|(.*-)?box", stem))


def _rounded(value: object) -> object:
    """A tenth of a millimetre is fine enough for a layout that people edit."""
    if not isinstance(value, float):
        return value
    tenths = round(value, 1)
    return int(tenths) if tenths.is_integer() else tenths


def _summary(roles: Roles) -> list[Message]:
    taken: dict[str, Sequence[ListColumn | None]] = {
        "name": [roles.name],
        "corner": [roles.corner],
        "type": roles.types,
        "colour": [roles.colour],
        "picture": [picture.column for picture in roles.pictures],
        "numbers": roles.numbers,
        "text": roles.texts,
        "flags": roles.flags,
        "count": [roles.count],
        "back": [*roles.backs, roles.back_picture and roles.back_picture.column],
    }
    titles = {role: [column.title for column in columns if column] for role, columns in taken.items()}
    return [Message(f"first.as_{role}", columns=columns) for role, columns in titles.items() if columns]


def _left_out(roles: Roles) -> Iterator[Message]:
    alike = defaultdict[str, list[tuple[ListColumn, Message]]](list)
    for column, why in roles.left_out:
        alike[str(why)].append((column, why))
    for group in alike.values():
        yield Message("first.left_out", columns=[column.title for column, _ in group], why=group[0][1])


def _remarks(
    source: ListFile, roles: Roles, layouts: int, deck: DeckLayouts, spare: range
) -> Iterator[Message]:
    if source.table.opens_with_card:
        yield Message("first.no_header", row=source.table.body[0].number)
    for picture in filter(None, (*roles.pictures, roles.back_picture)):
        if missing := picture.missing:
            names = first_few([cell[:60] for cell in missing])
            yield Message(
                "first.pictures_missing", count=len(missing), names=names, folder=folder_of(picture) + "/"
            )
    if spare:
        yield Message("first.spare_rows", count=len(spare), row=source.table.body[spare[0]].number)
    if layouts > 1 and (column := type_column(roles)):
        yield Message("first.layouts", count=layouts, column=column.title)
    if deck.fits and deck.too_long:
        rows = [source.table.body[row].number for row in deck.too_long]
        yield Message("first.too_long", count=len(rows), rows=first_few(rows), size=deck.size)
    if deck.size not in _BOXED_SIZES:
        yield Message("first.no_box")
    if deck.size != "poker":
        yield Message("first.larger" if deck.fits else "first.too_much", size=deck.size)


def _lists_in(
    path: Path, names: Sequence[str], encoding: str | None, said: list[Message]
) -> Iterator[ListFile]:
    """`names` are those of the worksheets that the user chose."""
    if path.suffix.lower() not in CARD_LIST_SUFFIXES:
        raise PrintplayError("first.not_a_list", path=path, endings=list(CARD_LIST_SUFFIXES))
    findings = Findings()
    worksheets = read_worksheets(path, findings, encoding, column_named)
    if names:
        chosen = worksheets_named(worksheets, names, findings)
    else:
        left_out = without_cards(worksheets)
        chosen = [sheet for sheet in worksheets if sheet not in left_out]
        for sheet in (sheet for sheet in left_out if sheet.first_rows()):
            why = Message(f"first.sheet_{left_out[sheet]}")
            said.append(Message("first.sheet_left_out", file=sheet.file, sheet=sheet.name, why=why))
    for worksheet in chosen:
        table = Table(worksheet, findings, LANGUAGES)
        for row, problem in table.broken.items():
            raise error_at(Source(table.file, row), problem)
        if not table.body:
            raise PrintplayError("cards.no_cards", file=path)
        above = [row.cells for row in table.above]
        # A header that is merged down both rows stands in both.
        own = [cell * (cell != table.header.cell(at)) for at, cell in enumerate(above[-1] if above else ())]
        is_merged = worksheet.name and any(own) and own != list(above[-1])
        groups = own if (is_merged or _names_groups(own)) and above.pop() else []
        if above:
            problem = Message("first.rows_above", cell=next(filter(None, above[0]))[:40])
            file = f"{path} ({worksheet.name})" if len(worksheets) > 1 else table.file
            said.append(error_at(Source(file, table.header.number), problem).message)
        table.above = []  # They have just been named, and need no finding too.
        table.check_rows()
        table.check_printed({row.number for row in table.body}, table.filled - worksheet.hidden_columns)
        name = worksheet.name if worksheet.name and (chosen[1:] or names) else path.stem
        yield ListFile(table, name, groups)
    said += [Message("design.at", place=finding.where, problem=finding.message) for finding in findings]


def _names_groups(cells: Sequence[str]) -> bool:
    """As "Gives" and "Needs" do, each over several columns. A title has one cell, or starts the row."""
    words = {at: cell for at, cell in enumerate(cells) if cell}
    are_names = all(len(cell) <= _LONGEST_GROUP and not re.search(r"\d", cell) for cell in words.values())
    return are_names and len(words) > 1 and 0 not in words and not any(at + 1 in words for at in words)
