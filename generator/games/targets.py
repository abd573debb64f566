"""From a TARGET to its design, and from a design to its game's engine."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from generator.design.decoding import check_encoding, read_text
from generator.design.model import Design, Notice, kit_name
from generator.design.options import choose
from generator.errors import PrintplayError, refuse
from generator.games import CARD_LIST_SUFFIXES, GAMES, PROJECT, game_named
from generator.messages import Message

if TYPE_CHECKING:
    from generator.design.table import DesignFile
    from generator.engine.contract import Engine

LARGEST_DESIGN_MB = 1


def load_design(
    target: str | Path | Design, *, encoding: str | None = None, worksheet: str | None = None
) -> Design:
    """The design of a built-in game, a design file or a card list.

    `encoding` is that of its text files, and `worksheet` the sheet of a workbook that holds the list.
    """
    check_encoding(encoding)
    if isinstance(target, Design):
        return target
    if isinstance(target, str) and (game := target.strip().lower()) in GAMES:
        return read_design({"game": game}, game)
    path = Path(target)
    if path.suffix.lower() == ".toml":
        return _read_file(path, encoding)
    if path.suffix.lower() in CARD_LIST_SUFFIXES:
        from generator.games.custom.lists.reader import read_card_list

        return read_card_list(path, kit_name(path), encoding, worksheet)
    key = "design.unknown_kind" if os.path.isfile(path) else "design.unknown_target"
    raise PrintplayError(Message(key, target=target, games=list(GAMES)))


def _read_file(path: Path, encoding: str | None) -> Design:
    from generator.design.table import DesignFile
    from generator.design.toml_lines import key_lines
    from generator.design.toml_text import parse_toml

    notices: list[Notice] = []
    table, text, slips = parse_toml(read_text(path, LARGEST_DESIGN_MB, encoding, notices), str(path))
    design = read_design(table, kit_name(path), path, DesignFile(str(path), key_lines(text), encoding), slips)
    return replace(design, notices=(*notices, *design.notices))


def read_design(
    table: Mapping[str, Any],
    name: str,
    path: Path | None = None,
    file: "DesignFile | None" = None,
    slips: Sequence[tuple[int, Message]] = (),
) -> Design:
    """The design that a parsed TOML `table` describes."""
    # A card list needs none of the loader, which is slow to import.
    from generator.design.loader import game_in, read_as
    from generator.design.table import DesignFile

    try:
        game = game_in(table, file or DesignFile(str(path or name)), (*GAMES, PROJECT))
    except PrintplayError:
        # The line that names the game may be among those that could not be parsed.
        refuse([slip for _, slip in slips])
        raise
    read = game_named(game).read
    assert read, "a built-in game has a design file"
    design: Design = read_as(game, read, table, name, path, file, slips)
    return design


def presets() -> list[str]:
    return [preset for name in GAMES for preset in game_named(name).presets]


def under_rules(design: Design, preset: str | None) -> Design:
    """`design` under `--rules`, which may name a preset of another game that is built along with it."""
    return design if preset is None else design.with_rules(choose("--rules", preset, presets()))


def engine_of(design: Design) -> "Engine[Any]":
    if engine := game_named(design.game).engine:
        return engine
    raise PrintplayError(Message("engine.no_rules", name=design.name, games=list(GAMES)))
