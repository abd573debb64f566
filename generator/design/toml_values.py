"""Values as TOML spells them."""

import json
import re
from collections.abc import Callable, Mapping

_UNSEEN = re.compile("[\x7f-\xa0\u2028\u2029\u2002\u200b\u2060\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff]")


def in_toml(value: object, plain: Callable[[object], object] = lambda value: value) -> str:
    """Strings, numbers and flags are as in JSON. `plain` first changes each value, however deep it lies."""
    value = plain(value)
    if isinstance(value, Mapping):
        pairs = (f"{key_in_toml(key)} = {in_toml(item, plain)}" for key, item in value.items())
        return "{ " + ", ".join(pairs) + " }"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(in_toml(item, plain) for item in value) + "]"
    return _UNSEEN.sub(lambda found: f"\\u{ord(found[0]):04x}", json.dumps(value, ensure_ascii=False))


def key_in_toml(key: str) -> str:
    return key if re.fullmatch("[A-Za-z0-9_-]+", key) else in_toml(key)
