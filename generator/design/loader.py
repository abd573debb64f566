"""Reads what every design has. Built-in designs and users' files take the same road."""

import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

from generator.design.fonts import read_fonts
from generator.design.languages import read_words
from generator.design.model import FORMAT, Design
from generator.design.table import Table
from generator.errors import PrintplayError
from generator.messages import Message
from generator.resources import bundled_toml

D = TypeVar("D", bound=Design)
_COMMON_KEYS = ("format", "game", "text", "languages", "font")


def kit_name(path: Path) -> str:
    """The file's stem, made safe as the name of one folder."""
    return re.sub(r'[\\/:*?"<>|\x00-\x1f\ud800-\udfff]', "_", path.stem).strip(". ") or "design"


def game_in(table: Mapping[str, Any], file: str, games: Sequence[str]) -> str:
    """Which of `games` a parsed TOML `table` is a design of, if its format is one that we read."""
    head = Table(table, {"format": FORMAT}, file)
    if (found := head.whole("format")) > FORMAT:
        raise PrintplayError(Message("design.newer_format", file=file, found=found, known=FORMAT))
    head.number("format", 1, FORMAT)
    return head.choice("game", games)


def read_as(game: str, read: Callable[..., D], table: Mapping[str, Any], name: str, path: Path | None) -> D:
    """The design in `table`, whose fonts lie beside `path`. The game's `read` adds what is its own."""
    templates = f"games/{game}"
    defaults = bundled_toml(f"{templates}/design.toml")
    root = Table(table, defaults, str(path or name))
    root.allow({**dict.fromkeys(_COMMON_KEYS), **defaults})
    folder = path.parent if path else Path()
    words, fonts = read_words(root, templates, folder), read_fonts(root.table("font"), folder)
    return read(root, game=game, templates=templates, name=name, fonts=fonts, **words)
