"""Commented design files, and a sample card list, for people to start from."""

import csv
import io
import json
import textwrap
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from generator.design.catalogue import bundled_languages, bundled_messages
from generator.design.loader import CARD_LIST_SUFFIXES
from generator.design.model import FORMAT, Design
from generator.errors import PrintplayError
from generator.games.expeditions.suits import bundled_suits
from generator.messages import Message
from generator.resources import TEMPLATES

_STARTERS = TEMPLATES / "starters"
_COMMENT_WIDTH = 96


def design_text(design: Design, lang: str = "en") -> str:
    """A design file that reads back as `design`, with comments in the interface language `lang`."""

    def comment(key: str, **values: object) -> str:
        lines = Message(f"starter.{key}", **values).render(lang).split("\n")
        wrapped = (
            part for line in lines for part in textwrap.wrap(line, _COMMENT_WIDTH, break_on_hyphens=False)
        )
        return "\n".join(f"# {line}" for line in wrapped)

    environment = Environment(
        loader=FileSystemLoader(_STARTERS),
        undefined=StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters["toml"] = _toml
    environment.globals |= {
        "comment": comment,
        "design": design,
        "format": FORMAT,
        "all_suits": bundled_suits(),
        "bundled": bundled_languages(),
        "messages": {code: bundled_messages(design.game, code) for code in design.languages},
    }
    return environment.select_template([f"{design.game}.toml.j2", "common.toml.j2"]).render()


def _toml(value: object) -> str:
    """TOML spells strings, numbers, flags and lists as JSON does."""
    plain = value.resolve().as_posix() if isinstance(value, Path) else value
    return json.dumps(plain, ensure_ascii=False).replace("\x7f", "\\u007f")


def sample_card_list(path: Path) -> bytes:
    """The sample, in the form that `path` ends with."""
    suffix = path.suffix.lower()
    if suffix not in CARD_LIST_SUFFIXES:
        raise PrintplayError(Message("starter.ending", path=path, endings=list(CARD_LIST_SUFFIXES)))
    with (_STARTERS / "cards.csv").open(encoding="utf-8-sig", newline="") as file:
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
