"""Messages as rows, with a column a language. A counted message has a row a form: `KEY.one`, `KEY.other`.

When a row's original changes, each language that has translated it gets a remark in a column such as
`check_de`, which ends with the translation as it then was. It holds until either of the two is changed.

Writing changes some cells of a .csv or an .xlsx, and keeps everything else that the file holds.
"""

import csv
import io
import re
import zipfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from posixpath import join
from xml.dom.minidom import Document, Element, parseString
from zipfile import BadZipFile

from generator.bounded import bounded
from generator.design.catalogue import PROJECT_KEY, language_of, plain_code
from generator.design.message_files import (
    LARGEST_FILE_MB,
    MessageEntry,
    NotYetWritten,
    Translation,
    Updated,
    has_changed,
    has_persian,
    refuse_stranger,
    shown_counts,
    slip,
    text_of,
)
from generator.errors import PrintplayError, Source, error_at
from generator.findings import Findings
from generator.messages import INTERFACE_LANGUAGES, Message, interface_words
from generator.plurals import FORMS, counts_by_form
from generator.read.tables.cells import ErrorCell, Row, Worksheet, column_letter
from generator.read.tables.worksheets import OpenQuote, find_header, read_worksheets
from generator.read.text import read_bytes

_HELP = ("where", "placeholders", "room")
_HELP_LINES = ("languages.not_printed", "languages.form_for")
_CHECK = "check_"
_WORD = re.compile(r"[^\W\d]+")

#: By row, from 1, and by column, from 0.
Cells = Mapping[tuple[int, int], str]

#: A spreadsheet would run such a cell of a .csv as a formula. An apostrophe before it keeps it text.
_FORMULA = re.compile(r"'*\s*[-=+@]")
_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
#: In characters. A column of any other name holds a language.
_WIDTHS = {"key": 28, "where": 26, "placeholders": 44, "room": 32}
_LANGUAGE_WIDTH = 52


class MessageSheet:
    """Of several worksheets with a column `key`, the first that has the language `code` and is visible."""

    def __init__(
        self, path: Path, code: str, encoding: str | None, findings: Findings, is_new: bool = False
    ) -> None:
        self._path, self._code = path, code
        self._worksheet, rows = None, [Row(1, [])]
        if not is_new:
            self._worksheet, rows = _keyed_worksheet(path, code, encoding, findings)
        self._typed = {(row.number, x): cell for row in rows for x, cell in enumerate(row.cells) if cell}
        header, *body = rows[find_header(rows, _is_key)[0] :]
        self._start, self._header = header.number, list(map(plain_code, header.cells))
        self._filled = [row.number for row in body if any(cell.strip() for cell in row.cells)]
        self._is_csv = self._worksheet.name is None if self._worksheet else path.suffix.lower() == ".csv"
        for row in rows if self._is_csv else ():
            for cell in row.cells:
                if isinstance(cell, OpenQuote):
                    raise error_at(self._at(row.number), cell.problem)
            if row.number > self._start and any(row.cells[len(self._header) :]):
                raise slip(self._at(row.number), "too_many_cells")
        #: The row of each name in the column `key`.
        self._rows: dict[str, int] = {}
        for y in self._filled:
            if (name := self._name(y)) not in ("", "key") and self._rows.setdefault(name, y) != y:
                raise slip(self._at(y), "twice", key=name, first=self._rows[name])

    def languages(self) -> list[str]:
        """Those that it has a column for, beside English."""
        return [name for name in self._header if name not in ("key", "en") and language_of(name)]

    def translations(self) -> list[Translation]:
        code = self._code
        if code not in self._header:
            raise NotYetWritten(Message("languages.no_column", file=self._path, column=code))
        if self._header.count(code) > 1:
            raise slip(self._at(self._start), "column_twice", column=code)
        for y in self._filled:
            if isinstance(cell := self._cell(y, code), ErrorCell):
                raise error_at(self._at(y), cell.problem)
            if cell.strip() and not self._name(y):
                raise slip(self._at(y), "no_key")
        rows: dict[str, dict[str, int]] = {}
        retired = {Message("languages.not_printed").render(ui) for ui in INTERFACE_LANGUAGES}
        for name, y in self._rows.items():
            if PROJECT_KEY.fullmatch(name) and self._cell(y, "where").partition("\n")[0] in retired:
                continue  # As an obsolete entry of a .po, it waits for its box to come back.
            key, form = _key_and_form(name)
            first = rows.setdefault(key, {}).setdefault(form, y)
            if first != y and self._cell(y, code):
                if self._cell(first, code):
                    raise slip(self._at(y), "twice", key=name, first=first)
                rows[key][form] = y
        return [self._translation(key, by_form) for key, by_form in rows.items()]

    def _translation(self, key: str, rows: Mapping[str, int]) -> Translation:
        code, general = self._code, rows.get("other", max(rows.values()))
        return Translation(
            key,
            {form: str(self._cell(y, code)) for form, y in rows.items()},
            self._at(min(rows.values()))._replace(column=code, key=key),
            originals=self._originals(general, code),
            is_marked=any(self._is_marked(y, code) for y in rows.values()),
        )

    def originals(self) -> dict[str, tuple[str, ...]]:
        return {name: self._originals(y, "") for name, y in self._rows.items()}

    def rename(self, keys: Mapping[str, str]) -> None:
        self._rows = {keys.get(name, name): y for name, y in self._rows.items()}

    def updated(self, entries: Sequence[MessageEntry], ui: str) -> Updated:
        """Rows stay where they are, with whatever else they hold. New ones go to the end."""
        if self._code in self._header:
            self.translations()  # A file that would not be read is not written either.
        if not set(_HELP) <= set(self._header):
            refuse_stranger(self._path, [_key_and_form(name)[0] for name in self._rows], entries)
        left, end = dict(self._rows), max([self._start, *self._filled])
        cells: dict[int, dict[str, str]] = {}
        added, outdated = {}, {}
        for entry in entries:
            rows = dict(self._rows_of(entry, ui))
            # A message that has changed its key, or has begun to count, takes its old row along.
            earlier = next((left[key] for key in (entry.key, *entry.predecessors) if key in left), None)
            for name, fresh in rows.items():
                y = left.pop(name, None)
                if y is None and earlier is not None and name == list(rows)[-1]:
                    y = left.pop(self._name(earlier))
                if y is None:
                    y = end = end + 1
                    added[entry.key] = True
                    fresh[self._code] = (earlier and self._cell(earlier, self._code)) or fresh[self._code]
                cells[y] = self._merged(y, fresh, entry, ui)
                if "\n" in cells[y].get(_CHECK + self._code, ""):
                    outdated[entry.key] = True
        for name, y in left.items():
            cells[y] = {"where": Message("languages.not_printed").render(ui)}
            cells[y] |= {} if name == self._name(y) else {"key": name}
        self._keep_remarks(cells)
        return Updated(self._saved(cells), list(added), list(outdated), [_key_and_form(n)[0] for n in left])

    def _keep_remarks(self, cells: Mapping[int, dict[str, str]]) -> None:
        """A line in a column of our help is the translator's if it has a word that we never write there."""
        helps = [(y, name, row) for y, row in cells.items() for name in _HELP if name in row]
        wordings: list[object] = [row["where"] for row in cells.values()]
        for ui in INTERFACE_LANGUAGES:
            wordings += interface_words("translator", ui).values()
            wordings += (Message(key, counts=[1, 2]).render(ui) for key in _HELP_LINES)
        ours = set(_WORD.findall(" ".join(map(str, wordings))))
        for y, name, row in helps:
            for line in self._cell(y, name).replace(row[name], "").splitlines():
                if not ours.issuperset(_WORD.findall(line.partition("{")[0])):
                    row[name] = f"{row[name]}\n{line.strip()}".lstrip()

    def _rows_of(self, entry: MessageEntry, ui: str) -> Iterator[tuple[str, dict[str, str]]]:
        """Each row of `entry` as a new file would have it."""
        counts = counts_by_form(self._code)
        has_forms = any(f"{entry.key}.{form}" in self._rows for form in FORMS)
        counts = counts if has_forms or (entry.is_counted and len(counts) > 1) else {}
        for form in counts or ["other"]:
            name, lines = entry.key, list(entry.placeholders)
            if counts:
                name += f".{form}"
                lines.insert(0, Message("languages.form_for", counts=shown_counts(counts[form])).render(ui))
            cells = {"key": name, "en": text_of(entry.english, form), "fa": text_of(entry.persian, form)}
            cells |= {self._code: text_of(entry.current, form), "where": entry.where}
            yield name, cells | {"placeholders": "\n".join(lines), "room": entry.room}

    def _merged(self, y: int, fresh: Mapping[str, str], entry: MessageEntry, ui: str) -> dict[str, str]:
        """What to write of `fresh` in the row `y`. No language's words are replaced, but the original's."""
        original, cells = text_of(entry.english, _key_and_form(fresh["key"])[1]), dict(fresh)
        source = "fa" if entry.english == entry.persian and has_persian(original) else "en"
        if source == "fa" and self._code != "en":
            cells["en"] = ""
        was = self._cell(y, source)
        is_outdated = source != self._code and has_changed(original, [was])
        for code in dict.fromkeys(("en", self._code, *self.languages())):
            text, check = self._cell(y, code), _CHECK + code
            is_help = code == "fa" != self._code and text == fresh["fa"] and not entry.is_persian_theirs
            if not text.strip() or is_help or self._is_ours(y, code, source):
                text = cells.get(code, "")
                needs_check = bool(text) and code == self._code and entry.is_stale
            else:
                cells.pop(code, None)
                needs_check = is_outdated
            remark = _before_mark(self._cell(y, check))
            if self._is_marked(y, code):
                cells[check] = self._cell(y, check)
            elif needs_check:
                call = Message("languages.check").render(ui)
                cells[check] = f"{remark} {call}\n{was}\n{text.strip()}".strip()
            elif remark != self._cell(y, check):
                cells[check] = remark
        check = _CHECK + self._code
        if is_outdated and not (cells.get(check) or self._cell(y, self._code).strip()):
            # A translator may have typed over the original.
            lost = Message("languages.replaced", column=source).render(ui) + " " + " ".join(was.split())
            cells[check] = f"{self._cell(y, check)} {lost}".strip()
        return cells

    def _is_ours(self, y: int, code: str, source: str) -> bool:
        """Whether a cell is the original, a copy of that, or what a code page has left of our Persian."""
        text = self._cell(y, code)
        if code == "en" and source == "fa":
            return text == self._cell(y, "fa")
        return code != self._code and (
            code == source or (code == "fa" and "???" in text and not has_persian(text))
        )

    def _saved(self, cells: Mapping[int, Mapping[str, str]]) -> bytes:
        columns = {name: self._header.index(name) for name in self._header}
        wanted = dict.fromkeys(
            ("key", "en", "fa", self._code, *_HELP, *(n for r in cells.values() for n in r))
        )
        changes, used = {}, max((x + 1 for _, x in self._typed), default=0)
        for x, name in enumerate([name for name in wanted if name not in columns], used):
            columns[name], changes[self._start, x] = x, name
        for y, row in cells.items():
            for name, text in row.items():
                if text != self._cell(y, name) or name not in self._header or y not in self._rows.values():
                    changes[y, columns[name]] = text
        return self._written(changes, columns["key"])

    def _written(self, changes: Cells, key_column: int) -> bytes:
        if self._is_csv:
            return changed_csv(self._typed, changes, (self._worksheet and self._worksheet.separator) or ",")
        if not self._worksheet:
            return new_workbook(changes)
        data, name = read_bytes(self._path, LARGEST_FILE_MB), str(self._worksheet.name)
        try:
            return bounded(str(self._path), changed_workbook, data, name, changes, key_column)
        except (KeyError, BadZipFile) as error:  # Another kind of workbook, under the name of an .xlsx.
            raise PrintplayError("languages.bad_workbook", file=self._path) from error

    def _originals(self, y: int, code: str) -> tuple[str, ...]:
        return tuple(str(self._cell(y, other)) for other in ("en", "fa") if other != code)

    def _is_marked(self, y: int, code: str) -> bool:
        text = self._cell(y, code).strip()
        return bool(text) and self._cell(y, _CHECK + code).rstrip().endswith("\n" + text)

    def _name(self, y: int) -> str:
        return self._cell(y, "key").strip().lower()

    def _cell(self, y: int, column: str) -> str:
        cell = self._typed.get((y, self._header.index(column)), "") if column in self._header else ""
        return without_guard(cell) if self._is_csv else cell

    def _at(self, y: int) -> Source:
        return Source(str(self._path), y)


def _before_mark(cell: str) -> str:
    """What a cell for checks holds besides our call to check a translation."""
    for ui in INTERFACE_LANGUAGES:
        cell = cell.partition(Message("languages.check").render(ui))[0]
    return cell.strip()


def _keyed_worksheet(
    path: Path, code: str, encoding: str | None, findings: Findings
) -> tuple[Worksheet, list[Row]]:
    """With its rows as they were typed."""
    read_bytes(path, LARGEST_FILE_MB)
    ranked = {}
    for worksheet in reversed(read_worksheets(path, findings, encoding, _is_key)):
        top = worksheet.first_rows()
        start, keys = find_header(top, _is_key)
        if keys:
            names = list(map(plain_code, top[start].cells))
            ranked[code not in names, "where" not in names, worksheet.is_hidden] = worksheet
    if not ranked:
        raise PrintplayError("languages.no_column", file=path, column="key")
    worksheet = ranked[min(ranked)]
    worksheet.rows()  # It refuses a worksheet that is past the limits.
    return worksheet, [row for row in worksheet.read() if any(row.cells)]


def _is_key(cell: str) -> bool:
    return cell.strip().lower() == "key"


def _key_and_form(name: str) -> tuple[str, str]:
    key, _, form = name.rpartition(".")
    return (key, form) if key and form in FORMS else (name, "other")


def without_guard(cell: str) -> str:
    """A .csv's cell without the apostrophe that keeps it from being a formula."""
    return cell[1:] if cell[:1] == "'" and _FORMULA.match(cell) else cell


def changed_csv(before: Cells, changes: Cells, separator: str) -> bytes:
    cells = {**before, **{at: "'" + text if _FORMULA.match(text) else text for at, text in changes.items()}}
    last_row, last_column = map(max, zip(*cells, strict=True))
    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerows(
        [cells.get((row, column), "") for column in range(last_column + 1)] for row in range(1, last_row + 1)
    )
    return file.getvalue().encode("utf-8-sig")  # Excel knows UTF-8 only by its mark.


def new_workbook(cells: Cells) -> bytes:
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Font

    book, file = Workbook(), io.BytesIO()
    (sheet,) = book.worksheets
    sheet.title, sheet.freeze_panes = "messages", "B2"
    for (row, column), text in cells.items():
        cell = sheet.cell(row, column + 1, _NOT_XML.sub(" ", text))
        # The format keeps what a translator types as text, and the type what we write.
        cell.data_type, cell.number_format = "s", "@"
        cell.alignment = Alignment(wrap_text=True, vertical="top")
        if row == 1:
            cell.font = Font(bold=True)
            sheet.column_dimensions[column_letter(column)].width = _WIDTHS.get(text, _LANGUAGE_WIDTH)
    book.save(file)
    return file.getvalue()


def changed_workbook(data: bytes, worksheet: str, changes: Cells, key_column: int) -> bytes:
    """Only that worksheet's XML is edited: a library that loads and saves a workbook drops formulas' values,
    bold words, pictures and more. A formula is never replaced. A new cell looks as its row's key does.
    """
    archive, file = zipfile.ZipFile(io.BytesIO(data)), io.BytesIO()
    part = _part_of(archive, worksheet)
    sheet = _WorksheetXml(parseString(archive.read(part)))
    _refuse_merged(sheet.document, worksheet, changes)
    sheet.change(changes, key_column)
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as copy:
        for name in dict.fromkeys(archive.namelist()):
            copy.writestr(name, sheet.document.toxml("UTF-8") if name == part else archive.read(name))
    return file.getvalue()


def _refuse_merged(document: Document, worksheet: str, changes: Cells) -> None:
    """A merged block shows only its first cell, so what we wrote in another would be hidden."""
    from openpyxl.worksheet.cell_range import CellRange

    for block in (CellRange(merge.getAttribute("ref")) for merge in _named(document, "mergeCell")):
        left, top, right, bottom = block.bounds
        if any(
            top <= y <= bottom and left <= x + 1 <= right and (y, x + 1) != (top, left) for y, x in changes
        ):
            raise PrintplayError("languages.merged", worksheet=worksheet, cells=block.coord)


def _part_of(archive: zipfile.ZipFile, worksheet: str) -> str:
    """The file in the archive that holds the worksheet of this name."""
    sheets = _named(parseString(archive.read("xl/workbook.xml")), "sheet")
    sheet = next(sheet for sheet in sheets if sheet.getAttribute("name") == worksheet)
    link = next(value for name, value in sheet.attributes.items() if name.endswith(":id"))
    links = _named(parseString(archive.read("xl/_rels/workbook.xml.rels")), "Relationship")
    target = next(one.getAttribute("Target") for one in links if one.getAttribute("Id") == link)
    return join("/xl", target).lstrip("/")


def _named(parent: Document | Element, name: str) -> list[Element]:
    return list(parent.getElementsByTagNameNS("*", name))


class _WorksheetXml:
    def __init__(self, document: Document) -> None:
        self.document, (self._data,) = document, _named(document, "sheetData")

    def change(self, changes: Cells, key_column: int) -> None:
        by_row: dict[int, dict[int, str]] = {}
        for (number, column), text in changes.items():
            by_row.setdefault(number, {})[column] = text
        rows, style = _numbered(_named(self._data, "row")), ""
        for number in sorted({*rows, *by_row}):
            row = rows.setdefault(number, self._new("row"))
            row.setAttribute("r", str(number))
            cells = {place - 1: cell for place, cell in _numbered(_named(row, "c")).items()}
            style = cells[key_column].getAttribute("s") if key_column in cells else style
            if number in by_row:
                self._change_row(row, number, cells, by_row[number], style)
        _refill(self._data, rows)
        for stated_size in _named(self.document, "dimension"):
            assert stated_size.parentNode
            stated_size.parentNode.removeChild(stated_size)
        self._widen({column for _, column in changes})

    def _change_row(
        self, row: Element, number: int, cells: dict[int, Element], texts: Mapping[int, str], style: str
    ) -> None:
        for column, text in texts.items():
            if column not in cells or not _named(cells[column], "f"):
                own = cells[column].getAttribute("s") if column in cells else style
                cells[column] = self._text_cell(text, own or "0")
        for column, cell in cells.items():
            cell.setAttribute("r", f"{column_letter(column)}{number}")
        if row.hasAttribute("spans"):
            row.removeAttribute("spans")
        _refill(row, cells)

    def _text_cell(self, text: str, style: str) -> Element:
        cell, words = self._new("c", t="inlineStr", s=style), self._new("t", **{"xml:space": "preserve"})
        words.appendChild(self.document.createTextNode(_NOT_XML.sub(" ", text)))
        cell.appendChild(self._new("is")).appendChild(words)
        return cell

    def _widen(self, columns: Iterable[int]) -> None:
        """Those that lie beyond all that have a width."""
        for widths in _named(self.document, "cols"):
            last = max((int(one.getAttribute("max")) for one in _named(widths, "col")), default=0)
            for place in (str(column + 1) for column in sorted(columns) if column >= last):
                widths.appendChild(
                    self._new("col", min=place, max=place, width=str(_LANGUAGE_WIDTH), customWidth="1")
                )

    def _new(self, name: str, **attributes: str) -> Element:
        tag = self._data.tagName.replace("sheetData", name)
        element = self.document.createElementNS(self._data.namespaceURI, tag)
        for attribute, value in attributes.items():
            element.setAttribute(attribute, value)
        return element


def _numbered(elements: Iterable[Element]) -> dict[int, Element]:
    """Rows by their numbers, or a row's cells by their columns', from 1. One may just follow the last."""
    from openpyxl.utils import column_index_from_string

    found, number = {}, 0
    for element in elements:
        place = element.getAttribute("r") or str(number + 1)
        number = int(place) if place.isdigit() else column_index_from_string(place.rstrip("0123456789"))
        found[number] = element
    return found


def _refill(parent: Element, children: Mapping[int, Element]) -> None:
    parent.childNodes[:] = [children[place] for place in sorted(children)]
