"""TOML as people type it: Persian digits and `True` are accepted, and slips are explained."""

import re
import tomllib
from typing import Any

from generator.digits import latin_digits
from generator.errors import PrintplayError
from generator.messages import Message

DEEPEST_NESTING = 16
_STRING_OR_COMMENT = re.compile(
    r'("""(?:[^\\]|\\.)*?(?:"{3,5}|\\?\Z)'
    r"|'''.*?(?:'{3,5}|\Z)"
    r'|"(?:[^"\\\n]|\\[^\n])*+"?'
    r"|'[^'\n]*+'?"
    r"|#[^\n]*)",
    re.DOTALL,
)
_POSITION = re.compile(r"(.*) \(at (?:line (\d+), column (\d+)|end of document)\)", re.DOTALL)
_CURLY_QUOTES = re.compile("[“”„‘’«»]")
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
    ("Unclosed", "open_bracket"),
    ("Expected ']'", "open_bracket"),
)


def parse_toml(text: str, file: str) -> dict[str, Any]:
    stretches = _STRING_OR_COMMENT.split(text)
    # Even stretches are outside strings. Each change keeps its length, so columns stay true.
    stretches[::2] = map(_tidy, stretches[::2])
    _refuse_deep_nesting("".join(stretches[::2]), file)
    tidy = "".join(stretches)
    try:
        return tomllib.loads(tidy)
    except ValueError as error:
        raise PrintplayError(_explain(str(error), tidy, file)) from error


def _tidy(code: str) -> str:
    code = re.sub("[\u00a0\u200e\u200f]", " ", latin_digits(code)).replace("،", ",")
    return re.sub(r"(?i)\b(true|false)\b", lambda match: match[0].lower(), code)


def _refuse_deep_nesting(code: str, file: str) -> None:
    depth = 0
    for bracket in re.finditer(r"[][{}]", code):
        depth = depth + 1 if bracket[0] in "[{" else max(0, depth - 1)
        if depth > DEEPEST_NESTING:
            break
    dotted = max(key.count(".") for key in re.split(r"[\n,=]", code))
    if max(depth, dotted) > DEEPEST_NESTING:
        raise PrintplayError(Message("design.too_deep", file=file, limit=DEEPEST_NESTING))


def _explain(error: str, text: str, file: str) -> Message:
    lines = text.split("\n")
    found = _POSITION.fullmatch(error)
    detail = found[1] if found else error
    line, column = (int(found[2]), int(found[3])) if found and found[2] else (len(lines), len(lines[-1]) + 1)
    cause = next((name for sign, name in _CAUSES if sign in detail), "other")
    start = 0 if cause == "open_quote" else column - 1
    if (curly := _CURLY_QUOTES.search(lines[line - 1], start)) and cause != "twice":
        cause, column = "curly", curly.start() + 1
    why = Message(f"design.toml_{cause}", detail=detail)
    return Message("design.toml", file=file, line=line, column=column, cause=why)
