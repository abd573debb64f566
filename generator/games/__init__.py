"""The games, a folder each. This is the one place where a name is turned into a `Game`."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from generator.games.game import Game

#: The built-in games, in the order that they are offered and built.
GAMES = ("shields", "cities", "rivals")
#: What `new` and reports call a card list.
CARD_LIST = "cards"
CARD_LIST_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".ods", ".xls")


def game_named(name: str) -> "Game[Any]":
    """Imports the game, which takes a good part of a small build's time."""
    game: Game[Any] = import_module(f"{__name__}.{'custom' if name == CARD_LIST else name}.game").GAME
    return game
