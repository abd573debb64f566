"""A target with the page's edits: the text that Save would write, and the design that it is read as."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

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

__all__ = ["Draft", "Edit", "draft_of", "drafted_design", "drafted_text", "has_design_file", "read_edits"]


class Draft(NamedTuple):
    #: Where it is, or would be, saved.
    path: Path
    text: str
    table: Mapping[str, Any]
    design: Design


def has_design_file(target: str) -> bool:
    """A card list has none, so nothing in it can be edited."""
    return target in GAMES or Path(target).suffix.lower() == ".toml"


def drafted_design(target: str, edits: Sequence[Edit], folder: Path, reading: Mapping[str, str]) -> Design:
    """`folder` is the project's. A built-in game with edits is read as if it were saved there."""
    return draft_of(target, edits, folder, reading).design if edits else load_design(target, **reading)


def drafted_text(
    target: str,
    edits: Sequence[Edit],
    reading: Mapping[str, str],
    ui: str = "en",
    notices: list[Notice] | None = None,
) -> str:
    """A built-in game starts from its commented design file, in the language `ui`."""
    from generator.preview.editing.rewriting import rewritten

    if not has_design_file(target):
        raise PrintplayError(Message("editing.list_has_no_design", file=target))
    if target in GAMES:
        return rewritten(_starter(target, ui), edits, f"{target}.toml")
    typed = read_text(Path(target), LARGEST_DESIGN_MB, reading.get("encoding"), notices)
    return rewritten(typed, edits, target)


def draft_of(
    target: str, edits: Sequence[Edit], folder: Path, reading: Mapping[str, str], ui: str = "en"
) -> Draft:
    path, notices = folder / f"{target}.toml" if target in GAMES else Path(target), list[Notice]()
    text = drafted_text(target, edits, reading, ui, notices)
    table, valid, slips = parse_toml(text, str(path))
    file = DesignFile(str(path), key_lines(valid), reading.get("encoding"))
    design = read_design(table, kit_name(path), path, file, slips)
    if edits and (outside := _outside(design, folder)):
        # The file on disk may name whatever its author likes. A request may not.
        for named in sorted(outside - _outside(load_design(target, **reading), folder)):
            raise PrintplayError(Message("editing.outside", file=named.name))
    return Draft(path, text, table, replace(design, notices=(*notices, *design.notices)))


def _outside(design: Design, folder: Path) -> set[Path]:
    return {file for file in map(Path.resolve, design.files()) if not file.is_relative_to(folder.resolve())}


@cache
def _starter(game: str, ui: str) -> str:
    from generator.design.starter import design_text

    return design_text(load_design(game), ui)
