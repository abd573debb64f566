"""Messages as rows, with a column a language. A counted message has a row a form: `KEY.one`, `KEY.other`.

When a row's original changes, each language that has translated it gets a remark in a column such as
`check_de`, which ends with the translation as it then was. It holds until either of the two is changed.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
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
from generator.design.message_files.sheet_writer import (
    Cells,
    changed_csv,
    changed_workbook,
    new_workbook,
    without_guard,
)
from generator.errors import PrintplayError, Source, error_at
from generator.findings import Findings
from generator.messages import INTERFACE_LANGUAGES, Message, interface_words
from generator.plurals import FORMS, counts_by_form
from generator.read.tables.cells import ErrorCell, Row, Worksheet
from generator.read.tables.worksheets import OpenQuote, find_header, read_worksheets
from generator.read.text import read_bytes

_HELP = ("where", "placeholders", "room")
_HELP_TOPICS = ("translator", "languages")
_CHECK = "check_"
_WORD = re.compile(r"[^\W\d]+")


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
                if cells[y].get(_CHECK + self._code):
                    outdated[entry.key] = True
        for name, y in left.items():
            cells[y] = {"where": Message("languages.not_printed").render(ui)}
            cells[y] |= {} if name == self._name(y) else {"key": name}
        self._keep_remarks(cells)
        return Updated(self._saved(cells), list(added), list(outdated), [_key_and_form(n)[0] for n in left])

    def _keep_remarks(self, cells: Mapping[int, dict[str, str]]) -> None:
        """A line in a column of our help is the translator's if most of its words are none of ours."""
        helps = [(y, name, row) for y, row in cells.items() for name in _HELP if name in row]
        wordings = [interface_words(topic, ui) for topic in _HELP_TOPICS for ui in INTERFACE_LANGUAGES]
        ours = set(_WORD.findall(f"{wordings} {[row[name] for _, name, row in helps]}"))
        for y, name, row in helps:
            for line in self._cell(y, name).replace(row[name], "").splitlines():
                words = _WORD.findall(line)
                if 2 * sum(word in ours for word in words) < len(words) and not line.startswith("{"):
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
            if self._is_marked(y, code):
                cells[check] = self._cell(y, check)
            elif needs_check:
                cells[check] = Message("languages.check").render(ui) + f"\n{was}\n{text.strip()}"
            elif "\n" in self._cell(y, check):
                cells[check] = ""
        check = _CHECK + self._code
        if is_outdated and entry.is_ours and not (cells.get(check) or self._cell(y, self._code).strip()):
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
