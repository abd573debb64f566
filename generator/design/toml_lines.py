"""The line on which each key of a TOML text is given. `tomllib` does not tell."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterator

from generator.design.table import KeyPath, plain_key
from generator.design.toml_text import STRING_OR_COMMENT


def key_lines(text: str) -> dict[KeyPath, int]:
    """For valid TOML. A key in an inline table is not listed; `[[a]]` tables are `a.0`, `a.1` and so on."""
    lines: dict[KeyPath, int] = {}
    table: KeyPath = ()
    repeats = Counter[KeyPath]()
    for number, code, typed in _statements(text):
        if header := re.match(r"\s*(\[\[?)([^\]]*)", code):
            names, table = _names(typed[header.start(2) : header.end(2)]), ()
            for depth, name in enumerate(names, 1):
                table += (name,)
                repeats[table] += header[1] == "[[" and depth == len(names)
                table += (str(repeats[table] - 1),) if repeats[table] else ()
            path = table
        else:
            path = table + _names(typed[: code.index("=")])
        for depth in range(1, len(path)):
            lines.setdefault(path[:depth], number)
        lines[path] = number
    return lines


def _statements(text: str) -> Iterator[tuple[int, str, str]]:
    """Each line that starts a key or a table: its number, its code without strings, and itself."""
    # What a string's later lines hold is blanked like a comment.
    masked = STRING_OR_COMMENT.sub(lambda found: re.sub(".", " ", found[0]), text)
    depth = 0
    for number, (code, typed) in enumerate(zip(masked.split("\n"), text.split("\n"), strict=True), 1):
        if not depth and code.strip():
            yield number, code, typed
        depth += sum(map(code.count, "[{")) - sum(map(code.count, "]}"))


def _names(key: str) -> KeyPath:
    if not re.search("[\"']", key):
        return tuple(map(plain_key, key.split(".")))
    names, inner = [], tomllib.loads(f"{key} = 0")
    while inner:
        ((name, inner),) = inner.items()
        names.append(plain_key(name))
    return tuple(names)
