"""The list of games. Each name is also a module of `design`, `engine` and `kits`, found when needed."""

from importlib import import_module
from types import ModuleType
from typing import Literal

GAMES = ("shields", "cities", "rivals")
CARD_LIST = "cards"


def game_module(layer: Literal["design", "engine", "kits"], game: str) -> ModuleType:
    """The part of `layer` that knows `game`."""
    return import_module(
        f"generator.games.{game}.{layer}".replace("cards.design", "custom.lists")
        .replace("cards.", "custom.")
        .replace("kits", "parts")
        .replace("games.calibrate.parts", "components.calibration")
    )
