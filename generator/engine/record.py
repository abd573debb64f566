"""Reads the JSON record of a game."""

import json
import re
from pathlib import Path
from typing import Any

from generator.errors import PrintplayError
from generator.messages import Message
from generator.read.fields import LONGEST_SHOWN, DataFile, Field
from generator.read.text import read_text, unfenced

RECORD_FORMAT = 1
LARGEST_RECORD_MB = 20
DEEPEST_NESTING = 20
_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\]+|\\.?)*+"?|[\[\]{}]', re.DOTALL)


def read_record(path: Path, encoding: str | None = None) -> Field:
    """The JSON in a record file."""
    text, file = unfenced(read_text(path, LARGEST_RECORD_MB, encoding)), str(path)
    depth = 0
    for token in _STRING_OR_BRACKET.finditer(text):
        depth += (token[0] in ("[", "{")) - (token[0] in ("]", "}"))
        if depth > DEEPEST_NESTING:
            raise PrintplayError("design.too_deep", file=file, limit=DEEPEST_NESTING)
    try:
        return Field(
            json.loads(text, parse_int=_integer, object_pairs_hook=_keeping_repeats),
            DataFile(file, is_json=True),
        )
    except json.JSONDecodeError as error:
        raise PrintplayError(
            "design.toml", file=file, line=error.lineno, column=error.colno, cause=_cause(error)
        ) from error


def _integer(digits: str) -> int | str:
    # An endless number stays text, so that its field refuses it by name.
    return int(digits) if len(digits) <= LONGEST_SHOWN else digits


def _keeping_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    # JSON lets a repeated key replace the first. Padded, both survive, and `Field` refuses them by name.
    members: dict[str, Any] = {}
    for key, value in pairs:
        members[key + " " if key in members else key] = value
    return members


def _cause(error: json.JSONDecodeError) -> Message:
    here = error.doc[error.pos : error.pos + 1]
    if not error.doc.strip():
        return Message("record.empty")
    if not here:
        return Message("record.cut_short")
    if here in "“”‘’«»'":
        return Message("record.quotes")
    if here == "،":
        return Message("record.persian_comma")
    if here.isdigit() and not here.isascii():
        return Message("record.persian_number")
    if "trailing comma" in error.msg or (here in "]}" and error.doc[: error.pos].rstrip().endswith(",")):
        return Message("record.last_comma")
    return Message("record.not_json", detail=error.msg.removesuffix(" at"))
