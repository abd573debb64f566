"""Reading the record of a game, with errors that name the field."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from generator.design.decoding import read_text, unfenced
from generator.design.table import plain_key, whole_number
from generator.errors import MOST_MISTAKES, PrintplayError, refuse
from generator.messages import Message, nearest

RECORD_FORMAT = 1
LARGEST_RECORD_MB = 20
DEEPEST_NESTING = 20
_LONGEST_SHOWN = 60
_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\]+|\\.?)*+"?|[\[\]{}]', re.DOTALL)
_FLAGS = {"true": True, "yes": True, "false": False, "no": False}
#: By the path of each mistaken field. One that only follows from another mistake has no message.
_Mistakes = dict[str, Message | None]


class Field:
    """One value of a record, which knows its own name.

    `Field(record)["rounds"].items()[2]["dice"]` is named `rounds[2].dice`. A key set to `null`
    counts as absent. Letter case and the script of digits never matter.
    """

    def __init__(
        self, value: object, file: str = "record", path: str = "", mistakes: _Mistakes | None = None
    ) -> None:
        self.value, self.file, self.path, self._mistakes = value, file, path, mistakes
        self._by_key: dict[str, object] | None = None
        self.has_unknown_key = False

    @contextmanager
    def gathering(self) -> Iterator["Field"]:
        """This field, read so that all its mistakes are raised together at the end.

        Until then a mistaken field gives a stand-in of the right type, which nothing may act on.
        """
        mistakes: _Mistakes = {}
        yield Field(self.value, self.file, self.path, mistakes)
        refuse([mistake for mistake in mistakes.values() if mistake])

    @property
    def is_mistaken(self) -> bool:
        """Whether a mistake has been gathered in this field, or in one that holds it."""
        return any(
            not path or path == self.path or self.path.startswith((f"{path}.", f"{path}["))
            for path in self._mistakes or ()
        )

    def error(self, problem: Message) -> PrintplayError:
        if not self.path:
            return PrintplayError(Message("record.at_top", file=self.file, problem=problem))
        return PrintplayError(Message("design.at_key", file=self.file, key=self.path, problem=problem))

    def mistake(self, problem: Message) -> None:
        """Raises `error`, or gathers it unless it only follows from another."""
        if self._mistakes is None:
            raise self.error(problem)
        if not self.is_mistaken:
            self._mistakes[self.path] = self.error(problem).message
        if len(said := [mistake for mistake in self._mistakes.values() if mistake]) > MOST_MISTAKES:
            refuse(said)

    def expected(self, kind: Message) -> None:
        """The mistake of a value that is not `kind`, such as "a card"."""
        self.mistake(Message("design.wrong_kind", kind=kind, value=self._shown()))

    def allow(self, keys: Iterable[str]) -> None:
        """Refuse any key but these and `note`, so that a misspelt one is not silently ignored."""
        known = [*keys, "note"]
        for key in self._members():
            if key not in known:
                self.has_unknown_key = True
                self._member(key).mistake(Message("design.unknown_key", hint=nearest(key, known)))

    def __contains__(self, key: str) -> bool:
        return self._members().get(key) is not None

    def __getitem__(self, key: str) -> "Field":
        member = self._member(key)
        if key not in self:
            if self.has_unknown_key and self._mistakes:
                self._mistakes.setdefault(member.path, None)  # It is likely the one that was misspelt.
            member.mistake(Message("design.missing"))
        return member

    def get(self, key: str, default: object) -> "Field":
        """An optional field: `record.get("hard", False).flag()`."""
        return self._member(key, default)

    def items(self, low: int = 0, high: int | None = None) -> list["Field"]:
        """The members of a list that has `low` to `high` of them."""
        if not isinstance(self.value, list | tuple):
            self.expected(Message("design.list"))
            return []
        count = len(self.value)
        if count < low or (high is not None and count > high):
            key = "count_least" if high is None else "count_exactly" if low == high else "count_between"
            self.mistake(Message(f"record.{key}", count=count, low=low, high=high))
            return []
        return [
            Field(item, self.file, f"{self.path}[{at}]", self._mistakes) for at, item in enumerate(self.value)
        ]

    def whole(self) -> int:
        """A whole number whose range is the referee's to judge."""
        number = whole_number(self.value)
        if number is None:
            self.expected(Message("design.number"))
        return number or 0

    def number(self, low: int, high: int) -> int:
        if low <= (number := self.whole()) <= high:
            return number
        self.mistake(Message("design.out_of_range", value=number, low=low, high=high))
        return low

    def flag(self) -> bool:
        flag = _FLAGS.get(plain_key(self.value)) if isinstance(self.value, str) else self.value
        if not isinstance(flag, bool):
            self.expected(Message("design.flag"))
        return flag is True

    def choice(self, choices: Sequence[str]) -> str:
        if isinstance(self.value, str):
            word = plain_key(self.value)
            for choice in choices:
                if word == plain_key(choice):
                    return choice
        self.mistake(Message("design.unknown_choice", value=self._shown(), choices=list(choices)))
        return choices[0]

    def _members(self) -> dict[str, object]:
        if self._by_key is None:
            self._by_key = {}
            if not isinstance(self.value, dict):
                self.expected(Message("record.object"))
                return {}
            for key, value in self.value.items():
                name = plain_key(str(key))
                if name in self._by_key:
                    self._member(name).mistake(Message("design.key_twice"))
                self._by_key[name] = value
        return self._by_key

    def _member(self, key: str, default: object = None) -> "Field":
        value = self._members().get(key)
        path = f"{self.path}.{key}" if self.path else key
        return Field(default if value is None else value, self.file, path, self._mistakes)

    def _shown(self) -> str:
        if isinstance(self.value, dict | list | tuple):
            return "{…}" if isinstance(self.value, dict) else "[…]"
        try:
            text = json.dumps(self.value, ensure_ascii=False, default=str)
        except ValueError:  # Python refuses to print an integer of thousands of digits.
            return "…"
        return text if len(text) <= _LONGEST_SHOWN else text[:_LONGEST_SHOWN] + "…"


def read_record(path: Path, encoding: str | None = None) -> Field:
    """The JSON in a record file."""
    text, file = unfenced(read_text(path, LARGEST_RECORD_MB, encoding)), str(path)
    depth = 0
    for token in _STRING_OR_BRACKET.finditer(text):
        depth += (token[0] in ("[", "{")) - (token[0] in ("]", "}"))
        if depth > DEEPEST_NESTING:
            raise PrintplayError(Message("design.too_deep", file=file, limit=DEEPEST_NESTING))
    try:
        return Field(json.loads(text, parse_int=_integer, object_pairs_hook=_keeping_repeats), file)
    except json.JSONDecodeError as error:
        raise PrintplayError(
            Message("design.toml", file=file, line=error.lineno, column=error.colno, cause=_cause(error))
        ) from error


def recorded_game(record: Field, games: Sequence[str]) -> str:
    """The game that `record` is of, if its format is one that we read."""
    version = record.get("format", RECORD_FORMAT)
    if version.whole() > RECORD_FORMAT:
        raise PrintplayError(
            Message("design.newer_format", file=record.file, found=version.whole(), known=RECORD_FORMAT)
        )
    version.number(1, RECORD_FORMAT)
    return record["game"].choice(games)


def _integer(digits: str) -> int | str:
    # An endless number stays text, so that its field refuses it by name.
    return int(digits) if len(digits) <= _LONGEST_SHOWN else digits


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
