"""The program's messages as the page says them: of its controls, where a terminal would name flags."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from babel import Locale

from generator.findings import Finding
from generator.messages import Lines, Message, interface_words

_FLAG = re.compile("[\u200e\u2066]?--([a-z]+(?:-[a-z]+)*)(?: ([A-Za-z]+)\\b)?[\u200e\u2069]?")
#: Stands for two hyphens in a user's own text, which is never reworded.
_KEPT = "\ufdd0"
#: Values that keep their own direction in a Persian sentence.
_NAMES = ("name", "file", "picture", "column")
_PLACES = ("design.file", "design.line", "design.key_on_line", "design.key_in_file", "findings.on_line")


def on_page(message: Message, ui: str, unsaved: str | None = None) -> str:
    """`unsaved` is a design that has a draft, whose lines are therefore in no file."""

    def label(flag: re.Match[str]) -> str:
        name, word, words = flag[1].replace("-", "_"), flag[2] or "", interface_words("controls", ui)
        if name not in words:
            return flag[0]
        control = Message(f"controls.{name}")
        if f"{name}_{word}" in words:
            choice = Message(f"controls.{name}_{word}")
            return Message("advice.choice", control=control, choice=choice).render(ui)
        rest = f" {word}" if word and not word.isupper() else ""
        return Message("advice.control", control=control).render(ui) + rest

    return _FLAG.sub(label, _reworded(message, ui, unsaved).render(ui)).replace(_KEPT, "--")


def _reworded(message: Message, ui: str, unsaved: str | None) -> Message:
    """With the page's own wording, where the topic `advice` has one for `topic_key`."""
    if isinstance(message, Lines):
        return Lines([_reworded(line, ui, unsaved) for line in message.messages])
    if message.key in _PLACES and str(message.values["file"]) == unsaved:
        return Message("advice.key" if message.values.get("key") else "advice.draft", **message.values)
    match message.values:  # A note asks for no change to the key that it comes from.
        case {"where": Message(values={"key": key}), "message": Message() as note} if key:
            return _reworded(note, ui, unsaved)
    own = message.key.replace(".", "_")
    key = f"advice.{own}" if own in interface_words("advice", ui) else message.key
    values = {name: _value(name, value, ui, unsaved) for name, value in message.values.items()}
    # Other topics may tell the user to type a language's code.
    if "lang" in values and key.startswith(("advice.", "drops.", "findings.")):
        values["lang"] = Locale(ui).languages.get(values["lang"], values["lang"])
    return Message(key, **values)


def _value(name: str, value: object, ui: str, unsaved: str | None) -> object:
    if isinstance(value, Message):
        return _reworded(value, ui, unsaved)
    if isinstance(value, list | tuple):
        return [_value(name, item, ui, unsaved) for item in value]
    kind = name.removesuffix("s")
    if kind == "part":
        return part_name(str(value), ui)
    if ui == "fa" and kind in _NAMES and isinstance(value, str | Path):
        # A path is not broken over lines, where its parts would be read out of order.
        value = f"\u2068{value}\u2069".replace("/", "/\u2060")
    return str(value).replace("--", _KEPT) if "--" in str(value) and name != "option" else value


def part_name(part: str, ui: str, titles: Mapping[str, str] = {}) -> str:
    """A user's own piece goes by its title, or else keeps its name."""
    if (deck := part.removesuffix("-box")) != part:
        return Message("preview.box_of", name=part_name(deck, ui, titles)).render(ui)
    usual = str(interface_words("preview", ui).get(f"part_{part}", part))
    return titles[part] if titles.get(part, "") not in ("", part) else usual


def messages_in(value: object) -> Iterator[Message]:
    """A message, and all that it holds."""
    if isinstance(value, Message):
        yield value
        value = list(value.values.values())
    for inner in value if isinstance(value, list | tuple) else ():
        yield from messages_in(inner)


def in_parts(finding: Finding) -> dict[str, object]:
    """The cells and lines to change stand apart from what is wrong."""
    places = [] if finding.advice is finding.message else finding.advice.values["places"]
    return {"message": finding.message, "where": finding.where, "changes": places}
