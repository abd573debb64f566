"""A target with the page's edits: the text that Save would write, and the design that it is read as."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from generator.design.decoding import read_text
from generator.design.model import Design, Notice, kit_name
from generator.design.starter import design_text
from generator.design.table import DesignFile
from generator.design.toml_lines import key_lines
from generator.design.toml_text import parse_toml
from generator.errors import PrintplayError
from generator.games.targets import LARGEST_DESIGN_MB, load_design, read_design
from generator.messages import Message
from generator.preview.editing.edits import Edit, edited
from generator.preview.editing.rewriting import rewritten
from generator.preview.project import DESIGN_SUFFIX, Target, lies_in


def design_path(target: Target) -> Path:
    """Where its design is. A built-in game with edits is read as if it were saved in the project's folder."""
    if not target.has_design:
        raise PrintplayError(Message("editing.list_has_no_design", file=Path(target.word).name))
    return target.path or target.folder / (target.word + DESIGN_SUFFIX)


def drafted(target: Target, edits: Sequence[Edit], ui: str) -> Design:
    """The design that every task works on."""
    if not edits:
        return load_design(target.word, **target.reading)
    notices: list[Notice] = []
    design = design_from(target, drafted_text(target, edits, ui, notices))
    return replace(design, notices=(*notices, *design.notices))


def drafted_text(target: Target, edits: Sequence[Edit], ui: str, notices: list[Notice] | None = None) -> str:
    return rewritten(_own_text(target, ui, notices), edits, str(design_path(target)))


def drafted_table(target: Target, edits: Sequence[Edit], ui: str) -> dict[str, Any]:
    return edited(parse_toml(_own_text(target, ui), target.word).table, edits)


def design_from(target: Target, text: str) -> Design:
    """What `target` would be read as if it held `text`."""
    path = design_path(target)
    table, valid, slips = parse_toml(text, str(path))
    file = DesignFile(str(path), key_lines(valid), target.reading.get("encoding"))
    design = read_design(table, kit_name(path), path, file, slips)
    # The file on disk may name whatever its author likes. A request may not.
    outside = files_outside(design, target.folder)
    if added := outside and outside - files_outside(
        load_design(target.word, **target.reading), target.folder
    ):
        raise PrintplayError(Message("editing.outside", file=min(added).name))
    return design


def _own_text(target: Target, ui: str, notices: list[Notice] | None = None) -> str:
    """A built-in game starts as `new` writes it, with comments in the language `ui`."""
    if target.kind == "game":
        return _starter(target.word, ui)
    return read_text(design_path(target), LARGEST_DESIGN_MB, target.reading.get("encoding"), notices)


def files_outside(design: Design, folder: Path) -> set[Path]:
    return {file.resolve() for file in design.files() if not lies_in(folder, file)}


@cache
def _starter(game: str, ui: str) -> str:
    """It is read twice for every change, and takes 30 ms to write."""
    return design_text(load_design(game), ui)
