"""A design's messages, and a built-in game's settings, as the page edits them.

Each has the key that holds it. Ranges are not repeated here: the design's reader judges each value.
"""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from generator.components.colours import NIGHT
from generator.design.catalogue import bundled_messages, placeholders
from generator.design.message_files import MessageEntry, text_of
from generator.design.model import Design
from generator.errors import KeyPath
from generator.games.game import Setting, SettingGroup
from generator.messages import Message, first_few
from generator.plurals import Wording, counts_by_form, forms_of
from generator.preview.editing.edits import value_at
from generator.read.fields import hex_colour
from generator.read.spelling import is_persian_code
from generator.resources import bundled_toml
from generator.targets import game_named
from generator.text.locale import Locale

_COUNTS_NAMED = 3
#: What a translation of a layout's text keeps as it is: a plain value, or an icon.
_IN_BRACES = re.compile(r"\{\{[^'\"{}]*\}\}|\{[\w-]+\}")


def texts_of(design: Design, table: Mapping[str, Any]) -> Any:
    """By key, with the names that the design gives by language, such as `suits.blue.name`."""
    names_of = game_named(design.game).names
    names = names_of(design) if names_of else {}
    english = {**design.text.get("en", {}), **bundled_messages(design.templates, "en")}
    texts = {
        key: {"fields": [_message(design, table, key, usual, code) for code in design.languages]}
        for key, usual in english.items()
    }
    return texts | {key: _name(design, table, key, given) for key, given in names.items()}


def translation_field(design: Design, table: Mapping[str, Any], entry: MessageEntry, code: str) -> Any:
    """It is empty until it is translated. A text that is given by language is changed where it is given."""
    field = _message(design, table, entry.key, entry.english, code)
    path = (*entry.key.split("."), code)
    forms = {form: text_of(entry.current, form) for form in field["forms"]}
    if entry.key in design.own_texts:
        values = list(dict.fromkeys(_IN_BRACES.findall(text_of(entry.english, "other"))))
        field |= {"placeholders": [value[1:-1] for value in values]}
    is_given = value_at(table, path) is not None and value_at(table, field["key"]) is None
    needed = {form: [name for name in field["placeholders"] if form == "other"] for form in forms}
    return field | {"key": path if is_given else field["key"], "forms": forms, "needed": needed, "note": None}


def by_language(path: KeyPath, given: str | Mapping[str, str], design: Design) -> dict[str, Any]:
    """A value that is one text for all languages, which can be split, or a table with one for each."""
    if isinstance(given, str):
        own = design.own_texts.get(".".join(path))
        done = {code: own.translated.get(code, given) if own else given for code in design.languages}
        split = {"key": path, "value": done}
        return {"fields": [{"key": path, "lang": None, "forms": {"other": given}}], "split": split}
    fields = [
        {"key": (*path, code), "lang": code, "rtl": language.rtl, "forms": {"other": given.get(code, "")}}
        for code, language in design.languages.items()
    ]
    return {"fields": fields}


def _message(
    design: Design, table: Mapping[str, Any], key: str, english: Wording, code: str
) -> dict[str, Any]:
    language, path = design.languages[code], ("text", code, key)
    wording = design.text.get(code, {}).get(key, bundled_messages(design.templates, code).get(key))
    note, labels = _translators_note(design, code, key), _form_labels(code)
    if wording is None:
        spare = language.fallback or "en"
        wording = design.text.get(spare, {}).get(
            key, bundled_messages(design.templates, spare).get(key, english)
        )
        note = Message("editing.untranslated")
    given = forms_of(wording)
    # A Persian noun is the same after any number.
    is_counted = not isinstance(wording, str) or not (isinstance(english, str) or is_persian_code(code))
    forms = {form: given.get(form, given["other"]) for form in ({**labels, **given} if is_counted else given)}
    usual = placeholders(english)
    counter = "count" if "count" in usual else next(iter(usual), "")
    return {
        "key": path,
        "lang": code,
        "rtl": language.rtl,
        "forms": forms,
        "labels": {form: labels.get(form, form) for form in forms} if is_counted else None,
        "placeholders": usual,
        # A form may spell its count out, as in "a card".
        "needed": {
            form: [
                name for name in placeholders(text) if name in usual and (form == "other" or name != counter)
            ]
            for form, text in forms.items()
        },
        "own": value_at(table, path) is not None,
        "note": note,
    }


def _translators_note(design: Design, code: str, key: str) -> Message | None:
    origin = design.origins.get(f"text.{code}.{key}")
    if not origin or Path(origin.file).name not in (file.name for file in design.message_files):
        return None
    place = "editing.from_row" if origin.row else "editing.from_line"
    return Message(place, file=Path(origin.file).name, number=origin.row or origin.line)


@cache
def _form_labels(code: str) -> dict[str, Message]:
    labels = {
        form: Message("editing.for_counts", counts=first_few(counts, _COUNTS_NAMED))
        for form, counts in counts_by_form(code).items()
    }
    return labels | {"other": labels.get("other", Message("editing.for_other_counts"))}


def _name(design: Design, table: Mapping[str, Any], key: str, names: Mapping[str, str]) -> Any:
    """A name is edited where it is given now: under `[text]`, or else in its own table."""
    path = tuple(key.split("."))
    if isinstance(given := value_at(table, path), str):
        return by_language(path, given, design)
    printed = {
        code: Locale(design, language).pick(names, key).text for code, language in design.languages.items()
    }
    entry = by_language(path, printed, design)
    for field in entry["fields"]:
        in_text = ("text", field["lang"], key)
        if value_at(table, in_text) is not None and value_at(table, field["key"]) is None:
            field["key"] = in_text
        note = _translators_note(design, field["lang"], key)
        field |= {"own": value_at(table, field["key"]) is not None, "note": note}
    return entry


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
