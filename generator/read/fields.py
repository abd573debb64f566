"""Typed reading of a parsed design or record, with errors that name the key."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import Any, NamedTuple

from generator.digits import latin_digits
from generator.errors import MOST_MISTAKES, KeyPath, PrintplayError, Source, place_of_key
from generator.findings import Findings
from generator.messages import Message, nearest
from generator.read.spelling import is_persian_code, persian_letters

#: Of any one text that a user gives, in characters.
LONGEST_MESSAGE = 10_000
LONGEST_SHOWN = 60
#: As people type them, and as spreadsheets in other languages save them.
_YES = "true yes on y بله بلی آره دارد ✓ ✔ ☑ ja wahr oui vrai sí si sim verdadero vero да истина evet doğru"
_NO = "false no off n خیر نه ندارد ✗ ✘ ☐ none n/a nein falsch non faux não falso нет ложь hayır yanlış"
_FLAGS = dict.fromkeys(_YES.split(), True) | dict.fromkeys(_NO.split(), False)


def plain_key(key: str) -> str:
    """A key or a choice without the differences of case, padding and separator that people type."""
    return re.sub(r"[-\s]+", "_", latin_digits(key).strip().lower())


def yes_or_no(word: str) -> bool | None:
    """`None` for a word that says neither."""
    return _FLAGS.get(word.strip().lower())


def whole_number(value: object) -> int | None:
    """`4`, `4.0`, `"4"` or `"۴"` as 4; anything else as `None`."""
    if isinstance(value, str):
        found = re.fullmatch(r"([-+]?[0-9]{1,18})(\.0*)?", latin_digits(value).strip())
        return int(found[1]) if found else None
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return value if isinstance(value, int) and not isinstance(value, bool) and abs(value) < 10**18 else None


def hex_colour(text: str) -> str | None:
    """`#1F6FB2`, `1f6fb2`, `#17b` or a CSS colour name as `#rrggbb`; anything else as `None`."""
    text = latin_digits(text).strip().lower()
    if found := re.fullmatch("#?([0-9a-f]{6})|#([0-9a-f]{3})", text):
        return "#" + (found[1] or "".join(digit * 2 for digit in found[2]))
    from PIL import ImageColor

    return "#{:02x}{:02x}{:02x}".format(*ImageColor.getrgb(text)) if text in ImageColor.colormap else None


class DataFile(NamedTuple):
    """What all the fields of one file share."""

    name: str
    lines: Mapping[KeyPath, int] = {}
    #: `--encoding`, which also holds for the files that this one names.
    encoding: str | None = None
    #: The keys whose values were refused.
    mistaken: Sequence[KeyPath] = ()
    #: JSON has no comments, so any object in it may have a `note`.
    is_json: bool = False

    def source(self, path: KeyPath) -> Source:
        """A key in an inline table, or one that is missing, has the line of its table."""
        plain = tuple(map(plain_key, path))
        known = (self.lines.get(plain[:depth]) for depth in range(len(plain), 0, -1))
        return Source(self.name, key=".".join(path).replace(".[", "["), line=next(filter(None, known), 0))


#: For a record that is in no file.
RECORD = DataFile("record", is_json=True)


class _Gathering(NamedTuple):
    findings: Findings
    mistaken: list[KeyPath]


class Field:
    """One value of a file, which knows its own name, over the `default` that it has if it is left out.

    `root["rounds"].items()[2]["dice"].whole()` reads `rounds[2].dice`. A key set to `null` is left out.
    Letter case and the script of digits never matter. A value of the wrong kind raises, unless `gathering`.
    """

    def __init__(
        self,
        own: object,
        file: DataFile = RECORD,
        path: KeyPath = (),
        default: object = None,
        gathering: _Gathering | None = None,
    ) -> None:
        self._own, self._default, self._gathering = own, default, gathering
        self.file, self.path = file, path
        self.has_unknown_key = False

    @property
    def source(self) -> Source:
        return self.file.source(self.path)

    @property
    def place(self) -> Message:
        return place_of_key(self.source)

    @property
    def is_mistaken(self) -> bool:
        """Whether this field, or one that holds it, was refused, so that its value is only a stand-in."""
        return any(self.path[: len(path)] == path for path in self.file.mistaken)

    def error(self, problem: Message) -> PrintplayError:
        error = PrintplayError("design.at", place=self.place, problem=problem)
        error.path, error.line = self.path, self.source.line
        return error

    @contextmanager
    def gathering(self) -> Iterator["Field"]:
        """This field, read so that all its mistakes are raised together at the end.

        Until then a mistaken field gives a stand-in of the right type, which nothing may act on.
        """
        gathering = _Gathering(Findings(), [])
        yield Field(self._own, self.file._replace(mistaken=gathering.mistaken), self.path, None, gathering)
        gathering.findings.refuse()

    def mistake(self, problem: Message) -> None:
        """Raises `error`, or gathers it unless it only follows from another."""
        if self._gathering is None:
            raise self.error(problem)
        findings, mistaken = self._gathering
        if not self.is_mistaken:
            findings.mistake(self.error(problem))
            mistaken.append(self.path)
        if len(findings.mistakes) > MOST_MISTAKES:
            findings.refuse()

    def expected(self, kind: Message) -> None:
        """The mistake of a value that is not `kind`, such as "a card"."""
        self.mistake(Message("design.wrong_kind", kind=kind, value=shown(self.value)))

    def __contains__(self, key: str) -> bool:
        return self.sets(key) or key in self._defaults

    def __getitem__(self, key: str) -> "Field":
        if self.has_unknown_key and self._gathering and key not in self:
            self._gathering.mistaken.append((*self.path, key))  # It is likely the one that was misspelt.
        return self.get(key, None)

    def get(self, key: str, default: object) -> "Field":
        """An optional field: `record.get("hard", False).flag()`."""
        default = self._defaults.get(key, default)
        return self._inner(self._members.get(key), (*self.path, key), default)

    def table(self, key: str) -> "Field":
        """A table that may be left out."""
        return self.get(key, {})

    def sets(self, key: str) -> bool:
        """Whether the file itself gives `key`."""
        return self._members.get(key) is not None

    def names(self) -> list[str]:
        """The default keys, then the file's own."""
        return list({**self._defaults, **self._members})

    def allow(self, keys: Iterable[str]) -> None:
        """Refuse any key but these, so that a misspelt one is not silently ignored."""
        known = [*keys, "note"] if self.file.is_json else list(keys)
        for key in self._members:
            if key not in known:
                self.get(key, None).mistake(Message("design.unknown_key", hint=nearest(key, known)))
                self.has_unknown_key = True

    def over(self, defaults: Mapping[str, Any]) -> "Field":
        """The file's own keys, read over other defaults."""
        return Field(self._own, self.file, self.path, defaults)

    @property
    def value(self) -> Any:
        if self._own is None and self._default is None and self.path:
            self.mistake(Message("design.missing"))
        return self._default if self._own is None else self._own

    def items(self, low: int = 0, high: int | None = None) -> list["Field"]:
        """The members of a list that has `low` to `high` of them. In TOML, the list takes their mistakes."""
        if not isinstance(items := self.value, list | tuple):
            self.expected(Message("design.list"))
            return []
        if (count := len(items)) < low or (high is not None and count > high):
            key = "count_least" if high is None else "count_exactly" if low == high else "count_between"
            self.mistake(Message(f"record.{key}", count=count, low=low, high=high))
            return []
        paths = [(*self.path, f"[{at}]") if self.file.is_json else self.path for at in range(count)]
        return list(map(self._inner, items, paths))

    def tables(self) -> list["Field"]:
        """Those of TOML's `[[key]]`. A lone `[key]` is a list of one."""
        if isinstance(self.value, dict):
            return [self]
        for item in self.items():
            if not isinstance(item.value, dict):
                item.expected(Message("design.table"))
        return [Field(item, self.file, (*self.path, str(at))) for at, item in enumerate(self.value)]

    def flag(self) -> bool:
        flag = yes_or_no(self.value) if isinstance(self.value, str) else self.value
        if not isinstance(flag, bool):
            self.expected(Message("design.flag"))
        return flag is True

    def whole(self) -> int:
        """A whole number whose range is someone else's to judge."""
        if (number := whole_number(self.value)) is None:
            self.expected(Message("design.number"))
        return number or 0

    def number(self, low: int, high: int) -> int:
        if low <= (number := self.whole()) <= high:
            return number
        self.mistake(Message("design.out_of_range", value=number, low=low, high=high))
        return low

    def text(self, lang: str = "") -> str:
        if not isinstance(text := self.value, str):
            self.expected(Message("design.text"))
            return ""
        if len(text) > LONGEST_MESSAGE:
            self.mistake(Message("design.too_long", length=len(text), limit=LONGEST_MESSAGE))
        return persian_letters(text) if is_persian_code(lang) else text

    def choice(self, choices: Sequence[str]) -> str:
        word = plain_key(self.value) if isinstance(self.value, str) else None
        for choice in choices:
            if word == plain_key(choice):
                return choice
        self.mistake(Message("design.unknown_choice", value=shown(self.value), choices=list(choices)))
        return choices[0]

    def colour(self) -> str:
        if (colour := hex_colour(self.text())) is None:
            self.expected(Message("design.colour"))
        return colour or ""

    def file_name(self) -> str:
        """TOML reads the `\\n` of a Windows path such as `"art\\new.png"` as a line break."""
        if re.search(r"[\b\t\n\f\r]", name := self.text().strip()):
            self.mistake(Message("design.toml_backslash"))
        return name.replace("\\", "/")

    def file_names(self) -> tuple[str, ...]:
        """A lone name is a list of one."""
        return tuple(item.file_name() for item in ([self] if isinstance(self.value, str) else self.items()))

    def _inner(self, own: object, path: KeyPath, default: object = None) -> "Field":
        return Field(own, self.file, path, default, self._gathering)

    @property
    def _defaults(self) -> Mapping[str, Any]:
        return self._default if isinstance(self._default, dict) else {}

    @cached_property
    def _members(self) -> dict[str, object]:
        """The file's own."""
        members: dict[str, object] = {}
        if not isinstance(self.value, dict):
            self.expected(Message("record.object" if self.file.is_json else "design.table"))
        elif isinstance(self._own, dict):
            for key, value in self._own.items():
                if (name := plain_key(str(key))) in members:
                    self._inner(value, (*self.path, name if self.file.is_json else key)).mistake(
                        Message("design.key_twice")
                    )
                members[name] = value
        return members


def shown(value: object) -> str:
    """As a message quotes it."""
    if isinstance(value, dict | list | tuple):
        return "{…}" if isinstance(value, dict) else "[…]"
    try:
        text = f'"{value}"' if isinstance(value, str) else json.dumps(value, default=str)
    except ValueError:  # Python refuses to print an integer of thousands of digits.
        return "…"
    return text if len(text) <= LONGEST_SHOWN else text[:LONGEST_SHOWN] + "…"
