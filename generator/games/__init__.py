"""The games, a folder each. This is the one place where a name is turned into a `Game`."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from generator.games.game import Game

#: The built-in games, in the order that they are offered and built.
GAMES = ("shields", "cities", "rivals")
#: What `new` and reports call a card list.
CARD_LIST = "cards"
#: The `game` of a project, which is a user's own game.
PROJECT = "custom"
CARD_LIST_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".ods", ".xls")


def game_named(name: str) -> "Game[Any]":
    """Imports the game, which takes a good part of a small build's time."""
    module = import_module(f"{__name__}.{PROJECT if name == CARD_LIST else name}.game")
    game: Game[Any] = module.PROJECTS if name == PROJECT else module.GAME
    return game
