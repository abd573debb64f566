"""The sheets of an OpenDocument spreadsheet, which stores each cell's text as it is shown."""

from collections.abc import Iterator, Mapping
from functools import partial
from itertools import chain, islice, repeat
from xml.etree.ElementTree import Element, fromstring

from generator.read.tables.cells import (
    MOST_COLUMNS,
    MOST_ROWS,
    CellFont,
    NumberCell,
    Row,
    Worksheet,
    error_cell,
    general,
    number_cell,
    styled,
    with_merged,
)

_OFFICE, _STYLE, _TABLE, _TEXT, _DRAW = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("office", "style", "table", "text", "drawing")
)
_CALC = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"
_FO = "{urn:oasis:names:tc:opendocument:xmlns:xsl-fo-compatible:1.0}"
_SPACES = {f"{_TEXT}s": " ", f"{_TEXT}tab": "\t", f"{_TEXT}line-break": "\n"}
_LONGEST_GAP = 100
#: Each style's properties, by its name.
_Styles = Mapping[str | None, Mapping[str, str]]


def ods_worksheets(content: bytes, file: str) -> list[Worksheet]:
    root = fromstring(content)
    styles: dict[str | None, dict[str, str]] = {}
    for style in root.iter(f"{_STYLE}style"):
        styles[style.get(f"{_STYLE}name")] = {key: value for part in style for key, value in part.items()}
    return [
        Worksheet(
            file,
            table.get(f"{_TABLE}name", ""),
            partial(_rows, table, styles),
            styles.get(table.get(f"{_TABLE}style-name"), {}).get(f"{_TABLE}display") == "false",
            frozenset(at for at, column in enumerate(_columns(table)) if _is_hidden(column)),
            _has_pictures(table),
        )
        for table in root.iterfind(f"{_OFFICE}body/{_OFFICE}spreadsheet/{_TABLE}table")
    ]


def _has_pictures(table: Element) -> bool:
    """A chart has one too, which stands in for it."""
    frames = table.iter(f"{_DRAW}frame")
    return any(first.tag == f"{_DRAW}image" for frame in frames for first in frame[:1])


def _count(element: Element, what: str) -> int:
    return max(1, int(element.get(f"{_TABLE}number-{what}", 1)))


def _is_hidden(element: Element) -> bool:
    return element.get(f"{_TABLE}visibility", "visible") != "visible"


def _columns(table: Element) -> list[Element]:
    columns = table.iter(f"{_TABLE}table-column")
    repeated = chain.from_iterable(repeat(column, _count(column, "columns-repeated")) for column in columns)
    return list(islice(repeated, MOST_COLUMNS))


def _rows(table: Element, styles: _Styles) -> Iterator[Row]:
    merges: dict[tuple[int, int], tuple[int, int]] = {}
    return with_merged(_own_rows(table, styles, merges), merges)


def _own_rows(
    table: Element, styles: _Styles, merges: dict[tuple[int, int], tuple[int, int]]
) -> Iterator[Row]:
    """Fills `merges` as it goes. Equal neighbours are stored once, and empty ones by the million."""
    number = 1
    usual = {at: column.get(f"{_TABLE}default-cell-style-name") for at, column in enumerate(_columns(table))}
    for row in table.iter(f"{_TABLE}table-row"):
        cells, index = list[str](), 0
        for cell in row:
            count = _count(cell, "columns-repeated")
            style = styles.get(cell.get(f"{_TABLE}style-name") or usual.get(index), {})
            text = _text(cell, style, styles, number, index) if cell.tag == f"{_TABLE}table-cell" else ""
            if (text or isinstance(text, NumberCell)) and len(cells) <= MOST_COLUMNS:
                cells += [""] * (min(index, MOST_COLUMNS) - len(cells)) + [text] * min(
                    count, MOST_COLUMNS + 1
                )
            if (spans := (_count(cell, "rows-spanned"), _count(cell, "columns-spanned"))) != (1, 1):
                merges[number, index] = number + spans[0] - 1, spans[1]
            index += count
        count = _count(row, "rows-repeated")
        for copy in range(min(count, MOST_ROWS + 1) if any(cells) else 0):
            yield Row(number + copy, list(cells), _is_hidden(row))
        number += count


def _text(cell: Element, style: Mapping[str, str], styles: _Styles, row: int, index: int) -> str:
    # A comment's paragraphs lie deeper, and are no part of the cell.
    paragraphs = [part for part in cell if part.tag in (f"{_TEXT}p", f"{_TEXT}h")]
    runs = [run for part in paragraphs for run in (("\n", CellFont()), *_runs(part, style, styles))]
    text, kind = styled(runs[1:]), cell.get(f"{_OFFICE}value-type")
    if kind in ("date", "time"):
        return error_cell(text or kind, "date_cell", row, index)
    if cell.get(f"{_CALC}value-type") == "error":
        return error_cell(text or "#N/A", "error_cell", row, index)
    if kind in ("float", "percentage", "currency") and (value := cell.get(f"{_OFFICE}value")):
        # A program other than a spreadsheet may store the number alone.
        bare = f"{general(100 * float(value))}%" if kind == "percentage" else general(float(value))
        return number_cell(text if paragraphs else bare, float(value))
    if not kind and not paragraphs and cell.get(f"{_TABLE}formula"):
        return error_cell("=", "no_stored_value", row, index)
    return text or cell.get(f"{_OFFICE}string-value") or cell.get(f"{_OFFICE}boolean-value", "").upper()


def _runs(element: Element, around: Mapping[str, str], styles: _Styles) -> Iterator[tuple[str, CellFont]]:
    style = {**around, **styles.get(element.get(f"{_TEXT}style-name"), {})}
    position = style.get(f"{_STYLE}text-position", "0")
    font = CellFont(
        style.get(f"{_FO}font-weight") in ("bold", "600", "700", "800", "900"),
        style.get(f"{_FO}font-style", "normal") != "normal",
        style.get(f"{_STYLE}text-underline-style", "none") != "none",
        style.get(f"{_STYLE}text-line-through-style", "none") != "none",
        style.get(f"{_FO}color", "").lower(),
        0 if position.startswith("0") else 2 if position.startswith(("sub", "-")) else 1,
        style.get(f"{_STYLE}font-name", ""),
    )
    spaces = _SPACES.get(element.tag, "") * min(int(element.get(f"{_TEXT}c", 1)), _LONGEST_GAP)
    yield spaces or element.text or "", font
    for part in element:
        yield from () if part.tag == f"{_OFFICE}annotation" else _runs(part, style, styles)
        yield part.tail or "", font
