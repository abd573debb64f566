"""A sample card list, for people to start from."""

import csv
import io
from pathlib import Path

from generator.errors import PrintplayError
from generator.messages import Message
from generator.resources import TEMPLATES

_SUFFIXES = (".csv", ".tsv", ".xlsx")


def sample_card_list(path: Path) -> bytes:
    """The sample, in the form that `path` ends with."""
    suffix = path.suffix.lower()
    if suffix not in _SUFFIXES:
        raise PrintplayError(Message("starter.ending", path=path, endings=list(_SUFFIXES)))
    with (TEMPLATES / "games/custom/starter.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.reader(file))
    if suffix == ".xlsx":
        return _workbook(rows)
    text = io.StringIO()
    csv.writer(text, delimiter="\t" if suffix == ".tsv" else ",").writerows(rows)
    # Without the mark, Excel reads Persian as a Western code page.
    return text.getvalue().encode("utf-8-sig")


def _workbook(rows: list[list[str]]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.utils import get_column_letter

    workbook, file = Workbook(), io.BytesIO()
    sheet = workbook.worksheets[0]
    for row in rows:
        sheet.append([int(cell) if cell.isdecimal() else cell or None for cell in row])
    for number, column in enumerate(zip(*rows, strict=False), 1):
        sheet.column_dimensions[get_column_letter(number)].width = min(60, 3 + max(map(len, column)))
    sheet.freeze_panes = "A2"
    workbook.save(file)
    return file.getvalue()
