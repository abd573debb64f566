"""The way in to any game's referee and scorer."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, cast

from generator.design.loader import load_design
from generator.design.model import Design
from generator.engine.contract import CardEngine, Replay, Score, engine_for
from generator.engine.record import Field, read_record, recorded_game
from generator.errors import PrintplayError
from generator.messages import Message


def referee(record: Path | Mapping[str, Any], design: Design | None = None) -> tuple[Design, Replay]:
    """Replay a record, or its file, on `design` or else its game's built-in one. Gives that design too."""
    root = read_record(record) if isinstance(record, Path) else Field(record)
    game = recorded_game(root)
    design = design or load_design(game)
    if design.game != game:
        raise root["game"].error(Message("record.other_game", game=game, name=design.name))
    return design, engine_for(design).replay(root, design)


def score(design: Design, cards: Sequence[str]) -> Score:
    """Score an expedition as typed. Raises `IllegalMove` if it could not have been played."""
    engine = engine_for(design)
    if not hasattr(engine, "score"):
        raise PrintplayError(Message("engine.no_expeditions", game=design.game))
    return cast(CardEngine, engine).score(design, cards)
