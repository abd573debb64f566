"""Excel workbooks: the stored values of the sheet that holds the list."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from generator.design.decoding import MEGABYTE, read_bytes
from generator.design.model import Notice
from generator.errors import PrintplayError
from generator.games.custom.lists.cells import (
    LARGEST_LIST_MB,
    Row,
    SpoiltCell,
    add_row,
    column_letter,
    tidy,
)
from generator.games.custom.lists.columns import ROWS_SEARCHED, find_header
from generator.messages import Message

LARGEST_UNPACKED_MB = 50
_EXCEL_ROWS = 1_048_576
_MERGED = re.compile(rb'mergeCell\s+ref="([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})"')
_ESCAPED_CHARACTER = re.compile("_x(00[0-9A-Fa-f]{2})_")


def read_workbook(path: Path, notices: list[Notice]) -> list[Row]:
    data, file = read_bytes(path, LARGEST_LIST_MB), str(path)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive, warnings.catch_warnings():
            if sum(member.file_size for member in archive.infolist()) > LARGEST_UNPACKED_MB * MEGABYTE:
                raise PrintplayError(Message("cards.unpacks_too_large", file=file, limit=LARGEST_UNPACKED_MB))
            # openpyxl warns of styles and extensions, which a list does not need.
            warnings.simplefilter("ignore")
            return _read(data, archive, file, notices)
    except PrintplayError:
        raise
    except Exception as error:  # A damaged workbook fails in openpyxl with any kind of error.
        raise PrintplayError(Message("cards.not_a_workbook", file=file)) from error


def _read(data: bytes, archive: zipfile.ZipFile, file: str, notices: list[Notice]) -> list[Row]:
    from openpyxl import load_workbook

    book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    sheets: list[Any] = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    scores = {sheet: _known_columns(sheet) for sheet in sheets}
    sheet = max(sheets, key=scores.__getitem__)
    for other in sheets:
        if other is not sheet and scores[other] >= min(2, max(1, scores[sheet])):
            message = Message("cards.unused_sheet", used=sheet.title, other=other.title)
            notices.append(Notice("unused-sheet", Message("cards.file", file=file), message))
    xml = archive.read(sheet._worksheet_path)
    uncomputed = _uncomputed(sheet, data) if re.search(rb"<(?:\w+:)?f[ >]", xml) else {}
    rows: list[Row] = []
    for number, cells in _cells(sheet):
        texts = [uncomputed.get((number, index)) or _text(cell) for index, cell in enumerate(cells)]
        add_row(rows, Row(number, texts), file)
    _fill_merged(rows, xml)
    return rows


def _cells(sheet: Any) -> Iterator[tuple[int, Any]]:
    # Some programs state a sheet's size wrongly, and openpyxl would stop short at it.
    sheet.reset_dimensions()
    return enumerate(islice(sheet.iter_rows(), _EXCEL_ROWS), 1)


def _known_columns(sheet: Any) -> int:
    rows = (Row(number, [str(cell.value or "") for cell in cells]) for number, cells in _cells(sheet))
    return find_header(list(islice((row for row in rows if any(row.cells)), ROWS_SEARCHED)))[1]


def _text(cell: Any) -> str:
    """What the cell shows, as a CSV file would hold it."""
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return f"{100 * value:.12g}%" if "%" in (cell.number_format or "") else f"{value:.15g}"
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return SpoiltCell(value, Message("cards.date_cell", cell=cell.coordinate))
    if cell.data_type == "e":
        return SpoiltCell(value, Message("cards.error_cell", cell=cell.coordinate, value=value))
    text = _ESCAPED_CHARACTER.sub(lambda found: chr(int(found[1], 16)), str(value))
    return tidy(re.sub("\r\n?", "\n", text))


def _uncomputed(sheet: Any, data: bytes) -> dict[tuple[int, int], SpoiltCell]:
    """The formulas that have no stored value, by row number and column index."""
    from openpyxl import load_workbook

    formulas = load_workbook(io.BytesIO(data), read_only=True, keep_links=False)[sheet.title]
    return {
        (number, index): SpoiltCell("=", Message("cards.no_stored_value", cell=formula.coordinate))
        for (number, stored), (_, written) in zip(_cells(sheet), _cells(formulas), strict=True)
        for index, (cell, formula) in enumerate(zip(stored, written, strict=True))
        # A formula whose result is empty text has the type `str`.
        if formula.data_type == "f" and cell.value is None and cell.data_type != "str"
    }


def _fill_merged(rows: list[Row], xml: bytes) -> None:
    """A cell merged down several rows belongs to each of them."""
    last_rows = {(letter.decode(), int(top)): int(last) for letter, top, last in _MERGED.findall(xml)}
    running: dict[int, tuple[int, str]] = {}
    for number, cells in rows if last_rows else ():
        for index, (last, text) in running.items():
            if number <= last:
                cells.extend([""] * (index + 1 - len(cells)))
                cells[index] = text
        for index, text in enumerate(cells):
            if last := last_rows.get((column_letter(index), number), 0):
                running[index] = last, text
