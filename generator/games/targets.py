"""From a TARGET to its design, and from a design to its game's engine."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from generator.design.decoding import read_text
from generator.design.loader import game_in, kit_name, read_as
from generator.design.model import Design
from generator.design.options import choose
from generator.design.toml_text import parse_toml
from generator.errors import PrintplayError
from generator.games import CARD_LIST_SUFFIXES, GAMES, game_named
from generator.messages import Message

if TYPE_CHECKING:
    from generator.engine.contract import Engine

LARGEST_DESIGN_MB = 1


def load_design(target: str | Path | Design) -> Design:
    """The design of a built-in game, a design file or a card list."""
    if isinstance(target, Design):
        return target
    if isinstance(target, str) and (game := target.strip().lower()) in GAMES:
        return read_design({"game": game}, game)
    path = Path(target)
    if path.suffix.lower() == ".toml":
        return read_design(parse_toml(read_text(path, LARGEST_DESIGN_MB), str(path)), kit_name(path), path)
    if path.suffix.lower() in CARD_LIST_SUFFIXES:
        from generator.games.custom.lists.reader import read_card_list

        return read_card_list(path, kit_name(path))
    raise PrintplayError(Message("design.unknown_target", target=target, games=list(GAMES)))


def read_design(table: Mapping[str, Any], name: str, path: Path | None = None) -> Design:
    """The design that a parsed TOML `table` describes."""
    game = game_in(table, str(path or name), GAMES)
    read = game_named(game).read
    assert read, "a built-in game has a design file"
    design: Design = read_as(game, read, table, name, path)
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
