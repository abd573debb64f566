"""Reads a design's `[font]`, or a language's."""

from pathlib import Path

from generator.design.font_files import FontFiles
from generator.design.table import Table

_FACES = ("regular", "bold", "display")


def read_fonts(table: Table, folder: Path) -> FontFiles:
    table.allow((*_FACES, "fallback"))
    regular, bold, display = (folder / table.file_name(face) if face in table else None for face in _FACES)
    fallback = table.file_names("fallback") if "fallback" in table else ()
    return FontFiles(regular, bold, display, tuple(folder / name for name in fallback))
