"""A target with the page's edits: the text that Save would write, and the design that it is read as."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from generator.design.decoding import read_text
from generator.design.loader import kit_name
from generator.design.model import Design, Notice
from generator.design.table import DesignFile
from generator.design.toml_lines import key_lines
from generator.design.toml_text import parse_toml
from generator.errors import PrintplayError
from generator.games import GAMES
from generator.games.targets import LARGEST_DESIGN_MB, load_design, read_design
from generator.messages import Message
from generator.preview.editing.edits import Edit, read_edits

__all__ = ["Edit", "Editable", "design_path", "draft_of", "drafted", "drafted_text", "read_edits"]


class Editable(Protocol):
    @property
    def word(self) -> str:
        """A built-in game's name, or a path."""

    @property
    def reading(self) -> Mapping[str, str]: ...

    @property
    def folder(self) -> Path:
        """The project's. A built-in game with edits is read as if it were saved there."""


class Draft(NamedTuple):
    text: str
    table: Mapping[str, Any]
    design: Design


def design_path(target: Editable) -> Path:
    """Where its design is, or would be. A card list has none."""
    if target.word in GAMES:
        return target.folder / f"{target.word}.toml"
    if Path(target.word).suffix.lower() != ".toml":
        raise PrintplayError(Message("editing.list_has_no_design", file=Path(target.word).name))
    return Path(target.word)


def drafted(target: Editable, edits: Sequence[Edit], ui: str) -> Design:
    """The design that every task works on."""
    return draft_of(target, edits, ui).design if edits else load_design(target.word, **target.reading)


def drafted_text(
    target: Editable, edits: Sequence[Edit], ui: str, notices: list[Notice] | None = None
) -> str:
    """A built-in game starts as `new` writes it, with comments in the language `ui`."""
    from generator.preview.editing.rewriting import rewritten

    path = design_path(target)
    if target.word in GAMES:
        return rewritten(_starter(target.word, ui), edits, str(path))
    typed = read_text(path, LARGEST_DESIGN_MB, target.reading.get("encoding"), notices)
    return rewritten(typed, edits, str(path))


def draft_of(target: Editable, edits: Sequence[Edit], ui: str) -> Draft:
    path, notices = design_path(target), list[Notice]()
    text = drafted_text(target, edits, ui, notices)
    table, valid, slips = parse_toml(text, str(path))
    file = DesignFile(str(path), key_lines(valid), target.reading.get("encoding"))
    design = read_design(table, kit_name(path), path, file, slips)
    if edits and (outside := _outside(design, target.folder)):
        # The file on disk may name whatever its author likes. A request may not.
        if added := outside - _outside(load_design(target.word, **target.reading), target.folder):
            raise PrintplayError(Message("editing.outside", file=min(added).name))
    return Draft(text, table, replace(design, notices=(*notices, *design.notices)))


def _outside(design: Design, folder: Path) -> set[Path]:
    return {file for file in map(Path.resolve, design.files()) if not file.is_relative_to(folder.resolve())}


@cache
def _starter(game: str, ui: str) -> str:
    from generator.design.starter import design_text

    return design_text(load_design(game), ui)
