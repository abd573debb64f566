"""The way in to any game's referee and scorer."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from generator.design.model import Design, named_game
from generator.engine.contract import RECORD_FORMAT, Replay, Score, read_record
from generator.errors import PrintplayError
from generator.games import GAMES, PROJECT
from generator.messages import Message
from generator.read.fields import Field
from generator.targets import engine_of, load_design


def referee(
    record: Path | Mapping[str, Any], design: Design | None = None, encoding: str | None = None
) -> tuple[Design, Replay]:
    """Replay a record, or its file, on `design` or else its game's built-in one. Gives that design too."""
    root = read_record(record, encoding) if isinstance(record, Path) else Field(record)
    game = named_game(root, (*GAMES, PROJECT), RECORD_FORMAT)
    if game == PROJECT and not (design and design.rules_file):
        raise root["game"].error(Message("own_rules.needs_engine"))
    design = design or load_design(game)
    if design.game != game:
        raise root["game"].error(Message("record.other_game", game=game, name=design.name))
    return design, engine_of(design).replay(root, design)


def score(design: Design, cards: Sequence[str]) -> Score:
    """Score an expedition as typed. Raises `IllegalMove` if it could not have been played."""
    engine = engine_of(design)
    if engine.score is None:
        raise PrintplayError("engine.no_expeditions", game=design.game)
    return engine.score(design, cards)
