"""Keeps users' text as text in each of a project's three notations: TOML, Jinja and a card's markup."""

import json
import re
from collections.abc import Mapping

from generator.games.custom.project.rows import column_name
from generator.text.markup import NOTHING

_LONGEST_NAME = 40
_UNSEEN = re.compile("[\x7f-\xa0\u2028\u2029\u2002\u200b\u2060\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff]")


def in_toml(value: object) -> str:
    """TOML spells strings, numbers and flags as JSON does."""
    if isinstance(value, Mapping):
        return "{ " + ", ".join(f"{key_in_toml(key)} = {in_toml(item)}" for key, item in value.items()) + " }"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(in_toml, value)) + "]"
    if isinstance(value, float):
        return f"{round(value, 1):g}"
    return _UNSEEN.sub(lambda found: f"\\u{ord(found[0]):04x}", json.dumps(value, ensure_ascii=False))


def key_in_toml(key: str) -> str:
    return key if re.fullmatch("[A-Za-z0-9_-]+", key) else in_toml(key)


def in_jinja(text: str) -> str:
    """A string in an expression."""
    text = re.sub(r"[\\']", r"\\\g<0>", text)
    return "'" + re.sub(r"[\x00-\x1f]", lambda found: f"\\x{ord(found[0]):02x}", text) + "'"


def as_label(text: str) -> str:
    """Words that print as they are. An unseen mark parts whatever would be a value, an icon or a break."""
    text = without_icons(re.sub(r"(?<=[{<\\])", NOTHING, text))
    # Bold type does not start at every kind of punctuation.
    return (NOTHING if re.match(r"\W", text) else "") + re.sub("[*_]", r"\\\g<0>", text)


def without_icons(text: str) -> str:
    """A word joiner is not seen, and is in no icon's name."""
    return text.replace("}", "\u2060}")


def as_name(text: str) -> str:
    """Of a piece or a layout. It may be empty."""
    return column_name(text).replace("_", "-")[:_LONGEST_NAME].strip("-")


def as_path(text: str) -> str:
    """A folder's name in a value."""
    return f"{{{{ {in_jinja(text)} }}}}" if "{" in text or text != text.strip() else text
