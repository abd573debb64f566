"""The settings of a built-in game: its logo and back, its suits and its rules.

Ranges are not repeated here. The design's reader judges each value, and its refusal names the range.
"""

from collections.abc import Iterator, Mapping
from typing import Any

from generator.components.colours import NIGHT
from generator.design.model import Design
from generator.games.game import Setting, SettingGroup
from generator.messages import Message
from generator.preview.editing.edits import value_at
from generator.read.fields import hex_colour
from generator.resources import bundled_toml
from generator.targets import game_named


def settings_of(design: Design, table: Mapping[str, Any], ui: str) -> list[dict[str, Any]]:
    """In groups, each with a title."""
    game = game_named(design.game)
    title = Message("editing.look" if "cards" in game.parts else "editing.logo").render(ui)
    groups = [SettingGroup("look", title, list(_look(design, table)))]
    groups += game.settings(design, ui) if game.settings else ()
    return [
        {**group._asdict(), "settings": [_described(setting, table) for setting in group.settings]}
        for group in groups
        if group.settings
    ]


def _described(setting: Setting, table: Mapping[str, Any]) -> dict[str, Any]:
    # A number that the design refuses is still shown as it was typed.
    is_typed = setting.kind == "picture" or (setting.kind == "number" and not setting.items)
    typed = value_at(table, setting.key) if is_typed else None
    return setting._asdict() | {
        "value": setting.value if typed is None else typed,
        "own": not setting.items and value_at(table, setting.key) is not None,
        "drops": [key for key in setting.drops if value_at(table, key) is not None],
        **({"list": setting.items, "index": setting.place} if setting.items else {}),
    }


def _look(design: Design, table: Mapping[str, Any]) -> Iterator[Setting]:
    keys = bundled_toml(f"{design.templates}/design.toml")
    if "logo" in keys:
        yield Setting(("logo",), "picture", Message("editing.logo"))
    if "back" in keys and "deck" in keys:
        colour, image = ("back", "color"), ("back", "image")
        shown = hex_colour(str(value_at(table, colour))) or NIGHT
        yield Setting(colour, "colour", Message("editing.back_colour"), shown, drops=[image])
        yield Setting(image, "picture", Message("editing.back_image"), drops=[colour])
