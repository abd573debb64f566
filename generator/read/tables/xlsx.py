"""The worksheets of an .xlsx workbook, in the usual or the strict form."""

import colorsys
import datetime
import io
import re
import zipfile
from collections.abc import Iterator
from functools import cache, partial
from typing import Any
from xml.etree.ElementTree import fromstring

from openpyxl import load_workbook
from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.packaging.relationship import get_dependents
from openpyxl.styles.numbers import BUILTIN_FORMATS
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

from generator.read.tables.cells import (
    MOST_COLUMNS,
    CellFont,
    Row,
    Worksheet,
    error_cell,
    filled_rows,
    styled,
    with_merged,
)
from generator.read.tables.number_formats import formatted

_ESCAPED_CHARACTER = re.compile("_x(00[0-9A-Fa-f]{2})_")
#: Google Sheets wraps a function that Excel may lack.
_WEB_PICTURE = re.compile(r"(_xlfn\.|.*DUMMYFUNCTION\(.)?IMAGE\(", re.IGNORECASE)
_STRICT_NAMESPACE = re.compile(rb"""(?<==["'])http://purl\.oclc\.org/ooxml/(\w+)/""")
#: A program that cannot work out its formulas stores 0 for each, and leaves this for a spreadsheet.
_NOT_WORKED_OUT = re.compile(rb"""fullCalcOnLoad=["'](1|true)""")
#: openpyxl's copy of the built-in accounting format lacks its semicolons.
_MENDED_CODES = {BUILTIN_FORMATS[44]: r'_("$"* #,##0.00_);_("$"* \(#,##0.00\);_("$"* "-"??_);_(@_)'}
#: The built-in formats of East Asian and Thai dates, which openpyxl takes for plain numbers.
_LOCAL_DATES = {*range(27, 37), *range(50, 59), *range(71, 82)}
#: A theme's colours, in the order in which cells number them.
_THEME = ("lt1", "dk1", "lt2", "dk2", *(f"accent{number}" for number in range(1, 7)), "hlink", "folHlink")
_TRUE = ("1", "true")


class _Parser(WorkSheetParser):
    """Gives a cell's formula along with its stored value. openpyxl's own readers give one or the other."""

    def parse_cell(self, element: Any) -> Any:
        return super().parse_cell(element) | {"formula": element.findtext(FORMULA_TAG)}


def xlsx_worksheets(data: bytes, archive: zipfile.ZipFile, file: str) -> Iterator[Worksheet]:
    if _STRICT_NAMESPACE.search(archive.read("_rels/.rels")):
        data = _transitional(archive)
        archive = zipfile.ZipFile(io.BytesIO(data))
    book: Any = load_workbook(io.BytesIO(data), read_only=True, keep_links=False, rich_text=True)
    is_stale = any(_NOT_WORKED_OUT.search(archive.read(n)) for n in archive.namelist() if "workbook.xml" in n)
    palettes = {"indexed": list(book._colors), "theme": _theme_colours(book.loaded_theme)}
    for sheet in book.worksheets:
        source, dates = archive.open(sheet._worksheet_path), book._date_formats
        parser: Any = _Parser(source, sheet._shared_strings, True, date_formats=dates, rich_text=True)
        rows = filled_rows(_rows(sheet, parser, is_stale, palettes))
        # The parser knows these only once it has read the rows.
        merged = parser.merged_cells.mergeCell if parser.merged_cells else ()
        merges = {(one.min_row, one.min_col - 1): (one.max_row, one.size["columns"]) for one in merged}
        rows = list(with_merged(rows, merges))
        hidden = (column for column in parser.column_dimensions.values() if column.get("hidden") in _TRUE)
        spans = (range(int(column["min"]) - 1, min(int(column["max"]), MOST_COLUMNS)) for column in hidden)
        yield Worksheet(
            file,
            sheet.title,
            partial(iter, rows),
            sheet.sheet_state != "visible",
            frozenset().union(*spans),
            _has_pictures(archive, sheet._worksheet_path),
        )


def _transitional(archive: zipfile.ZipFile) -> bytes:
    """A strict workbook has the same cells under other namespaces, which openpyxl does not know."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as copy:
        for name in dict.fromkeys(archive.namelist()):
            xml = _STRICT_NAMESPACE.sub(rb"http://schemas.openxmlformats.org/\1/2006/", archive.read(name))
            copy.writestr(name, re.sub(rb"""(<[\w:]*workbook\s[^>]*)conformance=["']\w+["']""", rb"\1", xml))
    return data.getvalue()


def _has_pictures(archive: zipfile.ZipFile, path: str) -> bool:
    """A chart is a drawing too, but one that shows no picture file."""
    names, relations = archive.namelist(), "{0}/_rels/{2}.rels".format(*path.rpartition("/"))
    parts = get_dependents(archive, relations) if relations in names else ()
    drawings = (part.Target for part in parts if part.Type.endswith("/drawing") and part.Target in names)
    return any(b"blip " in archive.read(drawing) for drawing in drawings)


def _rows(sheet: Any, parser: Any, is_stale: bool, palettes: dict[str, list[str]]) -> Iterator[Row]:
    style, font_of = cache(partial(_style, sheet, palettes)), partial(_font, palettes)
    for number, cells in parser.parse():
        texts: dict[int, str] = {}
        for cell in cells:
            index, value, formula = min(cell["column"] - 1, MOST_COLUMNS), cell["value"], cell["formula"]
            # A formula whose result is empty text has the type `str`.
            is_lost = cell["data_type"] != "str" if value is None else is_stale and value in (0, "0")
            if formula and _WEB_PICTURE.match(formula):
                texts[index] = error_cell("=", "picture_cell", number, index)
            elif formula is not None and is_lost:
                texts[index] = error_cell("=", "no_stored_value", number, index)
            elif cell["data_type"] == "e":
                texts[index] = error_cell(value, "error_cell", number, index)
            elif value is not None:
                if isinstance(value, list):
                    value = [
                        (run, None) if isinstance(run, str) else (run.text, font_of(run.font))
                        for run in value
                    ]
                texts[index] = _text(value, *style(cell["style_id"] or 0)[:2], number, index)
        is_hidden = parser.row_dimensions.pop(str(number), {}).get("hidden") in _TRUE
        fills = {cell["column"] - 1: style(cell["style_id"] or 0)[2] for cell in cells[:MOST_COLUMNS]}
        usual = {"", *map(fills.get, texts)}
        painted = tuple((index, fill) for index, fill in fills.items() if fill not in usual)
        filled = [texts.get(index, "") for index in range(max(texts, default=-1) + 1)]
        yield Row(number, filled, is_hidden, painted=painted)


def _style(sheet: Any, palettes: dict[str, list[str]], number: int) -> tuple[str | None, CellFont, str]:
    """A number format, which is `None` for a date's, a font, and any fill's colour."""
    cell: Any = ReadOnlyCell(sheet, 1, 1, None, style_id=number)
    try:
        code = _MENDED_CODES.get(cell.number_format, cell.number_format or "")
        fill = _colour(palettes, cell.fill.fgColor) if cell.fill.fill_type == "solid" else ""
        return None if cell.style_array.numFmtId in _LOCAL_DATES else code, _font(palettes, cell.font), fill
    except IndexError:  # Some programs write a workbook with no styles.
        return "", CellFont(), ""


def _theme_colours(theme: bytes | None) -> list[str]:
    """Each as `RRGGBB`, or empty."""
    scheme = fromstring(theme or b"<theme/>")
    found = (scheme.find(f".//{{*}}clrScheme/{{*}}{name}/*") for name in _THEME)
    return ["" if one is None else one.get("lastClr") or one.get("val", "") for one in found]


def _colour(palettes: dict[str, list[str]], colour: Any) -> str:
    """It is given by its channels, or by its place in a palette, and may be lightened or darkened."""
    palette = dict(enumerate(palettes.get(colour.type, ())))
    code = colour.rgb if colour.type == "rgb" else palette.get(colour.value, "")
    if not re.fullmatch("[0-9A-Fa-f]{6,8}", code):
        return ""
    hue, light, saturation = colorsys.rgb_to_hls(*(level / 255 for level in bytes.fromhex(code[-6:])))
    light += colour.tint * (light if colour.tint < 0 else 1 - light)
    return "#" + bytes(round(255 * level) for level in colorsys.hls_to_rgb(hue, light, saturation)).hex()


def _font(palettes: dict[str, list[str]], font: Any) -> CellFont:
    colour = _colour(palettes, font.color) if font.color else ""
    script = {"superscript": 1, "subscript": 2}.get(font.vertAlign, 0)
    name = font.rFont if hasattr(font, "rFont") else font.name
    return CellFont(bool(font.b), bool(font.i), bool(font.u), bool(font.strike), colour, script, name or "")


def _text(value: Any, code: str | None, font: CellFont, row: int, index: int) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, list):
        return styled([(_unescaped(text), own or font) for text, own in value])
    if isinstance(value, str):
        return styled([(formatted(_unescaped(value), code or "", row, index), font)])
    # A typed 1:30 shows as it was typed, and a ratio of 2:1 does not.
    if isinstance(value, datetime.time) and code == "h:mm" and value.minute > 9:
        return f"{value.hour}:{value.minute}"
    if code is None or isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return error_cell(value, "date_cell", row, index)
    return formatted(value, code, row, index)


def _unescaped(text: str) -> str:
    return _ESCAPED_CHARACTER.sub(lambda found: chr(int(found[1], 16)), text)
