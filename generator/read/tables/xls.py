"""The worksheets of an Excel 97–2003 workbook."""

import io
import re
from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from typing import Any

import xlrd

from generator.read.tables.cells import CellFont, Row, Worksheet, error_cell, styled, with_merged
from generator.read.tables.number_formats import formatted

#: How the record OBJ starts if its object is a picture, since Excel 97 and before it. xlrd skips these.
_PICTURE = re.compile(rb"\x5d\x00..(\x15\x00\x12\x00|.\x00\x00\x00)\x08\x00", re.DOTALL)


def xls_worksheets(data: bytes, file: str) -> Iterator[Worksheet]:
    options = {"formatting_info": True, "ragged_rows": True, "on_demand": True}
    book = xlrd.open_workbook(file_contents=data, logfile=io.StringIO(), **options)
    for number, start in enumerate(book._sh_abs_posn):
        sheet = book.sheet_by_index(number)
        hidden = frozenset(index for index, column in sheet.colinfo_map.items() if column.hidden)
        end = min((later for later in book._sh_abs_posn if later > start), default=len(book.mem))
        has_pictures = _has_pictures(book.mem, start, end)
        yield Worksheet(file, sheet.name, partial(_rows, sheet), bool(sheet.visibility), hidden, has_pictures)


def _has_pictures(records: bytes, start: int, end: int) -> bool:
    """Each record starts with two bytes for its kind, and two for its length."""
    while start < end and not _PICTURE.match(records, start):
        start += 4 + int.from_bytes(records[start + 2 : start + 4], "little")
    return start < end


def _rows(sheet: Any) -> Iterator[Row]:
    hidden = {number for number, row in sheet.rowinfo_map.items() if row.hidden}
    rows = (
        Row(at + 1, [_text(sheet, cell, at + 1, index) for index, cell in enumerate(cells)], at in hidden)
        for at, cells in enumerate(sheet.get_rows())
    )
    merges = {(top + 1, left): (last, right - left) for top, last, left, right in sheet.merged_cells}
    return with_merged(rows, merges)


def _text(sheet: Any, cell: Any, row: int, index: int) -> str:
    if cell.ctype == xlrd.XL_CELL_BOOLEAN:
        return str(bool(cell.value)).upper()
    if cell.ctype == xlrd.XL_CELL_ERROR:
        return error_cell(xlrd.error_text_from_code.get(cell.value, "#N/A"), "error_cell", row, index)
    if cell.value == "":
        return ""
    if cell.ctype == xlrd.XL_CELL_DATE:
        return error_cell(cell.value, "date_cell", row, index)
    style = sheet.book.xf_list[cell.xf_index]
    text = formatted(cell.value, sheet.book.format_map[style.format_key].format_str or "", row, index)
    if cell.ctype != xlrd.XL_CELL_TEXT:
        return text
    changes = [(0, style.font_index), *sheet.rich_text_runlist_map.get((row - 1, index), ()), (None, 0)]
    return styled(
        [(text[start:end], _font(sheet.book, font)) for (start, font), (end, _) in pairwise(changes)]
    )


def _font(book: Any, index: int) -> CellFont:
    font = book.font_list[index]
    colour = "#" + bytes(book.colour_map.get(font.colour_index) or (0, 0, 0)).hex()
    return CellFont(
        font.weight >= 600,
        bool(font.italic),
        bool(font.underline_type),
        bool(font.struck_out),
        colour,
        font.escapement % 3,
        font.name,
    )
