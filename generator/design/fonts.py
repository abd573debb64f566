"""Reads a design's `[font]`."""

from pathlib import Path

from generator.design.font_files import FontFiles
from generator.design.table import Table


def read_fonts(table: Table, folder: Path) -> FontFiles:
    table.allow(("regular", "bold", "display"))
    return FontFiles(**{key: folder / table.text(key) for key in table.names()})
