"""TOML as people type it, the line of each key, and values as TOML spells them.

Persian digits and `True` are accepted, and slips are explained.
"""

import json
import re
import tomllib
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from generator.digits import TypedNumber, latin_digits
from generator.errors import MOST_MISTAKES, KeyPath, PrintplayError, refuse
from generator.messages import Message
from generator.read.fields import plain_key
from generator.read.text import unfenced

DEEPEST_NESTING = 16
#: In digits. Python neither prints a whole number of thousands, nor makes a float of one of hundreds.
LONGEST_NUMBER = 100
_LONG_NUMBER = re.compile(rf"\b(0[xob][\dA-Fa-f]|\d)[\dA-Fa-f_]{{{LONGEST_NUMBER}}}")
STRING_OR_COMMENT = re.compile(
    r'("""(?:[^\\]|\\.)*?(?:"{3,5}|\\?\Z)'
    r"|'''.*?(?:'{3,5}|\Z)"
    r'|"(?:[^"\\\n]|\\[^\n])*+"?'
    r"|'[^'\n]*+'?"
    r"|#[^\n]*)",
    re.DOTALL,
)
_DECIMAL, _WHOLE_WITH_PLUS = re.compile(r"[-+]?[\d.]+"), re.compile(r"(?<!\w)\+\d+(?![\w.])")
_POSITION = re.compile(r"(.*) \(at (?:line (\d+), column (\d+)|end of document)\)", re.DOTALL)
_CURLY_QUOTES = re.compile("[“”„‘’«»]")
#: A key and a value that ends on its line.
_WHOLE_STATEMENT = re.compile(r"""(?!.*(?:\"{3}|'{3}))\s*[^\s\[][^\[{]*(?:[\[{].*[\]}][^\[{]*)?""")
_CAUSES = (
    ("Cannot overwrite", "twice"),
    ("twice", "twice"),
    ("Duplicate", "twice"),
    ("Unterminated", "open_quote"),
    ("Illegal character '\\n'", "open_quote"),
    ("Expected \"'", "open_quote"),
    ("Unescaped", "backslash"),
    ("Invalid hex", "backslash"),
    ("Expected '='", "no_equals"),
    ("Invalid value", "bad_value"),
    ("Expected newline", "after_value"),
    ("Unclosed", "open_bracket"),
    ("Expected ']'", "open_bracket"),
)


class Parsed(NamedTuple):
    table: dict[str, Any]
    #: The valid TOML that `table` was read from, line for line.
    text: str
    #: The lines that had to be left out, each with its mistake.
    slips: list[tuple[int, Message]]


def parse_toml(text: str, file: str) -> Parsed:
    """Reads on past a slip that is confined to its line, and refuses the file at any other."""
    stretches = STRING_OR_COMMENT.split(unfenced(text))
    # Even stretches are outside strings. Each change keeps its length, so columns stay true.
    stretches[::2] = map(_tidy, stretches[::2])
    _refuse_deep_nesting("".join(stretches[::2]), file)
    _refuse_long_numbers(stretches, file)
    lines, slips = "".join(stretches).split("\n"), list[tuple[int, Message]]()
    while True:
        text = "\n".join(lines)
        try:
            tomllib.loads(text)
            return Parsed(_with_numbers_as_typed(text), text, slips)
        except ValueError as error:
            line, slip = _explain(str(error), text, file)
        # A quote that is left open may run on to the next line, which is then no slip of its own.
        runs_on = bool(slips) and slips[-1][0] == line - 1 and not re.search("[=:]", lines[line - 1])
        slips += [] if runs_on else [(line, slip)]
        if runs_on or len(slips) > MOST_MISTAKES or not _stands_alone(lines, line):
            refuse([slip for _, slip in slips])
        lines[line - 1] = ""


def _with_numbers_as_typed(text: str) -> dict[str, Any]:
    """`tomllib` tells only a float's spelling, so a whole number with a plus is given an exponent."""
    stretches = STRING_OR_COMMENT.split(text)
    stretches[::2] = [_WHOLE_WITH_PLUS.sub(r"\g<0>e0", code) for code in stretches[::2]]

    def number(typed: str) -> float:
        shown = typed.removesuffix("e0")
        return TypedNumber(float(typed), shown) if _DECIMAL.fullmatch(shown) else float(typed)

    return tomllib.loads("".join(stretches), parse_float=number)


def _stands_alone(lines: list[str], number: int) -> bool:
    try:
        tomllib.loads("\n".join(lines[: number - 1]))
    except ValueError:
        return False
    return bool(_WHOLE_STATEMENT.fullmatch(lines[number - 1][:1000]))


def _tidy(code: str) -> str:
    code = re.sub("[\u00a0\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069]", " ", latin_digits(code)).replace(
        "،", ","
    )
    return re.sub(r"(?i)\b(true|false)\b", lambda match: match[0].lower(), code)


def _refuse_deep_nesting(code: str, file: str) -> None:
    depth = 0
    for bracket in re.finditer(r"[][{}]", code):
        depth = depth + 1 if bracket[0] in "[{" else max(0, depth - 1)
        if depth > DEEPEST_NESTING:
            break
    dotted = max(key.count(".") for key in re.split(r"[\n,=]", code))
    if max(depth, dotted) > DEEPEST_NESTING:
        raise PrintplayError("design.too_deep", file=file, limit=DEEPEST_NESTING)


def _refuse_long_numbers(stretches: list[str], file: str) -> None:
    for at in range(0, len(stretches), 2):
        if found := _LONG_NUMBER.search(stretches[at]):
            lines = "".join([*stretches[:at], stretches[at][: found.start()]]).split("\n")
            why, column = Message("design.toml_long_number", limit=LONGEST_NUMBER), len(lines[-1]) + 1
            raise PrintplayError("design.toml", file=file, line=len(lines), column=column, cause=why)


def _explain(error: str, text: str, file: str) -> tuple[int, Message]:
    lines = text.split("\n")
    found = _POSITION.fullmatch(error)
    detail = found[1] if found else error
    line, column = (int(found[2]), int(found[3])) if found and found[2] else (len(lines), len(lines[-1]) + 1)
    cause = next((name for sign, name in _CAUSES if sign in detail), "other")
    start = 0 if cause == "open_quote" else column - 1
    if (curly := _CURLY_QUOTES.search(lines[line - 1], start)) and cause != "twice":
        cause, column = "curly", curly.start() + 1
    why = Message(f"design.toml_{cause}", detail=detail)
    return line, Message("design.toml", file=file, line=line, column=column, cause=why)


def key_lines(text: str) -> dict[KeyPath, int]:
    """`tomllib` does not tell them. For valid TOML.

    A key in an inline table is not listed; `[[a]]` tables are `a.0`, `a.1` and so on."""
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
