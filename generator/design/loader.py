"""Reads what every design has. Built-in designs and users' files take the same road."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from generator.design.branding import read_branding
from generator.design.languages import read_words
from generator.design.model import FORMAT, Design, named_game, read_fonts
from generator.errors import MOST_MISTAKES, KeyPath, PrintplayError
from generator.findings import Findings
from generator.messages import Message
from generator.read.fields import DataFile, Field, plain_key
from generator.resources import bundled_toml

D = TypeVar("D", bound=Design)
#: With any of these, a built-in game's design adds pieces of its own.
PROJECT_KEYS = ("piece", "layout", "map", "values", "icons", "icon_marks", "version")
_COMMON_KEYS = (*PROJECT_KEYS, "format", "game", "text", "languages", "font")


def game_in(table: Mapping[str, Any], file: DataFile, games: Sequence[str]) -> str:
    """Which of `games` a parsed TOML `table` is a design of, if its format is one that we read."""
    head = Field({k: v for k, v in table.items() if plain_key(k) in ("format", "game")}, file)
    return named_game(head, games, FORMAT)


def read_as(
    game: str,
    read: Callable[..., D],
    table: Mapping[str, Any],
    name: str,
    path: Path | None,
    file: DataFile | None = None,
    slips: Sequence[tuple[int, Message]] = (),
) -> D:
    """The design in `table`, whose fonts lie beside `path`. The game's `read` adds what is its own.

    A reader stops at its first mistake. That key is then left out and the design read again, so that
    one error lists them all, along with the `slips` that parsing found, in the order of their lines.
    """
    file, found = file or DataFile(str(path or name)), Findings()
    found.mistakes += slips
    while len(found.mistakes) <= MOST_MISTAKES:
        try:
            design = _read_once(game, read, table, file, name, path)
            break
        except PrintplayError as error:
            if not error.path:
                error.line = max((line for line, _ in found.mistakes), default=0)
                if not found.mistakes:
                    raise
            rest = _without(table, error.path) if error.path else None
            # A key that is not there may be one that was left out here, and is then no mistake.
            if rest is not None or not error.path or not (slips or error.path in file.mistaken):
                found.mistake(error)
            if rest is None:
                break
            table, file = rest, file._replace(mistaken=(*file.mistaken, error.path))
    found.refuse()
    sources = map(file.source, _keys(table) if path else ())
    origins = {**{source.key: source for source in sources}, **design.origins}
    return replace(design, origins=origins, made_from=(path,))


def _read_once(
    game: str, read: Callable[..., D], table: Mapping[str, Any], file: DataFile, name: str, path: Path | None
) -> D:
    templates = f"games/{game}"
    defaults = bundled_toml(f"{templates}/design.toml")
    root = Field(table, file, default=defaults)
    root.allow({**dict.fromkeys(_COMMON_KEYS), **defaults})
    folder = path.parent if path else Path()
    words, fonts = read_words(root, templates, folder), read_fonts(root.table("font"), folder)
    common = {"game": game, "templates": templates, "name": name, "fonts": fonts, **words}
    if "back" in defaults:
        branding, findings = read_branding(root, common["languages"], has_cards="deck" in defaults)
        common |= {"branding": branding, "findings": (*words["findings"], *findings)}
    return read(root, **common)


def _without(table: object, path: KeyPath) -> Any:
    """A copy of `table` that lacks the key at `path`, or `None` if it has no such key."""
    if isinstance(table, list) and len(path) > 1:
        # A key in one of several `[[tables]]`, which are numbered.
        numbered = _without({str(number): item for number, item in enumerate(table)}, path)
        return numbered and list(numbered.values())
    if not isinstance(table, Mapping):
        return None
    for key in reversed(list(table)):
        if plain_key(key) == plain_key(path[0]):
            if len(path) == 1:
                return {other: value for other, value in table.items() if other != key}
            inner = _without(table[key], path[1:])
            return None if inner is None else {**table, key: inner}
    return None


def _keys(table: Mapping[str, Any], path: KeyPath = ()) -> Iterator[KeyPath]:
    for key, value in table.items():
        yield (whole := (*path, plain_key(key)))
        if isinstance(value, Mapping):
            yield from _keys(value, whole)
