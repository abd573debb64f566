"""From a TARGET to its design, and from a design to its `Game` and engine."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from generator.design.model import Design, kit_name
from generator.design.options import choose
from generator.errors import PrintplayError, refuse
from generator.findings import Finding, Findings
from generator.games import CARD_LIST, CARD_LIST_SUFFIXES, GAMES, PROJECT
from generator.messages import Message
from generator.read.text import check_encoding, read_text

if TYPE_CHECKING:
    from generator.components.edition import Edition
    from generator.components.parts import Part
    from generator.engine.contract import Engine
    from generator.games.game import Draw, Game
    from generator.read.fields import DataFile

LARGEST_DESIGN_MB = 1


def game_named(name: str) -> "Game[Any]":
    """Imports the game, which takes a good part of a small build's time."""
    package = "projects" if name in (CARD_LIST, PROJECT) else f"games.{name}"
    module = import_module(f"generator.{package}.game")
    game: Game[Any] = module.PROJECTS if name == PROJECT else module.GAME
    if name not in GAMES:
        return game
    checks = [*game.checks, _check_added]
    return replace(game, more_parts=_added_parts, decks=partial(_decks, game), checks=checks)


def game_of(design: Design) -> "Game[Any]":
    """Its game, which has an engine if `with_engine` gave the design one."""
    if not design.rules_file:
        return game_named(design.game)
    from generator.projects.engine.adapter import with_own_rules

    return with_own_rules(game_named(design.game))


def _added_parts(design: Design) -> "Mapping[str, Draw[Any]]":
    """The pieces that a built-in game's design adds to its kit."""
    parts = game_named(PROJECT).parts_of(design.added) if design.added else {}
    return {name: partial(_draw_added, draw) for name, draw in parts.items()}


def _check_added(design: Design, ink: str) -> list[Finding]:
    checks = game_named(PROJECT).checks if design.added else ()
    return [finding for check in checks for finding in check(design.added, ink)]


def _draw_added(draw: "Draw[Any]", edition: "Edition[Any]") -> "Part":
    from generator.components.edition import Edition

    return draw(Edition(edition.design.added, edition.options, edition.lang))


def _decks(game: "Game[Any]", design: Design) -> list[str]:
    return [*game.decks_of(design), *(game_named(PROJECT).decks_of(design.added) if design.added else ())]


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
        findings = Findings()
        return parse_design(read_text(path, LARGEST_DESIGN_MB, encoding, findings), path, encoding, findings)
    if path.suffix.lower() in CARD_LIST_SUFFIXES:
        from generator.projects.lists.reader import read_card_list

        listed = read_card_list(path, kit_name(path), encoding, worksheet)
        return replace(listed, list_file=path, made_from=(path, worksheet))
    key = "design.unknown_kind" if os.path.isfile(path) else "design.unknown_target"
    raise PrintplayError(key, target=target, games=list(GAMES))


def parse_design(text: str, path: Path, encoding: str | None, findings: Iterable[Finding]) -> Design:
    """What the design file `path` is read as when it holds `text`, whose decoding gave `findings`."""
    from generator.read.fields import DataFile
    from generator.read.toml import key_lines, parse_toml

    table, valid, slips = parse_toml(text, str(path))
    design = read_design(table, kit_name(path), path, DataFile(str(path), key_lines(valid), encoding), slips)
    return replace(design, findings=(*findings, *design.findings))


def read_design(
    table: Mapping[str, Any],
    name: str,
    path: Path | None = None,
    file: "DataFile | None" = None,
    slips: Sequence[tuple[int, Message]] = (),
) -> Design:
    """The design that a parsed TOML `table` describes."""
    # A card list needs none of the loader, which is slow to import.
    from generator.design.loader import PROJECT_KEYS, game_in, read_as
    from generator.read.fields import DataFile, plain_key

    try:
        game = game_in(table, file or DataFile(str(path or name)), (*GAMES, PROJECT))
    except PrintplayError:
        # The line that names the game may be among those that could not be parsed.
        refuse([slip for _, slip in slips])
        raise
    read = game_named(game).read
    assert read, "a built-in game has a design file"
    if game != PROJECT and any(plain_key(key) in PROJECT_KEYS for key in table):
        from generator.projects.reader import with_added_pieces

        read = partial(with_added_pieces, game_named(game))
    design: Design = read_as(game, read, table, name, path, file, slips)
    return design


def game_with_boards() -> str:
    """The built-in game whose boards are invented, and which has books."""
    return next(name for name in GAMES if game_named(name).boards)


def presets() -> list[str]:
    return [preset for name in GAMES for preset in game_named(name).presets]


def under_rules(design: Design, preset: str | None) -> Design:
    """`design` under `--rules`, which may name a preset of another game that is built along with it."""
    return design if preset is None else design.with_rules(choose("--rules", preset, presets()))


def has_sheets(design: Design) -> bool:
    """Whether it is a project that a rules file can play."""
    from generator.projects.model import Project

    return isinstance(design, Project) and any(piece.is_sheet for piece in design.pieces.values())


def with_engine(design: Design, rules_file: str | Path | None) -> Design:
    """`design` under `--engine`. Nothing else may call this with a file, since that file will be run."""
    if rules_file is None:
        return design
    if not has_sheets(design):
        raise PrintplayError("own_rules.no_sheet", name=design.name)
    return replace(design, rules_file=Path(rules_file))


def engine_of(design: Design) -> "Engine[Any]":
    if engine := game_of(design).engine:
        return engine
    key = "own_rules.name_it" if has_sheets(design) else "engine.no_rules"
    raise PrintplayError(key, name=design.name, games=list(GAMES))
